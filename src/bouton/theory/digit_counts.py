"""Counting tuples by their binary columns, and by their total."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from math import comb
from typing import NamedTuple

from bouton.support.budget import Meter

_Choices = Callable[[int], Iterable[tuple[int, int, int]]]


class Heaps(NamedTuple):
    """So many heaps, each from `least` to `most`. Unless they `matter`, no column counts them."""

    least: int
    most: int
    number: int
    matter: bool = True


def with_total(groups: Sequence[Heaps], total: int, meter: Meter) -> int:
    """How many tuples add up to `total`: stars and bars, less those with heaps too large."""
    total -= sum(group.least * group.number for group in groups)
    heaps = sum(group.number for group in groups)
    if total < 0 or not heaps:
        return int(total == 0)
    excess = {0: 1}
    for least, most, number, _ in groups:
        width = most - least + 1
        widened: dict[int, int] = defaultdict(int)
        for used, ways in excess.items():
            for over in range(min(number, (total - used) // width) + 1):
                meter.tick()
                widened[used + over * width] += (-1) ** over * comb(number, over) * ways
        excess = widened
    terms = meter.paced(excess.items())
    return sum(ways * comb(total - used + heaps - 1, heaps - 1) for used, ways in terms)


def with_balanced_columns(
    groups: Sequence[Heaps], base: int, total: int | None, modulus: int | None, meter: Meter
) -> int:
    """How many tuples have every binary column sum to a multiple of `base`, and the `total`.

    The bits are chosen from the top. A heap is *tight* while it has copied its upper or lower
    bound, and free once it has left them. The state is how many heaps of each kind there are,
    and how much of the total is still owed, in units of the current bit.
    """
    bits = max([total or 0, *(group.most for group in groups)]).bit_length()
    if total is not None:
        # A bound that the total keeps anyway would only multiply the states.
        groups = [g._replace(most=(1 << bits) - 1) if g.most >= total else g for g in groups]
    table = _Table(groups, base, total is not None, modulus, meter)
    for bit in reversed(range(bits)):
        table.choose_column(bit, (total or 0) >> bit & 1)
    return sum(ways for (_, owed, _), ways in table.states.items() if owed == 0)


class _Table:
    """A state is (tight heaps, total owed, ones in this column so far).

    The tight heaps are packed in one integer, with a field for each bound of each group, and a
    last two that count the free heaps that matter and those that do not.
    """

    def __init__(
        self, groups: Sequence[Heaps], base: int, totalled: bool, modulus: int | None, meter: Meter
    ) -> None:
        self._groups, self._base, self._totalled = groups, base, totalled
        self._modulus, self._meter = modulus, meter
        self._heaps = sum(group.number for group in groups)
        self._field = self._heaps.bit_length()
        self._choose = cache(comb)
        self.states = {(0, 0, 0): 1}

    def choose_column(self, bit: int, owed_bit: int) -> None:
        self.states = {
            (tight, 2 * owed + owed_bit, 0): ways for (tight, owed, _), ways in self.states.items()
        }
        for matter in {group.matter for group in self._groups}:
            self._step(self._free(matter), None, 0, matter)
        for number, group in enumerate(self._groups):
            self._choose_for_group(group, bit, 2 * number * self._field)
        # Every heap adds less than one unit of this bit through all the lower ones.
        self.states = {
            state: ways % self._modulus if self._modulus else ways
            for state, ways in self.states.items()
            if state[2] == 0 and state[1] < max(self._heaps, 1)
        }

    def _choose_for_group(self, group: Heaps, bit: int, upper: int) -> None:
        lower, free = upper + self._field, self._free(group.matter)
        most, least = group.most >> bit, group.least >> bit
        if most == least:
            self._spread(lambda _: [(0, group.number * (most & 1), 1)], None, group.matter)
            return
        below = (1 << bit) - 1
        # A bound whose remaining bits allow everything holds no heap any longer.
        after_upper = free if group.most & below == below else upper
        after_lower = free if group.least & below == 0 else lower
        if most >> 1 == least >> 1:

            def part(_: int) -> Iterator[tuple[int, int, int]]:
                for high in range(group.number + 1):
                    moved = (high << after_upper) + (group.number - high << after_lower)
                    yield moved, high, self._choose(group.number, high)

            self._spread(part, None, group.matter)
            return
        if ~group.most & 2 * below + 1:
            self._step(upper, after_upper, most & 1, group.matter, may_leave=most & 1 == 1)
        if group.least & 2 * below + 1:
            self._step(lower, after_lower, least & 1, group.matter, may_leave=least & 1 == 0)

    def _step(
        self, field: int, stay: int | None, digit: int, matter: bool, *, may_leave: bool = True
    ) -> None:
        """Each heap of the field copies `digit` and goes to `stay`, or else becomes free."""
        free = self._free(matter)
        stay = free if stay is None else stay

        def choices(held: int) -> Iterator[tuple[int, int, int]]:
            for leaving in range(held + 1 if may_leave else 1):
                moved = (held - leaving << stay) + (leaving << free) - (held << field)
                yield moved, held - leaving if digit else leaving, self._choose(held, leaving)

        self._spread(choices, field, matter)

    def _spread(self, choices: _Choices, field: int | None, matter: bool) -> None:
        """`choices` gives (change of the fields, ones written, ways) for the heaps in `field`."""

        @cache
        def listed(held: int) -> list[tuple[int, int, int]]:
            # With no total, only the remainder of the ones written tells choices apart.
            merged: dict[tuple[int, int], int] = defaultdict(int)
            for moved, written, times in choices(held):
                self._meter.tick()
                merged[moved, written if owing else written % base] += times
            return [(*choice, times) for choice, times in merged.items()]

        mask = 0 if field is None else (1 << self._field) - 1
        shift, base, owing = field or 0, self._base, self._totalled
        states: dict[tuple[int, int, int], int] = defaultdict(int)
        for (tight, owed, ones), ways in self._meter.paced(self.states.items()):
            for moved, written, times in listed(tight >> shift & mask):
                if not owing or written <= owed:
                    column = (ones + written) % base if matter else ones
                    states[tight + moved, owed - written * owing, column] += ways * times
        self.states = states

    def _free(self, matter: bool) -> int:
        return (2 * len(self._groups) + matter) * self._field
