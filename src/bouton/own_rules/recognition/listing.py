"""The options of a heap of any size, as the user's function writes them, without calling it."""

from collections.abc import Iterator, Sequence
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from bouton.model.ruleset import Parts
from bouton.own_rules.recognition.families import Family
from bouton.own_rules.recognition.linear import COUNTER, Linear


class _Stretch(NamedTuple):
    """One family's options of one heap: at each of the `turns`, each part is a start plus steps."""

    loop: int | None
    turns: range
    parts: tuple[tuple[int, int], ...]

    def at(self, turn: int) -> Parts[int]:
        return tuple([start + step * turn for start, step in self.parts])

    def numbered(self) -> Iterator[tuple[int, Parts[int]]]:
        return ((turn, self.at(turn)) for turn in self.turns)

    def matching(self, wanted: Parts[int]) -> Iterator[tuple[int, Parts[int]]]:
        start, step = next((part for part in self.parts if part[1]), (0, 0))
        for turn in {(size - start) // step if step else self.turns[0] for size in (0, *wanted)}:
            if turn in self.turns and essence(self.at(turn)) == wanted:
                yield turn, self.at(turn)


class Listing:
    def __init__(self, families: Sequence[Family], heap: int) -> None:
        stretches = (_stretch(family, heap) for family in families)
        self._stretches = [stretch for stretch in stretches if stretch.turns]
        self.length = sum(each.turns.stop - each.turns.start for each in self._stretches)

    def __iter__(self) -> Iterator[Parts[int]]:
        for _, together in groupby(self._stretches, itemgetter(0)):
            numbered = merge(*map(_Stretch.numbered, together), key=itemgetter(0))
            yield from map(itemgetter(1), numbered)

    def writings(self, parts: Parts[int]) -> Iterator[Parts[int]]:
        """The options that are `parts`, but for their order and empty heaps."""
        wanted = essence(parts)
        for _, together in groupby(self._stretches, itemgetter(0)):
            found = [pair for stretch in together for pair in stretch.matching(wanted)]
            yield from map(itemgetter(1), sorted(found, key=itemgetter(0)))


def essence(parts: Parts[int]) -> Parts[int]:
    return tuple(sorted(filter(None, parts)))


def _stretch(family: Family, heap: int) -> _Stretch:
    def known(number: Linear) -> tuple[int, int]:
        return number.constant + number.slopes[0] * heap, number.slopes[COUNTER]

    conditions = [*map(known, family.region)]
    if any(start < 0 for start, step in conditions if not step):
        return _Stretch(None, range(0), ())
    first = max((-(start // step) for start, step in conditions if step > 0), default=0)
    last = min((start // -step for start, step in conditions if step < 0), default=first)
    parts = tuple(known(part) for (part,) in family.parts)
    return _Stretch(family.loop, range(first, last + 1), parts)
