"""Who wins a sum, with its hardest component tested against a Nim heap rather than valued."""

from collections.abc import Iterable, Iterator
from typing import Any

from bouton.model.analysis import Advice, Analysis, winner_if
from bouton.model.position import Component, Move, Position
from bouton.model.ruleset import Parts
from bouton.model.verdict import Method
from bouton.support.budget import Meter
from bouton.support.numbers import brief
from bouton.theory.nim import nim_sum
from bouton.values.evaluator import Evaluators


def hardest_component(position: Position, evaluators: Evaluators) -> int | None:
    """The index of the component that is likely to cost most, if any needs a search."""
    efforts: list[tuple[float, int]] = []
    start = 0
    for ruleset, states in position.runs:
        evaluator = evaluators(ruleset)
        if not evaluator.table:
            efforts += (
                (evaluator.effort(state), index)
                for index, state in enumerate(states, start)
                if ruleset.value(state) is None
            )
        start += len(states)
    return max(efforts)[1] if efforts else None


class WinnerOnlyAnalysis(Analysis):
    method = Method.SEARCH

    def __init__(self, position: Position, hard: int, evaluators: Evaluators, meter: Meter) -> None:
        self._position = position
        self._hard = hard
        self._evaluators = evaluators
        self._meter = meter
        self._values = [
            0 if index == hard else evaluators(ruleset).value(state, meter)
            for index, (ruleset, state) in enumerate(position)
        ]
        self._others = nim_sum(self._values)
        self.winner = winner_if(not self._hard_has_value((position[hard].state,), self._others))

    def advice(self) -> Iterator[Advice]:
        for index, component in enumerate(self._position):
            yield index, component, self._winning_options(index, component)

    def _winning_options(self, index: int, component: Component) -> Iterator[Parts[Any]]:
        ruleset, state = component
        if index == self._hard:
            yield from self._hard_options(ruleset.options(state))
            return
        # The hard component's own value is needed only if some move here turns out to win.
        evaluator, rest = self._evaluators(ruleset), self._others ^ self._values[index]
        hard = self._position[self._hard]
        hard_evaluator = self._evaluators(hard.ruleset)
        for parts in ruleset.options(state):
            self._meter.tick()
            value = nim_sum(evaluator.value(part, self._meter) for part in parts)
            self._hard_has_value((hard.state,), rest ^ value)
            if hard_evaluator.knows(hard.state):
                target = rest ^ hard_evaluator.value(hard.state, self._meter)
                yield from evaluator.options_with_value(state, target, self._meter)
                return

    def _hard_options(self, options: Iterable[Parts[Any]]) -> Iterator[Parts[Any]]:
        for parts in options:
            self._meter.tick()
            if self._hard_has_value(parts, self._others):
                yield parts

    def _hard_has_value(self, parts: Parts[Any], value: int) -> bool:
        evaluator = self._evaluators(self._position[self._hard].ruleset)
        return evaluator.pruned.has_value(parts, value, self._meter)

    def why(self, move: Move | None) -> str:
        if len(self._position) == 1:
            found = "the move leaves one that loses" if move else "every move leaves a won one"
            return f"Positions were searched for wins and losses alone, and {found}."
        verb = "does not have" if move else "has"
        return (
            f"The other components' values XOR to {brief(self._others)}, and a search shows that "
            f"component {self._hard} {verb} that value (Sprague–Grundy theorem)."
        )
