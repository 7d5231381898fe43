"""Who wins, from the definition alone. It shares nothing with the solver but `options`."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from bouton.model.position import Component, Position
from bouton.own_rules.descent import Descent
from bouton.own_rules.games import OwnGame
from bouton.support.budget import Meter, searching
from bouton.support.errors import LoopyGame
from bouton.support.memo import Memo
from bouton.support.numbers import shown
from bouton.support.words import excerpt, shorten

# A whole position: the sorted numbers of its components. Their order is no part of any game.
Whole = tuple[int, ...]


class BruteForce:
    """A search of whole positions, with no XOR, no period and no hook."""

    def __init__(self, misere: bool, meter: Meter) -> None:
        self._misere, self._meter = misere, meter
        self._numbers: Memo[Component, int] = Memo()
        self._components: list[Component] = []
        self._options: Memo[int, list[Whole]] = Memo()
        self._descent = cache(Descent)
        self._wins: Memo[Whole, bool] = Memo()

    def wins(self, position: Position) -> bool:
        return self._search(self._whole(position))

    def winning_moves(self, position: Position) -> Iterator[tuple[int, tuple[Any, ...]]]:
        """Each as the component's index and its parts."""
        numbers = [self._number(component) for component in position]
        for index, (game, state) in enumerate(position):
            for parts in game.options(state):
                added = [self._number(Component(game, part)) for part in parts]
                if not self._search(tuple(sorted(numbers[:index] + added + numbers[index + 1 :]))):
                    yield index, tuple(parts)

    def _search(self, root: Whole) -> bool:
        wins = self._wins
        self._meter.status = lambda: searching("the brute force", len(self._numbers), "states")
        path = Memo({} if root in wins else {root: self._results(root)})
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
                wins.make_room(len(path) + 1, self._meter)
                path.put(results[-1], self._results(results[-1]), self._meter)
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
            game, state = self._components[number]
            if isinstance(game, OwnGame):
                self._descent(game).watch(state)
            self._options.make_room(1, self._meter)
            self._options[number] = [
                tuple(self._number(Component(game, part)) for part in parts)
                for parts in self._meter.paced(game.options(state))
            ]
        return self._options[number]

    def _whole(self, position: Position) -> Whole:
        return tuple(sorted(map(self._number, position)))

    def _number(self, component: Component) -> int:
        if component not in self._numbers:
            self._numbers.put(component, len(self._components), self._meter)
            self._components.append(component)
        return self._numbers[component]

    def _loop(self, wholes: list[Whole]) -> LoopyGame:
        cycle = [tuple(self._components[number].state for number in whole) for whole in wholes]
        path = excerpt([*cycle, cycle[0]], lambda states: shorten(shown(list(states))), " → ")
        return LoopyGame(f"play has the cycle {path}, so it need not end", cycle, remedy=None)
