"""A graph as rows of edges, as people, contests and spreadsheets save it."""

import re
from collections.abc import Iterator
from itertools import chain, islice, pairwise
from unicodedata import normalize

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.contests import settle_count
from bouton.notation.graphs.headers import find_header
from bouton.notation.graphs.lines import typed_rows
from bouton.notation.graphs.source import Source, build, folded
from bouton.notation.graphs.tables import DELIMITERS, Row, ends_named, table_rows
from bouton.support.errors import InputError, Remedy
from bouton.support.words import quoted

_ENDINGS = ("edges", "edgelist")
_NOTHING = ("none", "null", "nil", "nan", "na", "n/a", "∅")


def read_edges(source: Source) -> Graph:
    graph = _read(source, typed_rows(source))
    refuse_odd_names(graph, source)
    if graph.edges and all(":" in f"{a}" and ":" not in f"{b}" for a, b in graph.edges):
        name = quoted(str(graph.edges[0][0]))
        source.doubt(f"{name} is read as one vertex; a list of neighbours has a space after its :")
    return graph


def read_csv(source: Source) -> Graph:
    graph = _read(source, table_rows(source))
    _refuse_twins(graph, source)
    return graph


def _read(source: Source, rows: Iterator[Row]) -> Graph:
    """Each row holds an edge, a vertex with its neighbours, or one vertex that may have none."""
    first = list(islice(rows, 1000))
    start, columns = find_header(first, source)
    _doubt_arrows(first[start:], source)
    declared = source.files.graph_format is not None or source.ending in _ENDINGS
    vertices: list[str] = []
    edges: list[Edge] = []
    two_way, marks, lone, paired = set(), set(), [], 0
    for number, cells, mark in chain(first[start:], rows):
        if columns:
            # Files that were joined repeat their header.
            if cells == first[start - 1][1] and ends_named(cells):
                continue
            if len(cells) > columns.width > 2 and any(cells[columns.width :]):
                raise InputError(f"line {number} has more cells than its header")
            cells, mark = columns.pick(cells, mark)
        if mark == ":":
            edges += ((cells[0], cell) for cell in cells[1:])
        else:
            if len(cells) != 2 or "" in cells:
                cells = _irregular(number, cells, declared)
            if len(cells) == 1:
                lone.append((number, cells[0]))
            else:
                edges.append((cells[0], cells[1]))
                paired = paired or (0 if mark else number)
        if mark:
            marks.add(mark)
            if mark == "--":
                two_way.add(len(edges) - 1)
        vertices += cells
    # Among arrows, `New York` may be one vertex.
    if paired and (":" in marks or (marks and not columns and any(" " in v for v in vertices))):
        raise InputError(f"line {paired} is a plain pair, unlike the others; keep one form")
    graph = build(source.path, vertices, edges, two_way)
    _refuse_odd_loners(lone, edges, source)
    if not edges and not (vertices and (declared or marks or source.files.counted)):
        column = f"the one column {quoted(first[0][1][0])}, and so " if first[1:] else ""
        remedy = Remedy.PICK_GRAPH_FORMAT if vertices else None
        raise InputError(f"it holds {column}no edges", remedy=remedy)
    if ":" in marks:
        return folded(graph) if len(marks) == 1 else graph
    if source.files.counted is False or (start and not source.files.counted):
        return graph
    return settle_count(graph, first[start:], source)


def _doubt_arrows(rows: list[Row], source: Source) -> None:
    """`0 -> 1 2` and `0 -> 1 -> 2` are also how lists of neighbours are printed."""
    arrows = [(number, cells) for number, cells, mark in rows if mark == "->"]
    tails = {cells[0] for _, cells in arrows}
    names = tails.union(cells[1] for _, cells in arrows)
    for number, (_, head) in arrows:
        words = head.split()
        is_row = words[1:] and all(w in names or w.replace(".", "").isdigit() for w in words)
        if is_row and head not in tails and f'"{head}"' not in source.text:
            raise InputError(
                f"line {number}: {quoted(head)} may be several neighbours (adjlist), a vertex "
                "with a weight, or one name, which goes in double quotes",
                remedy=Remedy.PICK_GRAPH_FORMAT,
            )
    chained = next((a for (a, _), (b, _) in pairwise(arrows) if a == b), None)
    if chained and not source.files.graph_format:
        text = f"line {chained} is read as a path (edges), not as a vertex's neighbours (adjlist)"
        source.doubt(text, Remedy.PICK_GRAPH_FORMAT)


def _irregular(number: int, cells: list[str], declared: bool) -> list[str]:
    filled = [cell for cell in (cells[:2] if declared else cells) if cell]
    if len(filled) > 2:
        raise InputError(
            f"line {number} has {len(filled):,} cells, which may be an edge with a weight (edges), "
            "a vertex with its neighbours (adjlist), or a row of a matrix (matrix)",
            remedy=Remedy.PICK_GRAPH_FORMAT,
        )
    if not filled or len(filled) < 2 <= len(cells):
        raise InputError(f"line {number} lacks one end of its edge")
    return filled


def _quoted_names(source: Source) -> set[str]:
    found = re.finditer(r'"((?:[^"\n]|"")*+)"', source.text)
    return {name[1].replace('""', '"') for name in source.meter.paced(found)}


def _refuse_odd_loners(lone: list[tuple[int, str]], edges: list[Edge], source: Source) -> None:
    """A vertex on its own may be an edge in a notation that is not known here."""
    in_quotes = _quoted_names(source) if lone else ()
    usual = {mark for edge in edges[:1000] for mark in f"{edge[0]}{edge[1]}"} - {*DELIMITERS, " "}
    for number, name in lone:
        stray = re.search(rf"[\s{DELIMITERS}<>=:~/–—]|(?<=.)-", name)
        if stray and stray[0] not in usual and name not in in_quotes:
            raise InputError(
                f"line {number} has one cell, and {quoted(name)} holds a {stray[0]!r}; "
                "write an edge like the others, or put such a name in double quotes"
            )


def refuse_odd_names(graph: Graph, source: Source) -> None:
    """Syntax that a plain reader does not know must not end up inside a vertex's name."""
    odd = [name for name in map(str, graph.vertices) if not name.isalnum()]
    in_quotes = _quoted_names(source) if odd else ()
    for name in source.meter.paced(odd):
        stray = re.search(r'[][(){}#,;]|^"|:$|^[-=<>~–—]+$', name)
        if stray and name not in in_quotes:
            raise InputError(
                f"{quoted(name)} holds a {stray[0][0]!r}; write each edge as two plain names, "
                "or put such a name in double quotes"
            )
    _refuse_twins(graph, source)


def _refuse_twins(graph: Graph, source: Source) -> None:
    """Two spellings of a number are refused, and two of a word are pointed out."""
    spelled: dict[str, str] = {}
    words: dict[str, str] = {}
    for name in source.meter.paced(map(str, graph.vertices)):
        if name.isdigit() and name[0] != "0":
            continue
        if name.casefold() in _NOTHING:
            source.doubt(f"{quoted(name)} is read as a vertex, not as the lack of one")
        like = words.setdefault(normalize("NFKC", name).casefold().rstrip("."), name)
        if like != name and len(name) > 2:
            source.doubt(f"{quoted(like)} and {quoted(name)} are read as two vertices")
        if name[0] in "#%" and name[1:] in graph.vertices and f"\n{name}" in source.text:
            raise InputError(
                f"{quoted(name)} may start a comment; put a space after its {name[0]}, "
                "or put the name in double quotes"
            )
        if name[0].isdigit() and re.fullmatch(r"\d{1,15}(?:\.0*)?", name):
            plain = str(int(float(name)))
            twin = plain if plain in graph.vertices else spelled.setdefault(plain, name)
            if twin != name:
                raise InputError(
                    f"{quoted(name)} and {quoted(twin)} may be one vertex; spell it one way"
                )
