"""The Grundy values of one ruleset, each from the cheapest source that has it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from bouton.model.heaps import code_of
from bouton.model.ruleset import Parts, Ruleset, overrides
from bouton.model.verdict import Method
from bouton.support.budget import Meter
from bouton.theory.nim import Nim, nim_sum
from bouton.values.cache import TableCache
from bouton.values.explorer import Explorer
from bouton.values.grundy_search import GrundySearch
from bouton.values.pruned_search import PrunedSearch

if TYPE_CHECKING:
    from bouton.values.heap_table import HeapTable


class Values(NamedTuple):
    """The Grundy values of some states, and where they came from."""

    values: Sequence[int]
    method: Method
    source: str


class Evaluator:
    """Tries the ruleset's formula, then its code's table or period, then search."""

    def __init__(self, ruleset: Ruleset[Any], tables: TableCache) -> None:
        self.ruleset = ruleset
        self._tables = tables
        self.explorer = Explorer(ruleset)
        self._known: dict[Any, int] = {}
        self.search = GrundySearch(self.explorer, self._known)
        self.pruned = PrunedSearch(self.explorer, self._known)
        self._prunes = overrides(ruleset, "effort")

    @cached_property
    def table(self) -> "HeapTable | None":
        """Made at first use, so that a game with a formula does not load the kernel."""
        code = code_of(self.ruleset)
        return None if code is None else self._tables.table(code, str(self.ruleset))

    def values(self, states: Sequence[Any], meter: Meter) -> Values:
        ruleset = self.ruleset
        if isinstance(ruleset, Nim):
            return Values(states, Method.CLOSED_FORM, ruleset.formula())
        if overrides(ruleset, "value"):
            by_formula: list[Any] = list(map(ruleset.value, meter.paced(states)))
            if None not in by_formula:
                return Values(by_formula, Method.CLOSED_FORM, ruleset.formula())
        if self.table:
            return self._from_table(self.table, states, meter)
        values = list(self.searched(states, meter))
        return Values(values, Method.SEARCH, f"{ruleset} is searched by the mex rule")

    def value(self, state: Any, meter: Meter) -> int:
        value = self.ruleset.value(state)
        if value is not None:
            return value
        if self.table:
            self.table.cover(state, meter)
            return next(self.table.values([state]))
        return (self.pruned if self._prunes else self.search).value(state, meter)

    def searched(self, states: Sequence[Any], meter: Meter) -> Iterator[int]:
        """The values of many states, at the least cost for each."""
        if self._prunes or self.explorer.reduces:
            return (self.value(state, meter) for state in states)
        if isinstance(states, range) and states.start == 0:
            self.search.climb(states, meter)
        self.search.settle(states, meter)
        return map(self._known.__getitem__, states)

    def knows(self, state: Any) -> bool:
        return all(part in self._known for part in self.explorer.reduce((state,)))

    def effort(self, state: Any) -> float:
        return max(map(self.pruned.effort, self.explorer.reduce((state,))), default=0)

    def options_with_value(self, state: Any, value: int, meter: Meter) -> Iterable[Parts[Any]]:
        options = self.ruleset.options_with_value(state, value)
        if options is not None:
            return options
        if self.table:
            from bouton.values.table_moves import options_with_value

            self.table.cover(state, meter)
            return options_with_value(self.table, state, value, meter)
        return self._try_each_option(state, value, meter)

    def _try_each_option(self, state: Any, value: int, meter: Meter) -> Iterator[Parts[Any]]:
        self.explorer.require_reach(state, meter)
        for parts in self.explorer.checked_options(state):
            meter.tick()
            if self._prunes:
                if self.pruned.has_value(parts, value, meter):
                    yield parts
            elif nim_sum(self.value(part, meter) for part in parts) == value:
                yield parts

    def _from_table(self, table: "HeapTable", heaps: Sequence[int], meter: Meter) -> Values:
        largest = max(heaps, default=0)
        table.cover(largest, meter)
        values = list(table.values(meter.paced(heaps)))
        if proof := table.proof_within(largest):
            source = (
                f"{self.ruleset} has the proved period {proof.period:,} "
                f"{f'with saltus {proof.saltus:,} ' if proof.saltus else ''}"
                f"from heap {proof.preperiod:,}"
            )
            return Values(values, Method.PERIOD, source)
        source = f"{self.ruleset} is tabulated by the mex rule up to heap {largest:,}"
        return Values(values, Method.TABLE, source)


Evaluators = Callable[[Ruleset[Any]], Evaluator]
