"""Nim, the game that every other impartial game is measured against (Bouton, 1901)."""

from collections.abc import Iterator
from dataclasses import dataclass

from bouton.model.evidence import ProvedPeriod
from bouton.model.game import Game
from bouton.model.heaps import Heap, leaving
from bouton.model.ruleset import Parts


@dataclass(frozen=True)
class Nim(Game[int]):
    """Take any number of stones from one heap."""

    name = "nim"
    shape = Heap()
    is_nim = True

    def options(self, heap: int, /) -> Iterator[Parts[int]]:
        return map(leaving, range(heap))

    def allows(self, heap: int, parts: Parts[int], /) -> bool:
        return parts == leaving(sum(parts)) and 0 <= sum(parts) < heap

    def reachable(self, heap: int, /) -> int:
        return heap

    def value(self, heap: int, /) -> int:
        return heap

    def formula(self) -> str:
        return "a Nim heap's value is its size"

    def known_period(self) -> ProvedPeriod:
        return ProvedPeriod(0, 1, saltus=1)

    def options_with_value(self, heap: int, value: int, /) -> list[Parts[int]]:
        return [leaving(value)] if value < heap else []

    def acts_as_nim(self) -> bool:
        return True
