"""Who wins each of many positions, with no move or reason."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import reduce
from itertools import repeat
from operator import xor

from bouton.model.batch import Batch
from bouton.model.verdict import Winner
from bouton.solver.engine import Engine, Question
from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded
from bouton.theory.nim import loses_misere_nim


def winners(batch: Batch, engine: Engine, meter: Meter, question: Question) -> list[Winner]:
    game = batch.game
    as_nim = not question.misere or (game.acts_as_nim() and not game.has("nim_heaps"))
    if not (game.shape.is_heap and game.always_ends and as_nim):
        if game.always_ends:  # or else a search that stops early might miss a cycle
            question = question._replace(winner_only=True)
        return batch.each(lambda position: engine.analyse(position, meter, question).winner, meter)
    rows = map(_values(batch, engine, meter).__getitem__, meter.paced(batch.slices()))
    first, second = Winner.FIRST, Winner.SECOND
    if question.misere:
        return [second if loses_misere_nim(row) else first for row in rows]
    return [first if total else second for total in map(reduce, repeat(xor), rows, repeat(0))]


def _values(batch: Batch, engine: Engine, meter: Meter) -> Sequence[int]:
    try:
        return engine.sources.of(batch.game).values(batch.states, meter).numbers
    except BudgetExceeded as error:
        if batch.states:
            largest = bisect_right(batch.ends, batch.states.index(max(batch.states)))
            error.reason = f"{batch.name(largest)}, which has the largest heap: {error.reason}"
        raise
