"""How many heaps of a range have each Grundy value."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from bouton.model.heaps import HeapRuleset
from bouton.model.ruleset import Ruleset
from bouton.questions.tables import tabulate
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.numbers import grouped
from bouton.theory.spectra import Steps

_CHUNK = 1 << 18


class Histograms:
    """The histograms of one heap game, from a formula, a proved period or a table."""

    def __init__(self, engine: Engine, ruleset: Ruleset[Any], largest: int, meter: Meter) -> None:
        self._engine, self._ruleset, self._meter = engine, ruleset, meter
        self._tally = ruleset.tally if isinstance(ruleset, HeapRuleset) else lambda _: None
        self._period = ruleset.known_period() if isinstance(ruleset, HeapRuleset) else None
        table = engine.evaluator(ruleset).table
        if table and not self._period:
            table.cover(largest, meter)
            if proof := table.proof_within(largest):
                self._period = (proof.preperiod, proof.period, proof.saltus)
        if not self._period:
            work = f"{ruleset} has no proved period, and a table up to heap {grouped(largest)}"
            meter.require((largest + 1) * (1 if table else 100), work, "try smaller heaps")
        self._largest = largest

    def steps(self, least: int, bounds: Iterable[int]) -> dict[int, Steps]:
        """For each bound, the histogram of the heaps from `least` to it."""
        below = self._below(sorted({least, *(bound + 1 for bound in bounds)}))
        start = below[least]
        result: dict[int, Steps] = {}
        for stop, steps in below.items():
            steps = steps.copy()
            steps.subtract(start)
            result[stop - 1] = {edge: weight for edge, weight in steps.items() if edge and weight}
        return result

    def _below(self, stops: list[int]) -> dict[int, Counter[int]]:
        """For each stop, the steps of the heaps below it."""
        if self._tally(0) is not None:
            return {stop: Counter(self._tally(stop)) for stop in self._meter.paced(stops)}
        if not self._period:
            return self._listed(self._values(self._largest + 1), stops)
        start, period, saltus = self._period
        values = self._values(min(start + period, stops[-1]))
        rounds = {stop: divmod(max(stop - start, 0), period) for stop in stops}
        folded = {stop: min(stop, start + rest) for stop, (_, rest) in rounds.items()}
        listed = self._listed(values, [min(start, len(values)), len(values), *folded.values()])
        head = listed[min(start, len(values))]
        cycle = listed[len(values)].copy()
        cycle.subtract(head)
        result = {}
        for stop, (whole, _) in self._meter.paced(rounds.items()):
            if not whole:
                result[stop] = listed[stop]
                continue
            steps = self._repeated(cycle, whole, saltus)
            steps.update(head)
            last = listed[folded[stop]].copy()
            last.subtract(head)
            steps.update({edge + whole * saltus: weight for edge, weight in last.items()})
            result[stop] = steps
        return result

    def _repeated(self, cycle: Counter[int], times: int, saltus: int) -> Counter[int]:
        """The cycle's steps so many times over, each time higher by the saltus."""
        if not saltus:
            return Counter({edge: weight * times for edge, weight in cycle.items()})
        # An edge at e, e + s, e + 2s, … is the same from its remainder on, less a few at each end.
        steps: Counter[int] = Counter()
        uneven: Counter[int] = Counter()
        for edge, weight in cycle.items():
            uneven[edge % saltus] += weight
            for early in range(edge % saltus, edge, saltus):
                self._meter.tick()
                steps[early] -= weight
                steps[early + times * saltus] += weight
        for remainder, weight in uneven.items():
            if weight:
                work = f"the values of {self._ruleset} are spread unevenly, so their histogram"
                self._meter.require(100 * times, work, "try smaller heaps")
                edges = range(remainder, remainder + times * saltus, saltus)
                steps.update(dict.fromkeys(edges, weight))
        return steps

    def _values(self, length: int) -> Sequence[int]:
        if not length:
            return []
        return tabulate(self._engine, self._ruleset, 0, length - 1, self._meter).numbers

    def _listed(self, values: Sequence[int], stops: list[int]) -> dict[int, Counter[int]]:
        result, done = {}, 0
        steps: Counter[int] = Counter()
        for stop in sorted(set(stops)):
            for start in range(done, stop, _CHUNK):
                self._meter.tick()
                for value, heaps in Counter(values[start : min(start + _CHUNK, stop)]).items():
                    steps[value + 1] += heaps
                    steps[value] -= heaps
            result[stop], done = steps.copy(), stop
        return result


def heaps_worth(steps: Steps, value: int) -> int:
    return sum(weight for stop, weight in steps.items() if stop > value)


def as_list(steps: Steps, length: int) -> list[int]:
    counts, running = [0] * length, 0
    for value in reversed(range(length)):
        counts[value] = running = running + steps.get(value + 1, 0)
    return counts
