"""Subtraction games whose takes are a named, endless series."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, compress, count
from math import isqrt
from operator import mul

from bouton.games.take_and_break import TakeAndBreak
from bouton.model.codes import Code
from bouton.model.evidence import ProvedPeriod
from bouton.model.heaps import leaving
from bouton.model.ruleset import Parts
from bouton.support.errors import InputError
from bouton.support.words import listed, nearest, quoted


def squares() -> Iterator[int]:
    return (root * root for root in count(1))


def primes() -> Iterator[int]:
    """Sieved in segments that double, up to a size that keeps each step short."""
    start = 2
    while True:
        end = start + min(start + 64, 1 << 20)
        sieve = bytearray([1]) * (end - start)
        for factor in range(2, isqrt(end) + 1):
            first = max(factor * factor, -(-start // factor) * factor) - start
            sieve[first::factor] = bytes(len(range(first, len(sieve), factor)))
        yield from compress(count(start), sieve)
        start = end


def fibonacci() -> Iterator[int]:
    number, following = 1, 2
    while True:
        yield number
        number, following = following, number + following


def factorials() -> Iterator[int]:
    return accumulate(count(1), mul)


def powers2() -> Iterator[int]:
    return (1 << power for power in count())


SERIES: dict[str, Callable[[], Iterator[int]]] = {
    series.__name__: series for series in (squares, primes, fibonacci, factorials, powers2)
}


@dataclass(frozen=True)
class PowersOfTwo(TakeAndBreak):
    """No power of two is a multiple of 3, and 1 and 2 are among them."""

    def value(self, heap: int, /) -> int:
        return heap % 3

    def formula(self) -> str:
        return f"a heap of n in {self} is worth n mod 3"

    def known_period(self) -> ProvedPeriod:
        return ProvedPeriod(0, 3)

    def options_with_value(self, heap: int, value: int, /) -> Iterator[Parts[int]]:
        lefts = (heap - take for take, _ in self.rules.takes(heap))
        return (leaving(left) for left in lefts if left % 3 == value)


def from_series(text: str) -> TakeAndBreak:
    name = text.casefold()
    if name not in SERIES:
        guess = nearest(name, SERIES)
        advice = f"did you mean {guess}?" if guess else f"the names are {listed(list(SERIES))}"
        raise InputError(f"there is no set {quoted(text)}; {advice}")
    game = PowersOfTwo if SERIES[name] is powers2 else TakeAndBreak
    return game(f"sub:{name}", Code(series=SERIES[name]))
