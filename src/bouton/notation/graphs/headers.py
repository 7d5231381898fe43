"""Telling a header and titles from the edges below them."""

from typing import NamedTuple

from bouton.notation.graphs.source import Source
from bouton.notation.graphs.tables import Row, delimiter_of, ends_named
from bouton.support.errors import InputError, Remedy
from bouton.support.words import quoted

_MOST_TITLES = 10
# The columns that may give an edge's direction, and what they hold for an undirected one.
_TWO_WAY = dict.fromkeys(("type", "edge type", "direction"), ("undirected", "mutual"))
_TWO_WAY |= {"directed": ("false", "0"), "undirected": ("true", "1")}
_NO_ENDS = ("", "id", "index", "edge", "weight")


class Columns(NamedTuple):
    """`two_way` holds each column and cell that make an edge undirected, as Gephi's Type does."""

    width: int
    source: int
    target: int
    two_way: list[tuple[int, str]]

    def pick(self, cells: list[str], mark: str) -> tuple[list[str], str]:
        if mark == ":":
            return cells, mark
        cells = cells + [""] * (self.width - len(cells))
        if self.two_way and any(cells[at].casefold() == cell for at, cell in self.two_way):
            mark = "--"
        return [cells[self.source], cells[self.target]], mark


def find_header(rows: list[Row], source: Source) -> tuple[int, Columns | None]:
    """How many rows are titles and header, and what the header says."""
    said = source.files.header
    if said is False or not rows:
        return 0, None
    for place, (_, cells, mark) in enumerate(rows[:_MOST_TITLES]):
        if mark != ":" and (ends := ends_named(cells)):
            # `start end` is an edge like any other when those vertices occur again.
            others = {cell for row in rows[:place] + rows[place + 1 :] for cell in row[1]}
            is_usual = cells[ends[1]].casefold() in ("to", "target")
            is_sure = not place and (said or (is_usual and any(map(str.isalpha, cells[2:]))))
            if is_sure or others.isdisjoint(cells[end] for end in ends):
                _skip_titles(rows, place, source)
                _doubt_row_names(rows[place + 1 :], len(cells), source)
                return place + 1, _columns(cells, *ends)
    _, top, mark = rows[0]
    written = quoted(" ".join(top[:20]))
    if said:
        return 1, _first_two(top, source) if len(top) > 1 else None
    if [cell.casefold() for cell in top[:2]] == ["id", "label"]:
        raise InputError("it is a table of vertices; give the table of edges")
    below = {cell for row in rows[1:] for cell in row[1][:2] if cell}
    if not mark and ends_named(top):
        source.doubt(f"its first row, {written}, is read as an edge", Remedy.SETTLE_HEADER)
    if mark == ":" or not below or below.intersection(top[:2]) or any(map(str.isdigit, top[:2])):
        return 0, None
    is_square = len(top) > 2 and len(rows) - len(top) in (0, 1) and _are_bits(rows[1:])
    if all(map(str.isdigit, below)) and top[0] and not is_square:
        source.doubt(f"its first row, {written}, is skipped as a header")
        return 1, _first_two(top, source) if 2 < len(top) == len(rows[1][1]) else None
    if len(top) > 1 and not mark and (delimiter_of(source) or source.files.graph_format):
        source.doubt(f"its first row, {written}, is read as an edge", Remedy.SETTLE_HEADER)
    elif len(top) == 1:
        source.doubt(f"its first row, {written}, is read as a vertex", Remedy.SETTLE_HEADER)
    return 0, None


def _are_bits(rows: list[Row]) -> bool:
    return all(cell in ("0", "1") for row in rows for cell in row[1][1:])


def _columns(cells: list[str], source: int, target: int) -> Columns:
    kinds = (_TWO_WAY.get(cell.casefold().replace("_", " "), ()) for cell in cells)
    two_way = [(at, cell) for at, kind in enumerate(kinds) for cell in kind]
    return Columns(len(cells), source, target, two_way)


def _first_two(cells: list[str], source: Source) -> Columns:
    """The ends under a header that does not say which they are."""
    if any(cells[2:]):
        advice = "head the columns of an edge's ends source and target"
        if cells[0].casefold() in _NO_ENDS and cells[2].casefold() != "weight":
            raise InputError(f"its first column, {quoted(cells[0])}, may be no end; {advice}")
        source.doubt(f"edges run from {quoted(cells[0])} to {quoted(cells[1])}; if not, {advice}")
    return _columns(cells, 0, 1)


def _doubt_row_names(rows: list[Row], width: int, source: Source) -> None:
    """R and pandas print a number before each row, and no heading for it."""
    if wide := [cells for _, cells, mark in rows if mark != ":" and any(cells[width:])]:
        firsts = [cells[0] for cells in wide]
        counts = any(firsts == [str(at + n) for n in range(len(rows))] for at in (0, 1))
        if counts and not any(cell.isdigit() for cells in wide for cell in cells[1:3]):
            raise InputError("its rows are numbered in a column with no heading; give it one")
        source.doubt("cells past the width of its header are ignored")


def _skip_titles(rows: list[Row], header: int, source: Source) -> None:
    """A title of two words passes only if it is set apart, and its words are no vertices."""
    below = {cell for row in rows[header + 1 :] for cell in row[1]}
    apart = header > 0 and rows[header][0] - rows[header - 1][0] > 1
    for number, cells, _ in rows[:header]:
        words = [cell for cell in cells if cell]
        if len(words) == 2 and (not apart or below.intersection(words)):
            raise InputError(
                f"line {number} may be an edge, or a title above the header in line "
                f"{rows[header][0]}; start a title with #, or put a header at the very top"
            )
    if header:
        title = " ".join(cell for row in rows[:header] for cell in row[1] if cell)
        source.doubt(f"{quoted(title)} is skipped as a title")
