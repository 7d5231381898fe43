"""Who wins each of many positions, with no move or reason."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from operator import xor

from bouton.model.batch import Batch
from bouton.model.verdict import Winner
from bouton.solver.engine import Engine, Question
from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded
from bouton.theory.nim import loses_misere_nim

_BYTES_PER_TOTAL = 40


def winners(batch: Batch, engine: Engine, meter: Meter, question: Question) -> list[Winner]:
    game = batch.game
    as_nim = not question.misere or (game.acts_as_nim() and not game.has("nim_heaps"))
    if not (game.shape.is_heap and game.always_ends and as_nim):
        if game.always_ends:  # or else a search that stops early might miss a cycle
            question = question._replace(winner_only=True)
        return batch.each(lambda position: engine.analyse(position, meter, question).winner, meter)
    values, first, second = _values(batch, engine, meter), Winner.FIRST, Winner.SECOND
    if question.misere:
        rows = map(values.__getitem__, meter.paced(batch.slices()))
        return [second if loses_misere_nim(row) else first for row in rows]
    # A position's values XOR to zero when the running XOR is the same before and after it.
    meter.reserve(_BYTES_PER_TOTAL * len(values))
    running = list(accumulate(values, xor, initial=0))
    totals = pairwise(map(running.__getitem__, chain([0], batch.ends)))
    return [second if before == after else first for before, after in totals]


def _values(batch: Batch, engine: Engine, meter: Meter) -> Sequence[int]:
    try:
        return engine.sources.of(batch.game).values(batch.states, meter).numbers
    except BudgetExceeded as error:
        if batch.states:
            largest = bisect_right(batch.ends, batch.states.index(max(batch.states)))
            error.reason = f"{batch.name(largest)}, which has the largest heap: {error.reason}"
        raise
