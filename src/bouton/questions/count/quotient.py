"""Counting the losing positions of a wild misère game, by convolution in its quotient."""

from collections import Counter
from math import comb

from bouton.misere_play.quotients import ProvedQuotient
from bouton.questions.count.methods import Tuples
from bouton.support.budget import Meter, Status

# Unordered heaps cost the square of their number.
MOST_UNORDERED = 200


def by_quotient(quotient: ProvedQuotient, tuples: Tuples, modulus: int | None, meter: Meter) -> int:
    """There must be no total."""
    meter.status = lambda: Status("the histograms are not yet convolved")
    monoid = quotient.monoid

    def convolved(left: Counter[int], right: Counter[int]) -> Counter[int]:
        result: Counter[int] = Counter()
        for x, many in left.items():
            meter.tick()
            for y, more in right.items():
                result[monoid.times(x, y)] += many * more
        return Counter({x: many % modulus for x, many in result.items()}) if modulus else result

    def ordered(histogram: Counter[int], heaps: int) -> Counter[int]:
        power = Counter([0])
        for bit in f"{heaps:b}":
            power = convolved(power, power)
            power = convolved(power, histogram) if bit == "1" else power
        return power

    def unordered(histogram: Counter[int], heaps: int) -> Counter[int]:
        by_size = [Counter([0]), *(Counter[int]() for _ in range(heaps))]
        for element, kinds in (+histogram).items():
            powers = [0]
            while len(powers) <= heaps:
                powers.append(monoid.times(powers[-1], element))
            ways = [Counter({x: comb(kinds + n - 1, n)}) for n, x in enumerate(powers)]
            for size in range(heaps, 0, -1):
                for copies in range(1, size + 1):
                    by_size[size].update(convolved(by_size[size - copies], ways[copies]))
        return by_size[heaps]

    products = Counter([0])
    for group in tuples.groups():
        histogram = _below(quotient, group.most + 1) - _below(quotient, group.least)
        power = (unordered if tuples.unordered else ordered)(histogram, group.number)
        products = convolved(products, power)
    return sum(many for product, many in products.items() if monoid.loses[product])


def _below(quotient: ProvedQuotient, stop: int) -> Counter[int]:
    """How many heaps below `stop` have each element."""
    if not quotient.proof or stop <= quotient.proof.preperiod:
        return Counter(quotient.values[:stop])
    start, period = quotient.proof.preperiod, quotient.proof.period
    whole, rest = divmod(stop - start, period)
    cycle = Counter(quotient.values[start : start + period])
    return Counter(quotient.values[: start + rest]) + Counter(
        {x: n * whole for x, n in cycle.items()}
    )
