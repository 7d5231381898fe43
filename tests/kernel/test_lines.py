"""Boxes for multiples of vectors, against the definitions."""

from array import array
from itertools import count, product
from math import prod
from random import Random

import pytest

from bouton import _kernel

WYTHOFF = [(1, 0), (0, 1), (1, 1)]


def options(vectors, cell):
    for vector in vectors:
        after = cell
        while min(after := tuple(n - step for n, step in zip(after, vector, strict=True))) >= 0:
            yield after


def cells(corner):
    return product(*(range(last + 1) for last in corner))


def filled(vectors, corner, typecode="H"):
    lines = _kernel.LineValues(vectors, corner)
    values = array(typecode, [0]) * prod(last + 1 for last in corner)
    while lines.done < len(values):
        lines.advance(values, 0)
    assert lines.largest == max(values) <= lines.bound
    return values.tolist()


def losers(vectors, corner, misere):
    lines = _kernel.LineLosers(vectors, corner, misere)
    while lines.done < prod(last + 1 for last in corner):
        lines.advance(0)
    places = array("Q", lines.places()).tolist()
    assert len(places) == lines.count
    assert all(map(lines.loses, places))
    return places


@pytest.mark.parametrize("seed", range(60))
def test_random_games(seed):
    stream = Random(seed)
    corner = list(stream.choice([(300,), (2, 140), (15, 15), (0, 70), (4, 5, 6), (2, 3, 2, 4)]))
    stream.shuffle(corner)
    steps = [[0, 0, 1, 1, 2, 3, *[64, 65] * (last > 64)] for last in corner]
    vectors = [tuple(map(stream.choice, steps)) for _ in range(stream.randrange(7))]
    vectors = [vector for vector in vectors if any(vector)]
    values, loses = {}, {}
    for cell in cells(corner):
        after = list(options(vectors, cell))
        seen = {values[option] for option in after}
        values[cell] = next(value for value in count() if value not in seen)
        loses[cell] = bool(after) and not any(loses[option] for option in after)
    assert filled(vectors, corner, "HI"[seed % 2]) == [*values.values()]
    assert losers(vectors, corner, False) == [n for n, v in enumerate(values.values()) if not v]
    assert losers(vectors, corner, True) == [n for n, lost in enumerate(loses.values()) if lost]


def test_work_that_takes_many_slices():
    nim = [a ^ b for a, b in cells((300, 1100))]
    assert filled(WYTHOFF[:2], (300, 1100)) == nim
    golden = [(int(k * (1 + 5**0.5) / 2), k) for k in range(1200)]
    pairs = {pair for a, k in golden for pair in ((a, a + k), (a + k, a)) if max(pair) <= 2999}
    assert losers(WYTHOFF, (2999, 2999), False) == sorted(3000 * a + b for a, b in pairs)
    assert losers([], (999, 99), False) == list(range(100_000))


@pytest.mark.parametrize(
    ("vectors", "corner"), [([(0, 0)], (1, 1)), ([(1,)], (1, 1)), ([], ()), ([], (2**40, 2**40))]
)
def test_bad_boxes(vectors, corner):
    with pytest.raises(ValueError, match=r"box|vector"):
        _kernel.LineValues(vectors, corner)
    with pytest.raises(ValueError, match=r"box|vector"):
        _kernel.LineLosers(vectors, corner, False)


@pytest.mark.parametrize("values", [array("H", [0]), array("B", [0]) * 602, array("h", [0]) * 602])
def test_unfit_buffers(values):
    with pytest.raises(ValueError, match="must"):
        _kernel.LineValues(WYTHOFF, (300, 1)).advance(values, 1)
