"""The numbers whose binary columns decide a position, before and after the winning move."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bouton.model.game import Game
from bouton.model.position import Move, Position, recognised
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.words import shorten


class BalanceRow(NamedTuple):
    label: str
    value: int
    after: int
    #: Whether the label names a place, as "heap 2" does, or a state, as "nim 9" does.
    is_place: bool = False


@dataclass(frozen=True)
class Balance:
    """The position is lost when every column of the values sums to a multiple of `modulus`."""

    modulus: int
    rows: list[BalanceRow]


def balance(
    engine: Engine, position: Position, move: Move | None, misere: bool, meter: Meter
) -> Balance | None:
    """None where columns do not decide, as in a misère ending or a wild misère game."""
    position = recognised(position, meter, misere)
    game, row = position[0] if len(position) == 1 else (None, ())
    rule = game and game.column_rule()
    if game and rule:
        noun = "stair" if game.shape.layout == "stairs" else "heap"
        after = move.to[0] if move else row
        places = range(rule.stride - 1, len(row), rule.stride)
        rows = [BalanceRow(f"{noun} {p}", row[p], after[p], is_place=True) for p in places]
        found = Balance(rule.modulus, rows)
    elif (misere and not all(_is_one_nim_heap(run.game) for run in position.runs)) or (
        game and game.ruling(row, misere)
    ):
        return None
    else:
        found = Balance(2, _grundy_rows(engine, position, move, meter))
    if misere and max((row.after for row in found.rows), default=0) <= 1:
        return None
    return found


def _is_one_nim_heap(game: Game[Any]) -> bool:
    return game.shape.is_heap and game.acts_as_nim()


def _grundy_rows(
    engine: Engine, position: Position, move: Move | None, meter: Meter
) -> list[BalanceRow]:
    rows = []
    for index, (game, state) in enumerate(position):
        source = engine.sources.of(game)
        after = value = source.value(state, meter)
        if move and move.index == index:
            after = source.total(move.to, meter)
        rows.append(BalanceRow(shorten(f"{game} {game.shape.write(state)}"), value, after))
    return rows
