"""Misère play of games that act as Nim: as in normal play, until no heap above 1 is left."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bouton.model.analysis import NO_MOVE_LEFT
from bouton.model.game import Game
from bouton.model.position import Component, Move
from bouton.model.ruleset import Parts
from bouton.model.verdict import Winner
from bouton.support.numbers import brief
from bouton.support.words import excerpt
from bouton.theory.nim import misere_target
from bouton.values.valuation import ValuationByGrundy

# An element is twice the Grundy value, plus this bit when some Nim heap is above 1.
_FIRM = 1


class TameValuation(ValuationByGrundy):
    def elements_by_run(self) -> Sequence[Sequence[int]]:
        return [
            _elements(game, states, run.numbers)
            for (game, states), run in zip(self.position.runs, self.values, strict=True)
        ]

    def times(self, left: int, right: int) -> int:
        return (left ^ right) | (left & right & _FIRM)

    def loses(self, product: int) -> bool:
        return misere_target(product >> 1, bool(product & _FIRM)) == 0

    def winning_options(self, component: Component, others: int) -> Iterable[Parts[Any]]:
        game, state = component
        source = self.sources.of(game)
        if others & _FIRM or not game.has("nim_heaps"):
            target = misere_target(others >> 1, bool(others & _FIRM))
            return source.options_with_value(state, target, self.meter)
        return self._options_of_several_heaps(component, others)

    def _options_of_several_heaps(self, component: Component, others: int) -> Iterator[Parts[Any]]:
        """Here the option itself decides whether a large heap is left, so either value may win."""
        game, state = component
        source = self.sources.of(game)
        for value in (others >> 1, others >> 1 ^ 1):
            for parts in source.options_with_value(state, value, self.meter):
                self.meter.tick()
                elements = _elements(game, parts, source.values(parts, self.meter).numbers)
                if self.loses(self.product([others, *elements])):
                    yield parts

    def why(self, move: Move | None) -> str:
        if move is None and self.winner is Winner.FIRST:
            return NO_MOVE_LEFT
        values = self.all_values()
        heap = "heap" if self.only_nim else "Nim heap"
        if self.total & _FIRM:
            xor = f"{excerpt(values, brief, ' ⊕ ')} = " if len(values) > 1 else "the value "
            working = f"A {heap} is above 1, so the XOR decides: {xor}{brief(self.total >> 1)}"
            if move is None:
                working += ", and no move keeps it zero"
            elif self._leaves_large_heap(move):
                working += " is not zero, and the move makes it zero"
            else:
                working += " is not zero, and the move leaves only an odd number of ones"
        else:
            parity = (
                "even, and the move makes it odd" if move else "odd, so the mover takes the last"
            )
            working = f"No {heap} is above 1. The number of ones is {parity}"
        if self.only_nim:
            return f"{working} (Bouton's misère rule)."
        return (
            f"Each component acts as Nim, in misère play too. {working} (Bouton's misère rule). "
            f"{self.cite_evidence()}"
        )

    def working(self, move: Move | None) -> Iterator[str]:
        yield from self.draw_values()
        yield "While a Nim heap above 1 remains, a position loses when every column is even."
        yield "Once none remains, it loses when the number of ones is odd."

    def _leaves_large_heap(self, move: Move) -> bool:
        game = self.position[move.index].game
        others = self.product_without(move.index)
        values = self.sources.of(game).values(move.to, self.meter).numbers
        return bool(self.product([others, *_elements(game, move.to, values)]) & _FIRM)


def _elements(game: Game[Any], states: Sequence[Any], values: Sequence[int]) -> list[int]:
    if not game.has("nim_heaps"):
        return [2 * value + (value > 1) for value in values]
    return [
        2 * value + (max(game.nim_heaps(state, value), default=0) > 1)
        for state, value in zip(states, values, strict=True)
    ]
