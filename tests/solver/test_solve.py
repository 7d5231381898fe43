"""Positions that are too large for a brute force, and beliefs that are often held and wrong."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bouton


@pytest.mark.parametrize(
    ("text", "grundy"),
    [
        ("nim 10^18 2^60-1", 152921504606846975),
        ("take:10^9 10^18 7", 6),
        ("sub:2,8,19,25,27 10^18", 1),
        ("sub:8,17,27,36,44 10^18", 0),
        ("kayles 10^18 5", 5),
        ("0.16 10^18", 5),
        ("nim 3 + kayles 5 + grundy 13", 4),
        ("moore:2 2 + nim 0", 2),
        ("moore:2 1 1 1 2 + nim 0", 5),
        ("moore:2 10^18 10^18 + nim 0", 2 * 10**18),
        ("sub:1,10^30 1001", 1),
        ("nim []", 0),
    ],
)
def test_values(text, grundy):
    assert bouton.solve(text).grundy == grundy


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("take:3 4", "first"),
        ("take:3 10^18+1", "second"),
        ("kayles 8", "first"),
        ("kayles 1 5", "second"),
        ("dawson-kayles 12", "second"),
        ("dawson-kayles 2 10", "second"),
        ("grundy 3 13", "second"),
        ("grundy 18", "second"),
        ("staircase 0 2 0 2", "second"),
        ("staircase 0 0 1", "first"),
        ("kayles 5 + take:3 10^18+1", "second"),
        ("kayles 5 + nim 10^18", "first"),
        ("nim 10^18 + kayles 5", "first"),
    ],
)
def test_misere_winners(text, winner):
    verdict = bouton.solve(text, misere=True)
    assert (verdict.winner, verdict.grundy, verdict.convention) == (winner, None, "misere")


@pytest.mark.parametrize(
    "game", ["nim", "take:10^9", "sub:2,8,19,25,27", "kayles", "0.156", "moore:3", "staircase"]
)
@given(
    st.lists(st.integers(0, 10**18) | st.integers(0, 300), min_size=1, max_size=9), st.booleans()
)
def test_advice_in_huge_positions_is_legal_and_wins(game, heaps, misere):
    misere = misere and game not in ("kayles", "0.156")
    position = bouton.position(game, heaps)
    verdict = bouton.solve(position, misere=misere)
    if verdict.move:
        assert bouton.solve(position.play(verdict.move), misere=misere).winner == "second"
    else:
        assert verdict.winner == "second" or next(position.moves(), None) is None


def test_a_moore_move_balances_every_column():
    heaps = [10**18 + 7919**power % 10**17 for power in range(50)]
    (after,) = bouton.solve("moore:4", heaps).move.to
    assert all(sum(heap >> bit & 1 for heap in after) % 5 == 0 for bit in range(64))
    assert 1 <= sum(new < old for new, old in zip(after, heaps, strict=True)) <= 4
    assert all(new <= old for new, old in zip(after, heaps, strict=True))


@pytest.mark.parametrize("heap", [170, 251, 1000, 1001])
def test_all_moves_found_by_the_period_are_those_of_the_table(heap):
    g = [0]
    for n in range(1, heap + 1):
        seen = {g[a] ^ g[n - take - a] for take in (1, 2) for a in range(n - take + 1)}
        g.append(min(set(range(len(seen) + 1)) - seen))
    expected = {
        tuple(filter(None, (a, heap - take - a)))
        for take in (1, 2)
        for a in range((heap - take) // 2 + 1)
        if g[a] ^ g[heap - take - a] == 3
    }
    verdict = bouton.solve(f"kayles {heap} + nim 3", all_moves=True)
    assert verdict.method == "period"
    assert {move.to for move in verdict.moves if move.index == 0} == expected


def test_the_staircase_move_is_from_the_first_odd_stair():
    assert bouton.solve("staircase", [0, 0, 1, 1]).move.to == ((0, 0, 2, 0),)


def test_a_dead_component_does_not_hide_a_theorem():
    verdict = bouton.solve("nim 0 + moore:2 10^18 10^17 10^16")
    assert (verdict.winner, verdict.move.index) == ("first", 1)


def test_numbers_too_long_for_str_are_exact():
    verdict = bouton.solve("nim", [10**5000, 1], explain=True)
    assert verdict.grundy == 10**5000 + 1
    assert f"grundy=1{'0' * 4999}1" in repr(verdict)
    assert f"take {'9' * 5000} from heap 0" in str(verdict)


@pytest.mark.parametrize(
    "text", ["grundy 10^18", "moore:2 10^9 10^8 10^7 + nim 1", "sub:1,10^30 10^20"]
)
def test_hopeless_questions_are_refused_before_any_work(text):
    with pytest.raises(bouton.BudgetExceeded, match="beyond any budget"):
        bouton.solve(text, budget=bouton.Budget(seconds=math.inf, states=1))


def test_an_endless_list_of_moves_is_refused():
    with pytest.raises(bouton.BudgetExceeded, match="winning moves is beyond"):
        bouton.solve("kayles 10^18 + nim 3", all_moves=True)


@pytest.mark.parametrize(
    ("text", "budget", "message"),
    [
        ("officers 10^18", bouton.Budget(seconds=0.1), "known up to heap .* no period proved"),
        ("sub:30001,69999,100000 10^18", bouton.Budget(memory=1 << 22), "memory budget of 4 MiB"),
        ("moore:2 9 9 8 + nim 1", bouton.Budget(states=20), "20 states ran out"),
    ],
)
def test_a_spent_budget_says_how_far_it_came(text, budget, message):
    with pytest.raises(bouton.BudgetExceeded, match=message):
        bouton.solve(text, budget=budget)


def test_a_move_must_leave_states():
    with pytest.raises(bouton.InputError, match="whole number"):
        bouton.position("nim 3").play(bouton.Move(0, 3, (1.5,)))


def test_an_endless_position_meets_the_budget():
    with pytest.raises(bouton.BudgetExceeded):
        bouton.solve("nim", range(10**12), budget=bouton.Budget(seconds=0.1))


def test_a_solver_survives_a_spent_budget():
    solver = bouton.Solver()
    with pytest.raises(bouton.BudgetExceeded, match="misère search"):
        bouton.solve("0.07", [30, 29], misere=True, solver=solver, budget=bouton.Budget(states=50))
    warm = bouton.solve("0.07", [30, 29], misere=True, solver=solver)
    assert warm == bouton.solve("0.07", [30, 29], misere=True)


def test_answers_do_not_depend_on_the_cache():
    solver = bouton.Solver()
    bouton.period("kayles", solver=solver)
    for heap in (5, 100, 166, 167, 168, 400):
        assert bouton.solve("kayles", [heap], solver=solver) == bouton.solve("kayles", [heap])
        assert bouton.period("kayles", heap, solver=solver) == bouton.period("kayles", heap)


@dataclass(frozen=True)
class Countdown(bouton.Ruleset):
    def options(self, heap):
        return [(heap - take,) for take in (1, 2) if take <= heap]


def test_search_is_not_limited_by_the_call_stack():
    assert bouton.solve(Countdown(), [20_000]).grundy == 20_000 % 3
    assert bouton.solve(Countdown(), [20_002], misere=True).winner == "second"


@pytest.mark.parametrize("misere", [False, True])
def test_a_cycle_is_reported(misere):
    class Ring(bouton.Ruleset):
        def options(self, state):
            return [((state + 1) % 3,)]

    with pytest.raises(bouton.LoopyGame) as caught:
        bouton.solve(Ring(), [0], misere=misere)
    assert sorted(caught.value.cycle) == [0, 1, 2]


@pytest.mark.parametrize(
    "heaps",
    [(3, 4, 5), np.array([3, 4, 5]), range(3, 6), "[3, 4, 5]", ["3", "2^2", 5], [[3], [4, 5]]],
)
def test_positions_from_python(heaps):
    assert bouton.solve("nim", heaps).grundy == 2


@pytest.mark.parametrize(
    "heaps", [[-1], [1.5], [1e18], [True], [None], None, bytearray(b"345"), [[1], 2]]
)
def test_bad_positions_from_python(heaps):
    with pytest.raises(bouton.InputError):
        bouton.solve("nim", heaps)
