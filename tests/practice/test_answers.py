"""The reference answers agree with brute force, and refuse malformed input."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import naive

from bouton.practice.answers import answer

heap_lists = st.lists(st.integers(0, 5), max_size=3)
take_sets = st.lists(st.integers(1, 8), min_size=1, max_size=4, unique=True)
heap_games = st.sampled_from(["nim", "take:1", "take:3", "sub:2,3", "sub:4,1"])


def row(*numbers):
    return " ".join(map(str, numbers))


def ask(task, *tokens):
    return answer(str(task), row(*tokens)).splitlines()


def winner(wins):
    return "FIRST" if wins else "SECOND"


@given(heap_lists)
def test_nim(heaps):
    moves = naive.winning_nim_moves(heaps)
    assert ask(1, len(heaps), *heaps) == [str(naive.value([("nim", heap) for heap in heaps]))]
    assert ask(2, len(heaps), *heaps) == [winner(moves)]
    assert ask(3, len(heaps), *heaps) == [row(*moves[0]) if moves else "NO MOVE"]
    assert ask(4, len(heaps), *heaps) == [winner(naive.wins("nim", heaps, misere=True))]


@pytest.mark.parametrize("heap", range(4))
def test_one_heap(heap):
    moves = [f"WIN {heap - left}" for _, left in naive.winning_nim_moves([heap])]
    assert ask(5, heap) == (moves or ["LOSE"])


@given(heap_lists, st.integers(1, 3))
def test_limits_on_stones_and_on_heaps(heaps, most):
    assert ask(6, len(heaps), most, *heaps) == [winner(naive.wins(f"take:{most}", heaps))]
    assert ask(9, len(heaps), most, *heaps) == [winner(naive.moore_wins(heaps, most))]


@given(take_sets, st.integers(0, 40))
def test_grundy_table(takes, last):
    assert ask(7, len(takes), last, *takes) == [row(*naive.subtraction_values(takes, last))]


@given(take_sets, st.lists(st.integers(0, 20) | st.integers(0, 400), max_size=5))
def test_period(takes, heaps):
    values = naive.subtraction_values(takes, 400)
    period = next(p for p in range(1, 200) if values[200:-p] == values[200 + p :])
    start = next(n for n in range(200) if values[n:-period] == values[n + period :])
    expected = [row(start, period), *(str(values[heap]) for heap in heaps)]
    assert ask(8, len(takes), len(heaps), *takes, *heaps) == expected


def test_a_period_far_beyond_the_takes():
    assert ask(8, 5, 1, 2, 8, 19, 25, 27, 10**18) == ["36 1892", "1"]


@given(heap_games, st.integers(0, 15))
def test_losing_heaps(game, last):
    losing = [heap for heap in range(last + 1) if not naive.wins(game, [heap])]
    assert ask(10, game, last) == [row(*losing)]


@given(st.lists(st.tuples(heap_games | st.just("grundy"), st.integers(0, 7)), max_size=3))
def test_any_sum(components):
    values = [naive.value([component]) for component in components]
    expected = [row(*values), winner(naive.sum_wins(components))]
    assert ask(11, len(components), *(row(*pair) for pair in components)) == expected


@given(st.lists(st.integers(0, 10), max_size=2))
def test_grundys_game(heaps):
    assert ask(12, len(heaps), *heaps) == [winner(naive.wins("grundy", heaps))]


@given(st.lists(st.integers(0, 2), max_size=5))
def test_staircase(stairs):
    moves = [move for move in naive.winning_slides(stairs) if move[0] % 2]
    assert ask(13, len(stairs), *stairs) == (["FIRST", row(*moves[0])] if moves else ["SECOND"])


@pytest.mark.parametrize("name", ["nim", "misere", "take:2"])
def test_checking_a_formula(name):
    misere, game = name == "misere", name.replace("misere", "nim")
    values = [naive.value([(game, heap)]) for heap in range(6)]
    wrong = [
        heaps
        for heaps in product(range(6), repeat=3)
        if not (misere and max(heaps) <= 1)
        and any(values[heap] for heap in heaps) != naive.wins(game, heaps, misere)
    ]
    assert ask(14, name, "xor") == ["0 mismatches in 216 positions"]
    assert ask(14, name, "sum") == [
        f"{len(wrong)} mismatches in 216 positions",
        f"first: {row(*wrong[0])}",
    ]


def test_the_first_class_that_fits_wins():
    keys = ["chance=yes", "repeats=yes", "last=loses", "heaps=2"]
    classes = [ask(15, *keys[start:])[0] for start in range(5)]
    assert classes == ["NOT_IMPARTIAL", "LOOPY", "MISERE", "MOORE", "NIM_XOR"]
    assert ask(15, "heaps=2", "take=restricted")[0] == "GRUNDY"


def test_the_benchmark_keeps_its_timings_out_of_the_answer(run):
    outcome = run("practice run b", "42")
    rows = [line.split() for line in outcome.out.splitlines()]
    assert [row[0] for row in rows] == ["3", "5", "8", "12", "16", "20"]
    assert outcome.err.count("brute force") == 6
    for _, *heaps, found in rows[:4]:
        assert found == winner(naive.wins("nim", map(int, heaps)))


@pytest.mark.parametrize(
    ("task", "text", "message"),
    [
        (1, "", "expected n, but the input ended"),
        (1, "3 1 2", "expected 3 heaps, but found 2"),
        (1, "1 1 2", "expected the end of the input, but found '2'"),
        (1, b"1 \xff", "expected a heap"),
        (2, "1000001", "expected n from 0 to 1,000,000"),
        (3, "1 -1", "expected a heap from 0 to 10^18, but found '-1'"),
        (4, f"1 {10**18 + 1}", "expected a heap"),
        pytest.param(4, "1 " + "9" * 5000, "expected a heap", id="thousands of digits"),
        (5, "seven", "expected s"),
        (6, "1 0 5", "expected m from 1"),
        (7, "1 5 0", "expected a take from 1"),
        (8, "1 1 100001 5", "expected a take from 1 to 100,000"),
        (9, "1 11 5", "expected k from 1 to 10"),
        (10, "grundy 5", "expected a game"),
        (10, "take:21 5", "expected M from 1 to 20"),
        (10, "sub: 5", "expected a take"),
        (10, f"sub:{','.join(map(str, range(1, 22)))} 5", "expected at most 20 takes"),
        (11, "1 rules.py:game 5", "expected a game"),
        (11, row(11, *(f"take:{m} 1" for m in range(1, 12))), "expected at most 10 different"),
        (12, "1 2001", "expected a heap from 0 to 2,000"),
        (13, "2 1", "expected 2 stairs"),
        (14, "nim or", "expected xor or sum"),
        (15, "chance=maybe", "expected no or yes"),
        ("B", str(2**64), "expected a seed"),
        (16, "1", "expected 1 to 15, or B"),
    ],
)
def test_malformed_input(run, task, text, message):
    assert message in run(f"practice run {task}", text).refusal()
