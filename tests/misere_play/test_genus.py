"""The genus against its definition and published values."""

from functools import cache
from itertools import count

import pytest
from oracles import brute

import bouton

KAYLES = "0^120 1^031 2^20 3^31 1^031 4^146 3^31 2^20 1^13 4^046 2^20 6^46 4^046 1^13 2^20 7^57"


def misere_values(rules, heaps, length):
    @cache
    def value(heaps, nim):
        options = {
            value(tuple(sorted(heaps[:at] + heaps[at + 1 :] + tuple(parts))), nim)
            for at, heap in enumerate(heaps)
            for parts in rules(heap)
        }
        twos, ones = nim
        options |= {value(heaps, (twos - 1, ones + more)) for more in (0, 1) if twos}
        options |= {value(heaps, (twos, ones - 1))} if ones else set()
        return next(n for n in count() if n not in options) if options else 1

    return [value(tuple(heaps), (twos, 0)) for twos in range(length)]


def test_kayles(run):
    answer = run("misere kayles --to 15 --genus --json").json
    assert answer["genus"] == KAYLES.split()
    assert answer["tame"][:7] == [True] * 5 + [False, True]


@pytest.mark.parametrize(("game", "heap"), [("kayles", 5), ("dawson-kayles", 10), ("grundy", 13)])
def test_the_first_wild_heap(game, heap):
    assert [bouton.genus(game, [n]).tame for n in range(heap + 1)] == [True] * heap + [False]


@pytest.mark.parametrize(
    ("game", "heaps"),
    [
        ("0.77", [5, 5]),
        ("0.77", [9, 12]),
        ("0.07", [23]),
        ("0.07", [10, 12]),
        ("0.123", [8, 9, 9]),
        ("0.123", [8]),
        ("0.6", [21]),
        ("0.33", [4, 5, 20]),
        ("0.77", []),
    ],
)
def test_against_the_definition(game, heaps):
    found = bouton.genus(game, heaps)
    assert found.normal == bouton.solve(game, heaps).grundy
    extended = [*found.misere, *found.misere[-2:]]
    assert misere_values(brute.octal(game), heaps, len(extended)) == extended


def test_any_position_has_one():
    assert (
        str(bouton.genus("nim 10^18 + take:3 5")) == f"({10**18 + 1})^({10**18 + 1})({10**18 + 3})"
    )
    assert bouton.genus("0.75", [10**18]) == bouton.genus("0.75", [20])
    for position in ("wythoff 2 3 + kayles 5", "cram 3x3", "moore:2 1 2 3"):
        genus = bouton.genus(position)
        assert bouton.solve(f"{position} + nim {genus.misere[0]}", misere=True).winner == "second"
        assert bouton.solve(f"{position} + nim 2 {genus.misere[1]}", misere=True).winner == "second"
    with pytest.raises(bouton.LoopyGame):
        bouton.genus(lambda state: [1 - state], [0])


def test_a_hard_heap_leaves_a_gap_and_says_how_to_fill_it(run):
    answer = run("misere kayles --genus --json")
    genera = answer.json["genus"]
    assert (len(genera), genera[82]) == (83, "2^20")
    assert f"heap {genera.index(None)} takes a longer search" in answer.err
