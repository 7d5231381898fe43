"""Who wins a sum, with its hardest component tested against a Nim heap rather than valued."""

from collections.abc import Iterable, Iterator
from itertools import repeat
from typing import Any

from bouton.model.analysis import Advice, Analysis, winner_if
from bouton.model.evidence import Method
from bouton.model.position import Component, Move, Position
from bouton.model.ruleset import Parts
from bouton.support.budget import Meter
from bouton.support.numbers import brief
from bouton.theory.nim import nim_sum
from bouton.values.sources import Sources


def hardest_component(position: Position, sources: Sources, meter: Meter) -> int | None:
    """The index of the component that is likely to cost most, if any needs a search."""
    efforts: list[tuple[float, int]] = []
    start = 0
    for game, states in position.runs:
        each = enumerate(map(sources.of(game).effort, states, repeat(meter)), start)
        efforts += ((effort, index) for index, effort in each if effort is not None)
        start += len(states)
    return max(efforts)[1] if efforts else None


class WinnerOnlyAnalysis(Analysis):
    method = Method.SEARCH

    def __init__(self, position: Position, hard: int, sources: Sources, meter: Meter) -> None:
        self._position = position
        self._hard = hard
        self._sources = sources
        self._meter = meter
        self._values = [
            0 if index == hard else sources.of(game).value(state, meter)
            for index, (game, state) in enumerate(position)
        ]
        self._others = nim_sum(self._values)
        self.winner = winner_if(not self._hard_has_value((position[hard].state,), self._others))

    def advice(self) -> Iterator[Advice]:
        for index, component in enumerate(self._position):
            yield index, component, self._winning_options(index, component)

    def _winning_options(self, index: int, component: Component) -> Iterator[Parts[Any]]:
        game, state = component
        if index == self._hard:
            yield from self._hard_options(game.options(state))
            return
        # The hard component's own value is needed only if some move here turns out to win.
        source, rest = self._sources.of(game), self._others ^ self._values[index]
        hard = self._position[self._hard]
        hard_source = self._sources.of(hard.game)
        for parts in game.options(state):
            self._meter.tick()
            value = source.total(parts, self._meter)
            if self._hard_has_value((hard.state,), rest ^ value):
                target = value
            elif hard_source.knows(hard.state, self._meter):
                target = rest ^ hard_source.value(hard.state, self._meter)
            else:
                continue
            yield from source.options_with_value(state, target, self._meter)
            return

    def _hard_options(self, options: Iterable[Parts[Any]]) -> Iterator[Parts[Any]]:
        for parts in options:
            self._meter.tick()
            if self._hard_has_value(parts, self._others):
                yield parts

    def _hard_has_value(self, parts: Parts[Any], value: int) -> bool:
        source = self._sources.of(self._position[self._hard].game)
        return source.has_value(parts, value, self._meter)

    def why(self, move: Move | None) -> str:
        if len(self._position) == 1:
            found = "the move leaves one that loses" if move else "every move leaves a won one"
            return f"Positions were searched for wins and losses alone, and {found}."
        verb = "does not have" if move else "has"
        return (
            f"The other components' values XOR to {brief(self._others)}, and a search shows that "
            f"component {self._hard} {verb} that value (Sprague–Grundy theorem)."
        )
