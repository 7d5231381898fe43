"""Boxes of three and four sides."""

from itertools import product

import numpy as np
import pytest
from oracles import brute

import bouton

MOORE = brute.moore(2)


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize("corner", [(2, 3, 2), (1, 2, 2, 1)])
def test_losing_cells(run, corner, misere):
    cells = product(*(range(last + 1) for last in corner))
    losing = [[*cell] for cell in cells if not brute.wins(((MOORE, cell),), misere)]
    assert bouton.box("moore:2", corner, losing=True, misere=misere).tolist() == losing
    line = f"table moore:2 --box {'x'.join(map(str, corner))} --losing {'--misere' * misere}"
    assert run(f"{line} --json").json == {"box": [*corner], "losing": losing}
    assert run(line).out.splitlines() == [" ".join(map(str, cell)) for cell in losing]
    assert run(f"{line} --format csv").out.startswith("first,second,third")
    run(f"{line} --output box.npy")
    assert np.load("box.npy").tolist() == losing


def test_values(run):
    values = np.fromfunction(lambda a, b, c: a ^ b ^ c, (2, 3, 4), dtype=int).tolist()
    assert bouton.box("nim", (1, 2, 3)).tolist() == values
    run("table nim --box 1x2x3 --output box.npy")
    assert np.load("box.npy").tolist() == values


def test_no_losers(run):
    assert bouton.box("nim", (0, 0, 0), losing=True, misere=True).shape == (0, 3)
    assert run("table nim --box 0x0x0 --losing --misere --json").json["losing"] == []


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("nim --box 2x2x2", "--losing or --format npy"),
        ("nim --box 2x2x2 --losing --plot box.png", "two sides"),
        ("nim --box 2x2x2 --losing --format bfile", "three dimensions"),
        ("nim --box 1x1x1x1x1 --losing", "two to four sides"),
        ("nim --box 5", "two to four sides"),
        ("wythoff --box 2x2x2 --losing", "two heaps"),
    ],
)
def test_refusals(run, line, words):
    assert words in run(f"table {line}").refusal()


def test_a_hopeless_box_is_refused_at_once(run):
    assert "too many" in run("table moore:2 --box 10^5x10^5x10^5 --losing").refusal(3)
