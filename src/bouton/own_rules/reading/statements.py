"""Reading statements and calls, and writing down the options that they give."""

import ast
import builtins
import inspect
import math
from collections import ChainMap
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from bouton.model.ruleset import Split
from bouton.own_rules import form
from bouton.own_rules.reading import syntax
from bouton.own_rules.reading.builder import Plan, plain
from bouton.own_rules.reading.expressions import Comprehension, Expressions
from bouton.own_rules.reading.library import FUNCTIONS, call_method
from bouton.own_rules.reading.values import (
    Choice,
    Consumer,
    Function,
    List,
    Pieces,
    Scope,
    Stream,
    flattened,
    is_constant,
)

_DEEPEST_CALL = 12


@dataclass
class _Call:
    """A function that is being read. With `emits`, what it returns or yields is the options."""

    scope: Scope
    end: int
    consume: Consumer | None
    emits: bool
    result: str | None
    result_is_set: bool = False


class Reader(Expressions):
    def __init__(self, plan: Plan, length: int | None, in_parts: bool) -> None:
        super().__init__(plan)
        self.ordered = True
        self.site: object = None
        self._like, self._in_parts = 0 if length is None else (0,) * length, in_parts
        self._calls: tuple[object, ...] = ()

    def depth(self) -> object:
        return self._calls

    # Options

    def emit(self, option: Any) -> None:
        if isinstance(option, Choice):
            self.choose(option, self.emit)
            return
        if self._in_parts:
            parts = option if type(option) is tuple else (None,)
        else:
            parts = option.parts if type(option) in (Pieces, Split) else (option,)
        rows = [flattened(part, self._like) for part in parts]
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
            case ast.BinOp(left, ast.Add(), right) if syntax.is_list(node):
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
                self.emit_all(inner, scope)
            case ast.Call():
                self.read_call(node, scope, emits=True)
            case _:
                self._emit_items(self.value(node, scope))

    def emit_call(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> None:
        self.call(function, arguments, keywords, emits=True)

    def _emit_items(self, options: Any) -> None:
        if options is None:
            self.fail()
        self.walk(options, self.emit, any_order=True)

    def _is_copier(self, name: str, inner: ast.expr, scope: Scope) -> bool:
        is_plain = name in syntax.COPIERS and not isinstance(inner, ast.Starred)
        return is_plain and self.look_up(name, scope) is getattr(builtins, name)

    # Calls

    def read_call(self, node: ast.Call, scope: Scope, *, emits: bool = False) -> Any:
        owner = function = None
        if isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value, scope)
            if is_constant(owner) and type(owner) not in (int, tuple, list, dict, set, str):
                function = self.attribute(owner, node.func.attr)
        else:
            function = self.value(node.func, scope)
        arguments = list(self.spread(node.args, scope))
        keywords = {str(each.arg): self.value(each.value, scope) for each in node.keywords}
        self.site = self.at(node, scope)
        if function is not None:
            return self.call(function, arguments, keywords, emits=emits)
        if keywords or not isinstance(node.func, ast.Attribute):
            raise self.unreadable(f"`{ast.unparse(node)}`")
        result = call_method(self, owner, node.func.attr, arguments)
        return self._emit_items(result) if emits else result

    def call(
        self, function: Any, arguments: list[Any], keywords: dict[str, Any], *, emits: bool = False
    ) -> Any:
        if type(function) is partial:
            arguments, keywords = [*function.args, *arguments], function.keywords | keywords
            return self.call(function.func, arguments, keywords, emits=emits)
        if isinstance(function, MethodType):
            arguments = [function.__self__, *arguments]
            return self.call(function.__func__, arguments, keywords, emits=emits)
        if hasattr(function, "cache_info") and hasattr(function, "__wrapped__"):
            result = self.call(function.__wrapped__, arguments, keywords)
            if flattened(result, result) is None:
                raise self.unreadable("a cached function that gives more than numbers")
        elif known := next((each for key, each in FUNCTIONS.items() if key is function), None):
            try:
                inspect.signature(known).bind(self, *arguments, **keywords)
            except TypeError:
                raise self.unreadable(f"these arguments of `{function.__name__}`") from None
            result = known(self, *arguments, **keywords)
        else:
            return self._inline(self._function(function), arguments, keywords, emits)
        return self._emit_items(result) if emits else result

    def _function(self, function: Any) -> Function:
        if isinstance(function, Function):
            return function
        name = getattr(function, "__name__", "this")
        if not isinstance(function, FunctionType):
            raise self.unreadable(f"a call of `{name}`")
        code = function.__code__
        if not self.file:
            self.file, self.line = code.co_filename, code.co_firstlineno
        definition = syntax.definition_of(code)
        if definition is None:
            raise self.unreadable(f"`{name}`, whose source is not at hand")
        cells = {}
        for free, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # an empty cell
                cells[free] = cell.cell_contents
        outer = ChainMap(cells, function.__globals__, vars(builtins))
        defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
        return Function(definition, outer, code.co_filename, *defaults)

    def _inline(
        self, function: Function, arguments: list[Any], keywords: dict[str, Any], emits: bool
    ) -> Any:
        if len(self._calls) > _DEEPEST_CALL:
            raise self.unreadable("recursion")
        given = self._matched(function, arguments, keywords)
        body, calls = syntax.body_of(function.definition), (*self._calls, self.site)
        scope = Scope(syntax.assigned_names(*body) | given.keys(), function.outer, function.file)
        is_generator = syntax.is_generator(function.definition)
        result = syntax.result_name(body) if emits and not is_generator else None

        def read(consume: Consumer | None, end: int) -> None:
            for name, value in given.items():
                self.bind(name, value, scope)
            self._run(body, _Call(scope, end, consume, emits, result), None)
            if emits and not is_generator:
                self.fail()  # it returns None

        def enter(consume: Consumer | None) -> Any:
            outer, self._calls = self._calls, calls
            try:
                return self.block(partial(read, consume))
            finally:
                self._calls = outer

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

    # Statements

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
            case ast.AugAssign(ast.Name(name), _, items) if name == result:
                self.require(not call.result_is_set)
                self.emit_all(items, scope)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), how), [item])) if name == result:
                self.require((how in ("add", "update")) == call.result_is_set)
                if how in ("append", "add"):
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
            case ast.AugAssign(target, kind, inner):
                old = read(target)
                if isinstance(old, List) and old.kind is list and isinstance(kind, ast.Add):
                    call_method(self, old, "extend", [read(inner)])
                elif isinstance(old, List | list | set):
                    raise self.unreadable("such a change to a list or a set")
                else:
                    self.assign(target, self.binary(kind, old, read(inner), site), scope)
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
            case ast.Import([ast.alias("math", name)]):
                self.bind(name or "math", math, scope)
            case ast.ImportFrom("math", names, 0):
                for each in names:
                    self.bind(each.asname or each.name, self.attribute(math, each.name), scope)
            case _:
                raise self.unreadable(f"`{ast.unparse(node).splitlines()[0]}`")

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

            self.walk(self.value(node.iter, scope), take)
        else:

            def go_round(done: int, _: object) -> None:
                test = self.truth(self.value(node.test, scope))
                self.branch(test, lambda: None, partial(self.jump, done))
                run_body()

            self.block(lambda done: self.loop(partial(go_round, done)))
        self._run(node.orelse, call, outer)
