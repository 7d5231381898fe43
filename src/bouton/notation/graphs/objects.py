"""Graphs from Python's objects, and from JSON."""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.source import (
    BYTES_PER_CHARACTER,
    Source,
    build,
    declared,
    folded,
    labelled,
)
from bouton.notation.graphs.tables import ends_named
from bouton.support.errors import InputError
from bouton.support.numbers import shown
from bouton.support.words import excerpt, quoted, shorten

_NODE_LINK = ("nodes", "vertices", "links", "edges", "directed", "multigraph", "graph")


def graph_from(source: Any, name: str = "edges") -> Graph:
    """From a NetworkX graph, a dictionary of neighbours, or pairs of vertices."""
    if isinstance(source, Graph):
        return source
    if is_networkx(source):
        return build(name, source.nodes, list(source.edges()), not source.is_directed())
    # NetworkX's view of edges is a mapping too, from each pair to its attributes.
    if isinstance(source, Mapping) and not hasattr(source, "isdisjoint"):
        edges = [_pair((tail, head)) for tail in source for head in _neighbours(source[tail])]
        _refuse_near_keys(source, edges)
        return folded(build(name, source, edges))
    if isinstance(source, str | bytes) or not isinstance(source, Iterable):
        raise _misfit("edges are a list of pairs, a dictionary or a NetworkX graph", source)
    return build(name, (), list(map(_pair, source)))


def _refuse_near_keys(keys: Mapping[Any, Any], edges: list[Edge]) -> None:
    """`("b", 3)` is a neighbour with its weight, and after `json.load` the key of 2 is "2"."""
    for _, head in edges:
        is_weighted = isinstance(head, tuple) and len(head) == 2 and head[0] in keys
        if head not in keys and (is_weighted or (type(head) is int and shown(head) in keys)):
            raise InputError(
                f"the neighbour {shorten(shown(head))} is like a key, but is none; "
                "write it as that key, or give it a key of its own"
            )


def is_networkx(source: Any) -> bool:
    return all(hasattr(source, name) for name in ("nodes", "edges", "is_directed"))


def read_json(source: Source) -> Graph:
    import json

    source.meter.reserve(BYTES_PER_CHARACTER * len(source.text))
    try:
        data = json.loads(source.text, parse_int=str, object_pairs_hook=_unique)
    except json.JSONDecodeError as error:
        raise InputError(f"it is not valid JSON, or holds more than one graph: {error}") from None
    except RecursionError:
        raise InputError("its brackets are nested too deeply") from None
    if isinstance(data, list):
        data = {"edges": data}
    elif not isinstance(data, dict):
        raise _misfit("a graph is a dictionary or a list", data)
    elif not _is_node_link(data):
        for name, heads in data.items():
            # In a dictionary of dictionaries, the inner values are an edge's weight or attributes.
            inner = heads.values() if isinstance(heads, dict) else ()
            if any(isinstance(value, list) for value in inner):
                raise InputError(f"{quoted(name)} holds more than a vertex's neighbours")
            if any(value in ("0", 0, None) for value in inner):
                source.doubt("each inner key is read as an edge, even with 0, false or null")
            list(map(_name, _neighbours(heads)))
        # A vertex called `target` or `end` would have edges that lead to it.
        if len(data) < 10 and (ends := ends_named(list(data))):
            target = list(data)[ends[1]]
            if data[target] and not any(target in heads for heads in data.values()):
                raise InputError(f"{quoted(target)} may be a table's column; give a list of pairs")
        return graph_from(data, source.path)
    return _node_link(data, source)


def _is_node_link(data: dict[str, Any]) -> bool:
    links = data.get("links", data.get("edges"))
    return isinstance(links, list) and (
        not isinstance(links[0], str) if links else "nodes" in data or "vertices" in data
    )


def _node_link(data: dict[str, Any], source: Source) -> Graph:
    nodes, directed = data.get("nodes", data.get("vertices", [])), data.get("directed", True)
    if not (isinstance(nodes, list) and isinstance(directed, bool)) or {"links", "edges"} <= {
        *data
    }:
        raise InputError("node-link JSON has one list of nodes, one of edges, and true or false")
    if other := [key for key in data if key not in _NODE_LINK]:
        source.doubt(f"what it says under {excerpt(other, quoted, ', ')} is ignored")
    edges, two_way = list[Edge](), set()
    for link in source.meter.paced(data.get("links", data.get("edges", []))):
        keys = ("from", "to") if isinstance(link, dict) and "from" in link else ("source", "target")
        tail, head = _pair([*map(link.get, keys)] if isinstance(link, dict) else link)
        own = link if isinstance(link, dict) else {}
        if own.get("undirected") is True or own.get("directed", directed) is False:
            two_way.add(len(edges))
        edges.append((_name(tail), _name(head)))
    names = [
        _name(next((node[key] for key in ("id", "key", "name") if key in node), str(at)))
        if isinstance(node, dict)
        else _name(node)
        for at, node in enumerate(nodes)
    ]
    labels: dict[Hashable, str] = {}
    if edges and not any(name.isdigit() for name in names) and edges[0][0] not in names:
        # D3 links nodes by their places in the list.
        labels = {str(at): name for at, name in enumerate(names)}
    if not names:
        return build(source.path, (), edges, two_way)
    return labelled(declared(source.path, labels or dict.fromkeys(names), edges, two_way), labels)


def _unique(items: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(items)) < len(items):
        raise InputError("a key occurs twice in one object")
    return found


def _name(item: Any) -> str:
    if not isinstance(item, str):
        raise _misfit("a vertex is a string or a whole number", item)
    return item


def _neighbours(item: object) -> Iterable[Any]:
    if isinstance(item, str | bytes) or not isinstance(item, Iterable):
        raise _misfit("a vertex's neighbours are a list", item)
    return item


def _pair(edge: Any) -> Edge:
    is_pair = isinstance(edge, list | tuple) and len(edge) == 2
    try:
        if is_pair and None not in set(edge):
            return edge[0], edge[1]
    except TypeError:
        pass
    raise _misfit("an edge is a pair of hashable vertices", edge)


def _misfit(rule: str, item: Any) -> InputError:
    return InputError(f"{rule}, not {shorten(shown(item))}")
