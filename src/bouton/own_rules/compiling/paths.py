"""The paths through a loop's body, where all that changes from turn to turn is linear."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bouton.own_rules import form as forms
from bouton.own_rules.compiling.rewriting import Draft, cannot_raise
from bouton.own_rules.form import OPERATIONS, Atom, Body, Statement, Var

# The factor of each variable, as it is at the start of a turn. None stands for the number 1.
Linear = dict[Var | None, int]
_MOST_STEPS = 500


class Irregular(Exception):
    """The loop does more than a progression can."""


@dataclass(frozen=True)
class Path:
    """It is taken when none of its `conditions` is negative. With no `end`, the loop goes on."""

    values: dict[Var, Linear] = field(default_factory=dict)
    conditions: tuple[Linear, ...] = ()
    options: tuple[tuple[Linear, ...], ...] = ()
    end: forms.Exit | forms.Fail | None = None

    def value(self, atom: Atom) -> Linear:
        if isinstance(atom, Var):
            return self.values.get(atom, {atom: 1})
        return combined((atom, {None: 1}))

    def given(self, *conditions: Linear) -> "Path":
        return replace(self, conditions=self.conditions + conditions)


def combined(*terms: tuple[int, Linear]) -> Linear:
    total: Linear = {}
    for times, term in terms:
        for variable, factor in term.items():
            total[variable] = total.get(variable, 0) + times * factor
    return {variable: factor for variable, factor in total.items() if factor}


def constant(value: Linear) -> int | None:
    return value.get(None, 0) if value.keys() <= {None} else None


def evaluated(draft: Draft, value: Linear) -> Atom:
    total: Atom = value.get(None, 0)
    for variable, factor in value.items():
        if variable:
            total = draft.let("add", total, draft.let("mul", variable, factor))
    return total


class Tracer:
    """What is the same in every turn goes into the `draft`, to be worked out before the loop."""

    def __init__(self, draft: Draft, changing: set[Var]) -> None:
        self._draft, self._changing, self._steps = draft, changing, 0
        self._tests: dict[object, Var] = {}

    def paths(self, body: Body, start: Path) -> list[Path]:
        paths = [start]
        for statement in body:
            paths = [after for path in paths for after in self._after(statement, path)]
        return paths

    def _after(self, statement: Statement, path: Path) -> Iterator[Path]:
        self._steps += 1
        if self._steps > _MOST_STEPS:
            raise Irregular
        match statement:
            case _ if path.end:
                yield path
            case forms.Let(target) if cannot_raise(statement):
                for way, value in self._results(statement, path):
                    yield replace(way, values=way.values | {target: value})
            case forms.If(test, then, otherwise):
                for way, holds in self._cases("ne", path.value(test), path):
                    yield from self.paths(then if holds else otherwise, way)
            case forms.Block(label, body):
                for way in self.paths(body, path):
                    is_left = isinstance(way.end, forms.Exit) and way.end.label == label
                    yield replace(way, end=None) if is_left else way
            case forms.Exit() | forms.Fail():
                yield replace(path, end=statement)
            case forms.Emit([part]):
                yield replace(path, options=(*path.options, tuple(map(path.value, part))))
            case _:
                raise Irregular

    def _results(self, let: forms.Let, path: Path) -> Iterator[tuple[Path, Linear]]:
        name, values = let.operation, list(map(path.value, let.arguments))
        numbers = list(map(constant, values))
        if None not in numbers:
            yield path, path.value(int(OPERATIONS[name](*numbers)))
        elif name == "copy":
            yield path, values[0]
        elif name in ("add", "sub"):
            yield path, combined((1, values[0]), (1 if name == "add" else -1, values[1]))
        elif name == "mul" and numbers[0] is not None:
            yield path, combined((numbers[0], values[1]))
        elif name == "mul" and numbers[1] is not None:
            yield path, combined((numbers[1], values[0]))
        elif all(map(self._is_steady, values)):
            atoms = [evaluated(self._draft, value) for value in values]
            yield path, {self._draft.let(name, *atoms): 1}
        elif name in ("lt", "le", "eq", "ne"):
            for way, holds in self._cases(name, combined((-1, values[0]), (1, values[1])), path):
                yield way, way.value(int(holds))
        else:
            raise Irregular

    def _cases(self, relation: str, gap: Linear, path: Path) -> list[tuple[Path, bool]]:
        """Whether 0 has the relation to `gap`, for each way that the path may go on."""
        if (number := constant(gap)) is not None:
            return [(path, bool(OPERATIONS[relation](0, number)))]
        if self._is_steady(gap):
            key = relation, frozenset(gap.items())
            if key not in self._tests:
                self._tests[key] = self._draft.let(relation, 0, evaluated(self._draft, gap))
            yes: Linear = {self._tests[key]: 1, None: -1}
            no: Linear = {self._tests[key]: -1}
            if yes in path.conditions or no in path.conditions:  # as after `and` and `or`
                return [(path, yes in path.conditions)]
            return [(path.given(yes), True), (path.given(no), False)]
        opposite = combined((-1, gap))
        positive, negative = (combined((1, each), (-1, {None: 1})) for each in (gap, opposite))
        if relation == "lt":
            return [(path.given(positive), True), (path.given(opposite), False)]
        if relation == "le":
            return [(path.given(gap), True), (path.given(negative), False)]
        unequal = [(path.given(side), relation == "ne") for side in (positive, negative)]
        return [(path.given(gap, opposite), relation == "eq"), *unequal]

    def _is_steady(self, value: Linear) -> bool:
        return self._changing.isdisjoint(value)
