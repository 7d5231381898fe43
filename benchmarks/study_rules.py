"""The rules that study.py asks about. As a script, it counts coprime Nim with NumPy alone."""

import sys
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import gcd, isqrt

from bouton import Ruleset

HEAPS, PRIME = 10**7, 10**9 + 7
DIRECTIONS = [steps for steps in product((0, 1), repeat=3) if any(steps)]


def three_heap_wythoff(heaps: tuple[int, int, int]) -> Iterator[tuple[int, int, int]]:
    """Take the same number from each of some heaps."""
    a, b, c = heaps
    for da, db, dc in DIRECTIONS:
        take = 1
        while take * da <= a and take * db <= b and take * dc <= c:
            yield a - take * da, b - take * db, c - take * dc
            take += 1


@cache
def coprime_values() -> Sequence[int]:
    """An odd heap's value is the rank of its least prime factor."""
    import numpy as np

    values, rank = np.zeros(HEAPS, np.uint32), 1
    for number in range(3, isqrt(HEAPS) + 1, 2):
        if not values[number]:
            rank += 1
            multiples = values[number :: 2 * number]
            multiples[multiples == 0] = rank
    primes = 3 + 2 * np.flatnonzero(values[3::2] == 0)
    values[primes], values[1] = rank + 1 + np.arange(len(primes)), 1
    return values.data


class CoprimeNim(Ruleset[int]):
    """Take a number of stones that is coprime to the heap."""

    def __init__(self) -> None:
        self._values = coprime_values()

    def options(self, heap: int, /) -> list[tuple[int]]:
        return [(heap - take,) for take in range(1, heap + 1) if gcd(heap, take) == 1]

    def value(self, heap: int, /) -> int:
        return self._values[heap]


def count_with_numpy(by_hook: bool) -> int:
    import numpy as np

    values = np.asarray(coprime_values())[1:]
    if by_hook:
        values = np.fromiter(map(CoprimeNim().value, range(1, HEAPS)), np.int64, HEAPS - 1)
    spectrum = np.bincount(values, minlength=1 << 20)
    for bit in range(20):
        low, high = spectrum.reshape(-1, 2, 1 << bit).transpose(1, 0, 2)
        spectrum = np.stack([low + high, low - high], axis=1).ravel()
    powers = np.ones_like(spectrum)
    for digit in f"{HEAPS:b}":
        powers = powers * powers % PRIME
        powers = powers * spectrum % PRIME if digit == "1" else powers
    return int(powers.sum()) * pow(1 << 20, -1, PRIME) % PRIME


if __name__ == "__main__":
    print(count_with_numpy(by_hook="hook" in sys.argv))
