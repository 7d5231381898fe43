"""Subtraction games: finite sets, named endless sets, and all numbers but a few."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, compress, count
from math import isqrt
from operator import mul

from bouton.games.take_and_break import TakeAndBreak
from bouton.model.codes import SUBTRACT, Code
from bouton.model.evidence import ProvedPeriod
from bouton.model.heaps import leaving
from bouton.model.ruleset import Parts
from bouton.support.errors import InputError
from bouton.support.numbers import in_digits, parse_number
from bouton.support.words import listed, nearest, quoted

MAX_TAKES = 1_000_000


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


def subtraction(text: str) -> TakeAndBreak:
    name = text.casefold()
    if name in SERIES:
        game = PowersOfTwo if SERIES[name] is powers2 else TakeAndBreak
        return game(f"sub:{name}", Code(series=SERIES[name]))
    if name[0].isalpha():
        guess = nearest(name, SERIES)
        advice = f"did you mean {guess}?" if guess else f"the names are {listed(list(SERIES))}"
        raise InputError(f"there is no set {quoted(text)}; {advice}")
    takes = _read_set(text, "sub:1,3,4")
    return TakeAndBreak(f"sub:{','.join(map(in_digits, takes))}", Code.subtracting(takes))


def all_but(text: str) -> TakeAndBreak:
    excluded = _read_set(text, "allbut:2,4")
    code = Code(tuple((take, 0) for take in excluded), repeat=(SUBTRACT,))
    return TakeAndBreak(f"allbut:{','.join(map(in_digits, excluded))}", code)


def _read_set(text: str, example: str) -> list[int]:
    """Numbers of stones in any order, with or without braces, spaces and repeats."""
    text = text.strip()
    if text[:1] + text[-1:] in ("{}", "[]", "()"):
        text = text[1:-1]
    words = re.findall(r"[^\s,;]+", text)
    if not words:
        raise InputError(f"the set is empty; list the takes, like {example}")
    if len(words) > MAX_TAKES:
        raise InputError(f"the set is too large: the limit is {MAX_TAKES:,} takes")
    if thousands := re.search(r"[0-9]+,0[0-9]+", text):
        raise InputError(
            f"{quoted(thousands[0])} is ambiguous: write {thousands[0].replace(',', '')} for one "
            "take, or drop the leading zero for two"
        )
    takes = frozenset(map(parse_number, words))
    if 0 in takes:
        raise InputError("a take of 0 changes nothing, so play would never end; leave it out")
    return sorted(takes)
