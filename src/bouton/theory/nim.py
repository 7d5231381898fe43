"""Nim, the game that every other impartial game is measured against (Bouton, 1901)."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import xor

from bouton.model.heaps import HeapRuleset, leaving
from bouton.model.ruleset import Parts


def mex(values: Container[int]) -> int:
    """The least number from 0 up that is not among `values`."""
    least = 0
    while least in values:
        least += 1
    return least


def nim_sum(values: Iterable[int]) -> int:
    return reduce(xor, values, 0)


def misere_target(others: int, others_are_large: bool) -> int:
    """The size of one heap that loses misère Nim, beside heaps whose nim-sum is `others`.

    It is as in normal play, unless that would leave no heap above 1.
    """
    return others if others_are_large else others ^ 1


def loses_misere_nim(heaps: Sequence[int]) -> bool:
    return misere_target(nim_sum(heaps), max(heaps, default=0) > 1) == 0


@dataclass(frozen=True)
class Nim(HeapRuleset):
    """Take any number of stones from one heap."""

    always_ends = True

    def __str__(self) -> str:
        return "nim"

    def options(self, heap: int, /) -> Iterator[Parts[int]]:
        return map(leaving, range(heap))

    def allows(self, heap: int, parts: Parts[int], /) -> bool:
        return parts == leaving(sum(parts)) and 0 <= sum(parts) < heap

    def value(self, heap: int, /) -> int:
        return heap

    def formula(self) -> str:
        return "a Nim heap's value is its size"

    def known_period(self) -> tuple[int, int, int]:
        return 0, 1, 1

    def options_with_value(self, heap: int, value: int, /) -> list[Parts[int]]:
        return [leaving(value)] if value < heap else []

    def acts_as_nim(self) -> bool:
        return True
