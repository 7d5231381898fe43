"""Rules that are recognised have exactly that game's moves, and near misses are refused."""

import random
import re
import runpy
import subprocess
import sys
from itertools import count, islice, permutations, product

import pytest

import bouton
from bouton import InputError, Ruleset, Split
from bouton.own_rules.rulesets import own_game
from bouton.support.budget import Meter

HUGE = 10**18

SUBTRACTIONS = [
    "return [n - t for t in {takes} if t <= n]",
    "return {{n - t for t in {takes} if n - t >= 0}}",
    "return [left for left in range(n) if n - left in {takes}]",
    "for t in {takes}:\n    if t > n:\n        break\n    yield n - t",
    "t = 1\nwhile t <= n and t < 30:\n    if t in {takes}:\n        yield n - t\n    t += 1",
    "return [n - t for t in range(1, n + 1) if t not in {takes}]",
    "return range(max(0, n - {takes}[1]), n - {takes}[0] + 1)",
    "for t in range({takes}[0], min(n, 300 + {takes}[1]) + 1):\n    yield n - t",
]
EMPTYING = ["if n == {t}:\n    yield 0", "if n - {t} == 0:\n    yield Split()"]
LEAVING = ["if n > {t}:\n    yield n - {t}", "if {t} + 1 <= n:\n    yield Split(0, n - {t})"]
SPLITTING = [
    "for a in range(1, n - {t}):\n    yield Split(a, n - {t} - a)",
    "for a in range(1, (n - {t}) // 2 + 1):\n    yield Split(n - {t} - a, a)",
    "for a in range((n - {t}) // 2, 0, -1):\n    yield Split(a, 0, n - {t} - a)",
    "for a in range((n - {t} + 1) // 2, n - {t}):\n    yield Split(a, n - {t} - a)",
    "a, b = 1, n - {t} - 1\nwhile a <= b:\n    yield Split(a, b)\n    a, b = a + 1, b - 1",
]
ANYHOW = [
    "yield from [Split(a, n - {t} - a) for a in range(n - {t} + 1)]",
    "for a in range(n):\n    if a + {t} > n:\n        break\n    yield Split(n - a - {t}, a)",
]
UNEQUAL = [
    "for a in range(1, n - {t}):\n    if 2 * a != n - {t}:\n        yield Split(a, n - {t} - a)",
    "for a in range(1, (n - {t} + 1) // 2):\n    yield Split(a, n - {t} - a)",
]
RAYS = [
    "t = 1\nwhile {i} * t <= a and {j} * t <= b:\n    yield a - {i} * t, b - {j} * t\n    t += 1",
    "x, y = a - {i}, b - {j}\nwhile min(x, y) >= 0:\n    yield x, y\n    x, y = x - {i}, y - {j}",
    "for t in range(1, min(h // k for h, k in ((a, {i}), (b, {j})) if k) + 1):\n"
    "    yield a - t * {i}, b - t * {j}",
    "for t in range(1, a + b + 1):\n    if t * {i} > a or t * {j} > b:\n        break\n"
    "    yield a - t * {i}, b - t * {j}",
]
SLIPS = [("<=", "<"), (" < ", " <= "), (" > ", " >= "), (">=", ">"), ("==", "<="), ("!=", "<")]
SLIPS += [(" + ", " - "), (" - ", " + "), (" and ", " or "), ("min", "max"), ("break", "continue")]


@pytest.fixture
def written(tmp_path):
    """Makes a function from its body. The reader needs its text in a file."""
    numbers = count()

    def function(body):
        path = tmp_path / f"rules{next(numbers)}.py"
        lines = "".join(f"    {line}\n" for line in body.splitlines())
        path.write_text(f"from bouton import Split\ndef rules(n):\n{lines}")
        return runpy.run_path(str(path))["rules"]

    return function


def a_subtraction(rng):
    return rng.choice(SUBTRACTIONS).format(
        takes=sorted(rng.sample(range(1, 30), rng.randint(2, 20)))
    )


def a_code(rng):
    splitting = UNEQUAL if rng.random() < 0.2 else SPLITTING
    lines = [rng.choice(splitting).format(t=rng.randrange(4))]
    for take in rng.sample(range(1, 5), rng.randint(0, 3)):
        kinds = [EMPTYING, LEAVING, splitting, *[ANYHOW] * (splitting is SPLITTING)]
        lines += (rng.choice(kind).format(t=take) for kind in rng.sample(kinds, 2))
    return "\n".join(rng.sample(lines, len(lines)))


def some_rays(rng):
    vectors = rng.sample([*product(range(4), repeat=2)][1:], rng.randint(1, 3))
    return "\n".join(["a, b = n", *(rng.choice(RAYS).format(i=i, j=j) for i, j in vectors)])


def with_a_slip(body, rng):
    places = [(m, new) for old, new in SLIPS for m in re.finditer(re.escape(old), body)]
    places += [(m, str(int(m[0]) + d)) for m in re.finditer(r"\d+", body) for d in (-1, 1)]
    match, new = rng.choice(places)
    return body[: match.start()] + new + body[match.end() :]


def options_of(function, state):
    options = islice(function(state), 10_000)
    return [each.parts if type(each) is Split else (each,) for each in options]


def recognised(function):
    game = own_game(function).recognised(None, Meter())
    return game if game.likeness() else None


def assert_same_moves(function, game):
    for heap in [*range(70), 333, 700, 701]:
        options = options_of(function, heap)
        heaps = {tuple(sorted(filter(None, parts))) for parts in options}
        assert heaps == set(game.model.options(heap))
        assert list(game.options(heap)) == options


def assert_same_rays(function, vectors):
    for a, b in product([*range(9), 40], repeat=2):
        lefts = {(a - t * i, b - t * j) for i, j in vectors for t in range(1, 41)}
        assert set(options_of(function, (a, b))) == {(x,) for x in lefts if min(x) >= 0}


def grundy_values(function, last):
    values = []
    for heap in range(last + 1):
        seen = {xor([values[part] for part in parts]) for parts in options_of(function, heap)}
        values.append(next(value for value in count() if value not in seen))
    return values


@pytest.mark.parametrize("make", [a_subtraction, a_code])
@pytest.mark.parametrize("seed", range(20))
def test_codes_are_recognised_and_slips_refused_or_right(written, make, seed):
    rng = random.Random(seed)
    body = make(rng)
    function = written(body)
    assert_same_moves(function, recognised(function))
    for _ in range(3):
        function = written(with_a_slip(body, rng))
        if game := recognised(function):
            assert_same_moves(function, game)


@pytest.mark.parametrize("seed", range(20))
def test_vectors_are_recognised_and_slips_refused_or_right(written, seed):
    rng = random.Random(seed)
    body = some_rays(rng)
    function = written(body)
    assert_same_rays(function, own_game(function).vectors(2))
    for _ in range(4):
        function = written(with_a_slip(body, rng))
        if vectors := own_game(function).vectors(2):
            assert_same_rays(function, vectors)


@pytest.mark.parametrize("make", [a_subtraction, a_code, some_rays])
@pytest.mark.parametrize(
    "start",
    [
        "if {n} > 10**12:\n    return []",
        "if {n} == 10**12:\n    return []",
        "if {n} == 10**12:\n    raise ValueError",
        "x = 1 // ({n} - 5000)",
        "x = [1, 2][{n} // 10**12]",
        "while {n} == 5000:\n    pass",
    ],
)
def test_one_odd_state_is_enough_to_refuse(written, make, start):
    start = start.format(n="n[0]" if make is some_rays else "n")
    function = written(f"{start}\n{make(random.Random(0))}")
    assert not recognised(function)
    assert not own_game(function).vectors(2)


@pytest.mark.parametrize(
    "body",
    [
        "return [n - 1, n - 2] if n else []",
        "return [n - t for t in (0, 1) if t <= n]",
        "return [n - t for t in (1, 3) if t <= n] + [-1] * (n == 10**12)",
        "return [Split(a, n - a) for a in range(n)]",
        "return [Split(a, n - a) for a in range(1, min(n, 10**12))]",
        "return [Split(a, n - a) for a in range(1, n) if a != 10**12 and n - a != 10**12]",
        "return [Split(a, n - a) for a in range(1, n // 3 + 1)]",
        "for a in range(n):\n    if a == 10**12:\n        break\n    yield a",
        "for t in range(1, n + 1):\n    if t > 10**12:\n        return\nif n:\n    yield n - 1",
        "t = 1\nwhile t <= n:\n    yield n - t\n    t += 1 + (t == 10**12)",
        "for t in (1, 2):\n    for a in range(1, n - t):\n"
        "        if t == 1 or 2 * a != n - t:\n            yield Split(a, n - t - a)",
    ],
)
def test_near_misses(written, body):
    assert not recognised(written(body))


@pytest.mark.parametrize(
    "body",
    [
        "return [*range(n), *(Split(a, n - a) for a in range(1, (n + 1) // 2))]",
        "return [left for left in range(n) if left or n != 10_001]",
        "return [left for left in range(n) if left or n != 10_000]",
        "return [*range(n - 20_000), *(Split(a, n - a) for a in range(1, n))]",
        "return [*range(n), *(Split(a, n - 20_000 - a) for a in range(1, n - 20_000))]",
    ],
)
def test_endless_codes_at_the_limits_of_the_kernel(written, body):
    function = written(body)
    game = recognised(function) or function
    assert bouton.table(game, 60).tolist() == grundy_values(function, 60)


def test_a_long_name_ends_with_the_last_take(written):
    game = recognised(written("return range(n - 5000)"))
    assert re.fullmatch(r".* allbut:1,2,.*….*,4999,5000", game.likeness())


@pytest.mark.parametrize("make", [a_subtraction, a_code])
@pytest.mark.parametrize("seed", range(4))
def test_values_and_moves_are_those_of_a_search(written, make, seed):
    function = written(make(random.Random(seed)))
    values = grundy_values(function, 330)
    game = recognised(function)
    assert bouton.table(game, 330).tolist() == values
    for other in range(4):
        verdict = bouton.solve(bouton.position(game, [330]) + bouton.position("nim", [other]))
        totals = ((parts, [values[part] for part in parts]) for parts in options_of(function, 330))
        first = next((parts for parts, each in totals if xor(each) == other), None)
        assert (verdict.move.to if verdict.move and verdict.move.index == 0 else None) == first


def xor(numbers):
    return numbers[0] ^ xor(numbers[1:]) if numbers else 0


def strip(n):
    return [Split(i, n - 2 - i) for i in range(n - 1)]


def kayles(n):
    return [Split(n - t - i, i) for t in (2, 1) for i in range(n - t + 1)]


def lasker(n):
    return [*range(n), *(Split(a, n - a) for a in range(1, n))]


def few(n):
    return [left for left in range(n) if n - left in (1, 3, 4)]


KNOWN = {
    "0.07": strip,
    "0.77": kayles,
    "lasker": lasker,
    "sub:1,3,4": few,
    "nim": lambda n: list(range(n)),
    "allbut:1,2": lambda n: list(range(n - 2)),
    "take:1000000000": lambda n: list(range(max(0, n - 10**9), n)),
}


@pytest.mark.parametrize(("name", "function"), KNOWN.items())
def test_huge_heaps_are_played_without_the_function(name, function):
    heaps = [HUGE + 3, 10**12 + 6, 5]
    position = bouton.position(function, heaps)
    verdict = bouton.solve(position)
    assert f"has the moves of {name}." in verdict.why
    assert verdict.grundy == bouton.solve(name, heaps).grundy != 0
    assert bouton.solve(position.play(verdict.move)).grundy == 0
    assert not position.is_over
    position.play(next(position.moves()))
    with pytest.raises(InputError, match="not a legal move"):
        position.play(bouton.Move(0, heaps[0], (1, 1, 1)))
    assert bouton.period(function).period == bouton.period(name).period
    counts = [bouton.count(game, piles=3, max=10**15).losing for game in (function, name)]
    assert counts[0] == counts[1]


@pytest.mark.parametrize("name", ["0.77", "sub:1,3,4"])
def test_misere_play(name):
    for heaps in ([HUGE, 7], [HUGE + 1, 100], [70, 2]):
        position = bouton.position(KNOWN[name], heaps)
        verdict = bouton.solve(position, misere=True)
        assert verdict.winner == bouton.solve(name, heaps, misere=True).winner
        if verdict.move:
            assert not bouton.solve(position.play(verdict.move), misere=True).move
    assert bouton.misere(KNOWN[name]).complete


@pytest.mark.parametrize("last", [50, 5000])
def test_a_checkpoint_is_the_codes(tmp_path, last):
    kept = tmp_path / "kept"
    values = bouton.table(strip, last, checkpoint=kept).tolist()
    assert kept.exists()
    assert bouton.table("0.07", last, checkpoint=kept).tolist() == values


def test_a_hook_keeps_its_say():
    class Plain(Ruleset):
        def options(self, n):
            return [(n - t,) for t in (1, 2) if t <= n]

    class Hooked(Plain):
        def value(self, n):
            return 7

    assert bouton.solve(Plain(), [HUGE]).grundy == HUGE % 3
    assert bouton.solve(Hooked(), [HUGE, HUGE]).grundy == 0
    assert not recognised(Hooked())


def test_a_small_question_reads_nothing(tmp_path):
    (tmp_path / "small.py").write_text(
        "import sys, bouton\n"
        "def rules(n):\n    return [n - t for t in (1, 2) if t <= n]\n"
        "bouton.solve(rules, [200]), bouton.table(rules, 200)\n"
        "bouton.solve(rules, [9], misere=True)\n"
        "assert 'bouton.own_rules.reading' not in sys.modules\n"
    )
    subprocess.run([sys.executable, tmp_path / "small.py"], check=True)


def sorted_rays(vectors):
    def rules(s):
        for vector in vectors:
            for t in range(1, min(s[i] for i in range(3) if vector[i]) + 1):
                yield tuple(sorted(s[i] - t * vector[i] for i in range(3)))

    return rules


def test_sorted_options_need_vectors_in_every_order():
    vectors = sorted(set(permutations((1, 1, 0))))
    assert sorted(own_game(sorted_rays(vectors)).vectors(3)) == vectors
    assert own_game(sorted_rays(vectors[:2])).vectors(3) is None


def euclid(s):
    a, b = sorted(s)
    return [(a, r) for r in range(b - a, -1, -a)] if a else []


def queen(s):
    a, b = s
    steps = ((1, 0), (0, 1), (1, 1))
    return [
        (a - t * i, b - t * j)
        for i, j in steps
        for t in range(1, max(s) + 1)
        if t * i <= a and t * j <= b
    ]


def lopsided(s):
    a, b = min(s), s[1]
    return [(a, left) for left in range(b)]


def test_unordered_counts():
    for function, name in ((euclid, "euclid"), (queen, "wythoff")):
        counts = [bouton.count(game, piles=2, max=12, unordered=True) for game in (function, name)]
        assert counts[0].losing == counts[1].losing
    rules = sorted_rays([(1, 0, 0), (0, 1, 1)])
    rising = (s for s in product(range(4), repeat=3) if list(s) == sorted(s))
    losing = sum(not wins(rules, s) for s in rising)
    assert bouton.count(rules, piles=3, max=3, unordered=True).losing == losing
    with pytest.raises(InputError, match="order of the numbers may matter"):
        bouton.count(lopsided, piles=2, max=5, unordered=True)


def wins(rules, state):
    return any(not wins(rules, option) for option in rules(state))


def test_empty_parts_may_be_filtered_out():
    def kayles(n):
        for take in (1, 2):
            for left in range(n - take + 1):
                yield Split(*[part for part in (left, n - take - left) if part])

    class DawsonsKayles(Ruleset):
        def options(self, n):
            return (tuple(filter(None, (left, n - 2 - left))) for left in range(n - 1))

    for rules, code in ((kayles, "0.77"), (DawsonsKayles, "0.07")):
        position = bouton.position(rules, [HUGE])
        verdict = bouton.solve(position)
        assert verdict.grundy == bouton.solve(code, [HUGE]).grundy
        assert bouton.solve(position.play(verdict.move)).winner == "second"
