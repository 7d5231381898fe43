"""Reading the body of a function, statement by statement."""

import ast
import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bouton.own_rules.reading import syntax
from bouton.own_rules.reading.calls import Calls
from bouton.own_rules.reading.methods import call_method
from bouton.own_rules.reading.options import has_builtin_copiers
from bouton.own_rules.reading.values import (
    Consumer,
    Function,
    List,
    Scope,
    Stream,
    is_set,
)

_DEEPEST_CALL = 12
_MODULES = {"math": math, "itertools": itertools}


@dataclass
class _Call:
    """A function that is being read. With `emits`, what it returns or yields is the options."""

    scope: Scope
    end: int
    consume: Consumer | None
    emits: bool
    result: str | None
    result_is_set: bool = False


class Reader(Calls):
    _calls: tuple[object, ...] = ()

    def depth(self) -> object:
        return self._calls

    def _inline(
        self, function: Function, arguments: list[Any], keywords: dict[str, Any], emits: bool
    ) -> Any:
        if len(self._calls) > _DEEPEST_CALL:
            raise self.unreadable("recursion")
        given = self._matched(function, arguments, keywords)
        body, calls = syntax.body_of(function.definition), (*self._calls, self.site)
        scope = Scope(syntax.assigned_names(*body) | given.keys(), function.outer, function.file)
        is_generator = syntax.is_generator(function.definition)
        if declaration := syntax.foreign_declaration(function.definition):
            self.at(declaration, scope)
            raise self.unreadable(f"`{ast.unparse(declaration)}`")
        may_stream = emits and not is_generator and has_builtin_copiers(scope)
        result = syntax.result_name(body) if may_stream else None
        sorts = bool(result) and syntax.returns_sorted(body)

        def read(consume: Consumer | None, end: int) -> None:
            for name, value in given.items():
                self.bind(name, value, scope)
            self._run(body, _Call(scope, end, consume, emits, result), None)
            if emits and not is_generator:
                self.fail()  # it returns None

        def enter(consume: Consumer | None) -> Any:
            outer, self._calls = self._calls, calls
            self._sorts += sorts
            try:
                return self.block(partial(read, consume))
            finally:
                self._calls = outer
                self._sorts -= sorts

        if is_generator and not emits:
            return Stream(enter)
        return enter(self.emit if is_generator else None)

    def _matched(
        self, function: Function, arguments: list[Any], keywords: dict[str, Any]
    ) -> dict[str, Any]:
        """The value of each parameter."""
        spec = function.definition.args
        names = [each.arg for each in (*spec.posonlyargs, *spec.args)]
        given = dict(zip(names, arguments, strict=False))
        by_name = {each.arg for each in (*spec.args, *spec.kwonlyargs)} - given.keys()
        if spec.kwarg or keywords.keys() - by_name or (arguments[len(names) :] and not spec.vararg):
            raise self.unreadable("these arguments")
        defaults = dict(zip(names[::-1], function.defaults[::-1], strict=False))
        given = defaults | function.keyword_defaults | given | keywords
        if len(given) < len(names) + len(spec.kwonlyargs):
            self.fail()
        return given | ({spec.vararg.arg: tuple(arguments[len(names) :])} if spec.vararg else {})

    def _run(self, body: list[ast.stmt], call: _Call, loop: tuple[int, int] | None) -> None:
        """`loop` has the labels for `break` and `continue`."""
        for statement in body:
            if not self._gives_options(statement, call):
                self._statement(statement, call, loop)

    def _gives_options(self, node: ast.stmt, call: _Call) -> bool:
        """Read it, if it yields or returns options, or adds them to the list that is returned."""
        scope, result = call.scope, call.result
        match node:
            case ast.Expr(ast.YieldFrom(items)) if call.emits:
                self.emit_all(items, scope)
            case ast.Assign([ast.Name(name)], items) | ast.AnnAssign(ast.Name(name), _, items) if (
                name == result and items
            ):
                call.result_is_set = not syntax.is_list(items)
                self.ordered &= not call.result_is_set
                self.emit_all(items, scope)
            case ast.AugAssign(ast.Name(name), how) if name == result:
                self.require(isinstance(how, ast.BitOr) == call.result_is_set)
                self.emit_all(node.value, scope)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "sort"), [])) if name == result:
                self.require(not call.result_is_set)
                self.ordered = False
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), way), [item])) if name == result:
                self.require((way in ("add", "update")) == call.result_is_set)
                if way in ("append", "add"):
                    self.emit(self.value(item, scope))
                else:
                    self.emit_all(item, scope)
            case ast.Return(items) if call.emits and not call.consume and items:
                if result and result in (getattr(each, "id", None) for each in ast.walk(items)):
                    self.known[scope, result] = ()  # its items are given already
                self.emit_all(items, scope)
                self.jump(call.end)
            case _:
                return False
        return True

    def _statement(self, node: ast.stmt, call: _Call, loop: tuple[int, int] | None) -> None:
        scope = call.scope
        read, site = partial(self.value, scope=scope), self.at(node, scope)
        match node:
            case ast.Pass() | ast.AnnAssign(value=None):
                pass
            case ast.Expr(ast.Yield(item)) if item and call.consume:
                call.consume(read(item))
            case ast.Expr(ast.YieldFrom(items)) if call.consume:
                self.walk(read(items), call.consume)
            case ast.Expr(inner):
                read(inner)
            case ast.Assign(targets, inner):
                value = read(inner)
                for target in targets:
                    self.assign(target, value, scope)
            case ast.AnnAssign(target, _, inner) if inner:
                self.assign(target, read(inner), scope)
            case ast.AugAssign(ast.Subscript(row, at), kind, inner):
                owner, index = read(row), read(at)
                new = self._updated(self.item(owner, index), kind, read(inner), site)
                self.set_item(owner, index, new)
            case ast.AugAssign(target, kind, inner):
                self.assign(target, self._updated(read(target), kind, read(inner), site), scope)
            case ast.If(test, then, otherwise):
                ways = (partial(self._run, way, call, loop) for way in (then, otherwise))
                self.branch(self.truth(read(test)), *ways)
            case ast.For() | ast.While():
                self.block(partial(self._loop, node, call, loop))
            case ast.Break() | ast.Continue() if loop:
                self.jump(loop[isinstance(node, ast.Continue)])
            case ast.Return(inner):
                if call.emits and not call.consume:
                    self.fail()  # it returns None
                value = inner and read(inner)
                self.jump(call.end, None if call.consume else value)
            case ast.Assert(test):
                self.require(self.truth(read(test)))
            case ast.Raise():
                self.fail()
            case ast.FunctionDef(name, decorator_list=[]):
                self.bind(name, self.define(node, scope), scope)
            case ast.Import([ast.alias(module, name)]) if module in _MODULES:
                self.bind(name or module, _MODULES[module], scope)
            case ast.ImportFrom(str(module), names, 0) if module in _MODULES:
                for each in names:
                    found = self.attribute(_MODULES[module], each.name)
                    self.bind(each.asname or each.name, found, scope)
            case _:
                raise self.unreadable(f"`{ast.unparse(node).splitlines()[0]}`")

    def _updated(self, old: Any, kind: ast.operator, other: Any, site: object) -> Any:
        """The result of `+=` and its kin, which change a list or a set in place."""
        if isinstance(old, List) and old.kind is list and isinstance(kind, ast.Add):
            call_method(self, old, "extend", [other], {})
        elif isinstance(old, List) and isinstance(kind, ast.BitOr) and is_set(old) & is_set(other):
            call_method(self, old, "update", [other], {})
        elif isinstance(old, List | list | set):
            raise self.unreadable("such a change to a list or a set")
        else:
            return self.binary(kind, old, other, site)
        return old

    def _loop(
        self, node: ast.For | ast.While, call: _Call, outer: tuple[int, int] | None, end: int
    ) -> None:
        scope = call.scope
        run_body: Callable[[], object] = partial(
            self.block, lambda again: self._run(node.body, call, (end, again))
        )
        if isinstance(node, ast.For):

            def take(item: Any) -> None:
                self.assign(node.target, item, scope)
                run_body()

            def take_afresh(item: Any) -> None:
                """No variable may carry anything from one item of a set to the next."""
                take(item)
                self._forget(node, scope)

            source = self.value(node.iter, scope)
            is_free = call.emits or not call.consume
            if (
                isinstance(source, List)
                and is_set(source)
                and is_free
                and not syntax.may_leave(node)
            ):
                self._forget(node, scope)
                self.walk(source, take_afresh, any_order=True)
            else:
                self.walk(source, take)
        else:

            def go_round(done: int, _: object) -> None:
                test = self.truth(self.value(node.test, scope))
                self.branch(test, lambda: None, partial(self.jump, done))
                run_body()

            self.block(lambda done: self.loop(partial(go_round, done)))
        self._run(node.orelse, call, outer)

    def _forget(self, loop: ast.For, scope: Scope) -> None:
        for name in syntax.assigned_names(loop.target, *loop.body):
            self.known.pop((scope, name), None)
