"""Tokens on a directed graph."""

from collections.abc import Collection, Hashable, Sequence
from typing import Any

from bouton.model.graph import Graph, write_name
from bouton.model.ruleset import Parts
from bouton.own_rules.calling import FunctionRuleset


class Tokens(FunctionRuleset):
    """Move one token along an arc. Each token is a component, and its state is its vertex."""

    syntax = "words"
    finite = True

    def __init__(self, graph: Graph) -> None:
        targets: dict[Hashable, list[Hashable]] = {vertex: [] for vertex in graph.vertices}
        for source, target in graph.edges:
            targets[source].append(target)
            if graph.symmetric:
                targets[target].append(source)
        super().__init__(targets.__getitem__, f"graph:{graph.name}")
        self._graph = graph

    def names(self) -> Collection[Any]:
        return self._graph.vertices

    def read(self, items: Sequence[Any], /) -> Sequence[Hashable]:
        tokens = tuple(map(self._graph.vertex, items))
        if self._graph.doubt and self._reaches(tokens, next(iter(self._graph.vertices))):
            self._graph.refuse_doubt()
        return tokens

    def write(self, vertex: Hashable, /) -> str:
        return write_name(vertex)

    def export(self, vertex: Hashable, /) -> Any:
        return vertex if isinstance(vertex, int) else str(vertex)

    def describe(self, vertex: Hashable, parts: Parts[Hashable], index: int, /) -> str:
        return f"move the token from {write_name(vertex)} to {write_name(parts[0])}"

    def _reaches(self, tokens: Sequence[Hashable], goal: Hashable) -> bool:
        seen, waiting = set(tokens), list(tokens)
        while waiting and goal not in seen:
            fresh = set(self.function(waiting.pop())) - seen
            seen |= fresh
            waiting += fresh
        return goal in seen
