"""Grundy values by questions that can stop early: "has this state an option of value n?".

A state has value n when it has options of every smaller value and none of n. Asking upwards from
0, and only as far as the question needs, leaves most options unexamined. This is the method of
Lemoine and Viennot, "Nimbers are inevitable" (2012), with the pruning of Beling and Rogalski.
"""

import math
from collections.abc import Generator, Sequence
from typing import Any

from bouton.model.ruleset import Split
from bouton.own_rules.states import detached
from bouton.support.budget import Meter
from bouton.support.memo import Memo
from bouton.values.explorer import Explorer

# Options of unknown value wait until so many have gathered, as a known one may settle it all.
_MOST_WAITING = 256

# A piece of work yields (state, cap) to have the state's value settled up to that cap.
_Work = Generator[tuple[Any, float], None, bool]


class PrunedSearch:
    """Shares the exact values `known` with the full search, and adds lower bounds."""

    def __init__(self, explorer: Explorer, known: Memo[Any, int]) -> None:
        self._explorer = explorer
        self._known = known
        self._at_least: Memo[Any, int] = Memo()
        self.effort = explorer.game.effort if explorer.game.has("effort") else _size

    def value(self, state: Any, meter: Meter) -> int:
        total = 0
        for part in self._explorer.reduce((state,), meter):
            self._settle(part, math.inf, meter)
            total ^= self._known[part]
        return total

    def has_value(self, parts: Sequence[Any], value: int, meter: Meter) -> bool:
        """Whether the sum of `parts` has this value. Only the easier parts are valued in full."""
        reduced = self._explorer.reduce(parts, meter)
        if not reduced:
            return value == 0
        if len(reduced) > 1:
            reduced = sorted(reduced, key=self.effort)
            for part in reduced[:-1]:
                self._settle(part, math.inf, meter)
                value ^= self._known[part]
        self._settle(reduced[-1], value, meter)
        return self._known.get(reduced[-1]) == value

    def _settle(self, root: Any, cap: float, meter: Meter) -> None:
        """Find the root's value, or that it is above `cap`."""
        if not self._is_open(root, cap, meter):
            return
        explorer = self._explorer
        explorer.require_reach(root, meter)
        path = Memo({root: self._climb(root, cap, meter)})
        meter.status = lambda: explorer.status(len(self._known) + len(self._at_least) + len(path))
        try:
            while path:
                request = next(next(reversed(path.values())), None)
                if request is None:
                    path.popitem()
                    continue
                state, cap = request
                if explorer.vetted and type(state) is not int:
                    state = explorer.vetted(state, next(reversed(path)))
                if state in path:
                    states = list(path)
                    raise explorer.loop(states[states.index(state) :])
                path.put(state, self._climb(state, cap, meter), meter)
        except BaseException as error:
            explorer.blame(error, reversed(path), meter)
            raise

    def _is_open(self, state: Any, cap: float, meter: Meter) -> bool:
        if state in self._known or self._at_least.get(state, 0) > cap:
            return False
        explorer = self._explorer
        return not (explorer.formula and explorer.has_formula(state, self._known, meter))

    def _climb(self, state: Any, cap: float, meter: Meter) -> _Work:
        explorer = self._explorer
        explorer.enter(state, meter)
        options = explorer.successors(meter)(state)
        # Small heaps are the likeliest to be known.
        if type(options) is range and options.step < 0:
            options = options[::-1]
        source = detached(options)
        seen: set[int] = set()
        waiting: list[Any] = []
        least = self._at_least.get(state, 0)
        while least <= cap:
            tried = 0
            while least not in seen:
                if not self._gather(source, least, seen, waiting, tried, meter):
                    self._known.put(state, least, meter)
                    self._at_least.pop(state, None)
                    return True
                while least not in seen and tried < len(waiting):
                    if (yield from self._test(waiting[tried], least, meter)):
                        seen.add(least)
                    tried += 1
                    meter.tick()
            least += 1
            self._at_least.put(state, least, meter)
            waiting = [option for option in waiting if not self._note(option, seen)]
        return False

    def _gather(
        self, source: Any, wanted: int, seen: set[int], waiting: list[Any], tried: int, meter: Meter
    ) -> bool:
        """Take more options, and say whether any is left to try."""
        if tried < len(waiting):
            return True
        fresh = []
        for option in source:
            if not self._note(option, seen):
                fresh.append(option)
            if wanted in seen or len(fresh) == _MOST_WAITING:
                break
            meter.tick()
        waiting += fresh if wanted in seen else sorted(fresh, key=self._effort_left)
        return wanted in seen or bool(fresh)

    def _note(self, option: Any, seen: set[int]) -> bool:
        """Add the option's value to `seen`, if it is known."""
        total = 0
        for part in option.parts if type(option) is Split else (option,):
            value = self._known.get(part)
            if value is None:
                return False
            total ^= value
        seen.add(total)
        return True

    def _test(self, option: Any, value: int, meter: Meter) -> _Work:
        if type(option) is Split:
            *easier, option = sorted(option.parts, key=self._effort_left)
            for part in easier:
                if self._is_open(part, math.inf, meter):
                    yield part, math.inf
                value ^= self._known[part]
        if self._is_open(option, value, meter):
            yield option, value
        return self._known.get(option) == value

    def _effort_left(self, option: Any) -> float:
        if type(option) is Split:
            return max(map(self._effort_left, option.parts))
        return -math.inf if option in self._known else self.effort(option)


def _size(state: Any) -> int:
    """A guess at the effort, for states made of numbers."""
    if type(state) is int:
        return state
    return sum(part for part in state if type(part) is int) if isinstance(state, tuple) else 0
