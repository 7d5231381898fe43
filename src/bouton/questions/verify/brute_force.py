"""Who wins, from the definition alone. It shares nothing with the solver but `options`."""

from collections.abc import Iterator
from typing import Any

from bouton.model.position import Component, Position
from bouton.own_rules.calling import Descent
from bouton.support.budget import Meter, Status
from bouton.support.errors import LoopyGame
from bouton.support.numbers import shown
from bouton.support.words import excerpt, shorten

# A whole position: the sorted numbers of its components. Their order is no part of any game.
Whole = tuple[int, ...]


class BruteForce:
    """A search of whole positions, with no XOR, no period and no hook."""

    def __init__(self, misere: bool, meter: Meter) -> None:
        self._misere, self._meter = misere, meter
        self._numbers: dict[Component, int] = {}
        self._components: list[Component] = []
        self._options: dict[int, list[Whole]] = {}
        self._descent = Descent()
        self._wins: dict[Whole, bool] = {}

    def wins(self, position: Position) -> bool:
        return self._search(self._whole(position))

    def winning_moves(self, position: Position) -> Iterator[tuple[int, tuple[Any, ...]]]:
        """Each as the component's index and its parts."""
        numbers = [self._number(component) for component in position]
        for index, (ruleset, state) in enumerate(position):
            for parts in ruleset.options(state):
                added = [self._number(Component(ruleset, part)) for part in parts]
                if not self._search(tuple(sorted(numbers[:index] + added + numbers[index + 1 :]))):
                    yield index, tuple(parts)

    def _search(self, root: Whole) -> bool:
        wins = self._wins
        self._meter.status = lambda: Status(
            f"the brute force has met {len(self._numbers):,} states"
        )
        path = {} if root in wins else {root: self._results(root)}
        while path:
            whole, results = next(reversed(path.items()))
            while results and wins.get(results[-1]) is True:
                results.pop()
            if not results or results[-1] in wins:
                wins[whole] = bool(results) or (self._misere and not self._can_move(whole))
                path.popitem()
            elif results[-1] in path:
                raise self._loop(list(path)[list(path).index(results[-1]) :])
            else:
                path[results[-1]] = self._results(results[-1])
        return wins[root]

    def _results(self, whole: Whole) -> list[Whole]:
        self._meter.visit()
        results = [
            tuple(sorted(whole[:place] + parts + whole[place + 1 :]))
            for place, number in enumerate(whole)
            for parts in self._options_of(number)
        ]
        return results[::-1]

    def _can_move(self, whole: Whole) -> bool:
        return any(map(self._options_of, whole))

    def _options_of(self, number: int) -> list[Whole]:
        if number not in self._options:
            ruleset, state = self._components[number]
            self._descent.watch(ruleset, state)
            self._options[number] = [
                tuple(self._number(Component(ruleset, part)) for part in parts)
                for parts in self._meter.paced(ruleset.options(state))
            ]
        return self._options[number]

    def _whole(self, position: Position) -> Whole:
        return tuple(sorted(map(self._number, position)))

    def _number(self, component: Component) -> int:
        if component not in self._numbers:
            self._numbers[component] = len(self._components)
            self._components.append(component)
        return self._numbers[component]

    def _loop(self, wholes: list[Whole]) -> LoopyGame:
        cycle = [tuple(self._components[number].state for number in whole) for whole in wholes]
        path = excerpt([*cycle, cycle[0]], lambda states: shorten(shown(list(states))), " → ")
        return LoopyGame(f"play has the cycle {path}, so it need not end", cycle)
