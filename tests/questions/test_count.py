"""Counts against listing every tuple with the brute force."""

from functools import cache
from itertools import combinations_with_replacement, product

import pytest
from checking import both_conventions
from games_table import GAMES
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import brute

import bouton

RULES = {game.name: game.rules for game in GAMES}
HEAP_GAMES = ["nim", "take:3", "sub:2,3", "sub:powers2", "allbut:2,4", "kayles", "grundy", "lasker"]
ROW_GAMES = ["moore:1", "moore:2", "staircase"]


@cache
def loses(game, heaps, misere):
    states = [heaps] if game not in HEAP_GAMES else sorted(heaps)
    return not brute.wins(tuple((RULES[game], state) for state in states), misere)


def expect(found, game, tuples, misere, mod):
    losing = sum(loses(game, heaps, misere) for heaps in tuples)
    numbers = [len(tuples), losing, len(tuples) - losing]
    assert [found.positions, found.losing, found.winning] == [n % (mod or 10**9) for n in numbers]


moduli = st.sampled_from([None, None, 1, 2, 12, 101])


@both_conventions
@pytest.mark.parametrize("game", HEAP_GAMES + ROW_GAMES)
@given(
    st.integers(0, 2),
    st.lists(st.integers(0, 4), max_size=4),
    st.none() | st.integers(0, 11),
    moduli,
)
def test_ordered(game, misere, least, spreads, total, mod):
    bounds = [least + spread for spread in spreads][: 3 if game in ("lasker", "kayles") else 4]
    tuples = list(product(*(range(least, bound + 1) for bound in bounds)))
    tuples = [heaps for heaps in tuples if total in (None, sum(heaps))]
    found = bouton.count(game, bounds=bounds, min=least, total=total, misere=misere, mod=mod)
    expect(found, game, tuples, misere, mod)


@both_conventions
@pytest.mark.parametrize("game", [*HEAP_GAMES, "moore:1", "moore:2"])
@settings(max_examples=30)
@given(st.integers(0, 3), st.integers(0, 5), st.integers(0, 3), st.booleans(), moduli)
def test_a_common_bound(game, misere, least, spread, piles, unordered, mod):
    sizes = range(least, min(least + spread, 6) + 1)
    listed = combinations_with_replacement(sizes, piles) if unordered else product(*[sizes] * piles)
    found = bouton.count(
        game, piles=piles, max=sizes[-1], min=least, unordered=unordered, misere=misere, mod=mod
    )
    expect(found, game, list(listed), misere, mod)


@pytest.mark.parametrize(
    "game",
    [
        "nim",
        "take:6",
        "take:40",
        "sub:2,4,7",
        "0.75",
        "kayles",
        "lasker",
        "allbut:2,4",
        "allbut:2,3,5,7",
    ],
)
@settings(max_examples=25)
@given(st.integers(0, 60), st.lists(st.integers(0, 300), min_size=2, max_size=3), st.booleans())
def test_larger_heaps_against_their_table(game, least, spreads, unordered):
    values = bouton.table(game, 360).tolist()
    if unordered:
        pairs = combinations_with_replacement(values[least : least + spreads[0] + 1], 2)
        found = bouton.count(game, piles=2, min=least, max=least + spreads[0], unordered=True)
        assert found.losing == sum(a == b for a, b in pairs)
        return
    *first, last = (values[least : least + spread + 1] for spread in spreads)
    matches = cache(last.count)
    expected = sum(matches(heaps[0] ^ sum(heaps[1:])) for heaps in product(*first))
    assert bouton.count(game, bounds=[least + s for s in spreads], min=least).losing == expected


@pytest.mark.parametrize("game", ["nim", "moore:2"])
@given(st.integers(0, 20), st.lists(st.integers(0, 25), min_size=3, max_size=3), st.integers(0, 90))
def test_larger_columns(game, least, spreads, total):
    base = 2 if game == "nim" else 3
    bounds = [least + spread for spread in spreads]
    pairs = product(*(range(least, bound + 1) for bound in bounds[:2]))
    tuples = [(a, b, total - a - b) for a, b in pairs if least <= total - a - b <= bounds[2]]
    balanced = (all(sum(h >> bit & 1 for h in t) % base == 0 for bit in range(7)) for t in tuples)
    found = bouton.count(game, bounds=bounds, min=least, total=total)
    assert (found.positions, found.losing) == (len(tuples), sum(balanced))


@pytest.mark.parametrize(
    ("question", "losing", "method"),
    [
        ({"piles": 3, "max": 10**9}, 931696035385621507, "digit DP"),
        ({"piles": 10, "max": 100, "total": 100}, 180891124651, "digit DP"),
        ({"piles": 10**5, "max": 2**30 - 1, "mod": 10**9 + 7}, 729254504, "rank and nullity"),
        ({"piles": 2, "max": 10**18, "min": 5, "unordered": True}, 10**18 - 4, "digit DP"),
    ],
)
def test_large_nim_counts(question, losing, method):
    found = bouton.count("nim", **question)
    assert (found.losing, found.method) == (losing, method)


@pytest.mark.parametrize("game", ["nim", "take:10^9", "kayles", "lasker", "allbut:2,4", "moore:3"])
def test_a_modulus_only_reduces_the_count(game):
    exact = bouton.count(game, piles=6, max=10**18, min=3).losing
    for mod in (2**70, 10**9 + 7):
        assert bouton.count(game, piles=6, max=10**18, min=3, mod=mod).losing == exact % mod


def test_own_rules_and_wythoff():
    def steps(n):
        return [n - take for take in (2, 3) if take <= n]

    assert bouton.count(steps, piles=4, max=99) == bouton.count("sub:2,3", piles=4, max=99)
    assert bouton.count("wythoff", piles=2, max=5).losing == 5
    assert bouton.count("wythoff", piles=2, max=5, unordered=True).losing == 3
    assert bouton.count("wythoff", piles=2, max=10**4, total=9 + 15).losing == 2

    def queen(pair):
        return [parts[0] for parts in brute.wythoff(pair)]

    assert bouton.count(queen, piles=2, max=5).losing == 5


def test_counts_of_many_digits_are_printed(run):
    losing = run("count nim --piles 500 --max 2^30-1 --json").json["losing"]
    assert len(losing) > 4400
    assert int(losing[-20:]) == pow(2, 499 * 30, 10**20)


@pytest.mark.parametrize(
    ("question", "status", "message"),
    [
        ("nim --piles 3", 2, "give either"),
        ("nim --bounds 1,2 --unordered", 2, "common bound"),
        ("nim --piles 2 --max 3 --min 4", 2, "above the bound"),
        ("nim --piles 2 --max 3 --mod 0", 2, "at least 1"),
        ("nim --piles 10^9 --max 3", 2, "give a modulus"),
        ("staircase --piles 2 --max 3 --unordered", 2, "order"),
        ("turtles --piles 2 --max 3", 2, "not played on heaps"),
        ("cram --piles 2 --max 3", 2, "not played on heaps"),
        ("grundy --piles 9 --max 10^6 --misere --memory 16MiB", 3, "no fast method"),
        ("kayles --piles 3 --max 10^18 --total 10^18", 3, "no fast method"),
        ("grundy --piles 3 --max 10^18", 3, "no known period"),
    ],
)
def test_refusals(run, question, status, message):
    assert message in run(f"count {question}").refusal(status)
