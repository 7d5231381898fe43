"""Sorting, as a form does it with `min` and `max`. Such a network is known by what it does to
zeros and ones.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product, takewhile
from typing import Any

from bouton.own_rules import form as forms
from bouton.own_rules.form import OPERATIONS, Body, Form, Statement, Var
from bouton.own_rules.recognition.liveness import Liveness, variables_in

# For each input or result of a network, its value in each row of zeros and ones.
Columns = dict[Any, tuple[int, ...]]
_MOST_NUMBERS = 8


def sorts_its_state(form: Form) -> bool:
    """Whether all that the rules read of their state is the same in every order of it."""
    if len(form.state) > _MOST_NUMBERS:
        return False
    columns = _inputs(form.state)
    ones = [*map(sum, zip(*columns.values(), strict=True))]
    statements = list(forms.statements(form.body))
    settings = Counter[Any](each.target for each in statements if isinstance(each, forms.Let))
    read: set[Var] = set()
    for statement in statements:
        if not (_compares(statement) and settings[statement[0]] == 1 and _add(columns, statement)):
            read |= variables_in(statement)
    return all(
        len(set(zip(ones, columns[variable], strict=True))) == len(set(ones))
        for variable in read.intersection(columns)
    )


def with_options_unsorted(form: Form) -> Form | None:
    """The form less each sort of an option that is about to be given, if it has any."""
    live = Liveness(form.body)

    def rewritten(body: Body) -> Body:
        result: Body = []
        for statement in body:
            fields = (rewritten(each) if isinstance(each, list) else each for each in statement)
            result.append(type(statement)(*fields))  # type: ignore[arg-type]
            if isinstance(statement, forms.Emit) and len(statement.parts) == 1:
                network = [*takewhile(_compares, reversed(result[:-1]))][::-1]
                inputs = _sorted_by(network, statement.parts[0])
                if inputs and live.after(statement).isdisjoint(each[0] for each in network):
                    result[-len(network) - 1 :] = [forms.Emit((inputs,))]
        return result

    body = rewritten(form.body)
    return None if body == form.body else form._replace(body=body)


def _sorted_by(network: Body, results: Sequence[Any]) -> tuple[Any, ...] | None:
    """The network's inputs, if `results` are those in rising or falling order."""
    made = {each[0] for each in network}
    used = (atom for each in network if isinstance(each, forms.Let) for atom in each.arguments)
    inputs = tuple(dict.fromkeys(atom for atom in used if atom not in made))
    columns = _inputs(inputs[:_MOST_NUMBERS])
    if len(inputs) != len(results) or not all(_add(columns, each) for each in network):
        return None
    rows = [sorted(row) for row in product((0, 1), repeat=len(inputs))]
    rising, found = [*zip(*rows, strict=True)], [*map(columns.get, results)]
    return inputs if found in (rising, rising[::-1]) else None


def _compares(statement: Statement) -> bool:
    return isinstance(statement, forms.Let) and statement.operation in ("min", "max")


def _inputs(atoms: Sequence[Any]) -> Columns:
    return dict(zip(atoms, zip(*product((0, 1), repeat=len(atoms)), strict=True), strict=True))


def _add(columns: Columns, comparison: Any) -> bool:
    target, name, arguments = comparison
    if not all(each in columns for each in arguments):
        return False
    columns[target] = tuple(map(OPERATIONS[name], *(columns[each] for each in arguments)))
    return True
