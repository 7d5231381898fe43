"""The counts with which a contest's file starts: `n`, `n m`, or a number of tests."""

import re
from dataclasses import replace
from itertools import chain, pairwise

from bouton.model.graph import Graph
from bouton.notation.graphs.source import Source, build
from bouton.notation.graphs.tables import Row
from bouton.support.errors import InputError, Remedy
from bouton.support.words import plural, quoted

_COUNT = re.compile("[0-9]{1,18}")


def settle_count(graph: Graph, rows: list[Row], source: Source) -> Graph:
    """`rows` are the first of those that made `graph`."""
    counted, first = source.files.counted, rows[0][1][:2]
    _check_for_tests([row[1] for row in rows], len(graph.edges), source)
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


def _check_for_tests(rows: list[list[str]], total: int, source: Source) -> None:
    """`rows` start a file in which `total` rows are pairs."""
    if not all(_COUNT.fullmatch(cell) for row in rows for cell in row[:2]):
        return
    numbers = [[int(cell) for cell in row[:2]] for row in rows]
    is_lone, counted = len(numbers[0]) == 1, source.files.counted
    unseen = total - sum(len(row) == 2 for row in rows)
    ends = [int(is_lone)]
    while end := _end_of_graph(numbers, ends[-1], unseen):
        ends.append(end)
    if not ends[1:]:
        return
    first, length = " ".join(rows[0]), ends[1] - ends[0] - 1
    if is_lone:
        exact = len(ends) - 1 == numbers[0][0] and ends[-1] == len(rows) + unseen
        # A file that goes on otherwise may still be one graph, under its count of vertices.
        one_graph = all(len(row) == 2 and max(row) <= numbers[0][0] for row in numbers[1:])
        if exact or (length > 1 and not one_graph and not counted):
            raise InputError(
                f"its first line, {first}, may count a contest's tests, of which only one graph "
                "can be read, or be a vertex",
                remedy=Remedy.SETTLE_COUNT,
            )
    elif 1 < length < total - 1 and not counted:
        at_end = not unseen and ends[-1] >= len(rows) - 1
        several = at_end and ends[2:] and all(b - a > 1 for a, b in pairwise(ends))
        rival = f"its first line, {first}, may count the {length:,} edges of a contest's first test"
        if several or any(len(row) == 1 for row in numbers[ends[1] :]):
            raise InputError(f"{rival}, or be an edge", remedy=Remedy.SETTLE_COUNT)
        if at_end:
            source.doubt(f"{rival}, but every line is read as an edge", Remedy.SETTLE_COUNT)


def _end_of_graph(rows: list[list[int]], start: int, unseen: int) -> int | None:
    """Where `n m` and m edges end, or `n` and the edges of a tree."""
    if start >= len(rows):
        return None
    size, length, *_ = [*rows[start], rows[start][0] - 1]
    end = start + 1 + length
    fits = all(len(edge) == 2 and max(edge) <= size for edge in rows[start + 1 : end])
    return end if size and fits and end <= len(rows) + unseen else None
