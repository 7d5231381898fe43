"""Reading expressions."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import Any

from bouton.own_rules.form import Var
from bouton.own_rules.reading import prelude
from bouton.own_rules.reading.attributes import plain_attribute
from bouton.own_rules.reading.operators import Operators
from bouton.own_rules.reading.syntax import assigned_names, slice_indices
from bouton.own_rules.reading.values import (
    Consumer,
    Function,
    Scope,
    Stream,
    is_constant,
    is_plain,
)

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp


class Expressions(Operators, ABC):
    @abstractmethod
    def read_call(self, node: ast.Call, scope: Scope) -> Any: ...

    @abstractmethod
    def call(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> Any: ...

    def at(self, node: ast.expr | ast.stmt, scope: Scope) -> object:
        """Note where the reader is, and name the place for any list that is made there."""
        if scope.file != prelude.sort.__code__.co_filename:
            self.file, self.line = scope.file, node.lineno
        self.spend()
        return node, self.depth()

    def value(self, node: ast.expr, scope: Scope) -> Any:
        read, site = partial(self.value, scope=scope), self.at(node, scope)
        match node:
            case ast.BinOp() | ast.Tuple() if cut := self._unknown_cut(node, scope):
                return self._by_cases(node, scope, *cut)
            case ast.Constant(constant) if constant is not ...:
                return constant
            case ast.Name(name):
                return self.look_up(name, scope)
            case ast.Attribute(owner, name):
                return self.attribute(read(owner), name)
            case ast.BinOp(left, kind, right):
                return self.binary(kind, read(left), read(right), site)
            case ast.UnaryOp(ast.Not(), operand):
                return self.op("eq", self.truth(read(operand)), 0)
            case ast.UnaryOp(ast.UAdd(), operand):
                return self.op("add", self.atom(read(operand)), 0)
            case ast.UnaryOp(kind, operand):
                return self.op("sub", -isinstance(kind, ast.Invert), self.atom(read(operand)))
            case ast.BoolOp(kind, operands):
                return self._either(isinstance(kind, ast.And), operands, scope)
            case ast.Compare(left, kinds, others):
                return self._chain(read(left), kinds, others, scope)
            case ast.IfExp(test, then, otherwise):
                ways = (partial(read, way) for way in (then, otherwise))
                return self.branch(self.truth(read(test)), *ways)
            case ast.Tuple(items):
                return tuple(map(self.kept, self.spread(items, scope)))
            case ast.List(items) | ast.Set(items):
                kind_ = list if isinstance(node, ast.List) else set
                return self.collect(partial(self.walk_display, items, scope), site, kind_)
            case ast.Dict(keys, values) if all(keys):
                pairs = [(read(key), read(value)) for key, value in zip(keys, values, strict=True)]  # type: ignore[arg-type]
                if all(is_plain(key) for key, _ in pairs):
                    return {key: self.kept(item) for key, item in pairs}
            case ast.ListComp():
                return self.collect(partial(self.comprehend, node, scope), site)
            case ast.SetComp():
                walk = partial(self.comprehend, node, scope, any_order=True)
                return self.collect(walk, site, set)
            case ast.GeneratorExp():
                first = read(node.generators[0].iter)  # at once, as Python does
                return Stream(partial(self.comprehend, node, scope, first=(first,)))
            case ast.Subscript(owner, ast.Slice(lower, upper, step)):
                ends = [end and read(end) for end in (owner, lower, upper, step)]
                return self.sliced(ends[0], ends[1:], site)
            case ast.Subscript(owner, index):
                return self.item(read(owner), read(index))
            case ast.Call():
                return self.read_call(node, scope)
            case ast.Lambda():
                return self.define(node, scope)
            case ast.NamedExpr(target, inner) if not self.unordered_since:
                while scope.is_comprehension and isinstance(scope.outer, Scope):
                    scope = scope.outer
                if target.id in scope.names:
                    self.assign(target, result := read(inner), scope)
                    return result
        raise self.unreadable(f"`{ast.unparse(node)}`")

    def look_up(self, name: str, scope: Scope | Mapping[str, Any]) -> Any:
        while isinstance(scope, Scope):
            if name in scope.names:
                return self.recall((scope, name), f"the variable `{name}`")
            scope = scope.outer
        return scope[name] if name in scope else self.fail()

    def attribute(self, owner: Any, name: str) -> Any:
        try:
            if not is_constant(owner):
                raise AttributeError(name)
            found = plain_attribute(owner, name)
        except AttributeError:
            raise self.unreadable(f"the attribute `{name}` of this") from None
        return self.call(found.fget, [owner], {}) if type(found) is property else found

    def assign(self, target: ast.expr, value: Any, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                self.bind(name, value, scope)
            case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
                self.set_item(self.value(owner, scope), self.value(index, scope), value)
            case ast.Tuple(targets) | ast.List(targets):
                items = self.fixed(value)
                stars = [at for at, each in enumerate(targets) if isinstance(each, ast.Starred)]
                if stars and len(items) + 1 >= len(targets):
                    start, stop = stars[0], stars[0] + len(items) + 1 - len(targets)
                    walk = partial(self.walk, items[start:stop])
                    rest = self.collect(walk, self.at(target, scope))
                    items = (*items[:start], rest, *items[stop:])
                if len(items) != len(targets):
                    self.fail()
                for each, item in zip(targets, items, strict=True):
                    self.assign(each.value if isinstance(each, ast.Starred) else each, item, scope)
            case _:
                raise self.unreadable(f"a change to `{ast.unparse(target)}`")

    def bind(self, name: str, value: Any, scope: Scope) -> None:
        self.known[scope, name] = self.kept(value)

    def define(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> Function:
        defaults = self.spread(node.args.defaults, scope)
        named = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        keywords = {name.arg: self.value(default, scope) for name, default in named if default}
        return Function(node, scope, scope.file, defaults, keywords)

    def spread(self, nodes: list[ast.expr], scope: Scope) -> tuple[Any, ...]:
        items: list[Any] = []
        for node in nodes:
            if isinstance(node, ast.Starred):
                items += self.fixed(self.value(node.value, scope))
            else:
                items.append(self.value(node, scope))
        return tuple(items)

    def walk_display(self, nodes: list[ast.expr], scope: Scope, consume: Consumer) -> None:
        for node in nodes:
            if isinstance(node, ast.Starred):
                self.walk(self.value(node.value, scope), consume)
            else:
                consume(self.value(node, scope))

    def comprehend(
        self,
        node: Comprehension,
        outer: Scope,
        consume: Consumer,
        *,
        any_order: bool = False,
        first: tuple[Any, ...] = (),
    ) -> None:
        """`first` holds what the first loop goes through, if that has been read."""
        names = assigned_names(*(each.target for each in node.generators))
        scope = Scope(names, outer, outer.file, is_comprehension=True)
        clauses: list[Any] = [clause for each in node.generators for clause in (each, *each.ifs)]

        def go_on(place: int) -> None:
            if place == len(clauses):
                consume(self.value(node.elt, scope))
            elif isinstance(clause := clauses[place], ast.comprehension):

                def take(item: Any) -> None:
                    self.assign(clause.target, item, scope)
                    go_on(place + 1)

                if place:
                    source = self.value(clause.iter, scope)
                else:
                    source = first[0] if first else self.value(clause.iter, outer)
                self.walk(source, take, any_order=any_order)
            else:
                self.branch(self.truth(self.value(clause, scope)), partial(go_on, place + 1))

        go_on(0)

    def _either(self, is_and: bool, operands: list[ast.expr], scope: Scope) -> Any:
        first = self.value(operands[0], scope)
        if len(operands) == 1:
            return first
        ways = (partial(self._either, is_and, operands[1:], scope), lambda: first)
        return self.branch(self.truth(first), *(ways if is_and else ways[::-1]))

    def _chain(self, left: Any, kinds: list[ast.cmpop], rest: list[ast.expr], scope: Scope) -> Any:
        right = self.value(rest[0], scope)
        test = self.compare(kinds[0], left, right)
        if len(kinds) == 1:
            return test
        return self.branch(test, partial(self._chain, right, kinds[1:], rest[1:], scope), bool)

    def _unknown_cut(self, node: ast.expr, scope: Scope) -> tuple[tuple[Scope, str], int] | None:
        """A variable of unknown value at which a tuple is sliced, and the tuple's length."""
        for row, index in slice_indices(node):
            items = self.known.get((_owner(row, scope), row))
            home = _owner(index, scope)
            if type(items) is tuple and home and isinstance(self.known.get((home, index)), Var):
                return (home, index), len(items)
        return None

    def _by_cases(self, node: ast.expr, scope: Scope, key: tuple[Scope, str], length: int) -> Any:
        """With the variable as each place in turn, so that the slices have known lengths."""
        index = self.known[key]

        def at_place(place: int) -> Any:
            self.known[key] = place
            result = self.value(node, scope)
            if self.known.get(key) is not place:
                raise self.unreadable("a slice that depends on the state")
            self.known[key] = index
            return result

        def from_place(place: int) -> Any:
            if place == length:
                self.fail()
            ways = partial(at_place, place), partial(from_place, place + 1)
            return self.branch(self.op("eq", index, place), *ways)

        return from_place(0)


def _owner(name: str, scope: Scope | Mapping[str, Any]) -> Scope | None:
    while isinstance(scope, Scope) and name not in scope.names:
        scope = scope.outer
    return scope if isinstance(scope, Scope) else None
