"""Staircase Nim."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bouton.model.game import ColumnRule, Game
from bouton.model.heaps import Numbers, Stairs, changed_places
from bouton.model.ruleset import Parts, Ruling
from bouton.support.numbers import brief
from bouton.support.words import excerpt
from bouton.theory.columns import draw_columns, drawn_rows
from bouton.theory.nim import loses_misere_nim, misere_target, nim_sum

_STAIRS = Stairs()


@dataclass(frozen=True)
class Staircase(Game[Numbers]):
    """Slide any number of stones from one stair to the next one down; stair 0 is out of play.

    Every move changes exactly one odd stair, and stones slid onto one can be slid on at once.
    So the game is Nim on the odd stairs, in either convention.
    """

    name = "staircase"
    shape = _STAIRS

    def options(self, stairs: Numbers, /) -> Iterator[Parts[Numbers]]:
        for stair in range(1, len(stairs)):
            for stones in range(1, stairs[stair] + 1):
                yield _slide(stairs, stair, stones)

    def allows(self, stairs: Numbers, parts: Parts[Numbers], /) -> bool:
        if len(parts) != 1 or len(parts[0]) != len(stairs) or parts[0] == stairs:
            return False
        stair = changed_places(stairs, parts[0])[-1]
        stones = stairs[stair] - parts[0][stair]
        return stair > 0 and 0 < stones <= stairs[stair] and parts == _slide(stairs, stair, stones)

    def reachable(self, stairs: Numbers, /) -> int:
        return max(stairs[1:], default=0)

    def value(self, stairs: Numbers, /) -> int:
        return nim_sum(stairs[1::2])

    def formula(self) -> str:
        return "a staircase is worth the XOR of its odd stairs"

    def options_with_value(self, stairs: Numbers, value: int, /) -> Iterator[Parts[Numbers]]:
        change = self.value(stairs) ^ value
        return _setting_odd_stairs(stairs, [stones ^ change for stones in stairs[1::2]])

    def acts_as_nim(self) -> bool:
        return True

    def nim_heaps(self, stairs: Numbers, value: int, /) -> Sequence[int]:
        return stairs[1::2]

    def column_rule(self) -> ColumnRule:
        return ColumnRule(2, stride=2)

    def ruling(self, stairs: Numbers, misere: bool, /) -> Ruling[Numbers] | None:
        if not misere:
            return None
        odd, total = stairs[1::2], self.value(stairs)
        large = sum(stones > 1 for stones in odd)
        targets = [misere_target(total ^ stones, large > (stones > 1)) for stones in odd]
        wins = not loses_misere_nim(odd)
        if large:
            xor = f"{excerpt(odd, brief, ' ⊕ ')} = " if len(odd) > 1 else ""
            working = f"One is above 1, and their XOR is {xor}{brief(total)}"
        else:
            working = f"None is above 1, and the number of ones is {'odd' if total else 'even'}"
        why = (
            f"A staircase is Nim on its odd stairs. {working}, "
            f"which {'wins' if wins else 'loses'} (Bouton's misère rule)."
        )
        return Ruling(wins, _setting_odd_stairs(stairs, targets), why)

    def working(self, stairs: Numbers, /) -> Iterator[str]:
        odd = stairs[1::2]
        yield "Only the odd stairs count, as stones slid onto one can be slid on at once:"
        yield from draw_columns([f"stair {2 * row + 1}" for row in drawn_rows(odd)], odd)


def _setting_odd_stairs(stairs: Numbers, targets: Sequence[int]) -> Iterator[Parts[Numbers]]:
    """The moves that bring one odd stair to its target: down from it, or else down onto it."""
    changes = [target - stones for target, stones in zip(targets, stairs[1::2], strict=True)]
    for stair, change in zip(range(1, len(stairs), 2), changes, strict=True):
        if change < 0:
            yield _slide(stairs, stair, -change)
    for stair, change in zip(range(2, len(stairs), 2), changes, strict=False):
        if 0 < change <= stairs[stair]:
            yield _slide(stairs, stair, change)


def _slide(stairs: Numbers, stair: int, stones: int) -> Parts[Numbers]:
    return (_STAIRS.take(stairs, stair, stones),)
