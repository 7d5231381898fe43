"""Reading calls: finding out which function is meant, and with which arguments."""

import ast
import inspect
from abc import abstractmethod
from collections import ChainMap
from collections.abc import Callable
from functools import partial
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, cast

from bouton.model.ruleset import Split
from bouton.own_rules.reading import syntax
from bouton.own_rules.reading.attributes import CACHED
from bouton.own_rules.reading.library import FUNCTIONS
from bouton.own_rules.reading.methods import call_method
from bouton.own_rules.reading.options import Options
from bouton.own_rules.reading.values import (
    Choice,
    Function,
    List,
    Pieces,
    Range,
    Scope,
    Stream,
    flattened,
    is_constant,
    is_plain,
)

_MOST_FILTERED = 4


class Calls(Options):
    @abstractmethod
    def _inline(
        self, function: Function, arguments: list[Any], keywords: dict[str, Any], emits: bool
    ) -> Any:
        """Read the function's body in place of the call."""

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
        outer = ChainMap(cells, function.__globals__, cast(Any, function).__builtins__)
        defaults = function.__defaults__ or (), function.__kwdefaults__ or {}
        return Function(definition, outer, code.co_filename, *defaults)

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
