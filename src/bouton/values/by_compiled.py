"""Values of the user's rules: by the search in Python, and in native code once that pays."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, count
from typing import TYPE_CHECKING, Any, TypeVar

from bouton.model.evidence import Evidence, Method
from bouton.model.game import Game
from bouton.model.ruleset import Parts
from bouton.own_rules.games import OwnGame
from bouton.own_rules.states import length_of
from bouton.support.budget import Meter
from bouton.support.packed import pack
from bouton.values.by_search import BySearch
from bouton.values.cells import Corner, size_of, states_in
from bouton.values.handover import Handover, Purpose
from bouton.values.source import Values, ValueSource

if TYPE_CHECKING:
    from bouton.values.native_rules import NativeRules

T = TypeVar("T")

# Python takes longer than the compiler over so many heaps or cells, whatever the rules.
LONG_TABLE, _LARGE_BOX = 100_000, 20_000
_MOST_ROOTS, _SMALL_HEAP = 100, 500
_FIRST_TURN_SECONDS = 0.05


class ByCompiled(BySearch):
    def __init__(self, game: Game[Any], source_of: Callable[[Game[Any]], ValueSource]) -> None:
        super().__init__(game, source_of)
        assert isinstance(game, OwnGame)
        self.handover = Handover(game, self._start_afresh)

    def value(self, state: Any, meter: Meter) -> int:
        return self.handover.run(
            "values",
            (state,),
            meter,
            partial(super().value, state, meter),
            lambda rules: rules.search("grundy").value(state, meter),
        )

    def values(self, states: Sequence[Any], meter: Meter) -> Values:
        def natively(rules: "NativeRules") -> Values:
            value = rules.search("grundy").value
            numbers = [value(state, meter) for state in meter.paced(states)]
            return Values(numbers, Evidence(Method.SEARCH))

        in_python = partial(super().values, states, meter)
        return self.handover.run("values", states[:_MOST_ROOTS], meter, in_python, natively)

    def has_value(self, parts: Sequence[Any], value: int, meter: Meter) -> bool:
        in_python = partial(super().has_value, parts, value, meter)

        def natively(rules: "NativeRules") -> bool:
            grundy = rules.search("grundy")
            if None not in map(grundy.known, parts):
                return grundy.total(parts, meter) == value
            if value == 0 and len(parts) == 1 and not self.handover.splits(length_of(parts)):
                return not rules.search("outcome").value(parts[0], meter)
            return _race(lambda: grundy.total(parts, meter) == value, in_python, meter)

        return self.handover.run("tests", parts, meter, in_python, natively)

    def knows(self, state: Any, meter: Meter) -> bool:
        rules = self.handover.rules("values", state)
        is_known = rules is not None and rules.search("grundy").known(state) is not None
        return is_known or super().knows(state, meter)

    def working(self, state: Any) -> Iterable[str]:
        return (self.handover.account(state),)

    def find_options(self, state: Any, value: int, meter: Meter) -> Iterator[Parts[Any]]:
        if self._prunes:
            yield from super().find_options(state, value, meter)
            return
        self.explorer.require_reach(state, meter)
        known = self._lookup(state)
        for parts in self.game.options(state):
            meter.tick()
            total: int | None = 0
            for part in parts:
                total = None if total is None or (found := known(part)) is None else total ^ found
            if total is None:
                total, known = self.total(parts, meter), self._lookup(state)
            if total == value:
                yield parts

    def span(self, heaps: range, meter: Meter) -> Sequence[int]:
        return self.handover.run(
            "values",
            samples_of(heaps),
            meter,
            partial(super().span, heaps, meter),
            lambda rules: rules.search("grundy").values([heaps], meter),
            at_once=len(heaps) >= LONG_TABLE,
        )

    def heaps_with_value(self, value: int, heaps: range, meter: Meter) -> Iterator[int]:
        def in_python() -> Sequence[int]:
            return pack(BySearch.heaps_with_value(self, value, heaps, meter), meter)

        def natively(rules: "NativeRules") -> Sequence[int]:
            if value == 0 and not self.handover.splits(None):
                return rules.search("outcome").places(0, [heaps], meter, heaps.start)
            in_full = partial(rules.search("grundy").places, value, [heaps], meter, heaps.start)
            return _race(in_full, in_python, meter)

        roots, at_once = samples_of(heaps), len(heaps) >= LONG_TABLE
        return iter(self.handover.run("tests", roots, meter, in_python, natively, at_once=at_once))

    def box(self, corner: Corner, meter: Meter) -> Sequence[int]:
        def in_python() -> Sequence[int]:
            value = partial(BySearch.value, self)
            cells = states_in(self.game, corner, meter)
            return pack((value(state, meter) for (state,) in cells), meter)

        block = self._block(corner, meter)
        return self.handover.run(
            "values",
            [corner],
            meter,
            in_python,
            lambda rules: rules.search("grundy").values(block, meter),
            at_once=size_of(corner) >= _LARGE_BOX,
        )

    def box_losers(self, corner: Corner, misere: bool, meter: Meter) -> Sequence[int] | None:
        if self.game.has("ruling") or (misere and self.game.has("acts_as_nim")):
            return None
        block = self._block(corner, meter)

        def in_python() -> Sequence[int] | None:
            if misere:
                return None
            cells = states_in(self.game, corner, meter)
            verdicts = (BySearch.has_value(self, parts, 0, meter) for parts in cells)
            return pack(compress(count(), verdicts), meter)

        def natively(rules: "NativeRules") -> Sequence[int] | None:
            if not self.handover.splits(len(corner)):
                return rules.search("misere" if misere else "outcome").places(0, block, meter)
            return _race(partial(rules.search("grundy").places, 0, block, meter), in_python, meter)

        purpose: Purpose = "misere" if misere else "tests"
        at_once = size_of(corner) >= _LARGE_BOX
        return self.handover.run(purpose, [corner], meter, in_python, natively, at_once=at_once)

    def _block(self, corner: Corner, meter: Meter) -> Sequence[range]:
        states_in(self.game, corner, meter)  # either way refuses the same boxes
        return [range(last + 1) for last in corner]

    def _lookup(self, state: Any) -> Callable[[Any], int | None]:
        """The values at hand of states like this one, without the cost of choosing a way."""
        rules = self.handover.rules("values", state)
        return rules.search("grundy").known if rules else self._known.get


def samples_of(heaps: range) -> Sequence[int]:
    return [*heaps[:_SMALL_HEAP][-1:], *heaps[-1:], *heaps[:1]]


def _race(in_full: Callable[[], T], pruned: Callable[[], T], meter: Meter) -> T:
    """The native search values every state, and Python's far fewer: either may be much faster.

    So they take ever longer turns, and each keeps what it has found.
    """
    if meter.budget.states is not None:
        return pruned()
    seconds = _FIRST_TURN_SECONDS
    while True:
        with meter.turn(2 * seconds):
            return in_full()
        with meter.turn(seconds):
            return pruned()
        seconds *= 2
