"""Patterns in two to four numbers: the values or the losing cells of a whole box."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count
from typing import Any

from bouton.model.game import Game
from bouton.model.position import Run
from bouton.questions.tables import require_values
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.packed import pack
from bouton.values.cells import Corner, cell_at, in_words, size_of, states_in


@dataclass(frozen=True)
class Box:
    """The value of each cell up to `corner`; or, with `losing`, the places of those that lose."""

    game: str
    corner: Corner
    numbers: Sequence[int]
    losing: bool

    def grid(self) -> Sequence[int]:
        """For each cell its value, or 1 if it loses."""
        if not self.losing:
            return self.numbers
        marks = bytearray(size_of(self.corner))
        for place in self.numbers:
            marks[place] = 1
        return marks

    def rows(self) -> Iterator[Sequence[int]]:
        cells, width = self.grid(), self.corner[-1] + 1
        return (cells[start : start + width] for start in range(0, len(cells), width))

    def losing_cells(self) -> Iterator[tuple[int, ...]]:
        return (cell_at(place, self.corner) for place in self.numbers)


def fill_box(
    engine: Engine,
    game: Game[Any],
    corner: Corner,
    meter: Meter,
    *,
    losing: bool = False,
    misere: bool = False,
) -> Box:
    require_values(losing, misere)
    if not losing:
        meter.require(size_of(corner), in_words(corner))
    source = engine.sources.of(game)
    numbers = source.box_losers(corner, misere, meter) if losing else source.box(corner, meter)
    if numbers is None:
        runs = (Run(game, states) for states in states_in(game, corner, meter))
        verdicts = (engine.loses(run, meter, misere=misere) for run in runs)
        numbers = pack(compress(count(), verdicts), meter)
    return Box(str(game), corner, numbers, losing)
