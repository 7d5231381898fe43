"""Writing a form's statements, and keeping track of what is known on each path through them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple, NoReturn

from bouton.own_rules import form
from bouton.own_rules.form import OPERATIONS, Atom, Body, Table, Var
from bouton.own_rules.reading.truths import Truths
from bouton.own_rules.reading.values import Choice, List, filled, flattened, is_same

_MOST_STATEMENTS = 20_000
_MOST_STEPS = 100_000  # about a second of reading
_MOST_BITS = 1 << 14


class Unreadable(Exception):
    """The rules use `what` at this line, and the form has nothing for it."""

    def __init__(self, what: str, file: str, line: int) -> None:
        super().__init__(what, file, line)
        self.what, self.file, self.line = what, file, line


class Left(Exception):
    """The path that is being read does not go on."""


class Again(Exception):
    """The plan has changed, so the reading starts anew."""


@dataclass
class Plan:
    """What earlier attempts at a reading have shown."""

    #: The lists whose length depends on the state, each with the width of its items.
    buffered: dict[object, int | None] = field(default_factory=dict)
    #: For each `min` or `max` over a loop, the arrangement of the numbers that it compares.
    shapes: dict[object, Any] = field(default_factory=dict)
    #: Loops over up to so many constants are written out.
    unrolled: int = 16
    steps: int = 0


class _Arrival(NamedTuple):
    """A path that has come to a place where paths join."""

    code: Body
    known: dict[Any, Any]
    value: Any


class Builder:
    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.code: Body = []
        #: The values of names, of lists and of running totals, at this point of this path.
        self.known: dict[Any, Any] = {}
        self.file, self.line = "", 0
        self._numbers, self._written = count(), 0
        self._jumps: list[tuple[int, _Arrival]] = []
        self.truths = Truths()
        #: The numbers that are turned into text, each with what to raise if it may be a truth.
        self.texts: list[tuple[Atom, Unreadable]] = []

    def unreadable(self, what: str) -> Unreadable:
        return Unreadable(what, self.file, self.line)

    def number(self) -> int:
        return next(self._numbers)

    def fresh(self) -> Var:
        return Var(self.number())

    def spend(self, steps: int = 1) -> None:
        """Reading answers to no budget, so it gives up soon."""
        self.plan.steps += steps
        if self.plan.steps > _MOST_STEPS:
            raise self.unreadable("this much code")

    def expect_shape(self, site: object, shape: Any) -> None:
        if self.plan.shapes.get(site, (0, 0)) != shape:
            if site in self.plan.shapes:
                raise self.unreadable("a comparison of different kinds of items")
            self.plan.shapes[site] = shape
            raise Again

    def write(self, statement: form.Statement) -> None:
        self.code.append(statement)
        self._written += 1
        if self._written > _MOST_STATEMENTS:
            if not self.plan.unrolled:
                raise self.unreadable("this much code")
            self.plan.unrolled //= 4
            raise Again

    def op(self, name: str, *arguments: Any) -> Atom:
        self.spend()
        if name == "select" and not isinstance(arguments[0], Var):
            return arguments[1 if arguments[0] else 2]  # type: ignore[no-any-return]
        values: list[Any] = [
            each.numbers if isinstance(each, Table) else each for each in arguments
        ]
        if all(isinstance(value, int | tuple) for value in values):
            if _bits(name, values) > _MOST_BITS:
                raise self.unreadable("so large a number")
            try:
                return OPERATIONS[name](*values)
            except (ArithmeticError, ValueError, IndexError):
                self.fail()
        target = self.fresh()
        self.truths.note(target, name, arguments)
        self.write(form.Let(target, name, tuple(map(plain, arguments))))
        return target

    def fail(self) -> NoReturn:
        self.write(form.Fail(self.line))
        raise Left

    def require(self, test: Atom) -> None:
        self.branch(test, lambda: None, self.fail)

    def branch(
        self, test: Atom, then: Callable[[], Any], otherwise: Callable[[], Any] = lambda: None
    ) -> Any:
        if not isinstance(test, Var):
            return then() if test else otherwise()
        arrivals: list[_Arrival] = []
        self.write(form.If(test, self._path(then, arrivals), self._path(otherwise, arrivals)))
        return self._join(arrivals)

    def block(self, body: Callable[[int], Any]) -> Any:
        """`body` gets a label to `jump` to. The result is its own, or that of a jump."""
        label, at_end = self.number(), list[_Arrival]()
        code = self._path(lambda: body(label), at_end)
        jumps = [arrival for target, arrival in self._jumps if target == label]
        try:
            return self._join(jumps + at_end)
        finally:
            leaving = [arrival for arrival in jumps if arrival.code is not code]
            for arrival in leaving:
                arrival.code.append(form.Exit(label))
            # A jump to an outer block may still add to the code, so it cannot be copied then.
            is_open = any(target < label and way.code is code for target, way in self._jumps)
            self.code += [form.Block(label, code)] if leaving or is_open else code

    def jump(self, label: int, value: Any = None) -> NoReturn:
        self._jumps.append((label, _Arrival(self.code, self.known, value)))
        raise Left

    def loop(self, body: Callable[[Var], object], *bounds: Atom) -> None:
        """Over a range, or with no bounds until a jump.

        The body is read again until all that it changes is held in variables that go round.
        """
        before, written, jumps = self.known, len(self.code), len(self._jumps)
        carried: list[Any] = []
        lost: list[Any] = []
        while True:
            del self.code[written:], self._jumps[jumps:]
            self.known = entry = {key: value for key, value in before.items() if key not in lost}
            for key in (key for key in carried if key not in lost):
                entry[key] = filled(before[key], self.fresh)
                self.code += self._copies(entry[key], before[key])
            counter, ends = self.fresh(), list[_Arrival]()
            code = self._path(lambda: body(counter), ends)  # noqa: B023 - it is called at once
            end = ends[0].known if ends else entry
            changed = [key for key in entry if not is_same(entry[key], end.get(key, self))]
            if misfits := [key for key in changed if flattened(end.get(key), entry[key]) is None]:
                lost += map(self.unsized, misfits)
            elif all(key in carried for key in changed):
                break
            carried += (key for key in changed if key not in carried)
        # By way of new variables, as one may be set from another.
        spares = filled(tuple(entry[key] for key in changed), self.fresh)
        code += self._copies(spares, tuple(end[key] for key in changed))
        code += self._copies(tuple(entry[key] for key in changed), spares)
        self.write(form.For(counter, *map(plain, bounds), code) if bounds else form.Loop(code))  # type: ignore[call-arg]
        if not bounds:
            raise Left

    def _copies(self, targets: Any, values: Any) -> Body:
        ones, others = flattened(targets, values) or (), flattened(values, targets) or ()
        code: Body = []
        for target, value in zip(ones, others, strict=True):
            assert isinstance(target, Var)
            self.truths.note(target, "copy", [value])
            code.append(form.Let(target, "copy", (plain(value),)))
        return code

    def _path(self, read: Callable[[], Any], arrivals: list[_Arrival]) -> Body:
        """The code of one path from here, which adds itself to `arrivals` if it comes to an end."""
        outer, known = self.code, self.known
        self.spend(len(known) // 8)
        self.code, self.known = [], dict(known)
        try:
            with suppress(Left):
                value = read()
                arrivals.append(_Arrival(self.code, self.known, value))
            return self.code
        finally:
            self.code, self.known = outer, known

    def _join(self, arrivals: list[_Arrival]) -> Any:
        if not arrivals:
            raise Left
        self.known = {}
        for key in dict.fromkeys(key for arrival in arrivals for key in arrival.known):
            having = [arrival for arrival in arrivals if key in arrival.known]
            if len(having) == len(arrivals) or isinstance(key, List):
                self.known[key] = self._merged(having, [each.known[key] for each in having])
                if isinstance(self.known[key], Choice):
                    self.unsized(key)
        return self._merged(arrivals, [arrival.value for arrival in arrivals])

    def _merged(self, arrivals: list[_Arrival], values: list[Any]) -> Any:
        if all(is_same(value, values[0]) for value in values):
            return values[0]
        if all(type(value) is tuple and len(value) == len(values[0]) for value in values):
            return tuple(self._merged(arrivals, list(items)) for items in zip(*values, strict=True))
        target = self.fresh()
        are_numbers = all(flattened(value, 0) for value in values)
        for place, (arrival, value) in enumerate(zip(arrivals, values, strict=True)):
            arrival.code.extend(self._copies(target, value if are_numbers else place))
        return target if are_numbers else Choice(target, values)

    def unsized(self, key: Any) -> Any:
        """Its value has no one shape here. A list must then be kept in a buffer."""
        if isinstance(key, List):
            self.plan.buffered[key.site] = None
            raise Again
        return key


def _bits(name: str, numbers: list[int]) -> int:
    """About as many as the result has, for the operations that make numbers grow fast."""
    if name == "pow":
        return (numbers[0].bit_length() - 1) * numbers[1] if numbers[0] else 0
    if name == "mul":
        return sum(map(int.bit_length, numbers))
    return numbers[1] if name == "lshift" else 0


def plain(atom: Any) -> Any:
    """True counts as 1."""
    return int(atom) if type(atom) is bool else atom
