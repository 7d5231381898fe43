"""The tables and quotients that are kept between questions, by code."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, TypeVar

from bouton.model.codes import Code

if TYPE_CHECKING:
    from bouton.misere_play.quotients import Quotients
    from bouton.values.heap_table import HeapTable

T = TypeVar("T")


class TableCache:
    def __init__(self) -> None:
        self._tables: dict[Hashable, Any] = {}  # the most recently used comes last

    def table(self, code: Code, name: str) -> "HeapTable":
        from bouton.values.heap_table import HeapTable

        return self._kept(code, lambda: HeapTable(code, name))

    def quotients(self, code: Code, name: str, nim_heaps: int) -> "Quotients":
        from bouton.misere_play.quotients import Quotients

        return self._kept((code, nim_heaps), lambda: Quotients(name, code, code.options, nim_heaps))

    def trim(self, most_tables: int, most_bytes: int) -> None:
        """Keep the most recently used tables that fit."""
        kept: list[tuple[Hashable, Any]] = []
        for key, table in reversed(self._tables.items()):
            if len(kept) < most_tables and table.size <= most_bytes:
                kept.append((key, table))
                most_bytes -= table.size
        self._tables = dict(reversed(kept))

    def _kept(self, key: Hashable, make: Callable[[], T]) -> T:
        table: T = self._tables.pop(key, None) or make()
        self._tables[key] = table
        return table
