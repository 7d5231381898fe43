"""Rules as people write them. Each row of SUITE is a function, and a last heap or one state."""

from itertools import combinations
from math import gcd, isqrt

from bouton import Split

FENCES = [(53 * i % 293, 53 * i % 293 + 2 + 7 * i % 23) for i in range(800)]


def square_or_oblong(n):
    moves = [n - k * k for k in range(1, isqrt(n) + 1)]
    moves += [n - k * (k + 1) for k in range(1, isqrt(n) + 1) if k * (k + 1) <= n]
    return moves


def divisor_of_next(n):
    return [n - d for d in range(1, n + 1) if (n + 1) % d == 0]


def common_factor(n):
    for take in range(1, n + 1):
        if take == 1 or gcd(take, n) > 1:
            yield n - take


def digit_in_base_seven(n):
    moves, rest = [], n
    while rest > 0:
        if rest % 7:
            moves.append(n - rest % 7)
        rest //= 7
    return moves


def uneven_split(n):
    return [Split(a, n - a) for a in range(1, (n + 1) // 2) if (a * n) % 5 != 1]


def nearly_equal_takes(s):
    a, b = s
    yield from ((x, b) for x in range(a))
    yield from ((a, y) for y in range(b))
    for take in range(1, a + 1):
        for other in (take - 1, take, take + 1):
            if 0 < other <= b:
                yield a - take, b - other


def one_or_two_piles(s):
    for size in (1, 2):
        for chosen in combinations(range(3), size):
            for take in range(1, min(s[i] for i in chosen) + 1):
                yield tuple(sorted(s[i] - take if i in chosen else s[i] for i in range(3)))


def dominoes_on_a_band(free, height=3):
    for cell in range(free.bit_length()):
        below = cell - cell % height + (cell + 1) % height
        for other in (below, cell + height):
            if free >> cell & 1 and free >> other & 1:
                yield free & ~(1 << cell | 1 << other)


def fences(s):
    left, right = s
    for start, end in FENCES:
        if left <= start and end <= right:
            yield Split((left, start), (end, right))


def at_most_half(n):
    return [n - take for take in range(1, n // 2 + 1)]


def nim(n):
    yield from range(n)


SUITE = [
    (square_or_oblong, "table", 120_000),
    (divisor_of_next, "table", 18_000),
    (common_factor, "table", 10_000),
    (digit_in_base_seven, "table", 3_000_000),
    (uneven_split, "table", 7_000),
    (nearly_equal_takes, "solve", (250, 250)),
    (one_or_two_piles, "solve", (60, 60, 60)),
    (dominoes_on_a_band, "solve", 2**21 - 1),
    (fences, "solve", (0, 320)),
]
