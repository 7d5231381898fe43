"""Values by the mex rule, from the options alone."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bouton.model.evidence import Evidence, Method
from bouton.model.game import Game
from bouton.model.ruleset import Parts
from bouton.support.budget import Meter
from bouton.support.memo import Memo
from bouton.support.packed import pack
from bouton.values.explorer import Explorer
from bouton.values.grundy_search import GrundySearch
from bouton.values.pruned_search import PrunedSearch
from bouton.values.source import Values, ValueSource


class BySearch(ValueSource):
    """Two searches fill one memo. The pruned one values games that can say what is hard."""

    def __init__(self, game: Game[Any], source_of: Callable[[Game[Any]], ValueSource]) -> None:
        super().__init__(game)
        self._source_of = source_of
        self._prunes = game.has("effort")
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.explorer = Explorer(self.game, self._source_of)
        self._known: Memo[Any, int] = Memo()
        self._full = GrundySearch(self.explorer, self._known)
        self._pruned = PrunedSearch(self.explorer, self._known)

    def value(self, state: Any, meter: Meter) -> int:
        formula = self.explorer.formula
        if formula and (value := formula(state, meter)) is not None:
            return value
        return (self._pruned if self._prunes else self._full).value(state, meter)

    def values(self, states: Sequence[Any], meter: Meter) -> Values:
        return Values(list(self._each(states, meter)), Evidence(Method.SEARCH))

    def has_value(self, parts: Sequence[Any], value: int, meter: Meter) -> bool:
        return self._pruned.has_value(parts, value, meter)

    def effort(self, state: Any, meter: Meter) -> float:
        return max(map(self._pruned.effort, self.explorer.reduce((state,), meter)), default=0)

    def knows(self, state: Any, meter: Meter) -> bool:
        return all(part in self._known for part in self.explorer.reduce((state,), meter))

    def find_options(self, state: Any, value: int, meter: Meter) -> Iterator[Parts[Any]]:
        self.explorer.require_reach(state, meter)
        has_value = self.has_value if self._prunes else super().has_value
        for parts in self.game.options(state):
            meter.tick()
            if has_value(parts, value, meter):
                yield parts

    def span(self, heaps: range, meter: Meter) -> Sequence[int]:
        if heaps.start == 0 and not self._prunes:
            meter.status = lambda: self.explorer.status(len(self._known) + 1)
            self._full.climb(heaps, meter)
        return pack(self._each(heaps, meter), meter)

    def heaps_with_value(self, value: int, heaps: range, meter: Meter) -> Iterator[int]:
        has_value = self._pruned.has_value
        return (heap for heap in meter.paced(heaps) if has_value((heap,), value, meter))

    def require_end(self, states: Sequence[Any], meter: Meter) -> None:
        """Raise `LoopyGame` if play can reach a cycle, which a search that prunes might miss."""
        self._full.settle(self.explorer.reduce(states, meter), meter)

    def _each(self, states: Sequence[Any], meter: Meter) -> Iterator[int]:
        if self._prunes or self.explorer.reduces:
            return (self.value(state, meter) for state in states)
        self._full.settle(states, meter)
        return map(self._known.__getitem__, states)
