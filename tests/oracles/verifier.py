"""Proves a reported quotient again from its text alone, sharing no code with the library.

It builds the monoid from the presentation, and then the transition algebra: every pair of a
position's value and the set of its options' values, unless a smaller set serves too.
"""

import re
from collections import Counter
from functools import cache, reduce


class Monoid:
    def __init__(self, presentation):
        generators, relations = presentation.strip("<>").split(" | ")
        self.letters = generators.split(", ") if generators else []
        pairs = (relation.split(" = ") for relation in relations.split(", ") if relation)
        self.rules = [(self.exponents(left), self.exponents(right)) for left, right in pairs]
        self.one = self.exponents("1")
        self.times = cache(self._times)
        self.elements = {self.one}
        generators, fresh = list(map(self.exponents, self.letters)), {self.one}
        while fresh := {self.times(x, g) for x in fresh for g in generators} - self.elements:
            self.elements |= fresh

    def exponents(self, word):
        found = Counter({g: int(n or 1) for g, n in re.findall(r"([a-z]'*)(?:\^(\d+))?", word)})
        return tuple(found[letter] for letter in self.letters)

    def product(self, elements):
        return reduce(self.times, elements, self.one)

    def _times(self, x, y):
        word = tuple(map(sum, zip(x, y, strict=True)))
        for left, right in self.rules:
            if all(have >= need for have, need in zip(word, left, strict=True)):
                rest = tuple(have - need for have, need in zip(word, left, strict=True))
                return self.times(rest, right)
        return word


def prove(quotient, rules, last):
    """Asserts that the quotient decides all sums of heaps up to `last`, and is reduced."""
    monoid = Monoid(quotient.presentation)
    times, elements = monoid.times, monoid.elements
    losing = set(map(monoid.exponents, quotient.p_portion))
    values = list(map(monoid.exponents, quotient.pretending))
    while len(values) <= last:
        values.append(values[-quotient.period])
    assert (len(elements), len(losing)) == (quotient.order, quotient.p_size)
    assert monoid.one not in losing
    generators = list(map(monoid.exponents, monoid.letters))
    for g in generators:
        assert all(
            times(times(g, x), y) == times(g, times(x, y)) for x in elements for y in generators
        )
    contexts = {frozenset(z for z in elements if times(x, z) in losing) for x in elements}
    assert len(contexts) == len(elements)

    heaps = set()
    for heap in range(last + 1):
        options = frozenset(monoid.product(values[p] for p in parts) for parts in rules(heap))
        assert options or values[heap] == monoid.one
        heaps |= {(values[heap], options)} if options else set()
    for value, options in heaps:
        for z in elements:
            assert times(value, z) not in losing or losing.isdisjoint(times(e, z) for e in options)

    least = {x: [] for x in elements}
    waiting = sorted(heaps, key=lambda pair: len(pair[1]))
    heaps = [(x, e) for x, e in waiting if not any(x == y and f < e for y, f in heaps)]
    for value, options in waiting:
        if any(known <= options for known in least[value]):
            continue
        least[value].append(options)
        assert value in losing or options & losing
        for other, more in heaps:
            joint = {times(other, e) for e in options} | {times(value, e) for e in more}
            waiting.append((times(value, other), frozenset(joint)))
