"""Matrix Market: a square matrix, by its entries or in full."""

import re

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.adjacency import is_edge
from bouton.notation.graphs.source import Source, declared, folded, misfit
from bouton.support.errors import InputError

_BANNER = (
    r"(?i)\s*%+MatrixMarket\s+matrix\s+(coordinate|array)\s+(?:pattern|integer|real|double)\s+"
    r"(general|symmetric|skew-symmetric)"
)


def read(source: Source) -> Graph:
    if not (banner := re.match(_BANNER, source.text)):
        raise InputError("it does not start like a Matrix Market file of real numbers")
    layout, symmetry = banner[1].lower(), banner[2].lower()
    rows = source.filled("%")
    number, line = next(rows, (2, ""))
    if not (sizes := re.fullmatch(r"\s*(\d{1,18})\s+\1(?:\s+(\d{1,18}))?\s*", line)):
        raise misfit(number, line, "the size of a square matrix")
    size, symmetric = int(sizes[1]), symmetry != "general"
    vertices = source.numbered(size)
    # An array goes down its columns, and leaves out what symmetry gives.
    skew = symmetry == "skew-symmetric"
    places = (
        [str(row + 1), str(column + 1)]
        for column in range(size)
        for row in range(column + skew if symmetric else 0, size)
    )
    edges, entries = list[Edge](), 0
    for number, line in rows:
        entries += 1
        words = [*(next(places, []) if layout == "array" else []), *line.split()]
        if len(words) not in (2, 3):
            raise misfit(number, line, "an entry of the matrix")
        if len(words) == 2 or is_edge(words[2], source):
            edges.append((words[0], words[1]))
    if next(places, None) if layout == "array" else entries != int(sizes[2] or -1):
        raise InputError(f"its {entries:,} entries are not as many as its header says")
    return folded(declared(source.path, vertices, edges, symmetric))
