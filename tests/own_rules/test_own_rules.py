import functools
import json
import shlex
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from checking import both_conventions, check
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import brute

import bouton
from bouton import Split

RULES = """\
from bouton import Ruleset, Split

def nim(n):
    print("noise")
    return range(n)

def queen(state):
    a, b = state
    yield from ((x, b) for x in range(a))
    yield from ((a, y) for y in range(b))
    yield from ((a - k, b - k) for k in range(1, min(state) + 1))

def broken(n):
    n -= 3
    return [6 // n] if n >= 0 else []

def listed(n):
    yield [n - 1]

def forgetful(n):
    if n > 0:
        return [n - 1]

def halving(n):
    return [n / 2] if n > 1 else []

def nested(n):
    yield range(n)

def sloppy(n):
    return [n - 1, n - 2]

def sloppy_pair(state):
    return [(state[0] - 1, state[1])]

def endless(n):
    return [n + 1]

def flood(n):
    while True:
        yield n + 1

def stuck(n):
    while True:
        with __import__('contextlib').suppress(Exception): sum(range(10**6))

def quitter(n):
    raise SystemExit(0)

def paired(n):
    return [(1, n - 1)] if n > 1 else []

class Bare(Ruleset):
    def options(self, n):
        return range(n)

class Hooked(Ruleset):
    def options(self, n):
        return [(m,) for m in range(n)]

    def value(self, n):
        return {}[n]

def odd_states(state):
    chain = [0, "a b", ("x", (1,)), frozenset({1, 2}), "1" * 20, 10**20, -3, (), frozenset(), b"c"]
    return chain[chain.index(state) + 1 :]

def shrink(state):
    return [state[1:]] if state else []

def unlisted(n):
    return Split(1, n - 1) if n > 1 else []

def spelled(word):
    return word[1:]

class Sorted(Ruleset):
    def options(self, pair):
        return []

    def canonical(self, pair):
        return sorted(pair)
"""


@pytest.fixture(autouse=True)
def rules_file(run):
    Path("rules.py").write_text(RULES)


@dataclass(frozen=True)
class Own:
    """A row of the games table for a function."""

    function: object
    rules: object

    def position(self, state):
        return bouton.position(self.function, [state])


@st.composite
def random_games(draw):
    """Each state below 8 has random options, each of up to three smaller parts."""
    table = [[]]
    for state in range(1, 8):
        parts = st.lists(st.integers(0, state - 1), max_size=1 + (state < 6) + (state < 4))
        table.append(draw(st.lists(parts.map(tuple), max_size=4, unique=True)))

    def function(state):
        return [parts[0] if len(parts) == 1 else Split(*parts) for parts in table[state]]

    return Own(function, lambda state: table[state])


@both_conventions
@settings(max_examples=150)
@given(random_games(), st.lists(st.integers(0, 7), min_size=1, max_size=2))
def test_any_function(misere, game, states):
    check([(game, state) for state in states], misere)


def test_depth_and_width_are_no_limit():
    def steps(n):
        return [n - take for take in (1, 3, 4) if take <= n]

    expected = bouton.solve("sub:1,3,4", [200_000]).grundy
    assert bouton.solve(steps, [200_000]).grundy == expected
    heaps = range(10_000)
    assert bouton.solve(steps, heaps).grundy == bouton.solve("sub:1,3,4", heaps).grundy
    assert bouton.solve(steps, [30_002], winner_only=True).winner == "second"


def test_a_fault_in_a_heap_that_play_never_reaches_does_no_harm():
    def floored(n):
        return [n - take for take in (1, 2) if n - take >= 30 + 0 // (n - 7)]

    assert bouton.solve(floored, [9000]).grundy == (9000 - 30) % 3


def test_a_sparse_descent_asks_only_for_reachable_states():
    asked = set()

    def by_twos(n):
        asked.add(n)
        return [n - 2] if n else []

    assert bouton.solve(by_twos, [10_000]).grundy == 0
    assert asked == set(range(0, 10_001, 2))


def test_a_cached_generator():
    @functools.cache
    def nim(n):
        yield from range(n)

    assert bouton.solve(nim, [1, 2], misere=True).move.to == (0,)


def test_winners_need_few_options():
    taken = 0

    def nim(n):
        nonlocal taken
        for left in range(n):
            taken += 1
            yield left

    assert bouton.table(nim, 10_000, losing=True).tolist() == [0]
    assert taken == 10_000
    assert bouton.solve(nim, [10**18, 3], winner_only=True).move.to == (3,)
    position = bouton.position("nim 2") + bouton.position(nim, [10**18])
    assert bouton.solve(position, winner_only=True).move.to == (2,)


def test_advice_comes_in_the_users_own_states():
    @dataclass(frozen=True)
    class Queen(bouton.Ruleset):
        def options(self, pair):
            return brute.wythoff(pair)

        def canonical(self, pair):
            return tuple(sorted(pair))

    assert bouton.solve(Queen, [(9, 3)]).move == bouton.Move(0, (9, 3), ((5, 3),))


@pytest.mark.parametrize("flags", ["", "--winner-only", "--misere", "--draws"])
@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("broken 3", "raised ZeroDivisionError at state 3 (rules.py, line 15)"),
        ("listed 3", "gives [2] as an option of 3 (rules.py, line 18), which is unhashable"),
        ("forgetful 3", "returns None at state 0 (rules.py, line 20)"),
        ("halving 7", "gives 3.5 as an option of 7"),
        ("nested 3", "gives range(0, 3) as an option of 3 (rules.py, line 28)"),
        ("sloppy 5", "keeps descending into negative numbers"),
        ("sloppy_pair '(3, 4)'", "keeps descending into negative numbers"),
        ("quitter 1", "SystemExit"),
        ("paired 5", "a plain tuple is one state"),
        ("queen 4 6", "goes in parentheses"),
        ("unlisted 3", "returns Split(1, 2) at state 3"),
        ("spelled abc", "returns 'bc' at state 'abc'"),
        ("Sorted '(2, 1)'", "[1, 2] as the canonical form of (2, 1)"),
        ("Bare 3", "tuple of parts"),
        ("nmi 3", "did you mean nim?"),
    ],
)
def test_faults_are_reported(run, question, message, flags):
    assert message in run(f"solve rules.py:{question} {flags}").refusal()


def test_a_fault_in_a_hook(run):
    assert "KeyError at state 3 (rules.py, line 62)" in run("solve rules.py:Hooked 3").refusal()


@pytest.mark.parametrize("question", ["endless 0", "flood 0", "stuck 0", "flood 0 --winner-only"])
def test_an_endless_game_meets_the_budget(run, question):
    assert "budget" in run(f"solve rules.py:{question} --seconds 0.1").refusal(3)


@pytest.mark.parametrize(
    ("source", "message"),
    [("def f(:\n", "line 1: SyntaxError"), ("\nimport nothing_here\n", "(bad.py, line 2)")],
)
def test_a_file_that_does_not_load(run, source, message):
    Path("bad.py").write_text(source)
    assert message in run("solve bad.py:f 1").refusal()


def test_a_file_as_windows_saves_it(run):
    Path("My Rules.py").write_text(RULES.replace("\n", "\r\n"), "utf-8-sig", newline="")
    assert run("solve 'My Rules.py:nim' 3 4 --json").json["grundy"] == 7


def test_any_state_can_be_typed_back(run):
    for target in range(9):
        move = run(f"solve rules.py:odd_states 0 + nim {target} --json").json["move"]
        for typed in (json.dumps(move["to"]), move["text"].partition(" to ")[2]):
            answer = run(f"solve rules.py:odd_states {shlex.quote(typed)} + nim 0 --json").json
            assert answer["grundy"] == target


@pytest.mark.parametrize(
    ("typed", "grundy"),
    [("abc", 1), ("'(1, 2, 3)' '(1,)'", 0), ("'[[1, 2, 3]]'", 1), ("\"'0110'\"", 0)],
)
def test_states_as_typed(run, typed, grundy):
    assert run(f"solve rules.py:shrink {typed} --json").json["grundy"] == grundy


@pytest.mark.parametrize(
    ("text", "status"), [("heap\r\n3\r\n4\r\n", 0), ("2\n3 4\n", 2), ("(3)\n# two\n(4)\n", 0)]
)
def test_states_from_a_file(run, text, status):
    outcome = run("solve rules.py:nim --file - --json", text)
    assert outcome.status == status
    assert status or outcome.json["grundy"] == 7


def test_boxes(run):
    values = [[brute.value(((brute.wythoff, (a, b)),)) for b in range(7)] for a in range(5)]
    for game in ("wythoff", "rules.py:queen"):
        assert run(f"table {game} --box 4x6 --json").json == {"box": [4, 6], "values": values}
        assert run(f"table {game} --box 4x6 --losing").out == "0 0\n1 2\n2 1\n3 5\n"
        assert run(f"table {game} --box 2x2 --losing --misere").out == "0 1\n1 0\n2 2\n"
    assert run("table wythoff --box 1x2 --format csv").out == ",0,1,2\n0,0,1,2\n1,1,2,0\n"
    assert run("table corners --box 2x3").out.splitlines()[2] == "0 2 3 1"
    assert run("table cram --box 2x3").out.splitlines()[2] == "0 1 0 1"
    run("table wythoff --box 4x6 --output box.npy --plot box.svg")
    assert np.load("box.npy").tolist() == values
    assert "Grundy values" in Path("box.svg").read_text()
    assert "beyond" in run("table wythoff --box 10^9x10^9").refusal(3)


def test_a_known_winner_is_told_when_the_move_is_out_of_reach(run, examples):
    refusal = run("solve examples/games.py:Divisors 10^18 3*2^50 --seconds 0.2").refusal(3)
    assert "the first player wins, but no move is found" in refusal
