"""A form gives the function's options, in its order, or no answer where the function raises."""

from itertools import product

import pytest
from own_rules import everyday_rules

from bouton import Ruleset, Split
from bouton.own_rules.interpreter import NoAnswer, run
from bouton.own_rules.reading import Unreadable, read_rules

CASES = [
    *((function, None, range(70)) for function in everyday_rules.HEAPS),
    *((function, 2, list(product(range(9), repeat=2))) for function in everyday_rules.PAIRS),
    *((function, 3, list(product(range(4), repeat=3))) for function in everyday_rules.TRIPLES),
]


@pytest.mark.parametrize(("function", "length", "states"), CASES)
def test_everyday_rules(function, length, states):
    assert_exact(read_rules(function, length, in_parts=False), function, states)


def assert_exact(form, function, states):
    kind = list if form.ordered else set
    for state in states:
        try:
            expected = [each.parts if type(each) is Split else (each,) for each in function(state)]
        except (ArithmeticError, LookupError, TypeError, ValueError):
            with pytest.raises(NoAnswer):
                list(run(form, state))
        else:
            assert kind(run(form, state)) == kind(expected)


def test_a_rulesets_options():
    class Rows(Ruleset):
        most = 2

        def options(self, n):
            for take in range(1, min(self.most, n) + 1):
                yield from ((left, n - take - left) for left in range(n - take + 1))

    form = read_rules(Rows().options, None, in_parts=True)
    assert list(run(form, 9)) == list(Rows().options(9))


SEEN = []


def remembering(n):
    SEEN.append(n)
    return []


def recursive(n):
    return recursive(n - 1) if n else []


def twice(n):
    takes = (t for t in (1, 2))
    return [n - t for t in takes] + [n - t for t in takes]


def first_of_a_set(n):
    for t in {n % 5, 9, n}:
        return [t]
    return []


@pytest.mark.parametrize(
    ("function", "what"),
    [
        (remembering, "`append`"),
        (recursive, "recursion"),
        (twice, "kept for later"),
        (first_of_a_set, "order of a set"),
        (lambda n: [n / 2], "float"),
        (lambda n: [(n, 1)], "as the state is"),
        (lambda n: [print(n)], "`print`"),
    ],
)
def test_what_is_not_read_is_named(function, what):
    with pytest.raises(Unreadable) as caught:
        read_rules(function, None, in_parts=False)
    assert what in caught.value.what
    assert caught.value.file == __file__
    assert SEEN == []
