"""Patterns in two numbers: the values or the losing pairs of a whole box."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from bouton.model.game import Game
from bouton.model.position import Run
from bouton.questions.tables import require_values
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.numbers import grouped
from bouton.support.packed import pack


@dataclass(frozen=True)
class Box:
    """A cell for each pair from (0, 0) to `corner`, row by row: its value, or 1 if it loses."""

    game: str
    corner: tuple[int, int]
    cells: Sequence[int]
    losing: bool

    def rows(self) -> Iterator[Sequence[int]]:
        width = self.corner[1] + 1
        return (self.cells[start : start + width] for start in range(0, len(self.cells), width))

    def losing_pairs(self) -> list[tuple[int, int]]:
        return [divmod(place, self.corner[1] + 1) for place, cell in enumerate(self.cells) if cell]


def fill_box(
    engine: Engine,
    game: Game[Any],
    corner: tuple[int, int],
    meter: Meter,
    *,
    losing: bool = False,
    misere: bool = False,
) -> Box:
    require_values(losing, misere)
    size = (corner[0] + 1) * (corner[1] + 1)
    meter.require(100 * size, f"a box of {grouped(size)} cells")
    source = engine.sources.of(game)

    def cell(pair: tuple[int, ...]) -> int:
        states = game.shape.from_numbers(pair)
        if losing:
            return int(engine.loses(Run(game, states), meter, misere=misere))
        return source.total(states, meter)

    pairs = product(range(corner[0] + 1), range(corner[1] + 1))
    return Box(str(game), corner, pack(map(cell, pairs), meter), losing)
