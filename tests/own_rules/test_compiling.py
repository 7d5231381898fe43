"""Native code gives what its form does, or no answer where 64 bits do not do."""

from itertools import product
from math import gcd

import pytest
from own_rules.test_reading import CASES

from bouton.own_rules import form as forms
from bouton.own_rules.form import OPERATIONS, Form, Var
from bouton.own_rules.interpreter import NoAnswer, run
from bouton.own_rules.reading import read_rules

pytest.importorskip("llvmlite")
from bouton.own_rules.compiling import compile_form

WORDS = range(-(2**63), 2**63)
SIZES = [0, 1, 2, 3, 7, 12, 62, 63, 64, 65, 2**32, 3037000499**2, 2**52, 2**53 + 1, 2**63 - 1]
EDGES = sorted({number for size in SIZES for number in (size, size - 1, -size, -size - 1)})
UNARY = ["abs", "isqrt", "bit_length", "bit_count", "copy"]
BINARY = sorted(OPERATIONS.keys() - {*UNARY, "select", "item", "length"})
A, B, RESULT = map(Var, range(3))


@pytest.mark.parametrize(("function", "length", "states"), CASES)
def test_everyday_rules(function, length, states):
    form = read_rules(function, length, in_parts=False)
    compiled = compile_form(form)
    for state in states:
        try:
            expected = list(run(form, state))
        except NoAnswer:
            expected = None
        assert compiled.options(state) == expected


def operation(name, *arguments):
    body = [forms.Let(RESULT, name, arguments), forms.Emit(((RESULT, 0),))]
    return compile_form(Form((A, B), True, body, True))


def exact(name, *numbers):
    if name in ("pow", "lshift") and numbers[1] > 200:  # as large as matters, and as even
        numbers = numbers[0], 200 + numbers[1] % 2
    try:
        result = int(OPERATIONS[name](*numbers))
    except (ArithmeticError, ValueError):
        return None
    return [((result, 0),)] if result in WORDS else None


@pytest.mark.parametrize("name", UNARY + BINARY)
def test_operations_at_the_edges(name):
    count = 1 if name in UNARY else 2
    compiled = operation(name, *(A, B)[:count])
    for state in product(EDGES, repeat=2):
        found = compiled.options(state)
        assert found == exact(name, *state[:count]) or (found is None and WORDS[0] in state)


@pytest.mark.parametrize("name", ["floordiv", "mod", "and", "min", "lt", "eq", "pow"])
@pytest.mark.parametrize("constant", [2, 10, -3, 2**64 + 5])
def test_operations_with_a_constant(name, constant):
    compiled = operation(name, A, constant)
    for number in EDGES:
        found = compiled.options((number, 0))
        may_decline = constant not in WORDS and (number < 0 or name == "pow")
        assert found == exact(name, number, constant) or (found is None and may_decline)


def compiled_rules(function):
    return compile_form(read_rules(function, None, in_parts=False))


def test_an_endless_loop_gives_control_back():
    def stuck(n):
        while n:
            n = gcd(n, 7)
        return []

    assert compiled_rules(stuck).options(1) is None


def test_a_table_with_numbers_past_64_bits():
    powers = [3**k for k in range(100)]
    compiled = compiled_rules(lambda n: [powers[n]])
    assert [compiled.options(n) for n in (39, 40, 100)] == [[(3**39,)], None, None]


def test_a_list_that_outgrows_the_scratch():
    compiled = compiled_rules(lambda n: [len(list(range(n)))])
    assert compiled.options(1000) == [(1000,)]
    assert compiled.options(compiled.scratch_words + 1) is None


def until_too_many(n):
    for take in range(2, 10**16, 3):
        if take > n:
            break
        yield n - take
    else:
        yield 0


def counting_up(n):
    take = 1
    while 2 * take <= n and take < n - 3:
        yield n - take
        take += 1


@pytest.mark.parametrize(
    "function",
    [
        lambda n: range(n // 2, n),
        lambda n: [n - take for take in range(1, n // 3 + 1)],
        lambda n: [n - take for take in range(100, 0, -1) if 3 <= take <= n],
        lambda n: [heap for heap in range(n) if n % 2 == 0 and heap >= n // 2],
        until_too_many,
        counting_up,
    ],
)
def test_a_range_of_options_is_not_listed(function):
    compiled = compiled_rules(function)
    assert len(compiled.records(10**15)) == 3
    for n in range(-5, 120):
        assert compiled.options(n) == [(option,) for option in function(n)]


def test_a_form_too_large_to_optimise():
    body = [forms.Let(A, "mod", (A, B)), forms.Let(A, "mul", (A, 3))] * 250
    form = Form((A, B), True, [*body, forms.Emit(((A, B),))], True)
    assert compile_form(form).options((5, -1009)) == list(run(form, (5, -1009)))


def test_gcds_from_a_table():
    def common(n):
        return [gcd(t, n) for t in range(-3, n + 40)]

    compiled = compiled_rules(common)
    for n in [*range(-5, 130), 720, 961, 2310]:
        assert compiled.options(n) == [(option,) for option in common(n)]
