"""Games in which positions can repeat, where endless play is a draw."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from bouton.misere_play.sum_graph import SumGraph, normalised
from bouton.model.analysis import NO_MOVE_LEFT, Advice, Analysis, winner_if
from bouton.model.evidence import Method
from bouton.model.game import Game
from bouton.model.position import Component, Move, Position
from bouton.model.ruleset import Parts, Split
from bouton.model.verdict import Winner
from bouton.solver.retrograde import GameGraph, Label
from bouton.support.budget import Meter
from bouton.support.numbers import brief
from bouton.support.words import excerpt, plural
from bouton.theory.nim import mex, nim_sum
from bouton.values.sources import Sources


class SplitsFound(Exception):
    """Generalised values cover single tokens only, so another method must take over."""


class _Tokens:
    """The generalised values of all that one game's components can reach."""

    def __init__(self, sources: Sources, game: Game[Any], states: list[Any], meter: Meter):
        self._explorer = explorer = sources.search(game).explorer
        self._meter, successors = meter, explorer.successors(meter)
        trail: list[Any] = []

        def options(state: Any) -> list[Any]:
            trail[:] = [state]
            explorer.enter(state, meter)
            found = explorer.listed(successors(state), meter)
            if Split in map(type, found):
                raise SplitsFound
            return found

        roots = [self._reduced((state,)) for state in states]
        try:
            self._reached = GameGraph(roots, options, meter, explorer.vetted)
        except SplitsFound:
            raise
        except BaseException as error:
            explorer.blame(error, trail, meter)
            raise
        self._labels = self._reached.labels()

    def label(self, parts: Parts[Any]) -> Label:
        return self._labels[self._reached.numbers[self._reduced(parts)]]

    def finite_options(self, parts: Parts[Any]) -> set[int]:
        arcs = self._reached.arcs[self._reached.numbers[self._reduced(parts)]]
        return {value for arc in arcs if (value := self._labels[arc].value) is not None}

    def _reduced(self, parts: Parts[Any]) -> Any:
        reduced = self._explorer.reduce(parts, self._meter)
        if len(reduced) != 1:
            raise SplitsFound
        return reduced[0]


class GeneralisedAnalysis(Analysis):
    """Normal play by the generalised Sprague–Grundy theory of Smith, Fraenkel and Perl.

    Finite values XOR as usual. Beside one infinite component, the mover wins if it has an option
    that balances the rest. Everything else is a draw.
    """

    method = Method.RETROGRADE

    def __init__(self, position: Position, sources: Sources, meter: Meter) -> None:
        self._position, self._sources, self._meter = position, sources, meter
        loopy: dict[Game[Any], list[Any]] = defaultdict(list)
        for game, states in position.runs:
            if not game.always_ends:
                loopy[game] += states
        self._tokens = {game: _Tokens(sources, game, all_, meter) for game, all_ in loopy.items()}
        self._values = [self._value(component) for component in position]
        self._infinite = [index for index, value in enumerate(self._values) if value is None]
        self._total = nim_sum(filter(None, self._values))
        self._escapes: set[int] = set()
        if len(self._infinite) == 1:
            game, state = position[self._infinite[0]]
            self._escapes = self._tokens[game].finite_options((state,))
        if not self._infinite:
            self.winner, self.grundy = winner_if(self._total != 0), self._total
        else:
            self.winner = Winner.FIRST if self._total in self._escapes else Winner.DRAW

    def _value(self, component: Component) -> int | None:
        game, state = component
        if game in self._tokens:
            return self._tokens[game].label((state,)).value
        return self._sources.of(game).value(state, self._meter)

    def advice(self) -> Iterator[Advice]:
        return self._drawing() if self.winner is Winner.DRAW else self._winning()

    def _winning(self) -> Iterator[Advice]:
        """First the games that always end, where any move is progress.

        Then the moves that leave the least (sum of values, sum of depths). That pair falls in
        every round: the opponent either lowers a value, or raises one and is answered at a lower
        depth.
        """
        ranked = []
        for index, component in enumerate(self._position):
            game, state = component
            if self._infinite and index != self._infinite[0]:
                continue
            target = self._total ^ (self._values[index] or 0)
            if game not in self._tokens:
                source = self._sources.of(game)
                yield index, component, source.options_with_value(state, target, self._meter)
                continue
            now = self._tokens[game].label((state,))
            for parts in game.options(state):
                self._meter.tick()
                after = self._tokens[game].label(parts)
                if after.value == target:
                    gain = (target - (now.value or 0), after.depth - now.depth)
                    ranked.append((gain, (index, component, [parts])))
        yield from (advice for _, advice in sorted(ranked, key=lambda pair: pair[0]))

    def _drawing(self) -> Iterator[Advice]:
        for index, component in enumerate(self._position):
            yield index, component, self._drawing_options(index, component)

    def _drawing_options(self, index: int, component: Component) -> Iterable[Parts[Any]]:
        game, state = component
        others = len(self._infinite) - (self._values[index] is None)
        rest = self._total ^ (self._values[index] or 0)
        if game in self._tokens:
            return (p for p in game.options(state) if self._draws(index, p, others, rest))
        if others > 1:
            return game.options(state)
        # The infinite component has options of every value below this one.
        target = rest ^ mex(self._escapes)
        return self._sources.of(game).options_with_value(state, target, self._meter)

    def _draws(self, index: int, parts: Parts[Any], infinite_others: int, rest: int) -> bool:
        self._meter.tick()
        tokens = self._tokens[self._position[index].game]
        value = tokens.label(parts).value
        if infinite_others + (value is None) != 1:
            return infinite_others + (value is None) > 1
        if value is None:
            return rest not in tokens.finite_options(parts)
        game, state = self._position[next(i for i in self._infinite if i != index)]
        return rest ^ value not in self._tokens[game].finite_options((state,))

    def why(self, move: Move | None) -> str:
        theory = "(generalised Sprague–Grundy theory)"
        values = excerpt(self._values, lambda value: "∞" if value is None else brief(value), " ⊕ ")
        if not self._infinite:
            found = (
                "is not zero, and the move makes it zero" if move else "and no move keeps it zero"
            )
            total = f"{values} = {brief(self._total)}" if len(self._values) > 1 else values or 0
            return f"Every value is finite: {total}{' ' if move else ', '}{found} {theory}."
        if len(self._infinite) > 1:
            return f"In {values}, two are infinite, so nobody can force an end {theory}."
        found = "the move goes to one" if self.winner is Winner.FIRST else "it has none"
        return (
            f"Component {self._infinite[0]} has an infinite value, so only an option of value "
            f"{brief(self._total)} there wins, and {found} {theory}."
        )

    def working(self, move: Move | None) -> Iterator[str]:
        yield "Working back from the ends, a state gets value n if it loses beside a Nim heap of n."
        yield "If it loses beside none, its value is ∞: a player can keep it going for ever."
        if self._escapes:
            finite = excerpt(sorted(self._escapes), brief, ", ")
            yield f"The finite options of component {self._infinite[0]} have the values {finite}."


class RetrogradeAnalysis(Analysis):
    """Retrograde analysis of whole positions, for misère play and for loops among splits."""

    method = Method.RETROGRADE

    def __init__(self, position: Position, graph: SumGraph, misere: bool, meter: Meter) -> None:
        self._position, self._graph, self._meter = position, graph, meter
        # A real move may leave the root's graph, by a move that the identities had set aside.
        self._results = [
            (index, component, parts, normalised(others + self._numbers(component, parts)))
            for index, component, others in graph.without_each(position, meter)
            for parts in component.game.options(component.state)
        ]

        def children(key: Any) -> Iterator[Any]:
            meter.visit()
            return graph.children(key, meter)

        self._reached = GameGraph((key for *_, key in self._results), children, meter)
        self._lost, self._won = self._reached.outcomes(misere)
        vertices = [self._reached.numbers[key] for *_, key in self._results]
        if not vertices or any(vertex in self._lost for vertex in vertices):
            self.winner = winner_if(bool(vertices) or misere)
        else:
            every_move_loses = all(vertex in self._won for vertex in vertices)
            self.winner = Winner.SECOND if every_move_loses else Winner.DRAW

    def _numbers(self, component: Component, parts: Parts[Any]) -> tuple[int, ...]:
        self._meter.tick()
        return self._graph.numbers(component.game, parts, self._meter)

    def advice(self) -> Iterator[Advice]:
        """The quickest wins first; in a draw, the moves that keep it."""
        ranked = []
        for index, component, parts, key in self._results:
            vertex = self._reached.numbers[key]
            if vertex in self._lost or (self.winner is Winner.DRAW and vertex not in self._won):
                ranked.append((self._lost.get(vertex, 0), (index, component, [parts])))
        return (advice for _, advice in sorted(ranked, key=lambda pair: pair[0]))

    def why(self, move: Move | None) -> str:
        if move is None and self.winner is Winner.FIRST:
            return NO_MOVE_LEFT
        found = {
            Winner.FIRST: "the move leaves the lost position that is nearest to the end",
            Winner.SECOND: "every move leaves a won position",
            Winner.DRAW: "no move leaves a lost position, and this one leaves no won one",
        }[self.winner]
        positions = plural(len(self._reached.states), "position")
        return f"Working back from the ends of {positions}, {found}."
