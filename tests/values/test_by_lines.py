"""Games whose moves are multiples of vectors, against the brute force and the plain search."""

import subprocess
import sys
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np
import pytest
from oracles import brute

import bouton
from bouton import Budget, BudgetExceeded, Solver
from bouton.support.budget import Meter
from bouton.values import by_lines, handover, line_boxes

STEPS = [(1, 0, 0), (0, 2, 0), (0, 0, 1), (1, 1, 0), (0, 1, 3)]


def rays(heaps):
    a, b, c = heaps
    for da, db, dc in STEPS:
        take = 1
        while take * da <= a and take * db <= b and take * dc <= c:
            yield a - take * da, b - take * db, c - take * dc
            take += 1


def sorted_queen(heaps):
    a, b = heaps
    for take in range(1, a + 1):
        yield tuple(sorted((a - take, b)))
    for take in range(1, b + 1):
        yield tuple(sorted((a, b - take)))
    for take in range(1, min(a, b) + 1):
        yield tuple(sorted((a - take, b - take)))


@cache
def in_parts(function):
    return lambda state: [(option,) for option in function(state)]


def loses(function, state, misere=False, nim=0):
    return not brute.wins(((in_parts(function), state), (brute.nim, nim)), misere)


def cells(corner):
    return product(*(range(last + 1) for last in corner))


@pytest.fixture
def fills(monkeypatch):
    """The corners of the boxes that are filled, with no question too small for one."""
    corners, fill = [], line_boxes.LineBox.fill

    def recorded(box, game, meter):
        corners.append(box.corner)
        fill(box, game, meter)

    monkeypatch.setattr(line_boxes.LineBox, "fill", recorded)
    for limit in ("_FEW_OPTIONS", "_FEW_OWN_OPTIONS"):
        monkeypatch.setattr(by_lines, limit, 0)
    monkeypatch.setattr(handover, "TRIAL_SECONDS", 0)
    return corners


@pytest.mark.parametrize(("rules", "corner"), [(rays, (3, 6, 4)), (sorted_queen, (9, 7))])
def test_boxes(fills, rules, corner):
    values = bouton.box(rules, corner)
    assert all(loses(rules, cell, nim=int(values[cell])) for cell in cells(corner))
    for misere in (False, True):
        found = bouton.box(rules, corner, losing=True, misere=misere).tolist()
        assert found == [[*cell] for cell in cells(corner) if loses(rules, cell, misere)]
    assert fills == [corner] * 3


@pytest.mark.parametrize("flag", [None, "winner_only", "all_moves", "misere"])
@pytest.mark.parametrize(("rules", "corner"), [(rays, (3, 4, 4)), (sorted_queen, (8, 8))])
def test_verdicts_are_those_of_the_search(fills, monkeypatch, rules, corner, flag):
    flags = {flag: True} if flag else {}
    solver, questions = Solver(), [[cell] for cell in cells(corner)]
    questions += [[corner, cell] for cell in cells((2,) * len(corner))]
    found = [bouton.solve(rules, states, solver=solver, **flags) for states in questions]
    assert fills
    for states, verdict in zip(questions, found, strict=True):
        if len(states) == 1 and verdict.move:
            assert loses(rules, *verdict.move.to, flag == "misere")
    monkeypatch.setenv("BOUTON_COMPILE", "0")
    solver = Solver()
    assert found == [bouton.solve(rules, states, solver=solver, **flags) for states in questions]


@pytest.mark.parametrize("misere", [False, True])
def test_counts(fills, misere):
    def expect(rules, rows, **question):
        found = bouton.count(rules, misere=misere, **question)
        losing = sum(loses(rules, row, misere) for row in rows)
        assert (found.positions, found.losing) == (len(rows), losing)

    box = list(cells((3, 6, 4)))
    expect(rays, box, bounds=[3, 6, 4])
    expect(rays, [row for row in box if min(row) >= 1], bounds=[3, 6, 4], min=1)
    expect(rays, [row for row in box if sum(row) == 5], bounds=[3, 6, 4], total=5)
    rising = list(combinations_with_replacement(range(10), 2))
    expect(sorted_queen, rising, piles=2, max=9, unordered=True)
    assert len(fills) == 4


def test_wythoff_in_a_large_sum():
    verdict = bouton.solve("wythoff 300 400 + nim 3")
    values = bouton.box("wythoff", (300, 400))
    assert (verdict.method, verdict.grundy) == ("search", int(values[300, 400]) ^ 3)
    assert values[verdict.move.to[0]] == 3
    assert bouton.solve("wythoff 20000 20000 + nim 0").method == "closed form"


def test_values_are_as_narrow_as_they_can_be():
    assert bouton.box("wythoff", (100, 100)).dtype == np.uint8
    assert bouton.box("wythoff", (1, 70_000)).dtype == np.uint32


def test_a_box_is_taken_up_where_the_budget_stopped_it(monkeypatch):
    def run_out(meter, count):
        raise meter.spent("seconds")

    solver, corner = Solver(), (400, 400)
    with monkeypatch.context() as patch:
        patch.setattr(line_boxes, "SLICE_SECONDS", 0)
        patch.setattr(Meter, "visit", run_out)
        with pytest.raises(BudgetExceeded, match="of a box of 160,801 cells"):
            bouton.box("wythoff", corner, solver=solver)
    assert (bouton.box("wythoff", corner, solver=solver) == bouton.box("wythoff", corner)).all()


@pytest.mark.parametrize("budget", [Budget(states=1000), Budget(memory=1 << 20)])
def test_a_box_keeps_to_the_budget(budget):
    with pytest.raises(BudgetExceeded):
        bouton.solve("wythoff 2000 2000 + nim 1", budget=budget)


def test_small_questions_leave_the_rules_unread():
    script = """
import sys, bouton
def rook(s):
    return [(a, s[1]) for a in range(s[0])] + [(s[0], b) for b in range(s[1])]
bouton.solve(rook, [(5, 6)]), bouton.box(rook, (5, 6))
bouton.solve(lambda s: [(s[0] // 2, s[1])] if s[0] else [], [(10**6, 10**6)])
assert "bouton.own_rules.reading" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
