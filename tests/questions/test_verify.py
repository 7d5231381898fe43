from dataclasses import dataclass
from functools import reduce
from operator import xor

import pytest
from checking import both_conventions
from games_table import GAMES
from oracles import brute

import bouton


@both_conventions
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_every_game_agrees_with_its_options(game, misere):
    result = bouton.verify(bouton.game(game.name, game.edges), misere=misere)
    assert (result.mismatches, result.examples) == (0, ())
    assert result.positions >= 5


def xored(numbers):
    return reduce(xor, numbers, 0) != 0


@pytest.mark.parametrize(
    ("game", "misere", "claim", "cause"),
    [
        ("nim", False, lambda heaps: sum(heaps) != 0, "a sum where XOR"),
        ("take:2", False, lambda heaps: sum(h % 3 for h in heaps) != 0, "a sum of Grundy values"),
        ("nim", False, lambda heaps: sum(heaps) % 2 == 1, "its parity"),
        ("take:3", False, lambda heaps: sum(heaps) % 4 != 0, "treated as one"),
        ("take:2", False, xored, "heap sizes"),
        ("take:2", False, lambda heaps: xored(h % 3 > 0 for h in heaps), "booleans"),
        ("nim", True, xored, "wrong convention"),
        ("nim", True, lambda heaps: not xored(heaps), "wrong convention"),
        ("nim", False, lambda heaps: not xored(heaps), "players swapped"),
        ("staircase", False, lambda stairs: xored(stairs[::2]), "wrong stairs"),
        ("staircase", False, xored, "wrong stairs"),
        ("moore:2", False, xored, "modulo K + 1"),
    ],
)
def test_classic_mistakes_are_named(game, misere, claim, cause):
    result = bouton.verify(game, misere=misere, claim=claim)
    assert cause in result.cause
    sums = [sum(example.numbers) for example in result.examples]
    assert sums == sorted(sums)
    for example in result.examples:
        assert (example.winner == "first") != claim(example.numbers)
        assert example.winner == bouton.solve(example.position, misere=misere).winner
        if example.move:
            after = example.position.play(example.move)
            assert bouton.solve(after, misere=misere).winner == "second"


def test_an_original_mistake_has_no_name():
    result = bouton.verify("nim", claim=lambda heaps: xored(heaps) or heaps == (1, 2, 3))
    assert (result.mismatches, result.cause) == (1, None)


@dataclass(frozen=True)
class Faulty(bouton.Ruleset):
    modulus: int = 3
    slip: int = 0

    def options(self, heap):
        return [(heap - take,) for take in (1, 2) if take <= heap]

    def value(self, heap):
        return heap % self.modulus

    def options_with_value(self, heap, value):
        found = [parts for parts in self.options(heap) if parts[0] % self.modulus == value]
        return [(left - self.slip,) for (left,) in found]


def test_wrong_hooks_are_caught():
    assert bouton.verify(Faulty()).mismatches == 0
    assert bouton.verify(Faulty(modulus=4), [4]).examples[0].fault == "the solver says second"
    assert "promise" in bouton.verify(Faulty(modulus=4), [3]).examples[0].fault
    assert "not a legal move" in bouton.verify(Faulty(slip=3), [4]).examples[0].fault


def test_own_rules_on_pairs():
    def queen(pair):
        return [parts[0] for parts in brute.wythoff(pair)]

    losing = {(0, 0), (1, 2), (2, 1), (3, 5), (5, 3)}
    assert bouton.verify(queen, piles=2, claim=lambda pair: pair not in losing).mismatches == 0
    with pytest.raises(bouton.InputError, match="set piles to 2"):
        bouton.verify(queen)


def test_an_endless_descent():
    with pytest.raises(bouton.InputError, match="negative"):
        bouton.verify(lambda n: [n - 1], [3])


def test_the_command(run, examples):
    assert run("verify take:3 --claim examples/claims.py:xor_of_remainders").status == 0
    assert run("verify take:3 --claim examples/claims.py:xor_of_sizes --json").status == 1
    assert run("verify kayles 1 5 + nim 2 --misere --json").json["positions"] == 1
    assert "beyond" in run("verify nim 10^18").refusal(3)
    assert "beyond" in run("verify nim --piles 50").refusal(3)
    assert "cycle" in run("verify graph:examples/loop.csv a").refusal(3)
    assert "either" in run("verify nim 3 --piles 2").refusal()


@pytest.mark.parametrize(
    "claim", [lambda heaps: "SECOND", lambda heaps: None, lambda heaps: heaps[7]]
)
def test_a_faulty_claim(claim):
    with pytest.raises(bouton.InputError, match=r"the claim .*\(0, 0, 0\)"):
        bouton.verify("nim", claim=claim)
