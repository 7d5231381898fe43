"""Games with cycles, against a fixed-point iteration over whole positions."""

import pytest
from checking import both_conventions
from hypothesis import given, settings
from hypothesis import strategies as st

import bouton

vertices = st.integers(0, 6)
arcs = st.lists(st.tuples(vertices, vertices), min_size=1, max_size=12)


def outcomes(start, misere):
    """Every reachable position's results and winner, from nothing but its legal moves."""
    results, waiting = {}, [start]
    while waiting:
        position = waiting.pop()
        if position not in results:
            results[position] = [position.play(move) for move in position.moves()]
            waiting += results[position]
    winner = {p: "first" for p, after in results.items() if misere and not after}
    while True:
        found = {}
        for position in results.keys() - winner.keys():
            seen = {winner.get(after) for after in results[position]}
            if "second" in seen or seen <= {"first"}:
                found[position] = "first" if "second" in seen else "second"
        if not found:
            return results, {position: winner.get(position, "draw") for position in results}
        winner |= found


def check_all_reachable(start, misere):
    results, winner = outcomes(start, misere)
    advised = {}
    for position in results:
        verdict = bouton.solve(position, misere=misere, draws=True, all_moves=True, explain=True)
        assert verdict.winner == winner[position]
        wins = {m for m in position.moves() if winner[position.play(m)] == "second"}
        assert set(verdict.moves) == wins
        if verdict.move:
            advised[position] = position.play(verdict.move)
            assert winner[advised[position]] == ("draw" if verdict.winner == "draw" else "second")
    # Following the advice ends a won game whatever the opponent does: its graph has no cycle.
    onward = {p: set(results[after]) for p, after in advised.items() if winner[p] == "first"}
    while ended := [p for p, replies in onward.items() if not replies & onward.keys()]:
        for position in ended:
            del onward[position]
    assert not onward


@both_conventions
@settings(max_examples=100)
@given(arcs, st.data(), st.sampled_from(["nim []", "nim 2", "take:2 3"]))
def test_tokens_on_any_graph(misere, edges, data, beside):
    game = bouton.game("graph", edges)
    tokens = data.draw(st.lists(st.sampled_from([v for e in edges for v in e]), max_size=2))
    check_all_reachable(bouton.position(game, tokens) + bouton.position(beside), misere)


@both_conventions
def test_own_rules_that_split_and_loop(misere):
    options = {0: [], 1: [0], 2: [3, 1], 3: [2], 4: [bouton.Split(2, 1), bouton.Split(1, 1), 3]}
    check_all_reachable(bouton.position(options.get, [4, 1]), misere)


def test_sums_do_not_search_the_product():
    edges = [(n, n - take) for n in range(2000) for take in (1, 2) if take <= n]
    game = bouton.game("graph", [*edges, (1000, 1001)])
    position = bouton.position(game, range(900, 1100)) + bouton.position("nim 10^18")
    verdict = bouton.solve(position, draws=True, budget=bouton.Budget(states=2100))
    assert verdict.method == "retrograde analysis"


@pytest.mark.parametrize("flags", ["", "--misere", "--winner-only"])
def test_a_reachable_cycle_is_refused(run, examples, flags):
    message = run(f"solve graph:examples/loop.csv e {flags}").refusal(3)
    assert "a → b → a" in message
    assert "--draws" in message
    assert run(f"solve graph:examples/loop.csv c {flags}").status == 0
