"""A graph as a list of edges, as people, contests and spreadsheets save it."""

import csv
import re
from collections.abc import Hashable, Iterator
from itertools import chain, islice

from bouton.model.graph import Graph
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.words import plural, quoted

MAX_COUNTED_VERTICES = 10_000_000
_BYTES_PER_VERTEX = 150

_SOURCES = {"from", "source", "src", "u", "start", "parent", "origin", "node1", "vertex1"}
_TARGETS = {
    "to",
    "target",
    "dst",
    "dest",
    "destination",
    "v",
    "end",
    "child",
    "node2",
    "vertex2",
}
_HEADINGS = ("from", "to", "source", "target")
_MOST_TITLES = 10
_COMMENT = re.compile(r"\s(?:#|//)")

Row = tuple[int, list[str]]


def read_edge_list(text: str, name: str, counted: bool | None, meter: Meter) -> Graph:
    """Each line holds an edge, or one vertex that may have none."""
    rows = _rows(text, meter)
    first = list(islice(rows, 1000))
    header, columns = _find_header(first)
    vertices: dict[Hashable, int] = {}
    edges = []
    for number, cells in chain(first[header:], rows):
        if columns:
            cells = [cells[column] if column < len(cells) else "" for column in columns]
        if len(cells) != 2 or not all(cells):
            cells = _irregular(number, cells)
        for cell in cells:
            if cell not in vertices:
                vertices[cell] = len(vertices)
        if len(cells) == 2:
            edges.append((cells[0], cells[1]))
    if not vertices:
        raise InputError("it holds no edges")
    if not edges and first[0][1][0].casefold() in _HEADINGS:
        raise InputError(f"it has the one column {quoted(first[0][1][0])}, and an edge needs two")
    graph = Graph(name, vertices, edges, symmetric=_separator(text) == " -- ")
    _refuse_odd_names(graph, text)
    if counted is False or (header and not counted):
        return graph
    return _settle_count(graph, first[header][1], counted, meter)


def _separator(text: str) -> str:
    sample = "\n".join(line for line in text[:100_000].split("\n") if not _is_remark(line))
    unquoted = re.sub(r'"[^"\n]*"|[{#].*|;$', "", sample, flags=re.MULTILINE)
    return next((mark for mark in ("->", "→", " -- ", *"\t;,|") if mark in unquoted), " ")


def _rows(text: str, meter: Meter) -> Iterator[Row]:
    lines, separator = text.split("\n"), _separator(text)
    is_plain = separator == " " and not any(mark in text for mark in '"#%/{([,;|→>=')
    for number, line in enumerate(meter.paced(lines), 1):
        cells = line.split() if is_plain else [] if _is_remark(line) else _cells(line, separator)
        if any(cells):
            yield number, cells


def _is_remark(line: str) -> bool:
    return line.lstrip().startswith(("#", "%", "//", "sep="))


def _cells(line: str, separator: str) -> list[str]:
    if "#" in line or "//" in line or "{" in line:
        # A comment, or the attributes that NetworkX writes after an edge.
        comment = _COMMENT.search(line, line.rfind('"') + 1)
        attributes = re.search(r"\s\{", line) if line.rstrip().endswith("}") else None
        line = line[: min((end.start() for end in (comment, attributes) if end), default=None)]
    if separator != ";":
        line = line.rstrip(" ").removesuffix(";")
    if pair := re.fullmatch(r"\s*[(\[]([^][()]*)[)\]],?\s*", line):
        line = pair[1]
    if len(separator) > 1 or separator == "→":
        return [cell.strip(' \t";') for cell in line.split(separator)]
    if separator not in line:
        # Files that were typed by hand change their separator on the way.
        separator = next((mark for mark in "\t;,|" if mark in line), " ")
    if '"' not in line:
        return [cell.strip() for cell in line.split(None if separator == " " else separator)]
    try:
        cells = next(csv.reader([line.strip(" ")], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{quoted(line)} is not a row of a table: {error}") from None
    return [cell.strip() for cell in cells]


def _find_header(rows: list[Row]) -> tuple[int, tuple[int, int] | None]:
    """How many rows are titles and header, and the columns of an edge's two ends."""
    for place, (_, cells) in enumerate(rows[:_MOST_TITLES]):
        names = [re.sub("[ _]|node$|vertex$|id$", "", cell.casefold()) for cell in cells]
        source = next((at for at, name in enumerate(names) if name in _SOURCES), None)
        target = next((at for at, name in enumerate(names) if name in _TARGETS), None)
        if source is None or target is None:
            continue
        # `start end` is an edge like any other when those vertices occur again.
        others = {cell for _, row in rows[:place] + rows[place + 1 :] for cell in row}
        if cells[source] not in others and cells[target] not in others:
            _refuse_edges_above(rows, place)
            return place + 1, (source, target)
    numeric = [all(cell.isdigit() for cell in cells[:2] if cell) for _, cells in rows]
    titles = numeric.index(True) if True in numeric else 0
    words = {cell for _, cells in rows[:titles] for cell in cells}
    if titles == 1 and all(numeric[1:]) and not any(map(str.isdigit, words)):
        return 1, (0, 1) if len(rows[0][1]) > 2 and len(rows[0][1]) == len(rows[1][1]) else None
    return 0, None


def _refuse_edges_above(rows: list[Row], header: int) -> None:
    """A title of two words passes only if it is set apart, and its words are no vertices."""
    below = {cell for _, cells in rows[header + 1 :] for cell in cells}
    apart = header > 0 and rows[header][0] - rows[header - 1][0] > 1
    for number, cells in rows[:header]:
        words = [cell for cell in cells if cell]
        if len(words) == 2 and (not apart or below.intersection(words)):
            raise InputError(
                f"line {number} may be an edge, or a title above the header in line "
                f"{rows[header][0]}; start a title with #, or put a header at the very top"
            )


def _refuse_odd_names(graph: Graph, text: str) -> None:
    """Syntax that this reader does not know must not end up inside a vertex's name."""
    numbers: dict[float, str] = {}
    for name in map(str, graph.vertices):
        if name.isascii() and name.isalnum() and name[0] != "0":
            continue
        stray = re.search(r"[][(){}#,;]" if graph.edges else r"\W", name)
        if stray and f'"{name}"' not in text:
            raise InputError(
                f"{quoted(name)} holds a {stray[0]!r}; write each edge as two plain names, "
                "or put such a name in double quotes"
            )
        if re.fullmatch(r"\d{1,15}(?:\.0*)?", name):
            plain = str(int(float(name)))
            twin = plain if plain != name and plain in graph.vertices else None
            if twin := twin or numbers.get(float(name)):
                raise InputError(
                    f"{quoted(name)} and {quoted(twin)} may be one vertex; spell it one way"
                )
            numbers[float(name)] = name


def _irregular(number: int, cells: list[str]) -> list[str]:
    filled = [cell for cell in cells if cell]
    if len(filled) > 2:
        raise InputError(
            f"line {number} has {len(filled)} cells, which may be an edge with a weight or a "
            "vertex with its neighbours; write one edge to a line, or name the columns source "
            "and target in a header"
        )
    if len(filled) < 2 <= len(cells):
        raise InputError(f"line {number} lacks one end of its edge")
    return filled


def _settle_count(graph: Graph, first: list[str], counted: bool | None, meter: Meter) -> Graph:
    """A contest file starts with `n` or `n m`: its vertices, numbered from 0 or 1, and edges."""
    counts = [int(cell) for cell in first if re.fullmatch("[0-9]{1,18}", cell)]
    rest = graph.edges[len(first) - 1 :]
    size, length, *_ = [*counts, len(rest)] if len(counts) == len(first) else (0, -1)
    if length != len(rest):
        if counted:
            raise InputError(
                f"its first line must count the vertices and the {plural(len(rest), 'edge')} "
                f"that follow, but it is {quoted(' '.join(first))}"
            )
        return graph
    used = dict.fromkeys(chain.from_iterable(rest))
    numbered = all(re.fullmatch("[0-9]{1,18}", str(v)) and int(str(v)) <= size for v in used)
    if counted is None:
        doubt = (
            f"{quoted(graph.name)}: its first line, {' '.join(first)}, may be a count, "
            "or part of the graph"
        )
        fits = len(used) <= size and (numbered or not any(str(v).isdigit() for v in used))
        return Graph(graph.name, graph.vertices, graph.edges, doubt=doubt) if fits else graph
    if size > MAX_COUNTED_VERTICES:
        raise InputError(f"it counts too many vertices: the limit is {MAX_COUNTED_VERTICES:,}")
    if len(used) > size:
        raise InputError(f"its first line counts {size:,} vertices, but it has {len(used):,}")
    if numbered:
        meter.require(_BYTES_PER_VERTEX * size, f"a graph of {size:,} vertices")
        start = 0 if "0" in used else 1
        used |= dict.fromkeys(map(str, range(start, start + size)))
    return Graph(graph.name, {vertex: number for number, vertex in enumerate(used)}, rest)
