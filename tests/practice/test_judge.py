"""The judge passes right answers, and catches a planted bug in every exercise."""

import re
from itertools import islice, product

import pytest
from oracles import naive

from bouton.practice.answers import answer
from bouton.practice.cases import cases
from bouton.practice.exercises import EXERCISES
from bouton.practice.judge import judge
from bouton.practice.marking import fault_in
from bouton.practice.programs import Run
from bouton.theory.nim import nim_sum


def numbers(text):
    return [int(word) for word in text.split()]


def misreading(task, pattern, replacement):
    """A program whose bug amounts to answering a slightly different question."""
    return lambda text: answer(task, re.sub(pattern, replacement, text))


def period_from_a_short_prefix(text):
    count, _, *rest = numbers(text)
    right = answer("8", text)
    return right if numbers(right)[1] <= max(rest[:count]) ** 2 * 2 else "0 1"


def values_by_heap_alone(text):
    words, games = text.split(), {}
    pairs = zip(words[1::2], words[2::2], strict=True)
    shared = [f"{games.setdefault(heap, game)} {heap}" for game, heap in pairs]
    return answer("11", " ".join([words[0], *shared]))


def wins_added_up(text):
    winning = [answer("12", f"1 {heap}") == "FIRST\n" for heap in numbers(text)[1:]]
    return "FIRST" if sum(winning) % 2 else "SECOND"


BUGS = {
    "1": lambda text: str(sum(numbers(text)[1:])),
    "2": misreading("2", r"\d+", lambda number: str(int(number[0]) % 2**32)),
    "3": lambda text: re.sub(r"^\d+", lambda index: str(int(index[0]) + 1), answer("3", text)),
    "4": lambda text: "FIRST" if answer("2", text) == "SECOND\n" else "SECOND",
    "5": misreading("5", r"\d+", lambda number: str(int(float(number[0])))),
    "6": misreading("6", r"^(\d+) 3\n", r"\1 2\n"),
    "7": lambda text: " ".join(answer("7", text).split()[:1000]),
    "8": period_from_a_short_prefix,
    "9": misreading("9", r"^(\d+) \d+", r"\1 1"),
    "10": misreading("10", r"sub:(\d+,)*", "take:"),
    "11": values_by_heap_alone,
    "12": wins_added_up,
    "13": misreading("13", r"^(\d+)", lambda count: f"{int(count[0]) + 1} 0"),
    "14": misreading("14", "misere", "nim"),
    "15": misreading("15", r"heaps=2 take=restricted", "heaps=2"),
    "B": misreading("B", r"\d+", lambda seed: str(int(seed[0]) % 2**32)),
}


def judged(task, function):
    return judge(task, lambda text, _: Run(function(text)), cases(task, 0))


@pytest.mark.parametrize("task", EXERCISES)
def test_a_planted_bug_is_caught(task):
    failure = judged(task, BUGS[task]).failure
    assert failure
    assert len(failure.case.text) < 100


@pytest.mark.parametrize("task", sorted(EXERCISES.keys() - {"2", "3"}))
def test_the_inputs_are_few_and_within_the_limits(task):
    """Exercises 2 and 3 share their million heaps with exercise 1."""
    inputs = list(cases(task, 1))
    assert 5 <= len(inputs) <= 14
    for case in inputs:
        expected = answer(task, case.text)
        assert fault_in(task, case.text, expected, expected, exact=True) is None


def each_number(task, change):
    return misreading(task, r"\d+", lambda number: str(change(int(number[0]))))


def values_in_four_bits(task):
    return lambda text: re.sub(r"\b20\b", "4", answer(task, text))


def total_in_a_byte(text):
    values = answer("11", text).splitlines()[0]
    return f"{values} {'FIRST' if nim_sum(numbers(values)) % 256 else 'SECOND'}"


def lowest_column_skipped(text):
    count, most, *heaps = numbers(text)
    return answer("9", " ".join(map(str, [count, most, *(heap >> 1 for heap in heaps)])))


@pytest.mark.parametrize(
    ("task", "bug"),
    [
        ("4", each_number("4", lambda heap: heap % 2**32)),
        ("7", each_number("7", lambda take: take % 2**32)),
        ("7", values_in_four_bits("7")),
        ("8", values_in_four_bits("8")),
        ("9", each_number("9", lambda heap: heap % 2**59)),
        ("9", lowest_column_skipped),
        ("11", total_in_a_byte),
        ("13", each_number("13", lambda stones: stones % 2**59)),
        ("15", misreading("15", "players=1", "players=2")),
        ("15", lambda text: text.strip() and answer("15", text)),
        ("B", each_number("B", lambda seed: min(seed, 2**63 - 1))),
    ],
)
def test_a_bug_at_the_edge_of_a_range_is_caught(task, bug):
    assert judged(task, bug).failure


@pytest.mark.parametrize(
    ("task", "text", "output", "fault"),
    [
        ("3", "3 3 4 5", "1 0", "the opponent then wins"),
        ("3", "3 3 4 5", "1 6", "not legal"),
        ("3", "3 3 4 5", "NO MOVE", "token 1"),
        ("13", "4 0 3 0 4", "FIRST 3 2", "the opponent then wins"),
        ("13", "4 0 3 0 4", "FIRST 2 1", "not legal"),
    ],
)
def test_a_wrong_move_is_explained(task, text, output, fault):
    assert fault in fault_in(task, text, answer(task, text), output, exact=False)


def test_the_failure_shown_is_the_smallest():
    assert judged("1", BUGS["1"]).failure.case.text == "3\n3 4 5\n"


def test_a_bug_at_the_limits_is_caught():
    failure = judged("7", lambda text: " ".join(answer("7", text).split()[:100_000])).failure
    assert "ends before token 100,001" in failure.fault


def test_the_seed_decides_the_inputs():
    first, again, other = (list(islice(cases("1", seed), 10)) for seed in (1, 1, 2))
    assert first == again != other


def test_the_long_period_comes_only_on_request():
    assert len(list(cases("8", 0, long=True))) == len(list(cases("8", 0))) + 1


@pytest.mark.parametrize(
    ("task", "prefix", "winning", "positions"),
    [
        ("3", "", naive.winning_nim_moves, [(3, 5, 4), (3, 2, 2), (1, 2, 3)]),
        ("13", "FIRST\n", naive.winning_slides, [(0, 0, 1, 1), (2, 1, 3, 3), (1, 2, 1, 2)]),
    ],
)
def test_just_the_winning_moves_pass(task, prefix, winning, positions):
    for position in positions:
        text, moves = " ".join(map(str, [len(position), *position])), winning(position)
        expected = answer(task, text)
        for move in product(range(-2, 7), repeat=2):
            output = f"{prefix}{move[0]} {move[1]}\n"
            assert (not fault_in(task, text, expected, output, exact=False)) == (move in moves)
            assert (not fault_in(task, text, expected, output, exact=True)) == (output == expected)


@pytest.mark.parametrize(
    ("output", "passes", "passes_exactly"),
    [
        ("0 4\n3\n", True, True),
        ("0 4\r\n3", True, True),
        ("0 4 3\n", True, False),
        ("0 4 \n3\n", True, False),
        ("0 4\n3\n3\n", False, False),
        ("", False, False),
    ],
)
def test_white_space_matters_only_when_exact(output, passes, passes_exactly):
    faults = [fault_in("8", "", "0 4\n3\n", output, exact=exact) for exact in (False, True)]
    assert [fault is None for fault in faults] == [passes, passes_exactly]


def test_a_class_needs_a_justification_in_any_words():
    expected = answer("15", "heaps=2")
    assert fault_in("15", "heaps=2", expected, "MOORE\nColumns.\n", exact=True) is None
    assert "justifies" in fault_in("15", "heaps=2", expected, "MOORE\n\n", exact=False)
