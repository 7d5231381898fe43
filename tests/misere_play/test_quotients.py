"""Quotients against published figures, a second proof, and brute force."""

import random
from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from oracles import brute, verifier

import bouton
from bouton import _kernel


def rules_of(game):
    return brute.grundy if game == "grundy" else brute.octal(game)


def misere_loses(rules):
    @cache
    def loses(heaps):
        options = {
            tuple(sorted(heaps[:at] + heaps[at + 1 :] + tuple(parts)))
            for at, heap in enumerate(heaps)
            for parts in rules(heap)
        }
        return bool(options) and not any(map(loses, options))

    return loses


def partitions(most, least=1):
    yield ()
    for first in range(least, most + 1):
        yield from ((first, *rest) for rest in partitions(most - first, first))


# Plambeck and Siegel's figures, as MisereSolver gives them.
@pytest.mark.parametrize(
    ("game", "figures"),
    [
        ("0.75", (8, 2, 2, 8)),
        ("0.123", (20, 5, 5, 5)),
        ("0.77", (40, 9, 12, 71)),
        ("0.15", (42, 12, 10, 66)),
        ("0.152", (34, 6, 48, 25)),
        ("0.644", (172, 7, 442, 3256)),
    ],
)
def test_complete_quotients(game, figures):
    found = bouton.misere(game)
    assert (found.order, found.p_size, found.period, found.preperiod) == figures
    assert (found.complete, found.valid_to) == (True, None)
    # Far enough for the periodicity theorem, but for the one game where that would take minutes.
    last = min(2 * (found.preperiod + found.period) + len(game), 200)
    if game == "0.644":
        found, last = bouton.misere(game, 60), 60
    verifier.prove(found, rules_of(game), last)


@pytest.mark.parametrize(
    ("game", "last", "order", "p_size"),
    [
        ("0.07", 24, 24, 5),
        ("0.07", 26, 144, 23),
        ("0.07", 30, 360, 65),
        ("0.07", 33, 638, 109),
        ("grundy", 28, 48, 7),
    ],
)
def test_partial_quotients(game, last, order, p_size):
    found = bouton.misere(game, last)
    assert (found.order, found.p_size, found.valid_to) == (order, p_size, last)
    assert not found.complete
    if order < 400:  # the largest would take 20 s
        verifier.prove(found, rules_of(game), last)


def test_the_verifier_rejects_a_wrong_quotient():
    with pytest.raises(AssertionError):
        verifier.prove(bouton.misere("0.77"), brute.octal("0.75"), 10)


@pytest.mark.parametrize(
    ("game", "total"),
    [
        ("0.77", 28),
        ("0.07", 30),
        ("0.123", 28),
        ("0.15", 24),
        ("0.644", 24),
        ("grundy", 28),
        ("0.75", 24),
        ("0.152", 24),
    ],
)
def test_brute_force_agrees_on_all_small_positions(game, total):
    found, loses = bouton.misere(game, total), misere_loses(rules_of(game))
    monoid = verifier.Monoid(found.presentation)
    names = [*found.pretending, *found.pretending[-(found.period or 0) :] * total]
    values, losing = list(map(monoid.exponents, names)), set(map(monoid.exponents, found.p_portion))
    for heaps in partitions(total):
        assert (monoid.product(values[heap] for heap in heaps) in losing) == loses(heaps), heaps


@pytest.mark.parametrize("seed", range(30))
def test_random_codes(seed):
    rng = random.Random(seed)
    digits = "".join(rng.choices("012345677BF" if seed % 5 else "0123", k=rng.randint(1, 3)))
    game = f"{rng.choice('0004')}.{digits}{rng.choice('1357')}"
    try:
        found = bouton.misere(game, 12, budget=bouton.Budget(memory=8 << 20))
    except bouton.BudgetExceeded as error:
        found = error.partial
    last, loses = found.valid_to or 12, misere_loses(rules_of(game))
    if found.order < 50:
        verifier.prove(found, rules_of(game), last)
    for _ in range(3):
        heaps = [rng.randint(1, last) for _ in range(2)]
        while sum(heaps) <= 20:
            heaps.append(rng.randint(1, 3))
        verdict = bouton.solve(game, heaps, misere=True, all_moves=True)
        expected = {
            (at, tuple(parts))
            for at, heap in enumerate(heaps)
            for parts in rules_of(game)(heap)
            if loses(tuple(sorted([*heaps[:at], *parts, *heaps[at + 1 :]])))
        }
        assert {(move.index, move.to) for move in verdict.moves} == expected
        assert (verdict.winner == "second") == loses(tuple(sorted(heaps)))


@pytest.mark.parametrize("game", ["kayles", "0.75", "0.123", "0.152", "0.644"])
def test_moves_in_huge_heaps_win(game):
    solver, rng = bouton.Solver(), random.Random(game)
    for _ in range(25):
        position = bouton.position(game, [rng.randrange(10**18), *rng.choices(range(30), k=2)])
        verdict = bouton.solve(position, misere=True, solver=solver)
        assert verdict.method == "quotient"
        after = position.play(verdict.move or next(position.moves()))
        assert bouton.solve(after, misere=True, solver=solver).winner != verdict.winner
        if game == "kayles" and max(state for _, state in after) > 25:
            # Sibert and Conway: such a position has the same winner in normal play.
            assert bouton.solve(position).winner == verdict.winner


def test_many_small_heaps_differ_from_normal_play():
    heaps = [5] * 101 + [4] * 50 + [1] * 51
    assert bouton.solve("kayles", heaps, misere=True).winner == "second"
    assert bouton.solve("kayles", heaps).winner == "first"


def test_the_reason_does_not_depend_on_what_is_cached():
    warm = bouton.Solver()
    bouton.misere("kayles", solver=warm)
    for heaps in ([11, 11], [25, 3], [166, 1], [167, 2], [10**18]):
        verdict = bouton.solve("kayles", heaps, misere=True, explain=True)
        assert verdict == bouton.solve("kayles", heaps, misere=True, explain=True, solver=warm)
    assert bouton.misere("kayles", 20, solver=warm) == bouton.misere("kayles", 20)


def test_nim_heaps_beside_a_wild_game():
    for heaps, nim in product([(11, 9), (12, 5, 4), (17, 5)], range(6)):
        position = bouton.position("kayles", heaps) + bouton.position("nim", [nim, 1])
        verdict = bouton.solve(position, misere=True, all_moves=True)
        # A sum with a game that has no move is searched, as it is no longer of one family.
        searched = bouton.solve(position + bouton.position("grundy 1"), misere=True, all_moves=True)
        assert (verdict.method, searched.method) == ("quotient", "search")
        assert (verdict.winner, verdict.moves) == (searched.winner, searched.moves)


def own_kayles(heap):
    for left in (heap - 1, heap - 2):
        yield from (
            bouton.Split(small, left - small) for small in range(left // 2 + 1) if left >= 0
        )


def test_own_rules():
    assert bouton.misere(own_kayles, 40) == bouton.misere("kayles", 40)
    verdict = bouton.solve(own_kayles, [40, 25, 17] * 5, misere=True)
    assert verdict.method == "quotient"
    assert verdict.winner == bouton.solve("kayles", [40, 25, 17] * 5, misere=True).winner


def test_rules_that_do_not_descend_are_searched():
    def climb(heap):
        return [heap + 1, heap + 2] if heap < 9000 else []

    assert bouton.solve(climb, [30], misere=True).method == "search"
    with pytest.raises(bouton.InputError, match="smaller heaps"):
        bouton.misere(climb, 5)


def test_an_infinite_quotient_says_how_far_it_is_exact(run):
    status, out, err = run("misere grundy --to 40 --memory 16MiB --json")
    assert (status, '"valid_to": 28' in out) == (3, True)
    assert "exact up to heap 28" in err
    assert "heap 28" in run("solve grundy 10^18 --misere --memory 16MiB").refusal(3)
    assert run("solve grundy 29 --misere --memory 16MiB --json").json["method"] == "search"
    assert "exact up to heap" in run("misere 4.7 --seconds 0.3").err


def test_the_command(run):
    assert "order 8, complete, with period 2 from heap 8" in run("misere 0.75").out
    assert run("misere take:3 --json").json["complete"]
    assert "single heaps" in run("misere wythoff").refusal()
    assert run("misere nim --to 0 --json").json["pretending"] == ["1"]


def test_tables_and_counts_use_the_quotient():
    loses = misere_loses(brute.octal("0.77"))
    far = bouton.table("kayles", 10**18 + 50, start=10**18, losing=True, misere=True)
    assert far.tolist() == []
    near = bouton.table("0.07", 30, losing=True, misere=True).tolist()
    assert near == [n for n in range(31) if misere_loses(brute.octal("0.07"))((n,))]
    rising = Counter(tuple(sorted(heaps)) for heaps in product(range(2, 8), repeat=3))
    assert bouton.count("kayles", piles=3, min=2, max=7, misere=True).losing == sum(
        orders for heaps, orders in rising.items() if loses(heaps)
    )
    assert bouton.count("kayles", piles=3, max=7, unordered=True, misere=True).losing == sum(
        map(loses, combinations_with_replacement(range(8), 3))
    )
    solver = bouton.Solver()
    pairs = product(range(3, 41), range(3, 8))
    listed = sum(
        bouton.solve("0.75", p, misere=True, solver=solver).winner == "second" for p in pairs
    )
    assert bouton.count("0.75", bounds=[40, 7], min=3, misere=True, mod=11).losing == listed % 11


def test_the_kernel_refuses_what_would_break_the_proof():
    candidate = _kernel.Candidate()
    with pytest.raises(ValueError, match="smaller"):
        candidate.add_heap([[0]], [], int)
    assert candidate.add_heap([], [], int)
    assert not candidate.add_heap([[0]], [], int)
    with pytest.raises(ValueError, match="proved"):
        candidate.regrown([(1, 2, 2)], [], 100, int).add_heap([], [], int)


def test_a_refusal_names_its_real_cause(run):
    assert "with Nim heaps up to 7" in run("solve kayles 10^18 + nim 4 --misere").refusal(3)
    assert "--memory" in run("misere kayles --memory 1MiB").err


def test_a_solver_stays_right_after_an_interrupt(monkeypatch):
    """Python delivers Ctrl-C as a call into the kernel returns, with the heap already added."""

    class Interrupted(_kernel.Candidate):
        def add_heap(self, listed, splits, poll):
            if super().add_heap(listed, splits, poll):
                monkeypatch.undo()
                raise KeyboardInterrupt

    solver = bouton.Solver()
    monkeypatch.setattr(_kernel, "Candidate", Interrupted)
    with pytest.raises(KeyboardInterrupt):
        bouton.misere("kayles", solver=solver)
    assert bouton.misere("kayles", 30, solver=solver) == bouton.misere("kayles", 30)
