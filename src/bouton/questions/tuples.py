"""The position that a tuple of numbers stands for, in any game."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bouton.model.heaps import HeapRuleset, RowRuleset
from bouton.model.position import Position, Run
from bouton.model.ruleset import Ruleset
from bouton.own_rules.calling import reporting_faults
from bouton.support.errors import InputError


def position_of(
    ruleset: Ruleset[Any], numbers: Sequence[int], *, one_state: bool = False
) -> Position:
    """Heaps, a row, the sides of a board, or tokens on the graph's vertices by their number.

    For the user's own rules the numbers are heaps, or with `one_state` a single tuple. Raises
    `InputError` when they are no position of this game.
    """
    if ruleset.names():
        vertices = list(ruleset.names())
        if max(numbers, default=0) >= len(vertices):
            raise InputError(f"{ruleset} has only {len(vertices):,} vertices")
        states = ruleset.read([vertices[number] for number in numbers])
    elif ruleset.syntax == "literals":
        states = ruleset.read([tuple(numbers)] if one_state else numbers)
    elif len(numbers) == 2 and not isinstance(ruleset, HeapRuleset | RowRuleset):
        states = ruleset.from_pair(*numbers)
    else:
        states = ruleset.read(numbers)
    return Position([Run(ruleset, states)])


def takes_tuples(ruleset: Ruleset[Any], piles: int) -> bool:
    """Whether the user's own rules fail on a heap but work on a tuple of that length."""

    def works(state: Any) -> bool:
        with suppress(InputError), reporting_faults(ruleset, state):
            next(iter(ruleset.options(state)), None)
            return True
        return False

    if ruleset.syntax != "literals" or works(1):
        return False
    if works((1,) * min(piles, 100)):
        return True
    for length in (n for n in range(1, 7) if works((1,) * n)):
        raise InputError(f"{ruleset} takes states of {length} numbers, so set piles to {length}")
    return False
