"""Python's operators, on values that may depend on the state."""

import ast
from functools import partial
from typing import Any

from bouton.own_rules.form import Atom
from bouton.own_rules.reading.sequences import Sequences
from bouton.own_rules.reading.values import (
    Choice,
    Consumer,
    List,
    Pending,
    Range,
    Rows,
    flattened,
    is_atom,
    is_constant,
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


class Operators(Sequences):
    def atom(self, value: Any) -> Atom:
        if not is_atom(value):
            raise self.unreadable("arithmetic on anything but whole numbers")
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
        if not is_constant(value):
            raise self.unreadable("the truth of this")
        return bool(value)

    def binary(self, kind: ast.operator, left: Any, right: Any, site: object) -> Any:
        name = _BINARY.get(type(kind))
        if name and is_atom(left) and is_atom(right):
            return self.op(name, left, right)
        if name == "pow" and is_atom(left) and type(right) is float and right == 0.5:
            return Pending("sqrt", left)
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
        if isinstance(kind, ast.Div) and (left, right) == (1, 2):
            return 0.5  # for a square root
        raise self.unreadable("such arithmetic" if name else "a division that gives a float")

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
        if is_constant(left) and is_constant(right):
            return bool(left == right)
        if isinstance(left, Pending) and left.kind == "digit" and type(right) is str:
            return self.op("eq", left.number, int(right) if right in set("0123456789") else -1)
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
        ones, others = flattened(left, right), flattened(right, left)
        if not ones or not others:
            raise self.unreadable("such a comparison")
        result = self.op(name, ones.pop(), others.pop())
        for pair in zip(ones[::-1], others[::-1], strict=True):
            result = self.op("select", self.op("eq", *pair), result, self.op("lt", *pair))
        return result

    def contains(self, container: Any, item: Any) -> Atom:
        if (type(container) is range or isinstance(container, Range)) and is_atom(item):
            if container.step == 1:
                above = self.op("le", container.start, item)
                return self.op("and", above, self.op("lt", item, container.stop))
        elif type(container) in (set, frozenset, dict, list, tuple) and is_atom(item):
            if all(type(key) is int for key in container):
                return self.op("le", 0, self.place_among(tuple(container), item))
        elif isinstance(container, str | Pending):
            raise self.unreadable("a search in text")
        return self.find(container, partial(self.equal, item), any_order=True)


def _is_list(value: Any) -> bool:
    return type(value) is list or (isinstance(value, List) and value.kind is list)
