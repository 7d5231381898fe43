"""What the passes from form to form share."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from bouton.own_rules import form as forms
from bouton.own_rules.form import Atom, Body, Buffer, Form, Statement, Var, statements

# These never raise.
_TOTAL = {
    *("add", "sub", "mul", "and", "or", "xor", "lt", "le", "eq", "ne", "min", "max", "abs", "gcd"),
    *("bit_length", "bit_count", "copy", "select"),
}


class Draft:
    """New statements, in variables that the form does not have yet."""

    def __init__(self, numbers: Iterator[int]) -> None:
        self.numbers = numbers
        self.code: Body = []

    def fresh(self) -> Var:
        return Var(next(self.numbers))

    def let(self, operation: str, *arguments: Any) -> Var:
        self.code.append(forms.Let(target := self.fresh(), operation, arguments))
        return target

    def turns(self, start: Atom, stop: Atom, step: int) -> Var:
        """The length of the range, but negative for some that are empty."""
        return self.let("sub", 0, self.let("floordiv", self.let("sub", start, stop), step))


def unused_numbers(form: Form) -> Iterator[int]:
    used: list[Var | Buffer] = [*form.state, *assigned(form.body)]
    used += (each.buffer for each in statements(form.body) if isinstance(each, forms.Clear))
    return count(1 + max((each.number for each in used), default=0))


def assigned(body: Body) -> set[Var]:
    return {each[0] for each in statements(body) if isinstance(each, forms.Let | forms.For)}


def inputs(statement: Statement) -> list[Var]:
    """The variables that it reads, apart from those of the statements within it."""
    atoms: tuple[Any, ...]
    match statement:
        case forms.Let(_, _, arguments):
            atoms = arguments
        case forms.Emit(parts):
            atoms = sum(parts, ())
        case forms.Progression(first, _, options):
            atoms = (*first, options)
        case forms.For(_, start, stop, step):
            atoms = start, stop, step
        case _:
            atoms = statement
    return [atom for atom in atoms if isinstance(atom, Var)]


def cannot_raise(let: forms.Let) -> bool:
    if let.operation in ("floordiv", "mod", "rshift"):
        return isinstance(let.arguments[1], int) and let.arguments[1] > 0
    return let.operation in _TOTAL


def rewritten(body: Body, rewrite: Callable[[Statement], Body]) -> Body:
    """Inner statements are rewritten before those that hold them."""
    result: Body = []
    for statement in body:
        if isinstance(statement, forms.If):
            ways = (rewritten(way, rewrite) for way in (statement.then, statement.otherwise))
            result += rewrite(forms.If(statement.test, *ways))
        elif isinstance(statement, forms.For | forms.Loop | forms.Block):
            result += rewrite(statement._replace(body=rewritten(statement.body, rewrite)))
        else:
            result += rewrite(statement)
    return result


def without_unused(body: Body) -> Body:
    """Without each `Let` that cannot raise and whose result leads to nothing."""
    sources: dict[Var, list[Var]] = defaultdict(list)
    needed: set[Var] = set()
    waiting: list[Var] = []
    for statement in statements(body):
        if isinstance(statement, forms.Let) and cannot_raise(statement):
            sources[statement.target] += inputs(statement)
        else:
            waiting += inputs(statement)
    while waiting:
        needed.add(variable := waiting.pop())
        waiting += sources.pop(variable, ())

    def kept(each: Statement) -> Body:
        is_idle = isinstance(each, forms.Let) and cannot_raise(each) and each.target not in needed
        return [] if is_idle else [each]

    return rewritten(body, kept)
