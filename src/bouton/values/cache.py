"""The tables and quotients that are kept between questions, by code."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Cache:
    """Each thing that it keeps has a `size` in bytes."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}  # the most recently used comes last

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        thing: T = self._kept.pop(key, None) or make()
        self._kept[key] = thing
        return thing

    def trim(self, most: int, most_bytes: int) -> None:
        """Keep the most recently used that fit."""
        kept: list[tuple[Hashable, Any]] = []
        for key, thing in reversed(self._kept.items()):
            if len(kept) < most and thing.size <= most_bytes:
                kept.append((key, thing))
                most_bytes -= thing.size
        self._kept = dict(reversed(kept))
