"""A box of values or of losing pairs as text, CSV, JSON or a NumPy file."""

from array import array
from collections.abc import Iterator
from itertools import chain

from bouton.questions.boxes import Box
from bouton.report.documents import Document, to_json
from bouton.report.table_formats import npy_pieces
from bouton.support.errors import InputError


def box_document(box: Box) -> Document:
    if box.losing:
        return {"box": box.corner, "losing": box.losing_pairs()}
    return {"box": box.corner, "values": [list(row) for row in box.rows()]}


def box_pieces(box: Box, form: str) -> Iterator[bytes | memoryview]:
    if form == "bfile":
        raise InputError("a b-file holds one sequence, and a box has two dimensions")
    if form == "npy" and box.losing:
        pairs = box.losing_pairs()
        return npy_pieces(array("Q", chain.from_iterable(pairs)), (len(pairs), 2))
    if form == "npy":
        return npy_pieces(box.cells, (box.corner[0] + 1, box.corner[1] + 1))
    return (f"{line}\n".encode() for line in _lines(box, form))


def box_grid(box: Box) -> Iterator[str]:
    """For a terminal: rows and columns with their numbers, and ■ for a losing pair."""
    margin = len(str(box.corner[0]))
    width = len(str(max(*box.cells, box.corner[1])))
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
        yield from ["first,second"] * (form == "csv")
        yield from (f"{first}{separator}{second}" for first, second in box.losing_pairs())
    elif form == "csv":
        yield ",".join(["", *map(str, range(box.corner[1] + 1))])
        yield from (",".join(map(str, (number, *row))) for number, row in enumerate(box.rows()))
    else:
        yield from (" ".join(map(str, row)) for row in box.rows())
