"""Python's operators, on values that may depend on the state."""

import ast
from functools import partial
from types import FunctionType
from typing import Any

from bouton.own_rules.form import Atom
from bouton.own_rules.reading.sequences import Sequences
from bouton.own_rules.reading.values import (
    Choice,
    Consumer,
    Function,
    List,
    Pending,
    Range,
    Real,
    Rows,
    flattened,
    is_atom,
    is_digit,
    is_plain,
    is_set,
)

_BINARY = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
}
_LONGEST_REPEAT = 1 << 12
# For whole numbers below these, the float is whole only if the exact result is.
_EXACT_ROOTS, _EXACT_QUOTIENTS = 1 << 40, 1 << 52


class Operators(Sequences):
    def atom(self, value: Any) -> Atom:
        if not is_atom(value):
            is_float = isinstance(value, Real | float)
            raise self.unreadable("a float" if is_float else "arithmetic on anything but integers")
        return value  # type: ignore[no-any-return]

    def truth(self, value: Any) -> Atom:
        """A number that is zero exactly when the value is false."""
        if is_atom(value):
            return value  # type: ignore[no-any-return]
        if isinstance(value, Choice):
            return self.choose(value, self.truth)  # type: ignore[no-any-return]
        if isinstance(value, List | Range):
            return self.find(value, lambda _: True, any_order=True)
        if type(value) is tuple or isinstance(value, Rows):
            return self.length(value)
        if isinstance(value, Function) or type(value) is FunctionType:
            return True
        if type(value) not in (list, set, frozenset, dict) and not is_plain(value):
            raise self.unreadable("the truth of this")
        return bool(value)

    def root(self, number: Atom) -> Real:
        self.require(self.op("le", 0, number))
        self.require(self.op("lt", number, _EXACT_ROOTS))
        return Real(number, None)

    def ratio(self, number: Atom, divisor: Atom) -> Real:
        self.require(divisor)
        for atom in (number, divisor):
            self.require(self.op("lt", self.op("abs", atom), _EXACT_QUOTIENTS))
        return Real(number, divisor)

    def floor(self, value: Any) -> Atom:
        if not isinstance(value, Real):
            return self.op("add", self.atom(value), 0)
        if value.divisor is None:
            return self.op("isqrt", value.number)
        return self.op("floordiv", value.number, value.divisor)

    def ceiling(self, value: Any) -> Atom:
        floor = self.floor(value)
        if not isinstance(value, Real):
            return floor
        back = self.op("mul", floor, floor if value.divisor is None else value.divisor)
        return self.op("add", floor, self.op("ne", back, value.number))

    def binary(self, kind: ast.operator, left: Any, right: Any, site: object) -> Any:
        name = _BINARY.get(type(kind))
        if name and is_atom(left) and is_atom(right):
            return self.op(name, left, right)
        if name == "pow" and is_atom(left) and type(right) is float and right == 0.5:
            return self.root(left)
        if isinstance(kind, ast.Div) and is_atom(left) and is_atom(right):
            return 0.5 if (left, right) == (1, 2) else self.ratio(left, right)  # 0.5 for a root
        if name == "or" and is_set(left) and is_set(right):
            return self.collect(partial(self.chain, (left, right), any_order=True), site, set)
        if name in ("and", "sub") and is_set(left) and is_set(right):
            return self.collect(partial(self._sifted, left, right, name == "and"), site, set)
        if name == "add" and type(left) is tuple and type(right) is tuple:
            return left + right
        if name == "add" and _is_list(left) and _is_list(right):
            return self.collect(partial(self.chain, (left, right)), site)
        if name == "mul" and is_atom(left):
            left, right = right, left
        if name == "mul" and type(left) is tuple and type(right) is int and right < _LONGEST_REPEAT:
            return left * right
        if name == "mul" and _is_list(left) and is_atom(right):
            return self.collect(partial(self.repeat, left, right), site)
        raise self.unreadable("such arithmetic")

    def _sifted(self, items: Any, sieve: Any, is_kept: bool, consume: Consumer) -> None:
        def offer(item: Any) -> None:
            test = self.op("ne" if is_kept else "eq", self.contains(sieve, item), 0)
            self.branch(test, lambda: consume(item) and None)

        self.walk(items, offer, any_order=True)

    def repeat(self, items: Any, times: Atom, consume: Consumer) -> None:
        counts = range(times) if isinstance(times, int) else Range(0, times, 1)
        self.walk(counts, lambda _: self.walk(items, consume))

    def compare(self, kind: ast.cmpop, left: Any, right: Any) -> Atom:
        match kind:
            case ast.Eq():
                return self.equal(left, right)
            case ast.NotEq() if is_atom(left) and is_atom(right):
                return self.op("ne", left, right)
            case ast.NotEq():
                return self.op("eq", self.equal(left, right), 0)
            case ast.Lt() | ast.LtE():
                return self.below(left, right, "lt" if isinstance(kind, ast.Lt) else "le")
            case ast.Gt() | ast.GtE():
                return self.below(right, left, "lt" if isinstance(kind, ast.Gt) else "le")
            case ast.In():
                return self.contains(right, left)
            case ast.NotIn():
                return self.op("eq", self.contains(right, left), 0)
        if isinstance(left, Choice):
            return self.choose(left, lambda each: self.compare(kind, each, right))  # type: ignore[no-any-return]
        if right is not None:
            raise self.unreadable("`is` with anything but None")
        return (left is None) == isinstance(kind, ast.Is)

    def equal(self, left: Any, right: Any) -> Atom:
        if is_plain(left) and is_plain(right):
            return bool(left == right)
        if isinstance(left, Choice):
            return self.choose(left, lambda each: self.equal(each, right))  # type: ignore[no-any-return]
        if isinstance(left, Real) or isinstance(right, Real):
            return self.op("and", self.below(left, right, "le"), self.below(right, left, "le"))
        left, right = _digits_as_numbers(left, right)
        ones, others = flattened(left, right), flattened(right, left)
        if ones is None or others is None:
            if flattened(left, left) is None or flattened(right, right) is None:
                raise self.unreadable("such a comparison")
            return False  # numbers in different arrangements
        tests = [self.op("eq", *pair) for pair in zip(ones, others, strict=True)]
        while len(tests) > 1:
            tests.append(self.op("and", tests.pop(), tests.pop()))
        return tests[0]

    def below(self, left: Any, right: Any, name: str) -> Atom:
        left, right = _digits_as_numbers(left, right)
        if isinstance(left, Real) and is_atom(right):
            left = self.floor(left) if name == "lt" else self.ceiling(left)
        elif isinstance(right, Real) and is_atom(left):
            right = self.ceiling(right) if name == "lt" else self.floor(right)
        ones, others = flattened(left, right), flattened(right, left)
        if not ones or not others:
            raise self.unreadable("such a comparison")
        result = self.op(name, ones.pop(), others.pop())
        for pair in zip(ones[::-1], others[::-1], strict=True):
            result = self.op("select", self.op("eq", *pair), result, self.op("lt", *pair))
        return result

    def contains(self, container: Any, item: Any) -> Atom:
        if isinstance(container, Choice):
            return self.choose(container, lambda each: self.contains(each, item))  # type: ignore[no-any-return]
        if type(container) in (str, bytes, bytearray) or isinstance(container, Pending):
            is_letter = is_digit(item) or (type(item) is str and len(item) == 1)
            if not is_letter or type(container) in (bytes, bytearray):
                raise self.unreadable("a search in text")
        elif flattened(item, item) is None and not (is_digit(item) or type(item) is str):
            raise self.unreadable("a search for this")
        is_range = type(container) is range or isinstance(container, Range)
        if is_range and is_atom(item) and container.step == 1:
            above = self.op("le", container.start, item)
            return self.op("and", above, self.op("lt", item, container.stop))
        is_listed = type(container) in (set, frozenset, dict, list, tuple)
        if is_listed and is_atom(item) and all(type(key) is int for key in container):
            return self.op("le", 0, self.place_among(tuple(container), item))
        return self.find(container, partial(self.equal, item), any_order=True)


def _digits_as_numbers(*pair: Any) -> tuple[Any, ...]:
    """Where a digit meets another or a letter, their codes compare as they do."""
    are_letters = (is_digit(each) or (type(each) is str and len(each) == 1) for each in pair)
    if not all(are_letters):
        return pair
    return tuple(each.number if is_digit(each) else ord(each) - ord("0") for each in pair)


def _is_list(value: Any) -> bool:
    return type(value) is list or (isinstance(value, List) and value.kind is list)
