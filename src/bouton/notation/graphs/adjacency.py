"""Adjacency lists and matrices, as plain text."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.edge_lists import refuse_odd_names
from bouton.notation.graphs.lines import typed_rows
from bouton.notation.graphs.source import Source, build, folded
from bouton.notation.graphs.tables import delimiter_of, table_rows
from bouton.support.errors import InputError, Remedy
from bouton.support.words import quoted


def read_lists(source: Source) -> Graph:
    nodes, edges = [], list[Edge]()
    rows = typed_rows(source, lists=True)
    top = next(rows, (0, [""], ""))[1] if source.files.header or source.files.counted else None
    for number, cells, mark in rows:
        if mark == "--" or not cells or not cells[0]:
            raise InputError(f"line {number} is not a vertex with its neighbours")
        nodes.append(cells[0])
        edges += ((cells[0], cell) for cell in cells[1:] if cell)
    if not nodes:
        raise InputError("it holds no vertices")
    graph = build(source.path, nodes, edges)
    refuse_odd_names(graph, source)
    if top and source.files.counted and top[0] != str(len(graph.vertices)):
        raise InputError(f"its first line does not count its {len(graph.vertices):,} vertices")
    if not top and source.files.counted is None and nodes[0] == str(len(nodes) - 1):
        source.doubt("its first line is read as a vertex, but may be a count", Remedy.SETTLE_COUNT)
    return folded(graph)


def read_matrix(source: Source) -> Graph:
    """Row i, column j is an arc from i to j. Vertices count from 0, unless they are named."""
    if source.text.lstrip().startswith("["):  # as Python, NumPy and MATLAB print it
        source = replace(source, text="\n".join(re.split(r"[\[;]|\],?", source.text)))
    rows = [cells for _, cells, _ in (table_rows if delimiter_of(source) else typed_rows)(source)]
    while rows and not any(row[-1] for row in rows):
        rows = [row[:-1] for row in rows]
    if rows[1:] and rows[0] == [str(len(rows) - 1)] and source.files.counted is not False:
        del rows[0]
    if rows and all(len(row) == 1 and len(row[0]) == len(rows) for row in rows):
        rows = [list(row[0]) for row in rows]
    if not rows:
        raise InputError("it holds no matrix")
    names = [str(number) for number in range(len(rows))]
    top = rows[0]
    is_wide = len(rows[-1]) > len(rows)
    if source.files.header or (source.files.header is None and not is_wide and _is_header(rows)):
        rows = rows[1:]
        names = top[max(len(top) - len(rows), 0) :]
    elif is_wide and not any(_is_number(row[0]) for row in rows):
        names = [row[0] for row in rows]
    if not len(set(names)) == len(names) == len(rows) or "" in names:
        raise InputError("its header must name each row once")
    edges: list[Edge] = []
    for name, row in zip(names, rows, strict=True):
        source.meter.tick()
        entries = row[1:] if len(row) > len(rows) and row[0] == name else row
        if len(entries) != len(rows):
            raise InputError(
                f"the row of {quoted(name)} has {len(row):,} cells, but there are {len(rows):,} "
                "rows; a matrix is square, with rows and columns in the same order"
            )
        edges += arcs_in_row(name, names, entries, source)
    return folded(build(source.path, names, edges))


def arcs_in_row(
    name: str, names: Sequence[str], entries: Sequence[str], source: Source
) -> list[Edge]:
    return [(name, to) for to, entry in zip(names, entries, strict=True) if is_edge(entry, source)]


def is_edge(entry: str, source: Source) -> bool:
    if entry in ("0", "1"):
        return entry == "1"
    if not _is_number(entry):
        raise InputError(f"{quoted(entry)} is no entry of a matrix; write 0 for no edge")
    if float(entry) not in (0, 1):
        source.doubt("each entry other than 0 is read as one edge, whatever its size")
    return float(entry) != 0


def _is_header(rows: list[list[str]]) -> bool:
    return len(rows[-1]) == len(rows) - 1 or not all(map(_is_number, rows[0]))


def _is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False
