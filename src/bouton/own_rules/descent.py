"""Noticing rules that forget to stop at 0, long before they would spend the budget."""

from contextlib import suppress
from itertools import islice
from typing import Any

from bouton.own_rules.games import OwnGame
from bouton.support.errors import InputError
from bouton.support.numbers import shown
from bouton.support.words import shorten

# Every so many states are sampled, and so many new lows among them make one stretch of descent.
_SAMPLED, _LOWS = 64, 80
# A finite game may go below zero too, so a descent is let be until it is this long or deep.
_PATIENCE = 1 << 17
# The rules are then asked about a state so many stretches on, which no search could reach.
_AHEAD = 1 << 18


class Descent:
    def __init__(self, game: OwnGame) -> None:
        self._game = game
        self._start()

    def _start(self) -> None:
        self._until_sample, self._samples, self._lowest, self._lows = _SAMPLED, 0, 0, 0
        self._stretch_start: tuple[Any, ...] = ()

    def watch(self, state: Any, count: int = 1) -> None:
        """`state` is the last of so many that a search has entered."""
        self._until_sample -= count
        if self._until_sample > 0:
            return
        self._until_sample = _SAMPLED
        self._samples += self._lowest < 0
        if _lowest(state) >= self._lowest:
            return
        self._lowest, self._lows = _lowest(state), self._lows + 1
        if self._lows % _LOWS:
            return
        earlier, self._stretch_start = self._stretch_start, _items(state)
        if self._samples * _SAMPLED - self._lowest > _PATIENCE and self._goes_on(earlier, state):
            self._start()
            raise InputError(
                f"{self._game}{self._game.place()} keeps descending into negative numbers, and has "
                f"reached {shorten(shown(state))}; leave out the moves that take more than there is"
            )

    def _goes_on(self, earlier: tuple[Any, ...], state: Any) -> bool:
        """Whether no number is heading for zero, and far along this way there is still a move."""
        if len(earlier) != len(_items(state)):
            return False
        far = []
        for old, new in zip(earlier, _items(state), strict=True):
            are_numbers = type(old) is int and type(new) is int
            if are_numbers and abs(new) < abs(old):
                return False
            far.append(new + (new - old) * _AHEAD if are_numbers else new)
        with suppress(InputError):
            options = self._game.options(tuple(far) if type(state) is tuple else far[0])
            parts = (part for option in islice(options, 1000) for part in option)
            return any(_lowest(part) < _lowest(tuple(far)) for part in parts)
        return False


def _items(state: Any) -> tuple[Any, ...]:
    return state if type(state) is tuple else (state,)


def _lowest(state: Any) -> int:
    return min((number for number in _items(state)[:100] if type(number) is int), default=0)
