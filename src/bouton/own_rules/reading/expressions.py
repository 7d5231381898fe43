"""Reading expressions."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import Any

from bouton.own_rules.reading.operators import Operators
from bouton.own_rules.reading.syntax import assigned_names
from bouton.own_rules.reading.values import (
    Consumer,
    Function,
    List,
    Scope,
    Stream,
    is_constant,
)

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp


class Expressions(Operators, ABC):
    @abstractmethod
    def read_call(self, node: ast.Call, scope: Scope) -> Any: ...

    def at(self, node: ast.expr | ast.stmt, scope: Scope) -> object:
        """Note where the reader is, and name the place for any list that is made there."""
        self.file, self.line = scope.file, node.lineno
        return node, self.depth()

    def value(self, node: ast.expr, scope: Scope) -> Any:
        read, site = partial(self.value, scope=scope), self.at(node, scope)
        match node:
            case ast.Constant(constant):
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
                return self.atom(read(operand))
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
                return self.spread(items, scope)
            case ast.Set(items) if all(isinstance(item, ast.Constant) for item in items):
                return frozenset(map(read, items))
            case ast.List(items) | ast.Set(items):
                kind_ = list if isinstance(node, ast.List) else set
                return self.collect(partial(self.walk_display, items, scope), site, kind_)
            case ast.Dict(keys, values) if all(keys):
                pairs = [(read(key), read(value)) for key, value in zip(keys, values, strict=True)]  # type: ignore[arg-type]
                if all(is_constant(key) for key, _ in pairs):
                    return dict(pairs)
            case ast.ListComp():
                return self.collect(partial(self.comprehend, node, scope), site)
            case ast.SetComp():
                walk = partial(self.comprehend, node, scope, any_order=True)
                return self.collect(walk, site, set)
            case ast.GeneratorExp():
                return Stream(partial(self.comprehend, node, scope))
            case ast.Subscript(owner, ast.Slice(lower, upper, step)):
                ends = [end and read(end) for end in (owner, lower, upper, step)]
                return self._slice(ends[0], ends[1:], site)
            case ast.Subscript(owner, index):
                return self.item(read(owner), read(index))
            case ast.Call():
                return self.read_call(node, scope)
            case ast.Lambda():
                return self.define(node, scope)
            case ast.NamedExpr(ast.Name(name) as target, inner) if name in scope.names:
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
        if not is_constant(owner):
            raise self.unreadable(f"the attribute `{name}` of this")
        try:
            return getattr(owner, name)
        except Exception:  # a property may raise anything
            self.fail()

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
        if _holds_stream(value):
            raise self.unreadable("a generator that is kept for later")
        self.known[scope, name] = value

    def define(self, node: ast.FunctionDef | ast.Lambda, scope: Scope) -> Function:
        named = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        keywords = {name.arg: self.value(default, scope) for name, default in named if default}
        return Function(node, scope, scope.file, self.spread(node.args.defaults, scope), keywords)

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
        self, node: Comprehension, outer: Scope, consume: Consumer, *, any_order: bool = False
    ) -> None:
        scope = Scope(assigned_names(*(each.target for each in node.generators)), outer, outer.file)
        clauses: list[Any] = [clause for each in node.generators for clause in (each, *each.ifs)]

        def go_on(place: int) -> None:
            if place == len(clauses):
                consume(self.value(node.elt, scope))
            elif isinstance(clause := clauses[place], ast.comprehension):

                def take(item: Any) -> None:
                    self.assign(clause.target, item, scope)
                    go_on(place + 1)

                source = self.value(clause.iter, scope if place else outer)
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

    def _slice(self, owner: Any, ends: list[Any], site: object) -> Any:
        items = self.items(owner)
        is_list = type(owner) is list or isinstance(owner, List)
        is_known = all(type(end) in (int, bool, type(None)) for end in ends) and ends[2] != 0
        if items is None or not is_known or not (is_list or type(owner) is tuple):
            raise self.unreadable("a slice that depends on the state")
        items = items[slice(*ends)]
        return self.collect(lambda add: [*map(add, items)], site) if is_list else items


def _holds_stream(value: Any) -> bool:
    return any(map(_holds_stream, value)) if type(value) is tuple else isinstance(value, Stream)
