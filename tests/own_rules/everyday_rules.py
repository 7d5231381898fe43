"""Rules in the styles people write. `HEAPS`, `PAIRS` and `TRIPLES` list those that are read."""

import math
from functools import cache, partial, reduce
from itertools import combinations, count, product
from math import gcd, isqrt
from operator import xor

from bouton import Split

PRIMES = [p for p in range(2, 400) if all(p % d for d in range(2, p))]
PRIME_SET = set(PRIMES)
ARCS = {0: [], 1: [0], 2: [0, 1], 3: [1], 7: [3, 2, 0]}
BY_REMAINDER = [(1, 2), (1,), (2, 3, 5)]
SPANS = [(7 * i % 31, 7 * i % 31 + 1 + i % 5) for i in range(40)]


def listed(n):
    return [n - take for take in (1, 3, 4) if take <= n]


def appended(n, most=3):
    """With a docstring."""
    if n == 0:
        return []
    moves = []
    for take in range(1, most + 1):
        if take > n:
            break
        moves.append(n - take)
    if n % 2 == 0:
        moves += [n // 2]
    moves.extend(n // d for d in (3, 5) if n % d == 0)
    return moves


def as_a_set(n):
    moves = set()
    for d in range(1, int(n**0.5) + 1):
        if n % d == 0:
            moves.add(n - d)
            moves.add(n - n // d)
    return sorted(moves)


def primes_in_order(n):
    for p in PRIMES:
        if p > n:
            return
        yield n - p


def primes_by_set(n):
    return (n - t for t in range(1, n + 1) if t in PRIME_SET or t == 1)


@cache
def is_prime(n):
    return n > 1 and all(n % d for d in range(2, int(math.sqrt(n)) + 1))


def primes_by_helper(n):
    return list(map(lambda t: n - t, filter(is_prime, range(n + 1))))  # noqa: C417


def factors(n):
    found, p = [], 2
    while p * p <= n:
        while n % p == 0:
            found.append(p)
            n //= p
        p += 1
    return found + [n] * (n > 1)


def by_a_factor(n):
    return {n // p for p in factors(n)}


def few_factors(n):
    return [n - t for t in range(1, n + 1) if len(factors(t)) <= 1]


def digits_of_text(n):
    return [n - int(d) for d in str(n) if d != "0"]


def extreme_digit(n):
    digits = [int(d) for d in str(n) if int(d)]
    return [n - min(digits), n - max(digits)] if digits else []


def digits_by_divmod(n):
    rest = n
    while rest:
        rest, digit = divmod(rest, 10)
        if digit:
            yield n - digit


def once_each(n):
    moves = []
    for t in range(1, n + 1):
        if n // t - 1 not in moves:
            moves.append(n // t - 1)
    return moves


def fibonacci_takes(n):
    a, b = 1, 2
    while True:
        if a > n:
            break
        yield n - a
        a, b = b, a + b


def chosen_takes(n):
    takes = (1, 2) if n % 2 else [1, 3, 4]
    return [n - t for t in takes if t <= n] + [n - t for t in BY_REMAINDER[n % 3] if 0 < t <= n]


def on_a_graph(n):
    return ARCS[n] if n in ARCS else []  # noqa: SIM401


def loop_with_else(n):
    for d in range(2, isqrt(n) + 1):
        if n % d == 0:
            yield n // d
            break
    else:
        yield from reversed(range(max(0, n - 2), n))


def splits(n, k=2):
    yield from [Split(a, n - a) for a in range(1, n // 2 + 1) if (a ^ n) % 3]
    if n and n % 2 == 0:
        yield Split(*[n // 2] * k)
        yield Split()


def without_empty_parts(n):
    for left in range(n):
        yield Split(*[part for part in (left, n - 1 - left) if part])
        yield Split(*filter(None, (left // 2, left % 2, 0)))


def dominoes(free, width=3):
    for cell in range(free.bit_length()):
        for domino in [1 << cell | 1 << cell + width] + [3 << cell] * (cell % width < width - 1):
            if free & domino == domino:
                yield free ^ domino


def bits(n):
    return [n - 1 - bin(n).count("1") % 2] * (n > 1)


def failing(n):
    return [n - 1 + 0 // (n - 7), [0, 1, 2][n % 5]] if n else None


def closure(takes):
    def allowed(n, t):
        return t <= n and gcd(n, t) == 1

    return lambda n: [n - t for t in takes if allowed(n, t)]


def largest_first(n):
    moves = [n - t * t for t in range(1, n + 1) if t <= math.sqrt(n)]
    moves.sort(reverse=True)
    return moves


def two_largest_factors(n):
    found = factors(n)
    found.sort(reverse=True)
    return [n // p for p in found[:2]] + [n - len(set(found))] * (n > 1)


def binomial_takes(n):
    for k in count(2):
        if math.comb(k, 2) > n:
            break
        yield n - math.comb(k, 2)


def by_text(n):
    takes = {len(str(n)), sum(map(int, str(n))), int(max(str(n))), int(str(n)[0])}
    takes |= {int(d) for d in set(str(n)) if d in "13579"}
    return [n - t for t in takes if 0 < t <= n and "7" not in str(t)]


def coins(n):
    return [Split(*turned) for k in range(3) for turned in combinations(range(n % 9), k)]


def united(n):
    return {n // d for d in range(2, n + 1)} | {n - t for t in (1, 2) if t <= n}


def over_a_set(n):
    moves = set()
    for take in {1, 9, 17}:
        rest = n - take
        if rest >= 0:
            moves |= {rest}
    return moves


def by_halves(n):
    return [m for t in range(1, math.ceil(n / 2) + 1) if (m := n - t) >= n / 3 or m == int(n / 5)]


def number_theory(n):
    takes = (math.factorial(n % 4), math.lcm(n % 5, 2), pow(3, n, 7))
    return [n - t for t in takes if 0 < t <= n]


@cache
def remembered(n):
    return [n - max(factors(n), key=lambda p: p % 4, default=1)] if n else []


HALVE, THIRD = (lambda n: [n // 2] if n else []), (lambda n: [n // 3] if n else [])

HEAPS = [
    without_empty_parts,
    *(listed, appended, partial(appended, most=30), as_a_set, primes_in_order, primes_by_set),
    *(primes_by_helper, by_a_factor, few_factors, digits_of_text, extreme_digit, digits_by_divmod),
    *(once_each, fibonacci_takes, chosen_takes, on_a_graph, loop_with_else, splits, dominoes),
    *(bits, failing, closure([1, 2, 6]), HALVE, THIRD),
    *(largest_first, two_largest_factors, binomial_takes, by_text, coins, united, over_a_set),
    *(by_halves, number_theory, remembered),
]


def queen(s):
    a, b = s
    yield from ((x, b) for x in range(a))
    yield from ((a, y) for y in range(b))
    yield from ((a - t, b - t) for t in range(1, min(s) + 1))


def rays(s):
    a, b = s
    for i, j in ((1, 0), (0, 1), (1, 2)):
        t = 1
        while i * t <= a and j * t <= b:
            yield a - i * t, b - j * t
            t += 1


def euclid(s):
    a, b = sorted(s)
    return [(a, r) for r in range(b - a, -1, -a)] if a else []


def spans(s):
    low, high = s
    return [Split((low, a), (b, high)) for a, b in SPANS if low <= a and b <= high]


def delete_and_split(s):
    return [min((a, n - a), (n - a, a)) for n in s for a in range(1, n)] if s != (2, 2) else []


PAIRS = [queen, rays, euclid, spans, delete_and_split]


def by_slices(s):
    return [s[:i] + (x,) + s[i + 1 :] for i, heap in enumerate(s) for x in range(heap)]  # noqa: RUF005


def by_copies(s):
    result = []
    for i, j in combinations(range(len(s)), 2):
        for t in range(1, min(s[i], s[j]) + 1):
            after = list(s)
            after[i] -= t
            after[j] -= t
            after.sort()
            result.append(tuple(after))
    return result


def by_masks(s):
    for mask in range(1, 8):
        for t in range(1, min(s[i] for i in range(3) if mask >> i & 1) + 1):
            yield tuple(sorted(s[i] - t * (mask >> i & 1) for i in range(3)))


def by_products(s):
    for takes in product(range(3), repeat=3):
        after = tuple(heap - take for heap, take in zip(s, takes, strict=True))
        if any(takes) and min(after) >= 0 and s[reduce(xor, s, 0) % 3] < sum(s):
            yield after


def from_the_largest(s):
    i = s.index(max(s))
    return [(*s[:i], x, *s[i + 1 :]) for x in range(s[i])]


def from_the_smallest(s):
    i = min(range(len(s)), key=lambda j: s[j])
    return [s[:i] + (x,) + s[i + 1 :] for x in range(s[i])]  # noqa: RUF005


TRIPLES = [from_the_largest, from_the_smallest, by_slices, by_copies, by_masks, by_products]
