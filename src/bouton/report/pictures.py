"""A position as a player sees it in a terminal."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bouton.model.position import Position
from bouton.support.numbers import brief
from bouton.support.words import shorten

_MOST_STONES, _MOST_ROWS = 30, 100


def position_lines(position: Position) -> Iterator[str]:
    mixed = len({run.game for run in position.runs if run.states}) > 1
    width = len(str(len(position) - 1))
    for index, (game, state) in enumerate(islice(position, _MOST_ROWS)):
        layout = game.shape_of((state,)).layout
        if layout == "heap":
            yield f"  heap {index:>{width}}: {_stones(state)}" + f"  ({game})" * mixed
            continue
        if len(position) > 1 or layout == "other":
            yield f"  component {index}: {game} {shorten(game.shape.write(state), 200)}"
        if layout == "other":
            yield from (f"    {line}" for line in game.shape.draw(state))
        else:
            indent = "  " * (1 + (len(position) > 1))
            yield from (indent + line for line in _row_lines(layout.removesuffix("s"), state))
    if len(position) > _MOST_ROWS:
        yield f"  … and {len(position) - _MOST_ROWS:,} more"


def _row_lines(noun: str, row: Sequence[int]) -> Iterator[str]:
    width = len(str(len(row) - 1))
    for place, stones in enumerate(row[:_MOST_ROWS]):
        yield f"{noun} {place:>{width}}: {_stones(stones)}"
    if len(row) > _MOST_ROWS:
        yield f"… and {len(row) - _MOST_ROWS:,} more"


def _stones(count: int) -> str:
    return f"{brief(count):>2}  {'● ' * count if 0 < count <= _MOST_STONES else ''}".rstrip()
