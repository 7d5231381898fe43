"""A box of values or of losing cells as text, CSV, JSON or a NumPy file."""

from array import array
from collections.abc import Iterator
from itertools import chain

from bouton.questions.boxes import Box
from bouton.report.documents import Document, to_json
from bouton.report.table_formats import npy_pieces
from bouton.support.errors import InputError
from bouton.values.cells import sides_of

_COLUMNS = ("first", "second", "third", "fourth")


def box_document(box: Box) -> Document:
    if box.losing:
        return {"box": box.corner, "losing": list(box.losing_cells())}
    return {"box": box.corner, "values": [list(row) for row in box.rows()]}


def box_pieces(box: Box, form: str) -> Iterator[bytes | memoryview]:
    if form == "bfile":
        dimensions = ("two", "three", "four")[len(box.corner) - 2]
        raise InputError(f"a b-file holds one sequence, and a box has {dimensions} dimensions")
    if form == "npy" and box.losing:
        numbers = array("Q", chain.from_iterable(box.losing_cells()))
        return npy_pieces(numbers, (len(box.numbers), len(box.corner)))
    if form == "npy":
        return npy_pieces(box.numbers, sides_of(box.corner))
    return (f"{line}\n".encode() for line in _lines(box, form))


def box_grid(box: Box) -> Iterator[str]:
    """For a terminal: rows and columns with their numbers, and ■ for a losing pair."""
    margin = len(str(box.corner[0]))
    width = len(str(max(max(box.grid()), box.corner[1])))
    columns = " ".join(f"{column:>{width}}" for column in range(box.corner[1] + 1))
    yield f"{'':{margin}}   {columns}"
    for number, row in enumerate(box.rows()):
        cells = ("·■"[cell] if box.losing else cell for cell in row)
        yield f"{number:>{margin}}:  {' '.join(f'{cell:>{width}}' for cell in cells)}"


def _lines(box: Box, form: str) -> Iterator[str]:
    separator = "," if form == "csv" else " "
    if form == "json":
        yield to_json(box_document(box))
    elif box.losing:
        yield from [",".join(_COLUMNS[: len(box.corner)])] * (form == "csv")
        yield from (separator.join(map(str, cell)) for cell in box.losing_cells())
    elif form == "csv":
        yield ",".join(["", *map(str, range(box.corner[1] + 1))])
        yield from (",".join(map(str, (number, *row))) for number, row in enumerate(box.rows()))
    else:
        yield from (" ".join(map(str, row)) for row in box.rows())
