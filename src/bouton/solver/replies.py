"""The move that the engine plays, also when it is lost."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from bouton.model.position import Move, Position, make_move
from bouton.solver.engine import Engine, Question, advised_moves
from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded, OutOfReach

# Counts, not seconds, bound the work, so that a position always gets the same reply.
_MOST_CANDIDATES, _MOST_COMPONENTS = 60, 5000
_MOST_LEGAL, _MOST_WINNING, _MOST_STATES = 500, 20, 3000


def reply(engine: Engine, position: Position, meter: Meter, question: Question) -> Move | None:
    """The advised move. In a lost position, the one that leaves the least share of winning moves.

    A tie goes to the move that leaves more choice. None means that the game is over.
    """
    advised = engine.solve(position, meter, misere=question.misere, draws=question.draws).move
    if advised or position.is_over:
        return advised
    most = min(_MOST_CANDIDATES, _MOST_COMPONENTS // len(position) + 1)
    moves = islice(chain(_small_takes(position), position.moves()), most)
    # It shares only the tables, since the count of states must not depend on past searches.
    weigher = Engine(engine.sources.cache)
    capped = Meter(
        replace(meter.budget, seconds=max(meter.seconds_left, 1e-9), states=_MOST_STATES)
    )
    ease: dict[Move, tuple[float, int]] = {}
    try:
        for move in moves:
            meter.tick()
            ease[move] = (2, 1)  # the worst rank, in case the states run out on this move
            ease[move] = _ease(weigher, position.play(move), capped, question)
    except BudgetExceeded as error:
        if error.resource == "seconds":
            raise BudgetExceeded(f"the budget of {meter.seconds:g} s ran out", "seconds") from None
    return min(ease, key=ease.__getitem__)


def _small_takes(position: Position) -> Iterator[Move]:
    """They keep the game long, and in a large heap the list of moves may never get to them."""
    for index, component in enumerate(islice(position, _MOST_CANDIDATES // 4)):
        game, heap = component
        for take in (1, 2) if game.shape.is_heap else ():
            if take < heap and game.always_ends and game.allows(heap, (heap - take,)):
                yield make_move(position, index, component, (heap - take,))


def _ease(engine: Engine, won: Position, meter: Meter, question: Question) -> tuple[float, int]:
    options = (parts for game, state in won for parts in game.options(state))
    legal = _count(options, _MOST_LEGAL)
    winning = legal
    with suppress(OutOfReach):
        analysis = engine.analyse(won, meter, question)
        winning = _count(advised_moves(won, analysis, meter, skip_hopeless=True), _MOST_WINNING)
    return winning / legal if legal else 2, -legal


def _count(items: Iterable[object], most: int) -> int:
    return sum(1 for _ in islice(items, most))
