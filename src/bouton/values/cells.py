"""The cells of a box: all rows of numbers from zeros up to a corner, the last number fastest.

A cell's *place* is its index in that order.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import Any

from bouton.model.game import Game
from bouton.support.budget import LONGEST_SECONDS, Meter
from bouton.support.errors import OutOfReach
from bouton.support.numbers import grouped

Corner = tuple[int, ...]

# More than any machine asks about one by one, so that only a hopeless box is refused unseen.
_CELLS_PER_SECOND = 5_000_000
_BYTES_PER_NUMBER = 40


def sides_of(corner: Corner) -> tuple[int, ...]:
    return tuple(last + 1 for last in corner)


def size_of(corner: Corner) -> int:
    return prod(sides_of(corner))


def in_words(corner: Corner) -> str:
    return f"a box of {grouped(size_of(corner))} cells"


def place_of(cell: Corner, corner: Corner) -> int:
    place = 0
    for number, last in zip(cell, corner, strict=True):
        place = place * (last + 1) + number
    return place


def cell_at(place: int, corner: Corner) -> tuple[int, ...]:
    numbers = []
    for last in reversed(corner):
        place, number = divmod(place, last + 1)
        numbers.append(number)
    return tuple(reversed(numbers))


def states_in(game: Game[Any], corner: Corner, meter: Meter) -> Iterator[Sequence[Any]]:
    """The components that each cell stands for."""
    if size_of(corner) > _CELLS_PER_SECOND * min(meter.seconds, LONGEST_SECONDS):
        in_reach = size_of(corner) < _CELLS_PER_SECOND * LONGEST_SECONDS
        raise OutOfReach(
            f"{game} has too many states to list in {in_words(corner)}",
            "seconds" if in_reach else None,
        )
    meter.require(_BYTES_PER_NUMBER * sum(corner), in_words(corner))
    return map(game.shape.from_numbers, meter.paced(product(*map(range, sides_of(corner)))))
