"""Reading statements and calls, and writing down the options that they give."""

import ast
import builtins
import inspect
import itertools
import math
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any

from bouton.model.ruleset import Split
from bouton.own_rules import form
from bouton.own_rules.reading import syntax
from bouton.own_rules.reading.attributes import CACHED
from bouton.own_rules.reading.builder import Plan, plain
from bouton.own_rules.reading.expressions import Comprehension, Expressions
from bouton.own_rules.reading.library import FUNCTIONS
from bouton.own_rules.reading.methods import call_method
from bouton.own_rules.reading.values import (
    Choice,
    Consumer,
    Function,
    List,
    Pieces,
    Range,
    Real,
    Scope,
    Stream,
    flattened,
    is_constant,
    is_plain,
    is_set,
)

_MOST_FILTERED = 4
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


class Reader(Expressions):
    def __init__(self, plan: Plan, length: int | None, in_parts: bool) -> None:
        super().__init__(plan)
        self.ordered = True
        self._sorts = 0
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

    def _parts(self, node: ast.expr, scope: Scope, make: Callable[[tuple[Any, ...]], Any]) -> Any:
        """An option's parts. Where the empty ones are filtered out, each path has its own."""

        def on_each_path(use: Callable[[tuple[Any, ...]], Any], parts: Any) -> Any:
            if not isinstance(parts, Choice):
                return use(parts)
            if any(type(each) is tuple and len(each) > _MOST_FILTERED for each in parts.values):
                raise self.unreadable("a tuple whose length depends on the state")
            return self.choose(parts, partial(on_each_path, use))

        def add(parts: Any, part: Any) -> Any:
            return on_each_path(lambda so_far: (*so_far, part), parts)

        if isinstance(node, ast.ListComp):
            source = Stream(partial(self.comprehend, node, scope))
        else:
            source = self.value(node, scope)
        return on_each_path(make, self.fold(source, (), add))

    def emit_call(self, function: Any, arguments: list[Any], keywords: dict[str, Any]) -> None:
        self.call(function, arguments, keywords, emits=True)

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
        return syntax.is_list(node) and _has_builtin_copiers(scope)

    def _is_copier(self, name: str, inner: ast.expr, scope: Scope) -> bool:
        is_plain = name in syntax.COPIERS and not isinstance(inner, ast.Starred)
        return is_plain and self.look_up(name, scope) is getattr(builtins, name)

    # Calls

    def read_call(self, node: ast.Call, scope: Scope, *, emits: bool = False) -> Any:
        owner = function = None
        if isinstance(node.func, ast.Attribute):
            owner = self.value(node.func.value, scope)
            if is_constant(owner) and type(owner) not in (int, bool, tuple, list, dict, set, str):
                function = self.attribute(owner, node.func.attr)
        else:
            function = self.value(node.func, scope)
        match node.args:
            case [ast.Starred(items)] if function is Split and not (node.keywords or emits):
                return self._parts(items, scope, Pieces)
            case [items] if function is tuple and self._in_parts and not (node.keywords or emits):
                return self._parts(items, scope, tuple)
        arguments = list(self.spread(node.args, scope))
        keywords = {str(each.arg): self.value(each.value, scope) for each in node.keywords}
        self.site = self.at(node, scope)
        if function is not None:
            return self.call(function, arguments, keywords, emits=emits)
        if not isinstance(node.func, ast.Attribute):
            raise self.unreadable(f"`{ast.unparse(node)}`")
        result = call_method(self, owner, node.func.attr, arguments, keywords)
        return self._emit_items(result) if emits else result

    def call(
        self, function: Any, arguments: list[Any], keywords: dict[str, Any], *, emits: bool = False
    ) -> Any:
        if type(function) is partial:
            arguments, keywords = [*function.args, *arguments], function.keywords | keywords
            return self.call(function.func, arguments, keywords, emits=emits)
        if type(function) is MethodType:
            arguments = [function.__self__, *arguments]
            return self.call(function.__func__, arguments, keywords, emits=emits)
        if type(method := vars(type(function)).get("__call__")) is FunctionType:
            return self.call(method, [function, *arguments], keywords, emits=emits)
        if type(function) is CACHED:
            result = self._call_cached(function.__wrapped__, arguments, keywords, emits)
        elif known := next((each for key, each in FUNCTIONS.items() if key is function), None):
            try:
                inspect.signature(known).bind(self, *arguments, **keywords)
            except TypeError:
                raise self.unreadable(f"these arguments of `{function.__name__}`") from None
            result = known(self, *arguments, **keywords)
        else:
            return self._inline(self._function(function), arguments, keywords, emits)
        return self._emit_items(result) if emits else result

    def _call_cached(
        self, function: Any, arguments: list[Any], keywords: dict[str, Any], emits: bool
    ) -> Any:
        """The cache would share a list between its callers, and hand on a spent generator."""
        for given in (*arguments, *keywords.values()):
            is_key = is_constant(given) and type(given).__hash__ is not None
            if flattened(given, given) is None and (not is_key or type(given) is tuple):
                raise self.unreadable("such an argument of a cached function")
        result = self.call(function, arguments, keywords)
        for each in result.values if isinstance(result, Choice) else [result]:
            is_only_read = emits and isinstance(each, List | Range)
            if flattened(each, each) is None and not is_only_read and not is_plain(each):
                raise self.unreadable("a cached function that gives more than numbers")
        return result

    def _function(self, function: Any) -> Function:
        if isinstance(function, Function):
            return function
        is_named = issubclass(type(function), FunctionType | BuiltinFunctionType | type)
        name = function.__name__ if is_named else type(function).__name__
        if type(function) is not FunctionType:
            raise self.unreadable(f"a call of `{name}`")
        code = function.__code__
        if not self.file:
            self.file, self.line = code.co_filename, code.co_firstlineno
        definition = syntax.definition_of(code)
        if definition is None:
            raise self.unreadable(f"`{name}`, whose source is not at hand")
        cells = {}
        for free, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            try:
                cells[free] = cell.cell_contents
            except ValueError:
                raise self.unreadable(f"the variable `{free}`, which is not set") from None
        outer = ChainMap(cells, function.__globals__, function.__builtins__)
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
        if declaration := syntax.foreign_declaration(function.definition):
            self.at(declaration, scope)
            raise self.unreadable(f"`{ast.unparse(declaration)}`")
        may_stream = emits and not is_generator and _has_builtin_copiers(scope)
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


def _has_builtin_copiers(scope: Scope | Mapping[str, Any]) -> bool:
    """Whether `list` and its kin mean what they seem to."""
    while isinstance(scope, Scope):
        if not scope.names.isdisjoint(syntax.COPIERS):
            return False
        scope = scope.outer
    return all(scope.get(name) is getattr(builtins, name) for name in syntax.COPIERS)
