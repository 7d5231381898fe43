"""Sums that are decided by a product: each component has a value, and some products lose."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate, chain
from typing import Any

from bouton.model.analysis import Advice, Analysis, winner_if
from bouton.model.evidence import Evidence, Method
from bouton.model.game import Game
from bouton.model.position import Component, Position
from bouton.model.ruleset import Parts
from bouton.support.budget import Meter
from bouton.support.words import excerpt, plural, shorten
from bouton.theory.columns import draw_columns, drawn_rows
from bouton.values.sources import Sources

_METHODS = list(Method)


class Valuation(Analysis):
    """A commutative product of numbered elements, in which 0 changes nothing.

    Subclasses say what the product is. Finding a move in a sum is written once, here.
    """

    def __init__(self, position: Position, meter: Meter) -> None:
        self.position = position
        self.meter = meter
        self.elements = self.elements_by_run()
        self.total = self.product(map(self.product, self.elements))
        self.winner = winner_if(not self.loses(self.total))

    @abstractmethod
    def elements_by_run(self) -> Sequence[Sequence[int]]:
        """Each component's element."""

    @abstractmethod
    def times(self, left: int, right: int) -> int: ...

    @abstractmethod
    def loses(self, product: int) -> bool: ...

    @abstractmethod
    def winning_options(self, component: Component, others: int) -> Iterable[Parts[Any]]:
        """The options that lose beside components whose product is `others`."""

    def product(self, elements: Iterable[int]) -> int:
        return reduce(self.times, self.meter.paced(elements), 0)

    def products_of_others(self) -> Iterator[tuple[int, Component, int]]:
        """Each component with the product of the rest; a monoid has no division to undo one."""
        elements = list(chain.from_iterable(self.elements))
        before = accumulate(elements, self.times, initial=0)
        after = list(accumulate(self.meter.paced(reversed(elements)), self.times, initial=0))
        for index, component in enumerate(self.position):
            yield index, component, self.times(next(before), after[-2 - index])

    def product_without(self, index: int) -> int:
        return next(others for place, _, others in self.products_of_others() if place == index)

    def advice(self) -> Iterator[Advice]:
        for index, component, others in self.products_of_others():
            yield index, component, self.winning_options(component, others)


class ValuationByGrundy(Valuation):
    """A valuation whose elements follow from the components' Grundy values."""

    def __init__(self, position: Position, sources: Sources, meter: Meter) -> None:
        self.sources = sources
        self.values = [sources.of(game).values(states, meter) for game, states in position.runs]
        methods = (run.evidence.method for run in self.values)
        self.method = max(methods, key=_METHODS.index, default=Method.CLOSED_FORM)
        self.only_nim = all(run.game.is_nim for run in position.runs)
        super().__init__(position, meter)

    def all_values(self) -> Sequence[int]:
        """Each component's Grundy value."""
        if len(self.values) == 1:
            return self.values[0].numbers
        return list(chain.from_iterable(run.numbers for run in self.values))

    def cite_evidence(self) -> str:
        runs = zip(self.position.runs, self.values, strict=True)
        cited = (_cite(game, values.evidence) for (game, states), values in runs if states)
        return f"For the values, {excerpt(list(dict.fromkeys(cited)), str, '; ')}."

    def draw_values(self) -> Iterator[str]:
        values, labels = self.all_values(), []
        for index in drawn_rows(values):
            game, state = self.position[index]
            name = "" if game.is_nim else f": {game} {game.shape.write(state)}"
            labels.append(shorten(f"{'heap' if game.shape.is_heap else 'component'} {index}{name}"))
        yield f"The Grundy values of {plural(len(values), 'component')}, in binary:"
        yield from draw_columns(labels, values)


def _cite(game: Game[Any], evidence: Evidence) -> str:
    if proof := evidence.period:
        saltus = f" with saltus {proof.saltus:,}" if proof.saltus else ""
        return (
            f"{game} has the proved period {proof.period:,}{saltus} from heap {proof.preperiod:,}"
        )
    if evidence.method is Method.TABLE:
        return f"{game} is tabulated by the mex rule up to heap {evidence.last_heap:,}"
    if evidence.method is Method.SEARCH:
        return f"{game} is searched by the mex rule"
    return game.formula()
