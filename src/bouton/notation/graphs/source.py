"""What every reader is given, and the steps that several share."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from bouton.model.graph import Edge, Graph
from bouton.notation.files import Files, file_name
from bouton.support.budget import Meter
from bouton.support.errors import InputError, Note, Remedy
from bouton.support.words import quoted

MAX_COUNTED_VERTICES = 10_000_000
_BYTES_PER_VERTEX = 150
_BLOCK = 1 << 16
# What a character may cost once its text has been cut into words.
BYTES_PER_CHARACTER = 30


@dataclass(frozen=True)
class Source:
    path: str
    text: str
    files: Files
    meter: Meter

    @property
    def ending(self) -> str:
        return self.path.lower().rpartition(".")[2] if "." in self.path else ""

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered from 1, and cut a block at a time so that the budget holds."""
        return enumerate(chain.from_iterable(self._blocks()), 1)

    def filled(self, remarks: str) -> Iterator[tuple[int, str]]:
        """The lines that are not blank and start with none of these characters."""
        return ((at, line) for at, line in self.lines() if line.lstrip()[:1] not in remarks)

    def _blocks(self) -> Iterator[list[str]]:
        start = 0
        while start < len(self.text):
            end = self.text.find("\n", start + _BLOCK)
            end = len(self.text) if end < 0 else end
            self.meter.tick()
            if end - start > 2 * _BLOCK:
                self.meter.reserve(BYTES_PER_CHARACTER * (end - start))
            yield self.text[start:end].split("\n")
            start = end + 1

    def doubt(self, text: str, remedy: Remedy | None = None) -> None:
        self.meter.note(Note(f"{file_name(self.path)}: {text}", remedy=remedy))

    def numbered(self, size: int, start: int = 1) -> dict[Hashable, int]:
        """As many vertices as a header claims."""
        if size > MAX_COUNTED_VERTICES:
            raise InputError(f"it counts too many vertices: the limit is {MAX_COUNTED_VERTICES:,}")
        self.meter.require(_BYTES_PER_VERTEX * size, f"a graph of {size:,} vertices")
        return {str(start + number): number for number in self.meter.paced(range(size))}


def misfit(number: int, line: str, expected: str) -> InputError:
    return InputError(f"line {number}, {quoted(line.strip())}, is not {expected}")


def build(
    name: str, nodes: Iterable[Hashable], edges: list[Edge], two_way: bool | Collection[int] = False
) -> Graph:
    """`two_way` is said of all edges, or holds the numbers of those that are undirected."""
    names = dict.fromkeys(chain(nodes, chain.from_iterable(edges)))
    graph = Graph(name, dict(zip(names, range(len(names)), strict=True)), edges)
    if isinstance(two_way, bool) or len(two_way) in (0, len(graph.edges)):
        return replace(graph, symmetric=bool(two_way))
    return replace(graph, two_way=frozenset(two_way))


def folded(graph: Graph) -> Graph:
    """Neighbours that all list each other are an undirected graph, with each edge listed twice."""
    waiting, edges = Counter[Edge](), []
    for tail, head in graph.edges:
        if waiting[head, tail]:
            waiting[head, tail] -= 1
        else:
            waiting[tail, head] += tail != head
            edges.append((tail, head))
    if waiting.total() or len(edges) == len(graph.edges):
        return graph
    return replace(graph, edges=edges, symmetric=True)


def labelled(graph: Graph, labels: dict[Hashable, str]) -> Graph:
    """Call vertices by their labels, if these tell all of them apart. Their ids still find them."""
    names: dict[Hashable, Hashable] = {key: labels.get(key) or key for key in graph.vertices}
    if len(set(names.values())) < len(names) or all(key == names[key] for key in names):
        return graph
    vertices = {names[key]: number for key, number in graph.vertices.items()}
    edges = [(names[tail], names[head]) for tail, head in graph.edges]
    return replace(graph, vertices=vertices, edges=edges, aliases=names, named_by="label")


def declared(
    name: str, nodes: Collection[Hashable], edges: list[Edge], two_way: bool | Collection[int]
) -> Graph:
    """As `build`, in a format that lists or counts all its vertices."""
    for end in chain.from_iterable(edges):
        if end not in nodes:
            raise InputError(f"an edge ends at {quoted(str(end))}, which is none of its vertices")
    return build(name, nodes, edges, two_way)
