"""Node Kayles: remove a vertex together with its neighbours."""

from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bouton.games.take_and_break import from_code
from bouton.model.graph import Graph, write_name
from bouton.model.heaps import rows_of
from bouton.model.ruleset import Parts, Ruleset
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.theory.bitsets import each_bit
from bouton.values.heap_table import HeapTable

MAX_VERTICES = 20_000
_DAWSONS_CHESS = from_code("0.137")


@dataclass(frozen=True)
class Chain:
    """A path or a ring of so many vertices, wherever it lies in the graph."""

    length: int
    closed: bool = False


# The user's states are the vertices played so far. Searches use bitsets of those left, and chains.
State = tuple[Hashable, ...] | int | Chain


class NodeKayles(Ruleset[State]):
    syntax = "words"
    has_start = True
    always_ends = True
    sample_shape = (1, 5)

    def __init__(self, graph: Graph) -> None:
        graph.refuse_doubt()
        if len(graph.vertices) > MAX_VERTICES:
            raise InputError(f"node-kayles is limited to {MAX_VERTICES:,} vertices")
        self._graph = graph
        self._names = list(graph.vertices)
        self._around = [1 << number for number in range(len(self._names))]
        for one, other in graph.edges:
            self._around[graph.vertices[one]] |= 1 << graph.vertices[other]
            self._around[graph.vertices[other]] |= 1 << graph.vertices[one]

    def __str__(self) -> str:
        return f"node-kayles:{self._graph.name}"

    def names(self) -> Collection[Any]:
        return self._graph.vertices

    def read(self, items: Sequence[Any], /) -> Sequence[State]:
        rows = rows_of(items, self.names())
        states = tuple(tuple(map(self._graph.vertex, row)) for row in rows)
        for state in states:
            self._left(state)
        return states

    def write(self, played: Any, /) -> str:
        if not isinstance(played, tuple):
            return f"with {self.effort(played):,} vertices"
        return f"[{', '.join(map(write_name, played))}]"

    def export(self, played: Any, /) -> Any:
        return tuple(vertex if isinstance(vertex, int) else str(vertex) for vertex in played)

    def options(self, state: State, /) -> Iterator[Parts[State]]:
        if isinstance(state, Chain):
            length = state.length
            for lengths in [(length - 3,)] if state.closed else _DAWSONS_CHESS.options(length):
                yield tuple(Chain(length) for length in lengths if length)
            return
        left = self._left(state)
        for bit in each_bit(left):
            number = bit.bit_length() - 1
            if isinstance(state, tuple):
                yield ((*state, self._names[number]),)
            else:
                yield (left & ~self._around[number],)

    def pieces(self, state: State, /) -> Iterator[State]:
        if isinstance(state, Chain):
            yield state
            return
        left = self._left(state)
        while left:
            piece = unexplored = left & -left
            while unexplored:
                number = unexplored.bit_length() - 1
                fresh = self._around[number] & left & ~piece
                piece, unexplored = piece | fresh, unexplored ^ 1 << number | fresh
            left ^= piece
            yield piece

    def canonical(self, piece: State, /) -> State:
        if not isinstance(piece, int):
            return piece
        ends = 0
        for bit in each_bit(piece):
            neighbours = (self._around[bit.bit_length() - 1] & piece).bit_count() - 1
            if neighbours > 2:
                return piece
            ends += neighbours < 2
        return Chain(piece.bit_count(), closed=not ends)

    def effort(self, state: State, /) -> float:
        return 0 if isinstance(state, Chain) else self._left(state).bit_count()

    def value(self, state: State, /) -> int | None:
        if not isinstance(state, Chain):
            return None
        # A path is Dawson's chess, and a ring has one option: a path that is three shorter.
        length = state.length - 3 * state.closed
        self._paths.cover(length, Meter())
        value = next(self._paths.values([length]))
        return int(value == 0) if state.closed else value

    def describe(self, played: Any, parts: Parts[Any], index: int, /) -> str:
        return f"remove {write_name(parts[0][-1])} with its neighbours"

    @cached_property
    def _paths(self) -> HeapTable:
        code = _DAWSONS_CHESS.code()
        assert code is not None
        return HeapTable(code, "Dawson's chess")

    def _left(self, state: tuple[Hashable, ...] | int) -> int:
        if isinstance(state, int):
            return state
        left = (1 << len(self._names)) - 1
        for vertex in state:
            number = self._graph.vertices[vertex]
            if not left >> number & 1:
                raise InputError(
                    f"{write_name(vertex)} cannot have been played, as it was removed before; "
                    "a node-kayles position lists the vertices played so far, and none at the start"
                )
            left &= ~self._around[number]
        return left
