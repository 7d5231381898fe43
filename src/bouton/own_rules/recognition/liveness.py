"""Which of a form's variables may still be read at each point.

A copy that is never read reads nothing, so a name that one loop takes over from another is free.
"""

from collections import defaultdict

from bouton.own_rules import form as forms
from bouton.own_rules.form import Body, Statement, Var


class Liveness:
    def __init__(self, body: Body) -> None:
        self._after: dict[int, set[Var]] = defaultdict(set)
        self._each_turn: dict[int, set[Var]] = defaultdict(set)
        self._after_block: dict[int, set[Var]] = {}
        self._before(body, set())

    def after(self, statement: Statement) -> set[Var]:
        return self._after[id(statement)]

    def each_turn(self, loop: Statement) -> set[Var]:
        return self._each_turn[id(loop)]

    def after_block(self, label: int) -> set[Var]:
        return self._after_block[label]

    def _before(self, body: Body, live: set[Var]) -> set[Var]:
        for statement in reversed(body):
            self._after[id(statement)] |= live
            match statement:
                case forms.Let(target, "copy", _) if target not in live:
                    pass
                case forms.Let(target, _, arguments):
                    live = live - {target} | variables_in(arguments)
                case forms.If(test, then, otherwise):
                    live = self._before(then, live) | self._before(otherwise, live) | {test}
                case forms.For() | forms.Loop():
                    own = {statement.counter} if isinstance(statement, forms.For) else set()
                    while more := self._before(statement.body, live) - own - live:
                        live = live | more
                    self._each_turn[id(statement)] |= live
                    live = live | variables_in(statement[1:4])
                case forms.Block(label, inner):
                    self._after_block[label] = live
                    live = self._before(inner, live)
                case forms.Exit(label):
                    live = self._after_block[label]
                case _:
                    live = live | variables_in(statement)
        return live


def variables_in(thing: object) -> set[Var]:
    if isinstance(thing, tuple):
        return set().union(*map(variables_in, thing))
    return {thing} if isinstance(thing, Var) else set()
