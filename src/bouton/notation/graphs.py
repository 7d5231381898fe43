"""Graphs from files and from Python: edge lists, DOT, GraphML and NetworkX."""

import io
import re
import warnings
from collections.abc import Hashable, Iterable
from contextlib import redirect_stdout
from itertools import chain, product
from typing import Any
from unicodedata import normalize

from bouton.model.graph import Edge, Graph
from bouton.notation.edge_lists import read_edge_list
from bouton.notation.files import Files, decode, file_name, naming
from bouton.support.budget import Meter, Status
from bouton.support.errors import Error, InputError
from bouton.support.extras import require_extra
from bouton.support.numbers import shown
from bouton.support.words import shorten

# pydot reads about a thousand edges a second.
MAX_DOT_BYTES = 1 << 20
_DOT = r"(?is)(?:\s|//[^\n]*+|#[^\n]*+|/\*.*?\*/)*+(?:strict\s+)?(?:di)?graph\b[^{\n]*\s*\{"


def read_graph(path: str, files: Files, meter: Meter) -> Graph:
    data = files.read(path)
    meter.require(2 * len(data), f"reading {file_name(path)}")
    meter.status = lambda: Status(f"{file_name(path)} is still being read")
    with naming(path):
        # An accent may be saved as a mark of its own, which must not make a second vertex.
        text = normalize("NFC", decode(data, path))
        if re.match(r"\s*<(?:\?xml|graphml|!--)", text) or path.lower().endswith(".graphml"):
            return _read_graphml(text, path)
        if re.match(_DOT, text) or path.lower().endswith((".dot", ".gv")):
            return _read_dot(text, path)
        return read_edge_list(text, path, files.counted, meter)


def graph_from(source: Any, name: str = "edges") -> Graph:
    """From a NetworkX graph, or from pairs of vertices."""
    if is_networkx(source):
        return _build(name, source.nodes, source.edges(), symmetric=not source.is_directed())
    if isinstance(source, str | bytes | dict) or not isinstance(source, Iterable):
        raise InputError(
            f"edges are a list of pairs or a NetworkX graph, not {shorten(shown(source))}"
        )
    return _build(name, (), map(_pair, source), symmetric=False)


def is_networkx(source: Any) -> bool:
    return all(hasattr(source, name) for name in ("nodes", "edges", "is_directed"))


def _pair(edge: Any) -> Edge:
    is_pair = isinstance(edge, list | tuple) and len(edge) == 2
    try:
        if is_pair and None not in set(edge):
            return edge[0], edge[1]
    except TypeError:
        pass
    raise InputError(f"an edge is a pair of hashable vertices, not {shorten(shown(edge))}")


def _build(
    name: str, nodes: Iterable[Hashable], edges: Iterable[Edge], *, symmetric: bool
) -> Graph:
    listed = list(edges)
    vertices = dict.fromkeys(chain(nodes, chain.from_iterable(listed)))
    return Graph(
        name, {vertex: number for number, vertex in enumerate(vertices)}, listed, symmetric
    )


def _read_graphml(text: str, path: str) -> Graph:
    require_extra("graph", "networkx", "GraphML")
    import networkx

    try:
        with warnings.catch_warnings(action="ignore"):
            return graph_from(networkx.parse_graphml(text.lstrip(), force_multigraph=True), path)
    except (Error, MemoryError):
        raise
    except Exception as error:  # NetworkX lets through whatever a malformed file causes
        raise InputError(f"it is not valid GraphML: {shorten(str(error), 200)}") from None


def _read_dot(text: str, path: str) -> Graph:
    require_extra("graph", "pydot", "DOT")
    if len(text) > MAX_DOT_BYTES:
        raise InputError("a DOT file is limited to 1 MiB; save a larger graph as a list of edges")
    import pydot

    # pydot prints its complaint, and returns nothing.
    with redirect_stdout(io.StringIO()) as complaint, warnings.catch_warnings(action="ignore"):
        try:
            graphs = pydot.graph_from_dot_data(text)
        except RecursionError:
            raise InputError("its braces are nested too deeply") from None
    if not graphs:
        cause = complaint.getvalue().strip().rpartition("\n")[2]
        raise InputError(f"it is not valid DOT: {shorten(cause, 200)}")
    if len(graphs) > 1:
        raise InputError(f"it holds {len(graphs)} graphs; keep one")
    edges: list[Edge] = []
    nodes = _walk_dot(graphs[0].obj_dict, edges)
    symmetric = graphs[0].get_type() == "graph"
    if graphs[0].get_strict():
        ends = frozenset if symmetric else tuple
        edges = list({ends(edge): edge for edge in edges}.values())
    return _build(path, nodes, edges, symmetric=symmetric)


def _walk_dot(graph: Any, edges: list[Edge]) -> list[str]:
    """The vertices of a graph or subgraph. Its edges are added to `edges`, in the file's order."""
    if isinstance(graph, str):
        quoted = re.match(r'"((?:[^"\\]|\\.)*)"', graph, re.DOTALL)
        return [quoted[1].replace('\\"', '"') if quoted else graph.partition(":")[0]]
    nodes = []
    kinds = (graph[kind].values() for kind in ("nodes", "edges", "subgraphs"))
    for item in sorted(chain(*chain(*kinds)), key=lambda item: item["sequence"]):
        if "points" in item:
            sources, targets = (_walk_dot(end, edges) for end in item["points"])
            edges += product(sources, targets)
            nodes += sources + targets
        elif "edges" in item:
            nodes += _walk_dot(item, edges)
        elif item["name"] not in ("node", "edge", "graph"):
            nodes += _walk_dot(item["name"], edges)
    return list(dict.fromkeys(nodes))
