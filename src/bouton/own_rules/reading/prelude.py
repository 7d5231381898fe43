"""Parts of Python's library in the Python that the reader knows, which reads them like helpers."""

from collections.abc import Iterator
from math import gcd
from typing import Any


def comb(n: int, k: int) -> int:
    if n < 0 or k < 0:
        raise ValueError
    ways = int(k <= n)
    for done in range(min(k, n - k)):
        common = gcd(ways, done + 1)  # taken out first, so that only the result may overflow
        ways = ways // common * ((n - done) // ((done + 1) // common))
    return ways


def factorial(n: int) -> int:
    if n < 0:
        raise ValueError
    product = 1
    for factor in range(2, n + 1):
        product *= factor
    return product


def lcm(one: int, other: int) -> int:
    return abs(one // (gcd(one, other) or 1) * other)


def modular_power(base: int, exponent: int, modulus: int) -> int:
    if exponent < 0:
        raise ValueError  # the inverse is left to Python
    power, base = 1 % modulus, base % modulus
    while exponent:
        if exponent & 1:
            power = power * base % modulus
        base, exponent = base * base % modulus, exponent >> 1
    return power


def count(start: int = 0, step: int = 1) -> Iterator[int]:
    while True:
        yield start
        start += step


def index(items: Any, wanted: Any) -> int:
    for place, item in enumerate(items):
        if item == wanted:
            return place
    raise ValueError


def sort(items: list[Any], reverse: bool) -> None:
    """Shell's way, which needs neither recursion nor a second list."""
    gap = len(items)
    while gap > 1:
        gap = gap * 2 // 5 or 1
        for last in range(gap, len(items)):
            item, place = items[last], last
            while place >= gap:
                before = items[place - gap]
                if (item <= before) if reverse else (before <= item):
                    break
                items[place] = before
                place -= gap
            items[place] = item


def distinct(rising: list[Any]) -> list[Any]:
    return [item for place, item in enumerate(rising) if not place or item != rising[place - 1]]
