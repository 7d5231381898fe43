"""GML. NetworkX cannot serve: it loses the order of edges, and refuses parallel ones."""

import re
from collections.abc import Hashable
from html import unescape
from typing import Any

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.source import Source, declared, labelled, misfit
from bouton.support.errors import InputError

_GAP = r"(?:\s|#[^\n]*+)*+"
_ITEM = re.compile(rf'{_GAP}(?:(\])|(\w++){_GAP}(?:(\[)|"([^"]*)"|([-+.\w]+))|\Z)')


def read(source: Source) -> Graph:
    graphs = _parse(source).get("graph", [])
    if len(graphs) != 1 or isinstance(graphs[0], str):
        raise InputError(f"it holds {len(graphs)} graphs in GML; keep one")
    graph = graphs[0]
    labels: dict[Hashable, str] = {}
    for node in graph.get("node", []):
        if (key := _value(node, "id")) in labels:
            raise InputError(f"two of its nodes have the id {key!r}")
        labels[key] = _value(node, "label", _value(node, "name", ""))
    listed = graph.get("edge", [])
    edges: list[Edge] = [(_value(edge, "source"), _value(edge, "target")) for edge in listed]
    default = _value(graph, "directed", "0")
    directed = [_value(edge, "directed", default) for edge in listed]
    if not {default, *directed} <= {"0", "1"}:
        raise InputError("it is not valid GML: directed is 0 or 1")
    two_way = {number for number, own in enumerate(directed) if own == "0"}
    return labelled(declared(source.path, labels, edges, two_way), labels)


def _parse(source: Source) -> dict[str, list[Any]]:
    stack: list[dict[str, list[Any]]] = [{}]
    at, text = 0, source.text
    while (item := _ITEM.match(text, at)) and item.lastindex and not (item[1] and not stack[1:]):
        source.meter.tick()
        at = item.end()
        if item[1]:
            stack.pop()
            continue
        value: Any = {} if item[3] else item[5] or unescape(item[4])
        stack[-1].setdefault(item[2], []).append(value)
        if item[3]:
            stack.append(value)
    if not item or item[1]:
        rest = text[at:].lstrip()
        number = text.count("\n", 0, len(text) - len(rest)) + 1
        raise misfit(number, rest[:200].partition("\n")[0], "valid GML")
    if stack[1:]:
        raise InputError("it is not valid GML: a bracket is never closed")
    return stack[0]


def _value(item: Any, key: str, default: str | None = None) -> str:
    values = item.get(key, [default]) if isinstance(item, dict) else []
    if len(values) != 1 or not isinstance(values[0], str):
        raise InputError(f"it is not valid GML: a node or an edge lacks its one {key}")
    return values[0]
