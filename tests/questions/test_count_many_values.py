"""Counts over thousands of distinct values, against sums over the values themselves."""

from collections import Counter
from math import comb

import pytest

import bouton

LAST = 5000
MODULI = [None, 1, 2, 10**9 + 7, 10**9, 3 << 50, 2**63 - 1, 2**64, 10**30 + 57]


class Scattered(bouton.Ruleset):
    """A count asks only for the values."""

    def __init__(self, spread):
        self.spread = spread

    def options(self, heap):
        return []

    def value(self, heap):
        return heap**3 % self.spread


def histogram(rules, least, most):
    return Counter(map(rules.value, range(least, most + 1)))


@pytest.mark.parametrize("mod", MODULI)
def test_different_bounds(mod):
    rules = Scattered(1009)
    first, second = histogram(rules, 1, LAST), histogram(rules, 1, 700)
    pairs = Counter()
    for a, many in first.items():
        for b, more in first.items():
            pairs[a ^ b] += many * more
    losing = sum(many * pairs[value] for value, many in second.items())
    found = bouton.count(rules, bounds=[LAST, 700, LAST], min=1, mod=mod)
    assert (found.losing, found.method) == (losing % (mod or 10**20), "XOR convolution")


@pytest.mark.parametrize("mod", MODULI[1:])
def test_remainders_are_those_of_the_exact_count(mod):
    exact = bouton.count(Scattered(1009), piles=51, max=LAST).losing
    assert bouton.count(Scattered(1009), piles=51, max=LAST, mod=mod).losing == exact % mod


@pytest.mark.parametrize(("spread", "last"), [(2**20 + 7, LAST), (2**40 + 1, 40), (2**70, 40)])
def test_two_heaps_lose_when_their_values_are_equal(spread, last):
    rules = Scattered(spread)
    losing = sum(many**2 for many in histogram(rules, 0, last).values())
    assert bouton.count(rules, piles=2, max=last, mod=10**9 + 7).losing == losing


def test_unordered():
    rules = Scattered(1009)
    losing = sum(comb(many + 1, 2) for many in histogram(rules, 0, LAST).values())
    assert bouton.count(rules, piles=2, max=LAST, unordered=True).losing == losing
