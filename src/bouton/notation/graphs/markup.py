"""GraphML and GEXF, by walking the XML: nested graphs, mixed directions, edges in file order."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NoReturn
from xml.parsers import expat

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.source import Source, build
from bouton.support.errors import InputError
from bouton.support.words import quoted

_DIRECTED = {"directed": True, "true": True, "1": True}
_DIRECTED |= dict.fromkeys(("undirected", "mutual", "false", "0"), False)
_STRUCTURE = ("graphml", "gexf", "graph", "nodes", "node", "edges", "edge")
_BLOCK = 1 << 20


def graphml(source: Source) -> Graph:
    return _Walk(source, "GraphML", "edgedefault", "directed").graph()


def gexf(source: Source) -> Graph:
    return _Walk(source, "GEXF", "defaultedgetype", "type").graph()


class _Walk:
    """`default` and `own` are the attributes that give the direction, of a graph and an edge."""

    def __init__(self, source: Source, title: str, default: str, own: str) -> None:
        self.source, self.title, self.default, self.own = source, title, default, own
        self.labels: dict[Hashable, str] = {}
        self.edges: list[Edge] = []
        self.two_way: set[int] = set()
        self.graphs = 0
        # The direction of edges in each open element, or None within data of other programs.
        self.open: list[str | None] = []
        self.parser = expat.ParserCreate()
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = lambda _: self.open.pop()
        self.parser.EntityDeclHandler = lambda *_: self._refuse("declares an XML entity")

    def graph(self) -> Graph:
        text = self.source.text.lstrip()
        try:
            for start in range(0, len(text), _BLOCK):
                self.source.meter.tick()
                self.parser.Parse(text[start : start + _BLOCK])
            self.parser.Parse("", True)
        except expat.ExpatError as error:
            raise InputError(f"it is not valid {self.title}: {error}") from None
        if self.graphs != 1:
            raise InputError(f"it holds {self.graphs} graphs; keep one")
        graph = build(self.source.path, self.labels, self.edges, self.two_way)
        aliases: dict[Hashable, Hashable] = {label: key for key, label in self.labels.items()}
        if "" in aliases or len(aliases) < len(self.labels) or aliases == self.labels:
            return graph
        return replace(graph, aliases=aliases, named_by="id")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if not self.open and tag != self.title.lower():
            raise InputError(f"it is not valid {self.title}: its root is {quoted(tag)}")
        direction = self.open[-1] if self.open else "undirected"
        if direction is not None and tag in ("hyperedge", "locator"):
            self._refuse(f"has a {tag}, which Bouton does not read")
        if direction is None or tag not in _STRUCTURE:
            direction = None
        elif tag == "graph":
            self.graphs += len(self.open) == 1
            direction = attributes.get(self.default, direction)
        elif tag == "node":
            self.labels[self._need(attributes, "id", "a node")] = attributes.get("label", "")
        elif tag == "edge":
            own = attributes.get(self.own, direction).lower()
            if own not in _DIRECTED:
                self._refuse(f"has an edge of the unknown direction {quoted(own)}")
            if not _DIRECTED[own]:
                self.two_way.add(len(self.edges))
            tail, head = (self._need(attributes, end, "an edge") for end in ("source", "target"))
            self.edges.append((tail, head))
        self.open.append(direction)

    def _need(self, attributes: dict[str, str], key: str, owner: str) -> str:
        if key not in attributes:
            self._refuse(f"has {owner} with no {key}")
        return attributes[key]

    def _refuse(self, fault: str) -> NoReturn:
        raise InputError(f"line {self.parser.CurrentLineNumber} {fault}")
