"""Values where a move takes any multiple of a vector: from a whole box, a line at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from math import gcd, prod
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from bouton.model.evidence import Evidence, Method
from bouton.model.game import Game
from bouton.model.ruleset import Parts
from bouton.support.budget import Meter
from bouton.support.errors import OutOfReach
from bouton.support.words import excerpt
from bouton.values.by_compiled import ByCompiled
from bouton.values.cells import Corner, size_of
from bouton.values.source import Values, ValueSource

if TYPE_CHECKING:
    from bouton.values.line_boxes import LineBox, Vectors

T = TypeVar("T")
Goal = Literal["values", "losers", "misere"]

# A search lists so many options in about the time that it takes to load this method.
_FEW_OPTIONS, _FEW_OWN_OPTIONS = 2000, 100_000
_MOST_SIDES, _KEPT_BOXES = 32, 4


class ByLines(ValueSource):
    """Small states, other rules and boxes past the budget are left to `search`."""

    def __init__(self, game: Game[Any], search: ValueSource) -> None:
        super().__init__(game)
        self._search = search
        self._handover = search.handover if isinstance(search, ByCompiled) else None
        self._vectors: dict[int, Vectors | None] = {}
        self._boxes: dict[Goal, list[LineBox]] = {"values": [], "losers": [], "misere": []}

    def value(self, state: Any, meter: Meter) -> int:
        return self.either("values", state, meter, int, lambda: self._search.value(state, meter))

    def values(self, states: Sequence[Any], meter: Meter) -> Values:
        if tuple not in map(type, states) or not any(map(self._may_serve, meter.paced(states))):
            return self._search.values(states, meter)
        numbers = [self.value(state, meter) for state in meter.paced(states)]
        return Values(numbers, Evidence(Method.SEARCH))

    def has_value(self, parts: Sequence[Any], value: int, meter: Meter) -> bool:
        def searched() -> bool:
            return self._search.has_value(parts, value, meter)

        if len(parts) != 1:
            return searched()
        goal: Goal = "values" if value or self._full("values", parts[0]) else "losers"
        return self.either(goal, parts[0], meter, value.__eq__, searched)

    def effort(self, state: Any, meter: Meter) -> float | None:
        return self._search.effort(state, meter)

    def knows(self, state: Any, meter: Meter) -> bool:
        return self._known(state) is not None or self._search.knows(state, meter)

    def working(self, state: Any) -> Iterable[str]:
        if not (self._handover and any(self._full(goal, state) for goal in self._boxes)):
            return self._search.working(state)
        vectors = excerpt(self._vectors[len(state)] or (), str, ", ")
        return (
            f"The rules of {self.game} were proved to take any multiple of one of {vectors}, "
            "so the kernel searched a box by its lines.",
        )

    def find_options(self, state: Any, value: int, meter: Meter) -> Iterator[Parts[Any]]:
        if not self._full("values", state):
            may_serve = self._may_serve(state) and len(state) in self._vectors
            if not (may_serve and (box := self._around("values", state, meter))):
                return self._search.find_options(state, value, meter)
            self._fill("values", box, meter)
        return super().find_options(state, value, meter)

    def box(self, corner: Corner, meter: Meter) -> Sequence[int]:
        if box := self._whole("values", corner, meter):
            return self._numbers("values", box, meter)
        try:
            return self._search.box(corner, meter)
        except OutOfReach:
            # If memory is what the lines lack, more seconds would be poor advice.
            if unfit := self._empty("values", corner):
                unfit.require_memory(meter)
            raise

    def box_losers(self, corner: Corner, misere: bool, meter: Meter) -> Sequence[int] | None:
        goal: Goal = "misere" if misere else "losers"
        if box := self._whole(goal, corner, meter):
            return self._numbers(goal, box, meter)
        return self._search.box_losers(corner, misere, meter)

    def finds_losers_in_bulk(self, corner: Corner, meter: Meter) -> bool:
        return self._whole("losers", corner, meter) is not None

    def span(self, heaps: range, meter: Meter) -> Sequence[int]:
        return self._search.span(heaps, meter)

    def heaps_with_value(self, value: int, heaps: range, meter: Meter) -> Iterator[int]:
        return self._search.heaps_with_value(value, heaps, meter)

    def either(
        self,
        goal: Goal,
        state: Any,
        meter: Meter,
        from_box: Callable[[int], T],
        searched: Callable[[], T],
    ) -> T:
        """The answer from what a box has at the state, if a box is the better way."""
        if type(state) is not tuple:
            return searched()
        if box := self._full(goal, state):
            return from_box(box.at(state))
        if goal == "values" and self._known(state) == 0:
            return from_box(0)
        if not self._may_serve(state):
            return searched()
        handover = self._handover
        if handover and handover.is_on_trial and len(state) not in self._vectors:
            # A large state may reach few others, and then the rules need not be read.
            with handover.unless(lambda: self._vectors_for(len(state))):
                return searched()
        if not (box := self._around(goal, state, meter)):
            return searched()
        self._fill(goal, box, meter)
        return from_box(box.at(state))

    def _full(self, goal: Goal, state: Any) -> "LineBox | None":
        boxes = self._boxes[goal]
        if not boxes or not _is_row(state):
            return None
        return next((box for box in boxes if box.holds(state) and box.is_full), None)

    def _known(self, state: Any) -> int | None:
        if box := self._full("values", state):
            return box.at(state)
        return 0 if (box := self._full("losers", state)) and not box.at(state) else None

    def _may_serve(self, state: Any) -> bool:
        if type(state) is not tuple or not self._vectors.get(len(state), True):
            return False
        few = _FEW_OWN_OPTIONS if self._handover and not self._vectors else _FEW_OPTIONS
        return _is_row(state) and (max(state) > few or size_of(state) * sum(state) > few)

    def _vectors_for(self, length: int) -> "Vectors | None":
        if length not in self._vectors:
            self._vectors[length] = self.game.vectors(length)
        return self._vectors[length]

    def _whole(self, goal: Goal, corner: Corner, meter: Meter) -> "LineBox | None":
        """A box with just this corner."""
        if not self._may_serve(corner):
            return None
        kept = next((box for box in self._boxes[goal] if box.corner == corner), None)
        return kept if kept and kept.fits(meter) else self._plan(goal, corner, meter)

    def _around(self, goal: Goal, state: Corner, meter: Meter) -> "LineBox | None":
        """A box that holds the state. It has room to spare if the states asked for are growing."""
        vectors = self._vectors_for(len(state))
        if not vectors or _search_is_shorter(vectors, state):
            return None
        most = 4 * size_of(state)
        for box in self._boxes[goal]:
            if box.holds(state) and box.size <= most and box.fits(meter):
                return box
        for box in self._boxes[goal]:
            if len(box.corner) == len(state) and box.is_full:
                pairs = zip(state, box.corner, strict=True)
                grown = tuple(old if new <= old else max(new, old + old // 4) for new, old in pairs)
                if size_of(grown) <= most and (roomy := self._plan(goal, grown, meter)):
                    return roomy
        return self._plan(goal, state, meter)

    def _plan(self, goal: Goal, corner: Corner, meter: Meter) -> "LineBox | None":
        box = self._empty(goal, corner)
        return box if box and box.fits(meter) else None

    def _empty(self, goal: Goal, corner: Corner) -> "LineBox | None":
        if not (vectors := self._vectors_for(len(corner))):
            return None
        from bouton.values.line_boxes import plan_box

        return plan_box(vectors, corner, losing=goal != "values", misere=goal == "misere")

    def _fill(self, goal: Goal, box: "LineBox", meter: Meter) -> None:
        others = [old for old in self._boxes[goal] if not box.holds(old.corner)]
        self._boxes[goal] = [box, *sorted(others, key=lambda old: -old.size)][:_KEPT_BOXES]
        box.fill(self.game, meter)

    def _numbers(self, goal: Goal, box: "LineBox", meter: Meter) -> Sequence[int]:
        self._fill(goal, box, meter)
        return box.numbers(meter)


def _is_row(state: Any) -> bool:
    return (
        type(state) is tuple
        and len(state) <= _MOST_SIDES
        and {*map(type, state)} == {int}
        and min(state) >= 0
    )


def _search_is_shorter(vectors: "Vectors", state: Corner) -> bool:
    """Whether play reaches so little of the box that listing every option of it is less work."""
    multiples = [
        min(number // step for number, step in zip(state, vector, strict=True) if step)
        for vector in vectors
    ]
    strides = (gcd(*steps) for steps in zip(*vectors, strict=True))
    on_lattice = prod(n // stride + 1 for n, stride in zip(state, strides, strict=True) if stride)
    reached = min(on_lattice, prod(most + 1 for most in multiples))
    return reached * sum(multiples) < size_of(state) * len(vectors)
