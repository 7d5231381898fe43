"""Winners, values and winning moves of every game, against a search of whole positions."""

from collections import Counter
from itertools import product

import pytest
from checking import both_conventions, check
from games_table import GAMES, Row
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import brute

import bouton
from bouton.games.catalogue import CATALOGUE


def test_no_game_of_the_catalogue_is_left_out():
    tried = {game.name.partition(":")[0] for game in GAMES}
    assert {entry.name for entry in CATALOGUE} - tried == {"CODE", "FILE.py"}


@both_conventions
@pytest.mark.parametrize("game", GAMES, ids=repr)
@settings(max_examples=30)
@given(data=st.data())
def test_one_game(game, misere, data):
    states = data.draw(st.lists(game.states, min_size=1, max_size=2))
    check([(game, state) for state in states], misere)


components = st.sampled_from(GAMES).flatmap(lambda game: st.tuples(st.just(game), game.states))


@both_conventions
@settings(max_examples=300)
@given(st.lists(components, min_size=2, max_size=2))
def test_mixed_sums(misere, components):
    check(components, misere)


@both_conventions
@settings(max_examples=150)
@given(
    st.from_regex(
        r"[04]\.[0-7]{1,4}|[048C]\.[0-9A-F]{0,3}(\[[0-9A-F]{1,3}\]|[0-9A-F])", fullmatch=True
    ),
    st.lists(st.integers(0, 8), min_size=1, max_size=2),
)
def test_any_code(misere, code, heaps):
    game = Row(code, brute.octal(code), None)
    check([(game, heap) for heap in heaps], misere)


@both_conventions
@given(st.sets(st.integers(1, 9), min_size=1), st.lists(st.integers(0, 25), min_size=1, max_size=3))
def test_any_subtraction_set(misere, takes, heaps):
    game = Row(f"sub:{takes}", brute.subtraction(takes), None)
    check([(game, heap) for heap in heaps], misere)


@both_conventions
@pytest.mark.parametrize(
    ("game", "length", "largest"),
    [
        (Row("moore:2", brute.moore(2), None), 3, 6),
        (Row("moore:2", brute.moore(2), None), 5, 2),
        (Row("moore:3", brute.moore(3), None), 4, 3),
        (Row("staircase", brute.staircase, None), 4, 3),
    ],
    ids=repr,
)
def test_every_small_row(game, length, largest, misere):
    for row in product(range(largest + 1), repeat=length):
        check([(game, row)], misere)


@pytest.mark.parametrize("game", GAMES, ids=repr)
@given(data=st.data())
def test_only_legal_moves_can_be_played(game, data):
    state = data.draw(game.states)
    parts = tuple(data.draw(st.lists(game.states, max_size=2)))
    position = game.position(state)
    ruleset, now = position[0]
    legal = game.rules(state)
    for option in legal:
        after = position.play(bouton.Move(0, now, option))
        assert [ruleset.shape.export(part) for _, part in after] == list(option)
    if Counter(parts) not in map(Counter, legal):
        with pytest.raises(bouton.InputError, match="not a legal move"):
            position.play(bouton.Move(0, now, parts))


@both_conventions
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_losing_heaps(game, misere):
    ruleset = bouton.game(game.name, game.edges)
    if not ruleset.shape.is_heap:
        with pytest.raises(bouton.InputError, match="not played on single heaps"):
            bouton.table(ruleset, 5, losing=True, misere=misere)
        return
    expected = [n for n in range(2, 14) if not brute.wins(((game.rules, n),), misere)]
    assert bouton.table(game.name, 13, start=2, losing=True, misere=misere).tolist() == expected
