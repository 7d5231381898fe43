"""Whatever a move leads to can be typed back in, so every game can be played to its end."""

import json
import shlex

import pytest
from checking import both_conventions

import bouton
from bouton.games.catalogue import CATALOGUE


@both_conventions
@pytest.mark.parametrize("entry", CATALOGUE, ids=lambda entry: entry.name)
def test_the_advised_player_wins(run, examples, entry, misere):
    position = bouton.position(entry.example)
    if misere and entry.name in ("grundy", "CODE"):
        position = bouton.position(entry.example.replace("40", "14"))
    game, flag = entry.example.split()[0], "--misere" * misere
    expected = None
    while True:
        answer = run(f"solve {shlex.quote(str(position))} {flag} --json").json
        assert answer["winner"] == (expected or answer["winner"])
        expected = "second" if answer["winner"] == "first" else "first"
        verdict = bouton.solve(position, misere=misere)
        move = verdict.move or next(position.moves(), None)
        if move is None:
            break
        if verdict.move:
            typed = bouton.position(game, json.dumps(answer["move"]["to"]))
            assert [state for _, state in typed] == list(move.to)
        position = position.play(move)
    assert answer["winner"] == ("first" if misere else "second")
