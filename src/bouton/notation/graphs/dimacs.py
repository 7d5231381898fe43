"""DIMACS: `p edge n m`, then `e u v` for each edge or `a u v` for each arc."""

import re

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.source import Source, declared, folded, misfit
from bouton.support.errors import InputError

_PROBLEM = r"\s*p\s+(?!w?cnf|sat|hs)[a-zA-Z]+\s+(\d{1,18})\s+(\d{1,18})\s*"


def read(source: Source) -> Graph:
    rows = source.filled("c")
    number, line = next(rows, (1, ""))
    if not (problem := re.fullmatch(_PROBLEM, line)):
        raise misfit(number, line, "the start of a DIMACS graph, such as: p edge 3 2")
    vertices, length = source.numbered(int(problem[1])), int(problem[2])
    edges, two_way = list[Edge](), set()
    for number, line in rows:
        # The PACE challenges leave out the e.
        kind, *ends = ("e " + line if line.lstrip()[0].isdigit() else line).split()
        if kind in ("e", "a") and len(ends) >= 2:
            if kind == "e":
                two_way.add(len(edges))
            edges.append((ends[0], ends[1]))
        elif kind not in ("n", "v", "d", "x"):
            raise misfit(number, line, "a line of a DIMACS graph")
    graph = declared(source.path, vertices, edges, two_way)
    # Colouring benchmarks list each edge from both ends, or count it so.
    graph = folded(graph) if graph.symmetric else graph
    if length not in (len(edges), len(graph.edges), (1 + graph.symmetric) * len(edges)):
        raise InputError(f"its header counts {length:,} edges, but it has {len(edges):,}")
    return graph
