"""The options of a heap that have a given value, found in its table however large the heap is."""

from collections.abc import Iterator

from bouton import _kernel
from bouton.model.heaps import leaving
from bouton.support.budget import Meter
from bouton.values.heap_table import HeapTable
from bouton.values.periodic_options import OptionTest
from bouton.values.periodicity import ProvedPeriod

_SCAN_LENGTH = 1 << 20


def options_with_value(
    table: HeapTable, heap: int, value: int, meter: Meter
) -> Iterator[tuple[int, ...]]:
    """The heap must be covered. Options come in the order of `Code.options`."""
    proof = table.proof_within(heap)
    if proof and proof.saltus:
        lefts = sorted(_heaps_with_value(table, proof, value), reverse=True)
        return (leaving(left) for left in lefts if table.code.allows(heap, leaving(left)))
    return _HasValue(table, proof, value, meter).options(heap)


def _heaps_with_value(table: HeapTable, proof: ProvedPeriod, value: int) -> Iterator[int]:
    for heap, base in enumerate(table.known()[: proof.preperiod + proof.period]):
        periods, remainder = divmod(value - base, proof.saltus)
        if not remainder and (periods == 0 or (periods > 0 and heap >= proof.preperiod)):
            yield heap + periods * proof.period


class _HasValue(OptionTest):
    def __init__(
        self, table: HeapTable, proof: ProvedPeriod | None, value: int, meter: Meter
    ) -> None:
        super().__init__(table.code, proof, meter)
        self._table, self._value = table, value

    def is_met_by(self, heap: int) -> bool:
        return next(self._table.values([heap])) == self._value

    def beside(self, heap: int) -> OptionTest:
        value = self._value ^ next(self._table.values([heap]))
        return _HasValue(self._table, self.proof, value, self.meter)

    def scan(self, stones: int, first: int, last: int) -> Iterator[int]:
        table = self._table
        if self._value >> 8 * table.known().itemsize:
            return
        while first <= last:
            self.meter.tick()
            end = min(first + _SCAN_LENGTH - 1, last)
            small, large = table.span(first, end), table.span(stones - end, stones - first)
            while (found := _kernel.find_split(small, large, self._value)) is not None:
                yield end + 1 - len(small) + found
                small, large = small[found + 1 :], large[: -found - 1]
            first = end + 1
