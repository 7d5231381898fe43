"""A long loop that takes gcds with one number looks them up in a table, which a sieve fills."""

from collections.abc import Iterator

from bouton.own_rules import form as forms
from bouton.own_rules.compiling.rewriting import Draft, assigned, rewritten, unused_numbers
from bouton.own_rules.compiling.translation import buffer_words, buffers_of
from bouton.own_rules.form import Body, Buffer, Form, Statement, Var, statements

# A gcd takes longer than so many entries of the table.
_ENTRIES_PER_TURN = 8
_FEWEST_TURNS = 32


def with_gcd_tables(form: Form) -> Form:
    numbers = unused_numbers(form)
    # Only innermost loops get a table, so one buffer serves them all.
    table, room = Buffer(next(numbers)), buffer_words(len(buffers_of(form.body)) + 1)

    def rewrite(loop: Statement) -> Body:
        if not isinstance(loop, forms.For) or isinstance(loop.step, Var):
            return [loop]
        if not (number := _steady_argument(loop)):
            return [loop]
        draft = Draft(numbers)
        # Halves, so that the difference cannot overflow.
        halves = [draft.let("rshift", end, 1) for end in (loop.start, loop.stop)]
        turns = draft.let("min", draft.turns(halves[0], halves[1], loop.step), room)
        turns = draft.let("mul", draft.let("max", turns, 0), 2)
        largest = draft.let("min", draft.let("mul", turns, _ENTRIES_PER_TURN), room - 1)
        is_small = draft.let("and", draft.let("lt", 0, number), draft.let("le", number, largest))
        pays = draft.let("and", is_small, draft.let("le", _FEWEST_TURNS, turns))
        body = rewritten(loop.body, lambda each: _looked_up(each, number, table, numbers))
        filling = forms.If(pays, _sieve(number, table, numbers), [])
        return [*draft.code, forms.Clear(table), filling, loop._replace(body=body)]

    return form._replace(body=rewritten(form.body, rewrite))


def _steady_argument(loop: forms.For) -> Var | None:
    """That of a gcd in a loop which runs to its end, and has no other within it."""
    inside, changing = list(statements(loop.body)), assigned([loop])
    labels = {each.label for each in inside if isinstance(each, forms.Block)}
    for each in inside:
        is_break = isinstance(each, forms.Exit) and each.label not in labels
        if is_break or isinstance(each, forms.For | forms.Loop):
            return None
    gcds = (each for each in inside if isinstance(each, forms.Let) and each.operation == "gcd")
    arguments = (atom for each in gcds for atom in each.arguments if isinstance(atom, Var))
    return next((atom for atom in arguments if atom not in changing), None)


def _sieve(number: Var, table: Buffer, numbers: Iterator[int]) -> Body:
    """Each divisor, from the least up, is written to its multiples as far as the number."""
    draft = Draft(numbers)
    size, root = draft.let("add", number, 1), draft.let("isqrt", number)
    draft.code.append(forms.For(draft.fresh(), 0, size, 1, [forms.Append(table, 1)]))
    for start, stop, step in ((2, draft.let("add", root, 1), 1), (root, 0, -1)):
        turn, trial, multiple = Draft(numbers), draft.fresh(), draft.fresh()
        rest = turn.let("mod", number, trial)
        divisor = trial if step > 0 else turn.let("floordiv", number, trial)
        marking = forms.For(multiple, 0, size, divisor, [forms.Store(table, multiple, divisor)])
        body = [*turn.code, forms.If(rest, [], [marking])]
        draft.code.append(forms.For(trial, start, stop, step, body))
    return draft.code


def _looked_up(let: Statement, number: Var, table: Buffer, numbers: Iterator[int]) -> Body:
    if not (isinstance(let, forms.Let) and let.operation == "gcd" and number in let.arguments):
        return [let]
    draft, other = Draft(numbers), let.arguments[let.arguments[0] == number]
    is_below = draft.let("lt", other, draft.let("length", table))
    is_listed = draft.let("and", draft.let("le", 0, other), is_below)
    return [
        *draft.code,
        forms.If(is_listed, [forms.Let(let.target, "item", (table, other))], [let]),
    ]
