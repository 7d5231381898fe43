"""Retrograde analysis: working back from the ends of a finite graph that may have cycles."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from bouton.support.budget import Meter, searching
from bouton.support.memo import Memo


class Label(NamedTuple):
    """A generalised Grundy value (Smith, 1966). `value` is None where it is infinite.

    `depth` falls whenever a move that raises a value is reversed, which is what makes wins end.
    It depends only on what the vertex can reach, so it is the same in every later question.
    """

    value: int | None
    depth: int


class GameGraph:
    """Everything that some roots can reach, numbered, with its arcs in both directions."""

    def __init__(
        self,
        roots: Iterable[Any],
        options: Callable[[Any], Iterable[Any]],
        meter: Meter,
        vetted: Callable[[Any, Any], Any] | None = None,
    ) -> None:
        self.states = list(dict.fromkeys(roots))
        self.numbers = Memo((state, number) for number, state in enumerate(self.states))
        self.arcs: list[list[int]] = []
        self._parents: list[list[int]] = [[] for _ in self.states]
        self._meter = meter
        meter.status = lambda: searching("the graph of play", len(self.states), "states")
        for number, state in enumerate(self.states):  # the list grows on the way
            arcs = []
            for option in dict.fromkeys(options(state)):
                child = self.numbers.get(option)
                if child is None:
                    child = self.numbers.put(option, len(self.states), meter)
                    self.states.append(vetted(option, state) if vetted else option)
                    self._parents.append([])
                arcs.append(child)
                self._parents[child].append(number)
            self.arcs.append(arcs)

    def outcomes(self, misere: bool) -> tuple[dict[int, int], dict[int, int]]:
        """The vertices that lose and those that win, each with its depth. The rest are draws."""
        ends = [vertex for vertex, arcs in enumerate(self.arcs) if not arcs]
        left = {vertex: len(arcs) for vertex, arcs in enumerate(self.arcs) if arcs or not misere}
        return self._sweep(left, ends if misere else [], [False] * len(self.arcs))

    def labels(self) -> list[Label]:
        """Value n goes to the vertices that lose beside a Nim heap of n (Fraenkel and Yesha)."""
        labels = [Label(None, 0)] * len(self.arcs)
        finite = [False] * len(self.arcs)
        unlabelled_options = [len(arcs) for arcs in self.arcs]
        candidates: Sequence[int] = range(len(self.arcs))
        value = 0
        while candidates:
            left = {vertex: unlabelled_options[vertex] for vertex in candidates}
            lost, won = self._sweep(left, [], finite)
            for vertex, depth in lost.items():
                labels[vertex], finite[vertex] = Label(value, depth), True
                for parent in self._parents[vertex]:
                    unlabelled_options[parent] -= 1
            # A larger value needs an option of this one.
            candidates = [vertex for vertex in candidates if vertex in won]
            value += 1
        return labels

    def _sweep(
        self, left: dict[int, int], won_at_once: list[int], settled: list[bool]
    ) -> tuple[dict[int, int], dict[int, int]]:
        """`left` counts, for each vertex that may lose, its options not yet shown to win."""
        lost = {vertex: 0 for vertex, count in left.items() if not count}
        won = dict.fromkeys(won_at_once, 0)
        queue = [*lost, *won]
        for vertex in queue:  # first in, first out, so depths never fall
            self._meter.tick()
            if vertex in lost:
                for parent in self._parents[vertex]:
                    if parent not in won and not settled[parent]:
                        won[parent] = lost[vertex] + 1
                        queue.append(parent)
            else:
                for parent in self._parents[vertex]:
                    if parent in left:
                        left[parent] -= 1
                        if not left[parent]:
                            lost[parent] = won[vertex] + 1
                            queue.append(parent)
        return lost, won
