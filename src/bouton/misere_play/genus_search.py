"""The genus of positions: read off a quotient that has Nim heaps too, or else searched."""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import Any

from bouton.misere_play.genus import Genus, genus_from_options, genus_of_nim, shortest
from bouton.misere_play.quotient_play import QuotientValuation
from bouton.misere_play.quotients import ProvedQuotient
from bouton.misere_play.sum_graph import Key
from bouton.misere_play.wild_play import QuotientScope, WildPlay, take_turns
from bouton.model.game import Game
from bouton.model.position import Position, Run, recognised
from bouton.support.budget import Meter, Status
from bouton.support.errors import OutOfReach
from bouton.support.memo import Memo
from bouton.support.words import shorten
from bouton.theory.nim import nim_sum

_FEW_STATES = 10_000


class Genera:
    def __init__(self, wild: WildPlay, meter: Meter) -> None:
        self._wild, self._meter = wild, meter
        self._known: Memo[Key, Genus] = Memo()

    def of_heaps(self, game: Game[Any], heaps: int, *, patient: bool) -> Iterator[Genus | None]:
        """Of each heap below `heaps`. Unless `patient`, None stands for a hard one."""
        start = self._meter.states
        for heap in range(heaps):
            genus = None
            ration = inf if patient else max(_FEW_STATES - (self._meter.states - start), 1)
            with self._meter.rationed(ration), suppress(*() if patient else (OutOfReach,)):
                genus = self.of(Position([Run(game, (heap,))]))
            yield genus

    def of(self, position: Position) -> Genus:
        position = recognised(position, self._meter, misere=True)
        # This also refuses a game with a cycle.
        sources, meter = self._wild.sources, self._meter
        normal = nim_sum(sources.of(game).total(states, meter) for game, states in position.runs)
        tame = all(run.game.acts_as_nim() for run in position.runs)
        scope = None if tame else QuotientScope.of(position)
        if scope is None:
            return self._searched(position)

        def by_quotient(work: float) -> Genus | None:
            nim_heaps = max(scope.nim_heaps, 3, (1 << normal.bit_length()) - 1)
            while True:
                quotients = self._wild.quotients(scope.game, nim_heaps)
                if not (quotient := quotients.attempt(scope.largest, self._meter, work)):
                    return None
                product = QuotientValuation(position, scope.game, quotient, self._meter).total
                if values := _misere_values(quotient, product):
                    return shortest(normal, values)
                nim_heaps = 2 * nim_heaps + 1

        return take_turns(scope, by_quotient, lambda: self._searched(position), self._meter)

    def _searched(self, position: Position) -> Genus:
        graph, known, meter = self._wild.graph, self._known, self._meter
        root = graph.key(position, meter)
        meter.status = lambda: Status(
            f"the search for the genus of {shorten(str(position))} is not finished"
        )
        path: list[tuple[Key, Iterator[Key], set[Genus]]] = []

        def genus_or_enter(key: Key) -> Genus | None:
            if not key or key[-1] < 0:
                return genus_of_nim([-number for number in key])
            if key not in known:
                meter.visit()
                path.append((key, graph.children(key, meter), set()))
            return known.get(key)

        genus = genus_or_enter(root)
        while path:
            key, children, options = path[-1]
            if genus:
                options.add(genus)
            if (child := next(children, None)) is not None:
                genus = genus_or_enter(child)
            else:
                genus = known.put(key, genus_from_options(options), meter)
                path.pop()
        assert genus
        return genus


def _misere_values(quotient: ProvedQuotient, product: int) -> list[int] | None:
    """Each is the one Nim heap that loses beside the position. None if it is not covered."""
    monoid, heaps = quotient.monoid, range(quotient.nim_heaps + 1)
    products, values = [product], []
    while products[-1] not in products[:-4]:
        beside = (monoid.times(products[-1], quotient.nim_value(heap)) for heap in heaps)
        value = next((heap for heap, x in enumerate(beside) if monoid.loses[x]), None)
        if value is None:
            return None
        values.append(value)
        products.append(monoid.times(products[-1], quotient.nim_value(2)))
    return values
