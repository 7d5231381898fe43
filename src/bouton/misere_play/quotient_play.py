"""Misère play of one heap game, with or without Nim heaps, by a product in its quotient."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from bouton.misere_play.quotients import ProvedQuotient
from bouton.model.analysis import NO_MOVE_LEFT
from bouton.model.codes import Code
from bouton.model.evidence import Method
from bouton.model.game import Game
from bouton.model.heaps import leaving
from bouton.model.position import Component, Move, Position
from bouton.model.ruleset import Parts
from bouton.model.verdict import Winner
from bouton.support.budget import Meter
from bouton.support.words import MOST_LISTED, excerpt, shorten
from bouton.values.periodic_options import OptionTest
from bouton.values.valuation import Valuation


class QuotientValuation(Valuation):
    method = Method.QUOTIENT

    def __init__(
        self, position: Position, game: Game[Any], quotient: ProvedQuotient, meter: Meter
    ) -> None:
        self._game, self._quotient, self._monoid = game, quotient, quotient.monoid
        super().__init__(position, meter)

    def elements_by_run(self) -> Sequence[Sequence[int]]:
        return [self._elements(game, states) for game, states in self.position.runs]

    def times(self, left: int, right: int) -> int:
        return self._monoid.times(left, right)

    def loses(self, product: int) -> bool:
        return bool(self._monoid.loses[product])

    def winning_options(self, component: Component, others: int) -> Iterable[Parts[Any]]:
        game, heap = component
        if not game.is_nim and (code := game.code()):
            losing = _Loses(code, self._quotient, others, self.meter)
            return game.as_written(heap, losing.options(heap))
        options = self.meter.paced(game.options(heap))
        return (parts for parts in options if self.loses(self._after(game, parts, others)))

    def why(self, move: Move | None) -> str:
        if move is None and self.winner is Winner.FIRST:
            return NO_MOVE_LEFT
        name, elements = self._monoid.name, list(chain.from_iterable(self.elements))
        product = f"{excerpt(elements, name, ' · ')} = " * (len(elements) > 1) + name(self.total)
        if move is None:
            outcome = "is in the P-portion, and no move keeps it there"
        else:
            outcome = (
                f"is not in the P-portion, and the move makes it {self._result(move)}, which is"
            )
        quotient, proof = self._quotient, self._quotient.proof
        reach = (
            f"for all heaps, with period {proof.period:,} from heap {proof.preperiod:,}"
            if proof
            else f"for heaps up to {quotient.last_heap:,}"
        )
        nim = f" with Nim heaps up to {quotient.nim_heaps}" * bool(quotient.nim_heaps)
        return (
            f"In the misère quotient of {self._game}{nim}, {product} {outcome}. "
            f"The quotient has order {self._monoid.order:,}, and is proved {reach}."
        )

    def working(self, move: Move | None) -> Iterator[str]:
        monoid = self._monoid
        yield f"Each heap pretends to be an element of {shorten(monoid.presentation(), 400)}:"
        pairs = zip(self.position, chain.from_iterable(self.elements), strict=True)
        for (game, heap), element in islice(pairs, MOST_LISTED):
            yield f"  {game} {shorten(game.shape.write(heap))} is {monoid.name(element)}"
        portion = ", ".join(monoid.name(x) for x in range(monoid.order) if monoid.loses[x])
        yield f"A position loses when its product is in {{{shorten(portion, 400)}}}."

    def _elements(self, game: Game[Any], heaps: Sequence[int]) -> list[int]:
        value = self._quotient.nim_value if game.is_nim else self._quotient.value
        return list(map(value, self.meter.paced(heaps)))

    def _after(self, game: Game[Any], parts: Parts[int], others: int) -> int:
        return self.product([others, *self._elements(game, parts)])

    def _result(self, move: Move) -> str:
        others = self.product_without(move.index)
        return self._monoid.name(self._after(self.position[move.index].game, move.to, others))


class _Loses(OptionTest):
    """The option loses beside heaps whose product is `others`."""

    def __init__(self, code: Code, quotient: ProvedQuotient, others: int, meter: Meter) -> None:
        super().__init__(code, quotient.proof, meter)
        self._quotient, self._others = quotient, others

    def is_met_by(self, heap: int) -> bool:
        return self._loses(leaving(heap))

    def beside(self, heap: int) -> OptionTest:
        others = self._quotient.monoid.times(self._others, self._quotient.value(heap))
        return _Loses(self.code, self._quotient, others, self.meter)

    def scan(self, stones: int, first: int, last: int) -> Iterator[int]:
        smalls = self.meter.paced(range(first, last + 1))
        return (small for small in smalls if self._loses((small, stones - small)))

    def _loses(self, heaps: Parts[int]) -> bool:
        product, quotient = self._others, self._quotient
        for heap in heaps:
            product = quotient.monoid.times(product, quotient.value(heap))
        return bool(quotient.monoid.loses[product])
