"""A box of values or of losing cells as text, CSV, JSON or a NumPy file."""

from array import array
from collections.abc import Iterator
from itertools import chain

from bouton.questions.boxes import Box
from bouton.report.documents import Document, to_json
from bouton.report.table_formats import joined, npy_pieces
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
    if form == "json":
        return _json(box)
    return _losers(box, form) if box.losing else _values(box, form)


def box_grid(box: Box) -> Iterator[str]:
    """For a terminal: rows and columns with their numbers, and ■ for a losing pair."""
    margin = len(str(box.corner[0]))
    width = len(str(max(max(box.grid()), box.corner[1])))
    columns = " ".join(f"{column:>{width}}" for column in range(box.corner[1] + 1))
    yield f"{'':{margin}}   {columns}"
    for number, row in enumerate(box.rows()):
        cells = ("·■"[cell] if box.losing else cell for cell in row)
        yield f"{number:>{margin}}:  {' '.join(f'{cell:>{width}}' for cell in cells)}"


def _losers(box: Box, form: str) -> Iterator[bytes]:
    separator = "," if form == "csv" else " "
    if form == "csv":
        yield f"{','.join(_COLUMNS[: len(box.corner)])}\n".encode()
    yield from (f"{separator.join(map(str, cell))}\n".encode() for cell in box.losing_cells())


def _values(box: Box, form: str) -> Iterator[bytes]:
    if form == "csv":
        yield f",{','.join(map(str, range(box.corner[1] + 1)))}\n".encode()
    for number, row in enumerate(box.rows()):
        start, separator = (b"%d," % number, ",") if form == "csv" else (b"", " ")
        yield b"".join([start, *joined(row, separator), b"\n"])


def _json(box: Box) -> Iterator[bytes]:
    """In pieces, since the whole document would take many times the memory of the box."""
    yield to_json({"box": box.corner, "losing" if box.losing else "values": []})[:-2].encode()
    for number, row in enumerate(box.losing_cells() if box.losing else box.rows()):
        items = [", ".join(map(str, row)).encode()] if box.losing else joined(row, ", ")
        yield b"".join([b", [" if number else b"[", *items, b"]"])
    yield b"]}\n"
