"""The options of a heap that meet a goal, however large the heap is, where values are periodic."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from bouton.model.codes import Code
from bouton.model.evidence import ProvedPeriod
from bouton.model.heaps import leaving
from bouton.model.position import BYTES_PER_MOVE
from bouton.support.budget import Meter
from bouton.support.numbers import grouped


class OptionTest(ABC):
    """A test of options that depends only on the values of their parts."""

    def __init__(self, code: Code, proof: ProvedPeriod | None, meter: Meter) -> None:
        self.code, self.proof, self.meter = code, proof, meter

    @abstractmethod
    def is_met_by(self, heap: int) -> bool: ...

    @abstractmethod
    def beside(self, heap: int) -> "OptionTest":
        """What the other parts must meet, if this heap is one."""

    @abstractmethod
    def scan(self, stones: int, first: int, last: int) -> Iterator[int]:
        """The smaller parts, from `first` to `last`, of the splits of `stones` that meet it."""

    def options(self, heap: int) -> Iterator[tuple[int, ...]]:
        """They come in the order of `Code.options`."""
        for left, count in self.code.remainders(heap):
            self.meter.tick()
            if count == 3:
                yield from self._triples(left)
            elif count == 2:
                yield from ((small, left - small) for small in self._small_parts(left, 1))
            elif self.is_met_by(left):
                yield leaving(left)

    def _triples(self, stones: int) -> Iterator[tuple[int, ...]]:
        found, proof = False, self.proof
        for small in range(1, stones // 3 + 1):
            if proof and not found and small > proof.preperiod + proof.period:
                return  # a later triple could give a period's stones to its largest part
            for middle in self.beside(small)._small_parts(stones - small, small):
                found = True
                yield small, middle, stones - small - middle

    def _small_parts(self, stones: int, least: int) -> Iterator[int]:
        largest = self.code.largest_small_part(stones)
        if not self.proof:
            yield from self.scan(stones, least, largest)
            return
        # Once both parts are past the preperiod, the splits' values repeat with the period.
        start, period = max(self.proof.preperiod, least), self.proof.period
        yield from self.scan(stones, least, min(start - 1, largest))
        cycle = []
        for small in self.scan(stones, start, min(start + period - 1, largest)):
            cycle.append(small)
            yield small
        if cycle:
            count = len(cycle) * ((largest - start) // period)
            work = f"a list of over {grouped(count)} winning moves"
            self.meter.require(count * BYTES_PER_MOVE, work, "ask for one move instead")
            for shift in range(period, largest - start + 1, period):
                yield from (small + shift for small in cycle if small + shift <= largest)
