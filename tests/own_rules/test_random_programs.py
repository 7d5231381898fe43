"""Random programs give the same options in CPython, in the interpreter and in native code.

For a longer run, give this file a range of seeds: `python -m own_rules.test_random_programs 0 9000`
in the folder of the tests.
"""

import sys
from collections import Counter

import pytest
from own_rules.random_programs import Author

from bouton import Split
from bouton.own_rules.form import Progression, statements
from bouton.own_rules.interpreter import NoAnswer, run
from bouton.own_rules.reading import Unreadable, read_rules
from bouton.own_rules.sources import SOURCES

pytest.importorskip("llvmlite")
from bouton.own_rules.compiling import compile_form
from bouton.own_rules.compiling.progressions import with_progressions

FILE = "<random program>"


def in_python(rules, state):
    try:
        return [each.parts if type(each) is Split else (each,) for each in rules(state)]
    except (ArithmeticError, LookupError, TypeError, ValueError):
        return None


def interpreted(form, state):
    try:
        return list(run(form, state))
    except NoAnswer:
        return None


def compare(seed, tally):
    author, namespace = Author(seed), {}
    SOURCES[FILE] = source = author.program()
    exec(compile(source, FILE, "exec"), namespace)
    tally["programs"] += 1
    try:
        form = read_rules(namespace["rules"], author.length, in_parts=False)
    except Unreadable as obstacle:
        if obstacle.__cause__:
            raise
        tally["unread"] += 1
        return
    compiled, kind = compile_form(form), list if form.ordered else set
    rewritten = statements(with_progressions(form).body)
    tally["with a progression"] += any(isinstance(each, Progression) for each in rewritten)
    for size in ["small", "large"] * 12:
        state = author.state(is_large=size == "large")
        expected = in_python(namespace["rules"], state)
        tally["raising" if expected is None else size] += 1
        answers = {"interpreted": interpreted(form, state), "native": compiled.options(state)}
        for way, found in answers.items():
            if found is None:
                tally[f"{size} with no {way} answer"] += expected is not None
            else:
                is_right = expected is not None and kind(found) == kind(expected)
                assert is_right, f"seed {seed}, state {state}, {way}:\n{source}"


def test_random_programs():
    tally = Counter()
    for seed in range(60):
        compare(seed, tally)
    assert tally["unread"] < 0.1 * tally["programs"]
    assert tally["small with no interpreted answer"] < 0.01 * tally["small"]
    assert tally["small with no native answer"] < 0.03 * tally["small"]
    assert tally["large with no native answer"] < 0.3 * tally["large"]
    assert tally["raising"] > 5
    assert tally["with a progression"] > 1


if __name__ == "__main__":
    totals = Counter()
    for each in range(*map(int, sys.argv[1:])):
        compare(each, totals)
    print(dict(totals))
