"""The user's rules in native code, which is trusted once it agrees with them on a sample."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from time import monotonic
from typing import Any

from bouton.model.ruleset import Parts
from bouton.own_rules.compiling import compile_form
from bouton.own_rules.form import Form
from bouton.own_rules.games import OwnGame
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.values.native_search import Goal, NativeSearch

# The sample ends after so many states, or after the fewest if the function is slow.
_MOST_SAMPLED, _FEWEST_SAMPLED, _SAMPLE_SECONDS = 64, 3, 0.005
# Python is not asked about a state with more options.
_MOST_OPTIONS = 5000


class NativeRules:
    def __init__(self, game: OwnGame, form: Form) -> None:
        self._game, self._form = game, form
        self._code = compile_form(form)
        self._searches: dict[Goal, NativeSearch] = {}
        self._is_lazy: bool | None = None

    def search(self, goal: Goal) -> NativeSearch:
        if goal not in self._searches:
            search = NativeSearch(self._game, self._code, goal, is_tuple=self._form.is_tuple)
            search.is_lazy = self._is_lazy is not False and goal != "grundy"
            self._searches[goal] = search
        return self._searches[goal]

    def forget(self) -> None:
        self._searches.clear()

    def agrees(self, roots: Sequence[Any], meter: Meter) -> bool:
        """Whether the code gives the function's options along random plays from the roots."""
        stream, deadline = Random(0), monotonic() + _SAMPLE_SECONDS
        state, compared = roots[0], 0
        for _ in range(_MOST_SAMPLED):
            if compared >= _FEWEST_SAMPLED and monotonic() > deadline:
                break
            meter.tick()
            options = self._compiled_options(state, meter)
            parts = [part for option in options or () for part in option]
            if options is not None and len(options) <= _MOST_OPTIONS:
                compared += 1
                if not self._are_options(options, state):
                    return False
            elif parts:
                parts = [min(parts)]
            state = stream.choice(parts or roots)
        return True

    def _are_options(self, options: list[Parts[Any]], state: Any) -> bool:
        try:
            if self._form.ordered:
                agree = options == list(islice(self._game.options(state), _MOST_OPTIONS + 1))
            else:
                agree = set(options) == set(self._game.options(state))
        except InputError:
            return False
        if agree and options and self._is_lazy is None:
            self._is_lazy = not isinstance(self._game.function(state), list | tuple | set)
        return agree

    def _compiled_options(self, state: Any, meter: Meter) -> list[Parts[Any]] | None:
        """One more than the most, if there are so many."""
        numbers = state if self._form.is_tuple else (state,)
        words = self.search("grundy").listing(numbers, _MOST_OPTIONS + 1, meter)
        return None if words is None else list(islice(self._decoded(words), _MOST_OPTIONS + 1))

    def _decoded(self, words: list[int]) -> Iterator[Parts[Any]]:
        source, width = iter(words), self._code.width
        for header in source:
            rows = [tuple(islice(source, width)) for _ in range(2 if header < 0 else header)]
            if header >= 0:
                yield tuple(map(self._state, rows))
            for times in range(-header):
                yield (self._state([at + times * by for at, by in zip(*rows, strict=True)]),)

    def _state(self, numbers: Sequence[int]) -> Any:
        return tuple(numbers) if self._form.is_tuple else numbers[0]
