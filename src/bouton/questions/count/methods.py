"""Counting losing positions by their binary columns, or by their Grundy values."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

from bouton.model.game import ColumnRule, Game
from bouton.questions.tables import tabulate
from bouton.solver.engine import Engine
from bouton.support.budget import Meter, Status
from bouton.support.numbers import grouped
from bouton.theory import spectra, transforms
from bouton.theory.digit_counts import Heaps, with_balanced_columns, with_total
from bouton.theory.spectra import Steps, heaps_worth, product_of
from bouton.values.histograms import difference

_NIM_RULE = ColumnRule(modulus=2)
# Histograms with values up to here are transformed whole, unless they have very few steps.
_SHORT_TRANSFORM, _FEW_STEPS = 1 << 20, 3
# So are longer ones with too many steps for the digit DP.
_LONGEST_TRANSFORM, _MANY_STEPS = 1 << 26, 256

Found = tuple[int, str]  # the number of losing positions, and the method


@dataclass(frozen=True)
class Tuples:
    """The positions to count. `bounds` has one for each heap, or one for all."""

    heaps: int
    bounds: Sequence[int]
    least: int
    total: int | None
    unordered: bool

    def bound(self, heap: int) -> int:
        return self.bounds[heap % len(self.bounds)]

    def capped(self, bound: int) -> int:
        """No heap is larger than the total."""
        return bound if self.total is None else max(min(bound, self.total), self.least)

    def groups(self, stride: int = 1, *, capped: bool = False) -> list[Heaps]:
        """Heaps that are alike, together. Only the last of every `stride` heaps matters."""
        if len(self.bounds) == 1:
            matter = self.heaps // stride
            kinds = {(self.bounds[0], True): matter, (self.bounds[0], False): self.heaps - matter}
        else:
            kinds = Counter((most, (n + 1) % stride == 0) for n, most in enumerate(self.bounds))
        return [
            Heaps(self.least, self.capped(most) if capped else most, number, matters)
            for (most, matters), number in kinds.items()
            if number
        ]


def by_columns(
    rule: ColumnRule | None, tuples: Tuples, misere: bool, modulus: int | None, meter: Meter
) -> Found | None:
    """Nim, and the games that are decided by their heaps' binary columns."""
    base, stride = rule or _NIM_RULE
    groups = tuples.groups(stride)
    playing = [group for group in groups if group.matter]
    if base == 2 and tuples.total is None:
        stops = [({g.most + 1: 1, g.least: -1}, g.number) for g in playing]
        losing, method = _by_xor(stops, tuples.unordered, misere, modulus, meter)
        idle = (pow(g.most - g.least + 1, g.number, modulus) for g in groups if not g.matter)
        return product_of([losing, *idle], modulus), method
    if tuples.unordered:
        return None
    losing = with_balanced_columns(groups, base, tuples.total, modulus, meter)
    if misere and all(group.least <= 1 for group in playing):
        # With no heap above 1, the ones must number 1 modulo the base, where 0 was counted.
        idle_groups = [group for group in groups if not group.matter]
        forced = sum(group.number for group in playing if group.least == 1)
        free = sum(group.number for group in playing if group.least == 0 < group.most)
        for ones in meter.paced(range(forced, forced + free + 1)):
            if sign := (ones % base == 1) - (ones % base == 0):
                rest = (
                    1
                    if tuples.total is None
                    else with_total(idle_groups, tuples.total - ones, meter)
                )
                losing += rest and sign * comb(free, ones - forced) * rest
    return losing, "digit DP"


def by_values(
    engine: Engine,
    game: Game[Any],
    tuples: Tuples,
    misere: bool,
    modulus: int | None,
    meter: Meter,
) -> Found:
    """Any heap game in normal play, and those that act as Nim in misère play."""
    groups = tuples.groups(capped=True)
    if tuples.total is not None:
        return _by_polynomials(engine, game, groups, tuples.total, misere, meter), "convolution"
    stops = sorted({tuples.least, *(group.most + 1 for group in groups)})
    below = engine.sources.of(game).histograms(stops, meter)
    meter.status = lambda: Status("the histograms are not yet convolved")
    pairs = [
        (difference(below[group.most + 1], below[tuples.least]), group.number) for group in groups
    ]
    return _by_xor(pairs, tuples.unordered, misere, modulus, meter)


def _by_xor(
    groups: Sequence[tuple[Steps, int]],
    unordered: bool,
    misere: bool,
    modulus: int | None,
    meter: Meter,
) -> Found:
    groups = [({stop: n for stop, n in steps.items() if stop}, heaps) for steps, heaps in groups]
    length = 1 << (max((stop for steps, _ in groups for stop in steps), default=1) - 1).bit_length()
    most_steps = max((len(steps) for steps, _ in groups), default=0)
    whole = (length <= _SHORT_TRANSFORM and most_steps > _FEW_STEPS) or (
        length <= _LONGEST_TRANSFORM and most_steps > _MANY_STEPS
    )
    method = "XOR convolution" if whole else "digit DP"
    # Misère play differs where all values are 0 or 1: there an even number of ones wins.
    small = [(heaps_worth(steps, 0), heaps_worth(steps, 1), heaps) for steps, heaps in groups]
    if unordered and groups:
        ((steps, heaps),), (zeros, ones, _) = groups, small[0]
        spectrum = (
            Counter(meter.paced(transforms.transform(steps, length, meter)))
            if whole
            else spectra.spectrum_of_steps(steps, meter)
        )
        kinds = sum(stop * weight for stop, weight in steps.items())
        losing = spectra.mean_over_multisets(spectrum, kinds, heaps, modulus, meter)
        if misere:
            signed = {zeros - ones: 1}
            losing -= spectra.mean_over_multisets(signed, zeros + ones, heaps, modulus, meter)
        return losing, method
    if all(list(steps.values()) == [1] and min(steps).bit_count() == 1 for steps, _ in groups):
        widths: Counter[int] = Counter()
        for steps, heaps in groups:
            widths[min(steps).bit_length() - 1] += heaps
        losing, method = spectra.zero_xor_of_full_ranges(widths, modulus), "rank and nullity"
    elif whole:
        losing = transforms.zero_xor(groups, length, modulus, meter)
    else:
        losing = spectra.zero_xor_of_steps(groups, modulus, meter)
    if misere:
        losing -= product_of((pow(zeros - ones, n, modulus) for zeros, ones, n in small), modulus)
    return losing, method


def _by_polynomials(
    engine: Engine,
    game: Game[Any],
    groups: Sequence[Heaps],
    total: int,
    misere: bool,
    meter: Meter,
) -> int:
    """The transform again, with a polynomial in the stones used in place of each number.

    A polynomial is packed in one integer, `width` bits to a coefficient, so that Python's
    multiplication convolves them.
    """
    heaps = sum(group.number for group in groups)
    width = min(heaps * (total + 1).bit_length(), total + heaps) + 64
    work = f"with a total, {game} has no fast method, and a table of totals up to {grouped(total)}"
    meter.require((total + 1) * width, work, "try a smaller total")
    largest = max((group.most for group in groups), default=0)
    values = tabulate(engine, game, 0, largest, meter).numbers
    meter.status = lambda: Status(f"{work} is not finished")
    length, size = 1 << max(values).bit_length(), width // 8 + 1
    meter.require(length * (total + 1) * size, work, "try a smaller total")
    mask = (1 << 8 * size * (total + 1)) - 1

    def power(base: int, exponent: int) -> int:
        result = 1
        for bit in f"{exponent:b}":
            meter.tick()
            result = (result * result & mask) * (base if bit == "1" else 1) & mask
        return result

    products, small = [1] * length, 1
    for group in groups:
        rows = [bytearray(size * (group.most + 1)) for _ in range(max(length, 2))]
        for heap in meter.paced(range(group.least, group.most + 1)):
            rows[values[heap]][size * heap] = 1
        histogram = [int.from_bytes(row, "little") for row in rows]
        transform = zip(products, spectra.walsh(histogram[:length], meter), strict=True)
        products = [old * power(new, group.number) & mask for old, new in transform]
        if misere:
            small = small * power(histogram[0] - histogram[1], group.number) & mask
    packed = (sum(products) - misere * length * small) & mask
    return (packed >> 8 * size * total) // length
