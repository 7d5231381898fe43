"""Lasker's Nim."""

from collections.abc import Iterator
from dataclasses import dataclass

from bouton.games.take_and_break import CodedGame
from bouton.model.codes import LEAVE_TWO, SUBTRACT, Code
from bouton.model.evidence import ProvedPeriod
from bouton.model.heaps import leaving
from bouton.model.ruleset import Parts

# What a heap's value exceeds its size by, for each remainder modulo 4.
_EXCESS = (-1, 0, 0, 1)


@dataclass(frozen=True)
class Lasker(CodedGame):
    """Take any number from one heap, or split a heap in two."""

    name = "lasker"

    def code(self) -> Code:
        return Code(((0, LEAVE_TWO),), (SUBTRACT,))

    def value(self, heap: int, /) -> int:
        return heap and heap + _EXCESS[heap % 4]

    def formula(self) -> str:
        return "a Lasker heap is worth its size, with 4k + 3 and 4k + 4 swapped (Sprague)"

    def known_period(self) -> ProvedPeriod:
        return ProvedPeriod(1, 4, saltus=4)

    def options_with_value(self, heap: int, value: int, /) -> Iterator[Parts[int]]:
        # The swap is its own inverse, so it also gives the heap that has a value.
        if self.value(value) < heap:
            yield leaving(self.value(value))
        for remainder in range(4):
            yield from self._splits(heap, value, remainder)

    def _splits(self, heap: int, value: int, remainder: int) -> Iterator[Parts[int]]:
        """The splits whose smaller part has this remainder modulo 4.

        The parts' values then have a known sum and XOR, which fixes the bits that they share.
        Each bit of the XOR may go to either part.
        """
        excess = _EXCESS[remainder]
        shared, odd = divmod(heap + excess + _EXCESS[(heap - remainder) % 4] - value, 2)
        low = (remainder + excess) % 4
        if odd or shared < 0 or shared & value or low & ~value != shared & 3:
            return
        free, chosen = value & ~3, 0
        while (small := (shared | low | chosen) - excess) <= heap // 2:
            if small > 0:
                yield small, heap - small
            chosen = (chosen - free) & free
            if not chosen:
                return
