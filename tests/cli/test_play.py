"""`bouton play`, the moves that it reads, and the engine's replies."""

import shlex

import pytest
from checking import both_conventions

import bouton
from bouton.games.catalogue import CATALOGUE
from bouton.notation.moves import read_move, sample_moves
from bouton.solver.engine import Engine, Question
from bouton.solver.replies import reply
from bouton.support.budget import Meter


@pytest.mark.parametrize(
    ("position", "typed", "index", "to"),
    [
        ("nim 3 4", "take 2 from 1", 1, (2,)),
        ("nim 3 4", " Take 3 stones from heap 0.", 0, ()),
        ("nim 3 4", "2 from 1", 1, (2,)),
        ("nim 10^18", "take 10^17", 0, (9 * 10**17,)),
        ("nim 3 4", "1 -> 0", 1, ()),
        ("nim 3 4", "in 1, take 1", 1, (3,)),
        ("fibonacci-nim 10", "take 2", 0, ((8, 4),)),
        ("kayles 7", "take 1 leaving 2, 4", 0, (2, 4)),
        ("grundy 3 7", "split 1 into 3 and 4", 1, (3, 4)),
        ("moore:2 3 4 5", "take 1 from 0 and 5 from 2", 0, ((2, 4, 0),)),
        ("wythoff 3 4", "take 2 from both", 0, ((1, 2),)),
        ("staircase 0 3 1", "slide 2 from 1", 0, ((2, 1, 1),)),
        ("nim 1 + wythoff 3 4", "in 1, take 1 from 0", 1, ((2, 4),)),
    ],
)
def test_natural_forms(position, typed, index, to):
    move = read_move(bouton.position(position), typed, Meter())
    assert (move.index, move.to) == (index, to)


@pytest.mark.parametrize(
    ("position", "typed", "reason"),
    [
        ("nim 3 4", "take 5 from 0", "has only 3"),
        ("nim 3 4", "take 1 from 2", "no heap 2"),
        ("nim 3 4", "take 1", "which heap"),
        ("nim 3 4", "take 0 from 1", "must change"),
        ("sub:1,3 9", "take 2", "takes 1 or 3, not 2"),
        ("grundy 8", "split 0 into 4 4", "unequal"),
        ("kayles 7", "take 1 leaving 2 2", "add up to 4"),
        ("moore:1 3 4", "take 1 from 0 and 1 from 1", "cannot become"),
        ("staircase 2 3", "slide 1 from 0", "stair 0"),
        ("nim 3 4", "in 1, take 1 from 0", "both"),
        ("sub:squares 100000", "take 7", "never takes 7"),
        ("nim 3", "resign", "write it like"),
        ("nim 3", "77", "1 to 3"),
    ],
)
def test_an_illegal_move_is_explained_and_asked_again(run, position, typed, reason):
    status, out, _ = run(f"play {position}", f"{typed}\n")
    assert reason in out.partition("Try again")[2]
    assert (status, "Engine:" in out, out.count("\n> ")) == (0, False, 2)


@both_conventions
@pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.name)
def test_following_the_hints_wins(run, examples, entry, misere):
    typed = entry.example.replace("40", "14") if misere else entry.example
    position, engine, lines = bouton.position(typed), Engine(), []
    engine_starts = bouton.solve(position, misere=misere).winner == "second"
    yours = not engine_starts
    while move := reply(engine, position, Meter(), Question(misere, False)):
        lines += [move.text] * yours
        position, yours = position.play(move), not yours
    flags = "--misere " * misere + "--second" * engine_starts
    out = run(f"play {shlex.quote(typed)} {flags}", "\r\n".join(lines)).out
    assert "Try again" not in out
    assert out.endswith("You win!\n")


def test_hint_undo_and_quit(run):
    out = run("play nim 3 4 5", "undo\ntake 3 from 0\nundo\nhint\nquit\nhint\n").out
    assert "no move to undo" in out
    assert out.count("You can win: take 2 from heap 0 (3 → 1).") == 1
    assert out.endswith("left unfinished.\n")


def test_the_engine_wins_against_a_mistake(run):
    assert run("play nim 2 2 1", "take 2 from 0\n1\n").out.endswith("The engine wins.\n")


def test_a_lost_engine_leaves_the_least_share_of_winning_moves():
    position = bouton.position("nim 3 5 6")

    def share(move):
        left = position.play(move)
        return len(bouton.solve(left, all_moves=True).moves) / len(list(left.moves()))

    chosen = reply(Engine(), position, Meter(), Question(False, False))
    assert share(chosen) == min(map(share, position.moves()))


def test_the_case_of_a_vertex_counts():
    position = bouton.position(bouton.game("graph", map(tuple, ["sA", "sa", "At"])), ["s"])
    assert read_move(position, "move the token from s to a", Meter()).to == ("a",)


@pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.name)
def test_the_moves_that_help_suggests_are_legal(run, examples, entry):
    position = bouton.position(f"{entry.example} + kayles 5")
    samples = sample_moves(position)
    assert len({read_move(position, words, Meter()) for words in samples}) == len(samples) > 1


def test_a_lost_engine_moves_where_its_options_are_too_hard_to_solve():
    position = bouton.position("cram 6x6")
    assert reply(Engine(), position, Meter(), Question()) in position.moves()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_saved_moves_read_the_same(run, encoding, end):
    moves = ["hint", "take 2 from 0", "1"]
    clean = run("play nim 2 2 1", "\n".join(moves))
    assert run("play nim 2 2 1", end.join(moves).encode(encoding)) == clean
