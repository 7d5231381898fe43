"""Node Kayles: remove a vertex together with its neighbours."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bouton.games.take_and_break import from_code
from bouton.model.game import Game
from bouton.model.graph import Graph, OnGraph, export_name, write_name
from bouton.model.ruleset import Parts
from bouton.model.shape import rows_of
from bouton.support.errors import InputError
from bouton.theory.bitsets import each_bit

MAX_VERTICES = 20_000
_DAWSONS_CHESS = from_code("0.137")


@dataclass(frozen=True)
class Chain:
    """A path or a ring of so many vertices, wherever it lies in the graph."""

    length: int
    closed: bool = False


# The user's states are the vertices played so far. Searches use bitsets of those left, and chains.
State = tuple[Hashable, ...] | int | Chain


class Played(OnGraph[State]):
    has_start = True
    sample = (1, 5)

    def __init__(self, graph: Graph) -> None:
        super().__init__(graph)
        #: Each vertex with its neighbours, as a bitset.
        self.around = [1 << number for number in range(len(graph.vertices))]
        for one, other in graph.edges:
            self.around[graph.vertices[one]] |= 1 << graph.vertices[other]
            self.around[graph.vertices[other]] |= 1 << graph.vertices[one]

    def read(self, items: Sequence[Any], /) -> Sequence[State]:
        states = tuple(tuple(map(self.graph.vertex, row)) for row in rows_of(items, self.vertices))
        for state in states:
            self.left(state)
        return states

    def write(self, state: State, /) -> str:
        if isinstance(state, tuple):
            return f"[{', '.join(map(write_name, state))}]"
        return f"with {state.length if isinstance(state, Chain) else state.bit_count():,} vertices"

    def export(self, played: Any, /) -> Any:
        return tuple(map(export_name, played))

    def left(self, state: tuple[Hashable, ...] | int) -> int:
        if isinstance(state, int):
            return state
        left = (1 << len(self.around)) - 1
        for vertex in state:
            number = self.graph.vertices[vertex]
            if not left >> number & 1:
                raise InputError(
                    f"{write_name(vertex)} cannot have been played, as it was removed before; "
                    "a node-kayles position lists the vertices played so far, and none at the start"
                )
            left &= ~self.around[number]
        return left


class NodeKayles(Game[State]):
    def __init__(self, graph: Graph) -> None:
        graph.refuse_doubt()
        if len(graph.vertices) > MAX_VERTICES:
            raise InputError(f"node-kayles is limited to {MAX_VERTICES:,} vertices")
        self.name = f"node-kayles:{graph.name}"
        self.shape = played = Played(graph)
        self._names, self._around, self._left = list(graph.vertices), played.around, played.left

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

    def same_as(self, state: State, /) -> tuple[Game[int], int] | None:
        # A ring has one option, a path that is three shorter, so its search ends there.
        if isinstance(state, Chain) and not state.closed:
            return _DAWSONS_CHESS, state.length
        return None

    def describe(self, played: Any, parts: Parts[Any], index: int, /) -> str:
        return f"remove {write_name(parts[0][-1])} with its neighbours"
