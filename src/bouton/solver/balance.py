"""The numbers whose binary columns decide a position, before and after the winning move."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from bouton.model.heaps import RowRuleset, layout_of
from bouton.model.position import Move, Position
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.words import shorten
from bouton.theory.nim import nim_sum


class BalanceRow(NamedTuple):
    label: str
    value: int
    after: int


@dataclass(frozen=True)
class Balance:
    """The position is lost when every column of the values sums to a multiple of `modulus`."""

    modulus: int
    rows: list[BalanceRow]


def balance(
    engine: Engine, position: Position, move: Move | None, misere: bool, meter: Meter
) -> Balance | None:
    """None where columns do not decide, as in a misère ending or a wild misère game."""
    ruleset, row = position[0] if len(position) == 1 else (None, ())
    rule = ruleset.column_rule() if isinstance(ruleset, RowRuleset) else None
    if ruleset and rule:
        noun = "stair" if layout_of(ruleset) == "stairs" else "heap"
        after = move.to[0] if move else row
        places = range(rule.stride - 1, len(row), rule.stride)
        found = Balance(rule.modulus, [BalanceRow(f"{noun} {p}", row[p], after[p]) for p in places])
    elif (misere and not all(_is_one_nim_heap(run.ruleset) for run in position.runs)) or (
        ruleset and ruleset.ruling(row, misere)
    ):
        return None
    else:
        found = Balance(2, _grundy_rows(engine, position, move, meter))
    if misere and max((row.after for row in found.rows), default=0) <= 1:
        return None
    return found


def _is_one_nim_heap(ruleset: Any) -> bool:
    return layout_of(ruleset) == "heap" and bool(ruleset.acts_as_nim())


def _grundy_rows(
    engine: Engine, position: Position, move: Move | None, meter: Meter
) -> list[BalanceRow]:
    rows = []
    for index, (ruleset, state) in enumerate(position):
        evaluator = engine.evaluator(ruleset)
        after = value = evaluator.value(state, meter)
        if move and move.index == index:
            after = nim_sum(evaluator.value(part, meter) for part in move.to)
        rows.append(BalanceRow(shorten(f"{ruleset} {ruleset.write(state)}"), value, after))
    return rows
