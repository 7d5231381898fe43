import json
import random
from itertools import count
from pathlib import Path

import pytest
from oracles import brute

import bouton

HEAP_GAMES = {
    "nim": brute.nim,
    "take:3": brute.subtraction({1, 2, 3}),
    "sub:2,3": brute.subtraction({2, 3}),
    "kayles": brute.octal("0.77"),
    "grundy": brute.grundy,
    "rules.py:f": brute.subtraction({1, 4}),
}
ROW_GAMES = {"wythoff": brute.wythoff, "staircase": brute.staircase, "moore:2": brute.moore(2)}


def written(rows, layout, between):
    lines = [between.join(map(str, row)) for row in rows]
    if layout == "--lines":
        return "\n\n".join(line or "[]" for line in lines)
    tests = (f"{len(row)}\r\n{line}\r\n" for row, line in zip(rows, lines, strict=True))
    return f"{len(rows)}\r\n{''.join(tests)}"


@pytest.mark.parametrize("game", [*HEAP_GAMES, *ROW_GAMES])
@pytest.mark.parametrize("layout", ["--tests", "--lines"])
@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("between", "least"), [(" ", 1), (", ", 0)])
def test_against_brute_force(run, game, layout, misere, between, least):
    Path("rules.py").write_text("def f(n): return [n - k for k in (1, 4) if k <= n]")
    chance = random.Random(game)
    sizes = [2 if game in ROW_GAMES else chance.randint(least, 3) for _ in range(30)]
    rows = [chance.choices(range(chance.choice([2, 7])), k=size) for size in sizes]
    if game in ROW_GAMES:
        positions = [((ROW_GAMES[game], tuple(row)),) for row in rows]
    else:
        positions = [tuple((HEAP_GAMES[game], heap) for heap in row) for row in rows]
    right = ["first" if brute.wins(position, misere) else "second" for position in positions]
    line = f"solve {game} --file - {layout}{' --misere' * misere}"
    text = written(rows, layout, between)
    assert run(line, text).out.splitlines() == right
    verdicts = map(json.loads, run(f"{line} --json", text).out.splitlines())
    assert [verdict["winner"] for verdict in verdicts] == right
    assert [verdict.winner for verdict in bouton.solve_all(game, rows, misere=misere)] == right


@pytest.mark.parametrize(
    ("words", "text", "answers"),
    [
        ("nim --tests", "2 2 10^30 10^30 1 5", "second first"),
        ("nim --tests", "Input\n1 # one\n2\n3 3\n", "second"),
        ("nim --tests", "0\n", ""),
        ("'sub:{1,' '2}' --tests", "1 1 3", "second"),
        ("cram --tests", "2\n1 2x2\n2\n1x2 2x2\n", "second first"),
        ("cram --lines", "2x2\n1x2 2x2\n", "second first"),
        ("nim --lines --counted", "2\n1 1\n3\n", "second first"),
        ("nim --lines --counted", "2\n1,1\n3\n", "second first"),
        ("graph:g --lines --draws", "a\nc\nd\n", "draw first second"),
        ("graph:g --tests --draws", "2\n1 a\n2 c c\n", "draw second"),
    ],
)
def test_other_states_and_layouts(run, words, text, answers):
    Path("g").write_text("a b\nb a\nc d\n")
    outcome = run(f"solve {words} --file -", text)
    assert (outcome.status, outcome.out.splitlines()) == (0, answers.split())


@pytest.mark.parametrize(
    ("words", "text", "message"),
    [
        ("nim --tests", "", "it is empty"),
        ("nim --tests", "2\n2\n1 2\n3\n4 5\n", "test 2: its count is 3, but the rest is 2"),
        ("nim --tests", "10^30\n1 1\n", "test 2 of"),
        ("nim --tests", "1\n1\n1 2\n", "1 more number after test 1"),
        ("nim --tests", "2\n1 1\n1 x\n", "line 3: 'x'"),
        ("cram --tests", "1\n2x2\n", "test 1: its count must be a number"),
        ("wythoff --tests", "2\n2 1 2\n1 4\n", "test 2: the game is played on two heaps"),
        ("wythoff --lines", "1 2\n\n4\n", "line 3: the game is played on two heaps"),
        ("nim --lines", "l2\n3\n", "line 1: 'l2'"),
        ("nim --lines", "1. 3 4\n2. 5 6\n", "line 1: '1. 3 4' starts with a list's label"),
        ("nim --lines", "\n", "no positions"),
        ("nim --lines --counted", "3\n1\n", "not the count"),
        ("nim 3 --lines", "1", "one game"),
        ("nim + nim 3 --lines", "1", "one game"),
        ("nim --lines --tests", "1", "--tests and --lines"),
        ("nim --lines --column 1", "1", "--column"),
        ("nim --lines --explain", "1", "--json"),
    ],
)
def test_faults_are_placed(run, words, text, message):
    assert message in run(f"solve {words} --file -", text).refusal()


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_position_out_of_reach_is_named(run, form):
    outcome = run(f"solve officers --file - --lines --seconds 0.3 {form}", "5\n10^18\n7\n")
    assert (outcome.status > 0, outcome.out, "line 2" in outcome.err) == (True, "", True)


@pytest.mark.parametrize(("text", "flag"), [("2\n1 1\n3\n", "--counted"), ("1\n2\n3 3", "--tests")])
def test_lines_that_may_be_counts_are_noted(run, text, flag):
    outcome = run("solve nim --file - --lines", text)
    assert (outcome.out.count("\n"), flag in outcome.err) == (3, True)


def test_solve_all_is_lazy_and_names_a_fault():
    verdicts = bouton.solve_all("nim", ([1, 1 - heap] for heap in count()), all_moves=True)
    assert [len(next(verdicts).moves) for _ in range(2)] == [0, 1]
    with pytest.raises(bouton.InputError, match=r"positions\[2\]"):
        next(verdicts)
    with pytest.raises(bouton.InputError, match="list of positions"):
        bouton.solve_all("nim", "123")
