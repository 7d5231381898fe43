"""The comparison of one position's verdicts with the brute force."""

from functools import reduce
from operator import add

import pytest
from oracles import brute

import bouton

both_conventions = pytest.mark.parametrize("misere", [False, True], ids=["normal", "misere"])
WARM = bouton.Solver()


def check(components, misere=False):
    """`components` holds (row of the games table, state) pairs."""
    position = reduce(add, (game.position(state) for game, state in components))
    whole = tuple((game.rules, state) for game, state in components)

    def written(move):
        return move.index, tuple(map(position[move.index].game.shape.export, move.to))

    verdict = bouton.solve(position, misere=misere, all_moves=True, explain=True)
    expected = brute.winning_moves(whole, misere)
    assert (verdict.winner == "first") == brute.wins(whole, misere)
    if verdict.grundy is not None:
        assert verdict.grundy == brute.value(whole)
    assert len(verdict.moves) == len(expected)
    assert set(map(written, verdict.moves)) == expected
    legal = {(index, parts) for index, parts, _ in brute.successors(whole)}
    assert set(map(written, position.moves())) == legal

    single = bouton.solve(position, misere=misere, solver=WARM)
    assert (single.move, single.why, single.method) == (verdict.move, verdict.why, verdict.method)
    quick = bouton.solve(position, misere=misere, winner_only=True, all_moves=True)
    assert (quick.winner, quick.grundy) == (verdict.winner, None)
    assert set(map(written, quick.moves)) == expected
    assert bouton.solve(position, misere=misere, winner_only=True, solver=WARM).move == quick.move
    if expected:
        assert single.move.index == quick.move.index == min(index for index, _ in expected)
        assert bouton.solve(position.play(single.move), misere=misere).winner == "second"
    else:
        assert single.move is None
