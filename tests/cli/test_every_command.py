"""Every command on every kind of game: a right answer, or one line that says why not.

`verify` ties `solve` to a brute force, and the other commands are held against `solve`.
"""

import json
import shlex
from itertools import product
from pathlib import Path

import pytest

from bouton.games.catalogue import CATALOGUE

pytestmark = pytest.mark.usefixtures("examples")

OWN = "examples/games.py"
HEAP_GAMES = [
    *[
        "nim",
        "take:3",
        "sub:2,3",
        "sub:2..4",
        "sub:squares",
        "allbut:2,4",
        "grundy",
        "lasker",
        "kayles",
    ],
    *["dawson-chess", "dawson-kayles", "officers", "4.7", "0.3F", "0.1[37]", "0.0"],
    *[f"{OWN}:divisors", f"{OWN}:lamps", f"{OWN}:Divisors"],
]
POSITIONS = dict.fromkeys(HEAP_GAMES, "3 5") | {
    "moore:2": "1 2 3",
    "staircase": "0 2 1 1",
    "wythoff": "3 4",
    "fibonacci-nim": "7",
    "turtles": "2 3 5",
    "mock-turtles": "2 5",
    "ruler": "2 4",
    "corners": "1x2 2x2",
    "cram": "2x3",
    "chomp": "2x3",
    "graph:examples/graph.txt": "a b",
    "graph:examples/loop.csv": "a e",
    "hackenbush:examples/graph.txt": "a",
    "node-kayles:examples/graph.txt": "",
    f"{OWN}:kitchen": "'(4, 3)'",
}
# Any other game is tried on its example in the catalogue.
_NAMED = {"CODE", "FILE.py", *(game.partition(":")[0] for game in POSITIONS)}
POSITIONS |= (entry.example.partition(" ")[::2] for entry in CATALOGUE if entry.name not in _NAMED)
LOOPY = "graph:examples/loop.csv"

every_game = pytest.mark.parametrize("game", POSITIONS)
both_conventions = pytest.mark.parametrize("misere", ["", "--misere"], ids=["normal", "misere"])


@pytest.fixture
def ask(run):
    """The JSON of an answer, or None after a refusal that is not allowed where it `must` answer."""

    def ask(line, must=True):
        outcome = run(f"{line} --json")
        if outcome.status in (2, 3) and not must:
            assert " raised " not in outcome.refusal(outcome.status) or OWN in line
            assert run(line) == outcome
            return None
        assert outcome.status == 0, outcome
        return outcome.json

    return ask


@pytest.fixture
def loses(ask):
    def loses(game, numbers, misere):
        return ask(f"solve {game} {written(game, numbers)} {misere}")["winner"] == "second"

    return loses


def written(game, numbers):
    if game in ("cram", "chomp", "corners"):
        return "x".join(map(str, numbers))
    return shlex.quote(str(numbers)) if "kitchen" in game else " ".join(map(str, numbers))


@every_game
@both_conventions
@pytest.mark.parametrize("beside", ["", "+ nim 1"], ids=["alone", "sum"])
def test_the_flags_of_solve_agree(run, ask, game, misere, beside):
    position = f"{game} {POSITIONS[game]} {beside} {misere}"
    plain = ask(f"solve {position}", must=game != LOOPY)
    if plain:
        assert ask(f"verify {position}")["mismatches"] == 0
    for flags in ("--all-moves --explain", "--winner-only", "--draws --all-moves --explain"):
        answer = ask(f"solve {position} {flags}", must=game != LOOPY)
        if answer and answer["move"]:
            assert answer["move"]["text"] in run(f"solve {position} {flags}").out
        if answer and plain:
            assert answer["winner"] == plain["winner"]
            assert answer["grundy"] in (None, plain["grundy"]) or plain["grundy"] is None
            assert plain["move"] in answer.get("moves", [answer["move"]]) or not plain["move"]


@every_game
@both_conventions
def test_verify_and_classify(ask, game, misere):
    report = ask(f"verify {game} --piles 2 --max 2 {misere}", must=game in HEAP_GAMES)
    assert report is None or (report["positions"] > 0 and report["mismatches"] == 0)
    found = ask(f"classify {game} {POSITIONS[game]} {misere}")["class"]
    assert (found == "LOOPY") == (game == LOOPY)
    assert (found == "MISERE") == (bool(misere) and game != LOOPY)


@every_game
@both_conventions
def test_tables_agree_with_solve(ask, loses, game, misere):
    if table := ask(f"table {game} --to 6 --losing {misere}", must=game in HEAP_GAMES):
        assert table["losing"] == [heap for heap in range(7) if loses(game, [heap], misere)]
    # For own rules a cell of a box is one state, the pair.
    takes_pairs = game in HEAP_GAMES and not game.startswith(OWN)
    if box := ask(f"table {game} --box 2x3 --losing {misere}", must=takes_pairs):
        pairs = product(range(game == "chomp", 3), range(game == "chomp", 4))
        found = [pair for pair in box["losing"] if game != "chomp" or all(pair)]
        assert found == [list(pair) for pair in pairs if loses(game, pair, misere)]


@every_game
def test_values_and_periods_agree(ask, game):
    table = ask(f"table {game} --to 40", must=game in HEAP_GAMES)
    period = ask(f"period {game} --to 40", must=game in HEAP_GAMES)
    if table:
        assert table["values"][5] == ask(f"solve {game} 5 + nim 0")["grundy"]
    if period and period["period"]:
        values, start = table["values"], period["preperiod"]
        for early, late in zip(values[start:], values[start + period["period"] :], strict=False):
            assert late == early + period["saltus"]


def test_a_sweep_agrees_with_period(run, ask):
    """In one sweep, as a cluster is slow to start."""
    options = "--to 40 --workers 1 --output rows.jsonl"
    swept = [game for game in HEAP_GAMES if not game.startswith(OWN)]
    for game in POSITIONS.keys() - swept:
        run(f"sweep {game} {options}").refusal()
    ask(f"sweep {' '.join(swept)} {options}")
    rows = [json.loads(line) for line in Path("rows.jsonl").read_text().splitlines()]
    assert len(rows) == len(swept)
    for row in rows:
        assert row.items() >= ask(f"period {row['game']} --to 40").items()


@every_game
@both_conventions
def test_counts_agree_with_solve(ask, loses, game, misere):
    pairs = list(product(range(4), repeat=2))
    kinds = {
        "": pairs,
        "--min 1": [pair for pair in pairs if all(pair)],
        "--total 4": [pair for pair in pairs if sum(pair) == 4],
        "--unordered": [pair for pair in pairs if pair[0] <= pair[1]],
    }
    lost = None
    for flags, counted in kinds.items():
        if count := ask(f"count {game} --piles 2 --max 3 {flags} {misere}", game in HEAP_GAMES):
            lost = lost or {pair: loses(game, pair, misere) for pair in pairs}
            assert count["positions"] == len(counted) == count["losing"] + count["winning"]
            assert count["losing"] == sum(lost[pair] for pair in counted)


@every_game
def test_the_genus_agrees_with_solve(ask, loses, game):
    if quotient := ask(f"misere {game} --to 5 --genus", must=False):
        for heap, genus in enumerate(quotient["genus"]):
            assert genus.partition("^")[2].startswith("0") == loses(game, [heap], "--misere")


@every_game
@both_conventions
def test_the_engine_wins_what_solve_says_is_won(run, ask, game, misere):
    position = f"{game} {POSITIONS[game]} {misere} {'--draws' * (game == LOOPY)}"
    winner = ask(f"solve {position}")["winner"]
    second = "--second" * (winner == "first")
    match = run(f"play {position} {second}", "hint\nmoves\n" + "1\n" * 20)
    assert match.status == 0
    assert all(" was read as " in line for line in match.err.splitlines())
    assert match.out.endswith("unfinished.\n" if winner == "draw" else "The engine wins.\n")
