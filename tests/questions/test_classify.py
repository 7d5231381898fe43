import pytest

import bouton


@pytest.mark.parametrize(
    ("question", "expected", "says"),
    [
        ("", "NIM_XOR", "Bouton"),
        ("take=restricted", "GRUNDY", "mex"),
        ("heaps=2 take=restricted", "GRUNDY", "whole position"),
        ("heaps=3", "MOORE", "modulo 4"),
        ("last=loses", "MISERE", "can be trusted"),
        ("take=restricted --misere", "MISERE", "Kayles"),
        ("repeats=yes last=loses", "LOOPY", "draws"),
        ("moves=different", "NOT_IMPARTIAL", "partizan"),
        ("Chance=YES repeats=yes", "NOT_IMPARTIAL", "expectiminimax"),
        ("players=3 information=hidden", "NOT_IMPARTIAL", "hidden"),
        ("nim 3 + moore:1 4 5", "NIM_XOR", "Bouton"),
        ("0.[3] 5", "NIM_XOR", "Bouton"),
        ("heaps=2 last=loses", "MISERE", "column sums"),
        ("moore:2 10^18 4", "MOORE", "modulo 3"),
        ("moore:2 3 4 + nim 1", "GRUNDY", "mex"),
        ("grundy 10^18", "GRUNDY", "mex"),
        ("wythoff 3 5", "GRUNDY", "golden ratio"),
        ("sub:1,3 9 --misere", "MISERE", "holds here"),
        ("kayles 9 --misere", "MISERE", "may be wrong"),
        ("graph:examples/loop.csv a", "LOOPY", "a → b → a"),
        ("graph:examples/loop.csv c", "GRUNDY", "mex"),
    ],
)
def test_classes(run, examples, question, expected, says):
    answer = run(f"classify {question} --json").json
    assert answer["class"] == expected
    assert says in answer["why"]


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ("taek=any", "did you mean take"),
        ("take=some", "any or restricted"),
        ("heaps=0", "from 1 up"),
        ("take=any nim", "KEY=VALUE"),
        ("last=wins --misere", "twice"),
    ],
)
def test_bad_keys(run, question, message):
    assert message in run(f"classify {question}").refusal()


def test_own_rules_are_inspected():
    assert bouton.classify(range, [3, 9]).class_ == "NIM_XOR"
    assert bouton.classify(lambda n: range(n)[-3:], [9]).class_ == "GRUNDY"
    assert isinstance(bouton.classify(chance=True), bouton.Classification)
