"""How many heaps below a stop have each Grundy value.

A histogram is held as steps: each {edge: weight} counts every value below the edge so many times.
"""

from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, count
from operator import sub
from typing import Any

from bouton.model.evidence import ProvedPeriod
from bouton.support.budget import Meter

_CHUNK = 1 << 18
_MANY, _MOST_SPREAD = 1 << 12, 4

Histograms = dict[int, Counter[int]]


def listed_histograms(values: Sequence[int], stops: Iterable[int], meter: Meter) -> Histograms:
    stops = sorted(set(stops))
    if len(values) >= _MANY and not isinstance(values, list):
        tallied = _tallied(values, stops, meter)
        if tallied is not None:
            return tallied
    result, done = {}, 0
    steps: Counter[int] = Counter()
    for stop in stops:
        for start in range(done, stop, _CHUNK):
            meter.tick()
            for value, heaps in Counter(values[start : min(start + _CHUNK, stop)]).items():
                steps[value + 1] += heaps
                steps[value] -= heaps
        result[stop], done = steps.copy(), stop
    return result


def _tallied(values: Any, stops: Sequence[int], meter: Meter) -> Histograms | None:
    """By the kernel, with a count for each number up to the largest value, unless that is huge."""
    from bouton import _kernel

    result, done, counts = {}, 0, array("q", [0])
    for stop in stops:
        for start in range(done, stop, _CHUNK):
            meter.tick()
            chunk = values[start : min(start + _CHUNK, stop)]
            if (length := _kernel.tally(chunk, counts)) > len(counts):
                if length > _MOST_SPREAD * len(values):
                    return None
                meter.reserve(16 * length)
                counts.frombytes(bytes(8 * (length - len(counts))))
                _kernel.tally(chunk, counts)
        result[stop], done = _steps_of(counts, meter), stop
    return result


def _steps_of(counts: "array[int]", meter: Meter) -> Counter[int]:
    steps = Counter({0: -counts[0]})
    for start in range(0, len(counts), _CHUNK):
        meter.tick()
        chunk = counts[start : start + _CHUNK + 1].tolist()
        weights = list(map(sub, chunk[:_CHUNK], [*chunk[1:], 0]))
        edges = compress(count(start + 1), weights)
        dict.update(steps, zip(edges, filter(None, weights), strict=True))
    return steps


def periodic_histograms(
    game: object, values: Sequence[int], proof: ProvedPeriod, stops: Sequence[int], meter: Meter
) -> Histograms:
    """`values` reach to the end of the first period, or to the last stop."""
    start = min(proof.preperiod, len(values))
    listed = listed_histograms(values, [start, len(values), *map(proof.fold, stops)], meter)
    cycle = difference(listed[len(values)], listed[start])
    result = {}
    for stop in meter.paced(stops):
        whole = (stop - proof.fold(stop)) // proof.period
        steps = result[stop] = listed[start if whole else stop].copy()
        if whole:
            steps.update(_repeated(game, cycle, whole, proof.saltus, meter))
            last = difference(listed[proof.fold(stop)], listed[start])
            steps.update({edge + whole * proof.saltus: weight for edge, weight in last.items()})
    return result


def difference(steps: Counter[int], others: Counter[int]) -> dict[int, int]:
    """Unlike a counter's own, it keeps negative weights."""
    return {
        edge: weight for edge in steps.keys() | others if (weight := steps[edge] - others[edge])
    }


def _repeated(
    game: object, cycle: dict[int, int], times: int, saltus: int, meter: Meter
) -> Counter[int]:
    """The cycle's steps so many times over, each time higher by the saltus."""
    if not saltus:
        return Counter({edge: weight * times for edge, weight in cycle.items()})
    # An edge at e, e + s, e + 2s, … is the same from its remainder on, less a few at each end.
    steps: Counter[int] = Counter()
    uneven: Counter[int] = Counter()
    for edge, weight in cycle.items():
        uneven[edge % saltus] += weight
        for early in range(edge % saltus, edge, saltus):
            meter.tick()
            steps[early] -= weight
            steps[early + times * saltus] += weight
    for remainder, weight in uneven.items():
        if weight:
            work = f"the values of {game} are spread unevenly, so their histogram"
            meter.require(100 * times, work, "try smaller heaps")
            edges = range(remainder, remainder + times * saltus, saltus)
            steps.update(dict.fromkeys(edges, weight))
    return steps
