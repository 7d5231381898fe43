"""Corners of Python that a reader could get wrong in silence. It must refuse them, or be exact."""

import sys
from dataclasses import dataclass
from functools import cache
from itertools import chain
from math import sqrt
from typing import NamedTuple

import numpy as np
import pytest
from own_rules.test_reading import assert_exact

from bouton import Split
from bouton.notation.files import Files
from bouton.notation.own_code import load
from bouton.own_rules.interpreter import run
from bouton.own_rules.reading import Unreadable, read_rules

CALLS = []


class Odd(int):
    def __eq__(self, other):
        CALLS.append("eq")
        return True

    def __bool__(self):
        CALLS.append("bool")
        return False

    def __hash__(self):
        return 1

    def __getattr__(self, name):
        CALLS.append(name)
        return 1

    @property
    def noisy(self):
        CALLS.append("noisy")
        return 1


ODD, BYTE = Odd(3), np.int8(100)


def generator_chosen(n):
    takes = (t for t in (1, 2)) if n else (t for t in (3, 4))
    return [*takes, *takes]


def generator_in_a_list(n):
    held = [(t for t in (1, n))]
    return [*held[0], *held[0]]


def first_range_is_read_at_once(n):
    for t in chain([1], (x for x in range(n))):
        n += 1
        yield t


def zipped_list_changes(n):
    row = [n, 1, 2]
    for x, _ in zip(row, range(3), strict=True):
        row[2] = 9
        yield x


def reversed_list_changes(n):
    row = [n, 1, 2]
    for x in reversed(row):
        row[0] = 9
        yield x


def zipped_generator_is_lazy(n):
    for x, _ in zip((t + n for t in (1, 2)), range(2), strict=True):
        n += 5
        yield x


def order_of_a_display(n):
    takes = {8, 16, 0, 24, 32}
    for take in takes:
        n = 2 * n + take
    return [n]


def order_through_a_helper(n):
    seen = []

    def note(t):
        seen.append(t)
        return len(seen) * t

    return [note(t) for t in {n + 8, n, 3}]


def index_is_read_once(n):
    row, calls = [0, 0, 0], []

    def place():
        calls.append(1)
        return len(calls)

    row[place()] += n
    return row


def own_list(n):
    def list(items):
        return [7]

    moves = []
    moves.append(n)
    return list(moves)


def unused_root(n):
    root = sqrt(n - 3)
    return [int(root)] if n > 5 else []


def truth_as_text(n):
    x = 5
    for _ in range(n):
        yield len(str(x))
        x = n > 1


def splits_in_order(n):
    moves = [Split(1, n)]
    moves.append(Split(n))
    moves.sort()
    return moves


def aliased(n):
    one = [n]
    rows = [one] * 2
    rows[0].append(1)
    other = one
    other += [2]
    return rows[1]


@cache
def cached_generator(n):
    yield n


@cache
def cached_list(n):
    return [n]


def cache_is_shared(n):
    cached_list(n).append(1)
    return cached_list(n)


def list_on_one_path(n):
    if n > 2:
        row = [0, 1]
        if n > 4:
            if n > 6:
                return
            row[0] = 5
    yield n


def slow_to_read(n):
    return [n + sum(1 for a in "x" * 99 for b in "x" * 99 for c in "x" * 99 if a == b != c)]


CORNERS = [
    *(generator_chosen, generator_in_a_list, first_range_is_read_at_once, zipped_list_changes),
    *(reversed_list_changes, zipped_generator_is_lazy, order_of_a_display, order_through_a_helper),
    *(index_is_read_once, own_list, unused_root, truth_as_text, splits_in_order, aliased),
    *(cached_generator, cache_is_shared, list_on_one_path, slow_to_read),
    lambda n: [1] if {0: n} == {0: n + 0} else [],
    lambda n: [1] if "ab" in ("abc" if n else "a") else [],
    lambda n: sorted([Split(n), Split(1)]),
    lambda n: range(0, n, 1, 1),
    lambda n: range(),
    lambda n: [len(range(10**30))],
    lambda n: [min(n, 1, default=0)],
    lambda n: list(source=[n]),
    lambda n: [n + BYTE + BYTE],
    lambda n: [n] if ODD == 4 else [],
    lambda n: [n] if ODD else [],
    lambda n: [n] if n in (ODD,) else [],
    lambda n: [n - ODD.missing],
    lambda n: [n - ODD.noisy],
    lambda n: [ODD(n)],
]


@pytest.mark.parametrize("function", CORNERS)
def test_a_corner(function):
    CALLS.clear()
    try:
        form = read_rules(function, None, in_parts=False)
    except Unreadable as obstacle:
        form, cause = None, obstacle.__cause__
        assert cause is None
    assert CALLS == []
    if form:
        assert_exact(form, function, [*range(9), 3])


def test_plain_attributes():
    class Limits(NamedTuple):
        least: int

    @dataclass(frozen=True, slots=True)
    class Rules:
        limits: Limits

        @property
        def most(self):
            return self.twice(self.limits.least)

        @staticmethod
        def twice(take):
            return 2 * take

        def __call__(self, n):
            return range(n - self.most, n - self.limits.least)

    assert list(run(read_rules(Rules(Limits(2)), None, in_parts=False), 9)) == [(5,), (6,)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_it_was_run(encoding, tmp_path, monkeypatch):
    text = "# déjà\r\nrules = lambda n: [n - len('é')]\r\n"
    (tmp_path / "mine.py").write_bytes(text.encode(encoding))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    rules = load("mine.py:rules", Files())
    monkeypatch.undo()
    assert list(run(read_rules(rules, None, in_parts=False), 5)) == [(4,)]
