"""Loops whose options are evenly spaced become a `Progression`, which is never listed.

Each path through such a loop is taken for one stretch of its turns, as its conditions are linear
in the number of the turn. One path may give an option, and others may leave the loop.
"""

from collections import Counter
from collections.abc import Iterator

from bouton.own_rules import form as forms
from bouton.own_rules.compiling import paths
from bouton.own_rules.compiling.paths import Irregular, Linear, Path, Tracer
from bouton.own_rules.compiling.rewriting import (
    Draft,
    assigned,
    inputs,
    rewritten,
    unused_numbers,
    without_unused,
)
from bouton.own_rules.compiling.writer import HIGHEST, fits
from bouton.own_rules.form import Atom, Body, Form, Statement, Var, statements


def with_progressions(form: Form) -> Form:
    body, numbers = without_unused(form.body), unused_numbers(form)
    reads = _reads(body)

    def rewrite(statement: Statement) -> Body:
        if not isinstance(statement, forms.For | forms.Loop):
            return [statement]
        try:
            return _Summary(statement, numbers, reads).code()
        except Irregular:
            return [statement]

    return form._replace(body=rewritten(body, rewrite))


def _reads(body: Body) -> Counter[Var]:
    return Counter(variable for each in statements(body) for variable in inputs(each))


class _Summary:
    """The variables that the loop carries round are set just before it, as the reader does."""

    def __init__(
        self, loop: forms.For | forms.Loop, numbers: Iterator[int], reads: Counter[Var]
    ) -> None:
        self._loop, self._draft, self._changing = loop, Draft(numbers), assigned([loop])
        inside = _reads(loop.body)
        if any(reads[variable] > inside[variable] for variable in self._changing):
            raise Irregular  # what comes after the loop needs its variables
        self._paths = Tracer(self._draft, self._changing).paths(loop.body, Path())

    def code(self) -> Body:
        giving = [path for path in self._paths if path.options]
        leaving = [path for path in self._paths if path.end]
        ends = {(type(path.end), path.end): path.end for path in leaving if path.end}
        if len(giving) != 1 or len(giving[0].options) > 1 or giving[0].end or len(ends) > 1:
            raise Irregular
        let = self._draft.let
        turns = taken = self._turns()
        for path in leaving:
            first, stop = self._stretch(path, taken)
            taken = let("select", let("lt", first, stop), first, taken)
        is_left = let("lt", taken, turns)
        if isinstance(self._loop, forms.Loop):
            self._draft.code.append(forms.If(is_left, [], [forms.Fail(0)]))
        self._give(giving[0], taken)
        self._draft.code += (forms.If(is_left, [end], []) for end in ends.values())
        lets = (each for each in self._draft.code if isinstance(each, forms.Let))
        if not all(fits(atom) for each in lets for atom in each.arguments):
            raise Irregular  # the loop itself may cope with so large a constant
        return self._draft.code

    def _turns(self) -> Atom:
        if isinstance(self._loop, forms.Loop):
            return HIGHEST
        counter, start, stop, step, _ = self._loop
        if isinstance(step, Var):
            raise Irregular
        self._draft.code.append(forms.Let(counter, "copy", (start,)))
        return self._draft.turns(start, stop, step)

    def _give(self, path: Path, turns: Atom) -> None:
        let = self._draft.let
        first, stop = self._stretch(path, turns)
        steps = tuple(map(self._slope, path.options[0]))
        option = tuple(
            let("add", paths.evaluated(self._draft, value), let("mul", first, step))
            for value, step in zip(path.options[0], steps, strict=True)
        )
        options = let("sub", let("max", stop, first), first)
        self._draft.code.append(forms.Progression(option, steps, options))

    def _stretch(self, path: Path, turns: Atom) -> tuple[Atom, Atom]:
        """The range of the turns that take this path."""
        let = self._draft.let
        first: Atom = 0
        for condition in path.conditions:
            room, slope = paths.evaluated(self._draft, condition), self._slope(condition)
            if slope > 0:
                first = let("max", first, let("sub", 0, let("floordiv", room, slope)))
            elif slope < 0:
                turns = let("min", turns, let("add", let("floordiv", room, -slope), 1))
            else:
                turns = let("select", let("lt", room, 0), 0, turns)
        return first, turns

    def _slope(self, value: Linear) -> int:
        """What each turn adds to it."""
        return sum(factor * self._step(variable) for variable, factor in value.items() if variable)

    def _step(self, variable: Var) -> int:
        if variable not in self._changing:
            return 0
        if isinstance(self._loop, forms.For) and variable == self._loop.counter:
            steps = {self._loop.step if isinstance(self._loop.step, int) else None}
        else:
            after = (path.value(variable) for path in self._paths if not path.end)
            steps = {paths.constant(paths.combined((1, a), (-1, {variable: 1}))) for a in after}
        if len(steps) != 1 or (step := steps.pop()) is None:
            raise Irregular
        return step
