"""The Silver Dollar game, played without the dollar (de Bruijn)."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from bouton.model.game import Game
from bouton.model.heaps import Coins, Numbers, changed_places, replaced
from bouton.model.ruleset import Parts
from bouton.theory.nim import nim_sum


@dataclass(frozen=True)
class SilverDollar(Game[Numbers]):
    """Slide one coin to the left, never onto or past another.

    Pair the coins from the right. Every move changes the gap of exactly one pair, and a gap that
    is widened can be closed up again at once. So the game is Nim on those gaps, in either
    convention.
    """

    name = "silver-dollar"
    shape = Coins(first=0)

    def options(self, coins: Numbers, /) -> Iterator[Parts[Numbers]]:
        for coin, gap in enumerate(_gaps(coins)):
            yield from (_slide(coins, coin, squares) for squares in range(gap, 0, -1))

    def allows(self, coins: Numbers, parts: Parts[Numbers], /) -> bool:
        if len(parts) != 1 or len(parts[0]) != len(coins):
            return False
        slides = [(coin, coins[coin] - parts[0][coin]) for coin in changed_places(coins, parts[0])]
        return len(slides) == 1 and 0 < slides[0][1] <= _gaps(coins)[slides[0][0]]

    def reachable(self, coins: Numbers, /) -> int:
        return sum(_gaps(coins))

    def value(self, coins: Numbers, /) -> int:
        return nim_sum(_gaps(coins)[::-2])

    def formula(self) -> str:
        return "a strip of coins is worth the XOR of every other gap, from the right"

    def options_with_value(self, coins: Numbers, value: int, /) -> Iterator[Parts[Numbers]]:
        gaps, change = _gaps(coins), self.value(coins) ^ value
        for coin in range(len(coins) - 1, -1, -2):
            growth = (gaps[coin] ^ change) - gaps[coin]
            if growth < 0:
                yield _slide(coins, coin, -growth)
            elif coin and 0 < growth <= gaps[coin - 1]:
                yield _slide(coins, coin - 1, growth)

    def acts_as_nim(self) -> bool:
        return True

    def nim_heaps(self, coins: Numbers, value: int, /) -> list[int]:
        return _gaps(coins)[::-2]


def _gaps(coins: Numbers) -> list[int]:
    """The empty squares to the left of each coin."""
    return [square - before - 1 for before, square in pairwise((-1, *coins))]


def _slide(coins: Numbers, coin: int, squares: int) -> Parts[Numbers]:
    return (replaced(coins, coin, coins[coin] - squares),)
