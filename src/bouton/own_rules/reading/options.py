"""Writing down the options that an expression gives."""

import ast
import builtins
from abc import abstractmethod
from collections.abc import Mapping
from functools import partial
from typing import Any

from bouton.model.ruleset import Split
from bouton.own_rules import form
from bouton.own_rules.reading import syntax
from bouton.own_rules.reading.builder import Plan, plain
from bouton.own_rules.reading.expressions import Comprehension, Expressions
from bouton.own_rules.reading.values import (
    Choice,
    Pieces,
    Real,
    Scope,
    flattened,
)


class Options(Expressions):
    def __init__(self, plan: Plan, length: int | None, in_parts: bool) -> None:
        super().__init__(plan)
        self.ordered = True
        self._sorts = 0
        self._like, self._in_parts = 0 if length is None else (0,) * length, in_parts

    @abstractmethod
    def read_call(self, node: ast.Call, scope: Scope, *, emits: bool = False) -> Any:
        """With `emits`, the items of the result are options."""

    def emit(self, option: Any) -> None:
        if isinstance(option, Choice):
            self.choose(option, self.emit)
            return
        if self._in_parts:
            parts = option if type(option) is tuple else (None,)
        else:
            parts = option.parts if type(option) in (Pieces, Split) else (option,)
        if self._sorts and type(option) in (Pieces, Split):
            self.fail()  # they have no order
        self.ordered &= not self.unordered_since
        rows = [flattened(part, self._like) for part in parts]
        if any(isinstance(part, Real | float) for part in parts):
            raise self.unreadable("a float")
        if None in rows:
            raise self.unreadable("an option that is not made of numbers as the state is")
        self.write(form.Emit(tuple(tuple(map(plain, row or ())) for row in rows)))

    def emit_all(self, node: ast.expr, scope: Scope) -> None:
        """The items of an expression are options. Where it can, this keeps no list of them."""
        self.at(node, scope)
        match node:
            case ast.IfExp(test, then, otherwise):
                ways = (partial(self.emit_all, way, scope) for way in (then, otherwise))
                self.branch(self.truth(self.value(test, scope)), *ways)
            case ast.BinOp(left, ast.Add(), right) if self._is_list(node, scope):
                self.emit_all(left, scope)
                self.emit_all(right, scope)
            case ast.BinOp(ast.List(items), ast.Mult(), times):
                self.repeat(
                    self.spread(items, scope), self.atom(self.value(times, scope)), self.emit
                )
            case ast.List(items):
                self.walk_display(items, scope, self.emit)
            case _ if isinstance(node, Comprehension):
                self.ordered &= not isinstance(node, ast.SetComp)
                self.comprehend(node, scope, self.emit, any_order=True)
            case ast.Call(ast.Name(name), [inner], []) if self._is_copier(name, inner, scope):
                self.ordered &= name in ("list", "tuple")
                self._sorts += name == "sorted"
                try:
                    self.emit_all(inner, scope)
                finally:
                    self._sorts -= name == "sorted"
            case ast.Call():
                self.read_call(node, scope, emits=True)
            case _:
                self._emit_items(self.value(node, scope))

    def _emit_items(self, options: Any) -> None:
        if options is None:
            self.fail()
        if isinstance(options, Choice):
            self.choose(options, self._emit_items)
            return
        if type(options) in (str, bytes):
            raise self.unreadable("a text in place of a list of options")
        self.walk(options, self.emit, any_order=True)

    def _is_list(self, node: ast.expr, scope: Scope) -> bool:
        return syntax.is_list(node) and has_builtin_copiers(scope)

    def _is_copier(self, name: str, inner: ast.expr, scope: Scope) -> bool:
        is_plain = name in syntax.COPIERS and not isinstance(inner, ast.Starred)
        return is_plain and self.look_up(name, scope) is getattr(builtins, name)


def has_builtin_copiers(scope: Scope | Mapping[str, Any]) -> bool:
    """Whether `list` and its kin mean what they seem to."""
    while isinstance(scope, Scope):
        if not scope.names.isdisjoint(syntax.COPIERS):
            return False
        scope = scope.outer
    return all(scope.get(name) is getattr(builtins, name) for name in syntax.COPIERS)
