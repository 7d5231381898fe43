"""From the user's function to its form.

The reader runs the function's syntax tree on a state of unknown numbers. What it can work out, it
does at once: constants, tuples, short loops and calls. The rest it writes down as the form.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bouton.own_rules import form as forms
from bouton.own_rules.form import Form
from bouton.own_rules.reading.builder import Again, Left, Plan, Unreadable
from bouton.own_rules.reading.statements import Reader

__all__ = ["Unreadable", "read_rules"]

# Written-out loops are faster and easier to recognise, but more than this is slow to compile.
_MANY_STATEMENTS = 2500


def read_rules(function: Callable[[Any], Any], length: int | None, *, in_parts: bool) -> Form:
    """The form for states of `length` numbers, or with None for heaps. Raises `Unreadable`.

    With `in_parts`, each option is a tuple of parts, as a `Ruleset` gives it. Whatever else the
    function reads counts as a constant, with the value that it has now.
    """
    form = _read(function, length, in_parts, Plan())
    if _size(form) > _MANY_STATEMENTS:
        with suppress(Unreadable):
            return min(form, _read(function, length, in_parts, Plan(unrolled=4)), key=_size)
    return form


def _size(form: Form) -> int:
    return sum(1 for _ in forms.statements(form.body))


def _read(function: Callable[[Any], Any], length: int | None, in_parts: bool, plan: Plan) -> Form:
    while True:
        reader = Reader(plan, length, in_parts)
        state = tuple(reader.fresh() for _ in range(1 if length is None else length))
        try:
            with suppress(Left):
                reader.emit_call(function, [state[0] if length is None else state], {})
        except Again:
            continue
        except RecursionError:
            raise reader.unreadable("code that is nested this deeply") from None
        except Unreadable:
            raise
        except Exception as error:  # the function itself can still be asked
            raise reader.unreadable("code that the reader does not understand") from error
        for number, obstacle in reader.texts:
            if reader.truths.may_reach(number):
                raise obstacle
        return Form(state, length is not None, reader.code, reader.ordered)
