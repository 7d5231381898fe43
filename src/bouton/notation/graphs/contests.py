"""The counts with which a contest's file starts: `n`, `n m`, or a number of tests."""

import re
from dataclasses import replace
from itertools import chain

from bouton.model.graph import Graph
from bouton.notation.graphs.source import Source, build
from bouton.notation.graphs.tables import Row
from bouton.support.errors import InputError, Remedy
from bouton.support.words import plural, quoted

_COUNT = re.compile("[0-9]{1,18}")


def settle_count(graph: Graph, rows: list[Row], source: Source) -> Graph:
    """`rows` are the first of those that made `graph`."""
    counted, first = source.files.counted, rows[0][1][:2]
    _check_for_tests([row[1] for row in rows], source)
    counts = [int(cell) for cell in first if _COUNT.fullmatch(cell)]
    skipped = len(first) - 1
    follow = len(graph.edges) - skipped
    size, length, *_ = [*counts, follow] if len(counts) == len(first) else (0, -1)
    if length != follow:
        if counted:
            raise InputError(
                f"its first line must count the vertices and the {plural(follow, 'edge')} "
                f"that follow, but it is {quoted(' '.join(first))}"
            )
        return graph
    rest = list(graph.edges[skipped:])
    used = dict.fromkeys(chain.from_iterable(rest))
    numbered = all(_COUNT.fullmatch(str(v)) and int(str(v)) <= size for v in used)
    if counted is None:
        doubt = (
            f"{quoted(graph.name)}: its first line, {' '.join(first)}, may be a count, "
            "or part of the graph"
        )
        fits = len(used) <= size and (numbered or not any(str(v).isdigit() for v in used))
        return replace(graph, doubt=doubt) if fits and not rows[0][2] else graph
    everything = source.numbered(size, 0 if "0" in used else 1)
    if len(used) > size:
        raise InputError(f"its first line counts {size:,} vertices, but it has {len(used):,}")
    two_way = graph.symmetric or {edge - skipped for edge in graph.two_way if edge >= skipped}
    return build(graph.name, chain(used, everything if numbered else ()), rest, two_way)


def _check_for_tests(rows: list[list[str]], source: Source) -> None:
    if not all(_COUNT.fullmatch(cell) for row in rows for cell in row[:2]):
        return
    numbers = [[int(cell) for cell in row[:2]] for row in rows]
    is_lone = len(numbers[0]) == 1
    ends = [int(is_lone)]
    while end := _end_of_graph(numbers, ends[-1]):
        ends.append(end)
    if is_lone and ends[1:]:
        exact = len(ends) - 1 == numbers[0][0] and ends[-1] == len(rows)
        # A file that goes on otherwise may still be one graph, under its count of vertices.
        one_graph = all(len(row) == 2 and max(row) <= numbers[0][0] for row in numbers[1:])
        if exact or (ends[1] > 3 and not one_graph and not source.files.counted):
            raise InputError(
                f"its first line, {rows[0][0]}, may count a contest's tests, each with a graph, "
                "or be a vertex; keep one graph with its own counts",
                remedy=Remedy.SETTLE_COUNT,
            )
    elif ends[1:] and 2 < ends[1] < len(rows) and not source.files.counted:
        if ends[-1] >= len(rows) - 1 or any(len(row) == 1 for row in numbers[ends[1] :]):
            source.doubt(
                f"every line is read as part of one graph, though the first may count the "
                f"{ends[1] - 1:,} edges after it; if so, delete what follows them"
            )


def _end_of_graph(rows: list[list[int]], start: int) -> int | None:
    """Where `n m` and m edges end, or `n` and the edges of a tree."""
    if start >= len(rows):
        return None
    size, length, *_ = [*rows[start], rows[start][0] - 1]
    edges = rows[start + 1 : start + 1 + length]
    fits = len(edges) == length and all(len(edge) == 2 and max(edge) <= size for edge in edges)
    return start + 1 + length if size and fits else None
