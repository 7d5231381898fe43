"""A function's syntax tree, and what can be seen in it without running it."""

import ast
import linecache
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType

from bouton.own_rules.sources import SOURCES

Definition = ast.FunctionDef | ast.Lambda
_SCOPES = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.GeneratorExp)
_ADDERS = ("append", "extend", "add", "update")
_NAMING = ("id", "name", "asname")
COPIERS = ("list", "tuple", "set", "frozenset", "sorted")


def definition_of(code: CodeType) -> Definition | None:
    """None unless source is at hand that compiles to this very code, as an edited file's won't."""
    parsed = map(_parsed, _sources(code.co_filename))
    definitions = next((definitions for definitions, codes in parsed if code in codes), [])
    spans = [
        ((line, column), (last_line, last_column))
        for line, last_line, column, last_column in code.co_positions()
        if column is not None and (line, column) != (last_line, last_column)
    ]
    fitting = [
        node
        for node in definitions
        if getattr(node, "name", "<lambda>") == code.co_name
        and min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
        == code.co_firstlineno
    ]
    if len(fitting) > 1:  # lambdas on one line
        fitting = [node for node in fitting if _span(node.body) in spans]
    return fitting[0] if len(fitting) == 1 else None


def _sources(file: str) -> Iterator[str | bytes]:
    if file in SOURCES:
        yield SOURCES[file]
    if file == "<string>" and "-c" in sys.orig_argv[:-1]:
        yield sys.orig_argv[sys.orig_argv.index("-c") + 1]
    yield "".join(linecache.getlines(file))
    linecache.checkcache(file)  # a module may have been edited and loaded again
    yield "".join(linecache.getlines(file))


@lru_cache(maxsize=8)
def _parsed(source: str | bytes) -> tuple[list[Definition], list[CodeType]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
            codes = [compile(tree, "", "exec", dont_inherit=True)]
    except (SyntaxError, ValueError):
        return [], []
    for code in codes:  # the list grows on the way
        codes += (each for each in code.co_consts if isinstance(each, CodeType))
    return [node for node in ast.walk(tree) if isinstance(node, Definition)], codes


def _span(node: object) -> tuple[tuple[int, int], tuple[int | None, int | None]] | None:
    if not isinstance(node, ast.expr):
        return None
    return (node.lineno, node.col_offset), (node.end_lineno, node.end_col_offset)


def body_of(definition: Definition) -> list[ast.stmt]:
    if isinstance(definition, ast.Lambda):
        return [ast.copy_location(ast.Return(definition.body), definition.body)]
    return definition.body


def own_nodes(*nodes: ast.AST) -> Iterator[ast.AST]:
    """These and all within them, but for the insides of other scopes."""
    for node in nodes:
        yield node
        if not isinstance(node, _SCOPES):
            yield from own_nodes(*ast.iter_child_nodes(node))


@lru_cache(maxsize=256)
def assigned_names(*nodes: ast.AST) -> set[str]:
    names = set()
    for node in own_nodes(*nodes):
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.ListComp | ast.SetComp | ast.GeneratorExp):
            names.update(_named_within(node))
    return names


def _named_within(node: ast.AST) -> Iterator[str]:
    """A `:=` in a comprehension sets a variable of the function around it."""
    if isinstance(node, ast.NamedExpr):
        yield node.target.id
    if not isinstance(node, ast.Lambda):
        for child in ast.iter_child_nodes(node):
            yield from _named_within(child)


def foreign_declaration(definition: Definition) -> ast.stmt | None:
    """It changes the meaning of a name even where it is never reached."""
    nodes = own_nodes(*body_of(definition))
    return next((node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal)), None)


def may_leave(loop: ast.For) -> bool:
    return any(isinstance(node, ast.Break | ast.Return) for node in own_nodes(*loop.body))


def slice_indices(node: ast.expr) -> list[tuple[str, str]]:
    """For each slice such as `row[:i]` in a sum or a display, the names of `row` and `i`."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return slice_indices(left) + slice_indices(right)
        case ast.Tuple(items):
            return [pair for item in items for pair in slice_indices(item)]
        case ast.Starred(inner):
            return slice_indices(inner)
        case ast.Subscript(ast.Name(row), ast.Slice() as ends):
            return [(row, end.id) for end in ast.walk(ends) if isinstance(end, ast.Name)]
    return []


def is_generator(definition: Definition) -> bool:
    nodes = own_nodes(*body_of(definition))
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes)


def is_list(node: ast.expr) -> bool:
    """Whether it is plainly a list, so that adding another to it cannot raise."""
    match node:
        case ast.BinOp(left, ast.Add(), right):
            return is_list(left) and is_list(right)
        case ast.BinOp(left, ast.Mult(), _):
            return isinstance(left, ast.List)
    return isinstance(node, ast.List | ast.ListComp) or (
        isinstance(node, ast.Call) and getattr(node.func, "id", None) in ("list", "sorted")
    )


def result_name(body: list[ast.stmt]) -> str | None:
    """The list or set that the function starts, only adds to, and returns from then on."""
    last = body[-1].value if isinstance(body[-1], ast.Return) else None
    name = getattr(_uncopied(last), "id", None)
    if name is None:
        return None
    starts = [
        place
        for place, statement in enumerate(body)
        if isinstance(statement, ast.Assign | ast.AnnAssign)
        and assigned_names(statement) == {name}
        and isinstance(getattr(statement, "targets", [ast.Name("")])[0], ast.Name)
        and statement.value
        and (is_list(statement.value) or ast.unparse(statement.value) == "set()")
    ]
    if len(starts) != 1:
        return None
    uses = 1
    for node in own_nodes(*body[starts[0] + 1 :]):
        match node:
            case ast.Return(value):
                if getattr(_uncopied(value), "id", None) != name:
                    return None
                uses += 1
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method), [_], [])):
                uses += owner == name and method in _ADDERS
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), "sort"), [], keywords)):
                uses += owner == name and ast.unparse(keywords) in ("", "reverse=True")  # type: ignore[arg-type]
            case ast.AugAssign(ast.Name(owner), ast.Add()):
                uses += owner == name
            case ast.AugAssign(ast.Name(owner), ast.BitOr(), ast.Set() | ast.SetComp()):
                uses += owner == name
    nodes = (node for statement in body for node in ast.walk(statement))
    mentions = sum(name in (getattr(node, key, "") for key in _NAMING) for node in nodes)
    return name if uses == mentions else None


def returns_sorted(body: list[ast.stmt]) -> bool:
    """Whether a list that `result_name` names may be sorted on its way out."""
    for node in own_nodes(*body):
        match node:
            case ast.Expr(ast.Call(ast.Attribute(_, "sort"))):
                return True
            case ast.Return(value) if value and "sorted(" in ast.unparse(value):
                return True
    return False


def _uncopied(node: ast.expr | None) -> ast.expr | None:
    match node:
        case ast.Call(ast.Name(copier), [inner], []) if copier in COPIERS:
            return _uncopied(inner)
    return node
