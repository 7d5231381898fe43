"""What the public functions accept, and how it is read."""

from collections.abc import Callable, Iterable
from typing import Any

from bouton.model.game import Game
from bouton.model.position import Position, Run
from bouton.model.ruleset import Ruleset
from bouton.notation.files import Files
from bouton.notation.game_names import game_on_graph, parse_game
from bouton.notation.positions import parse_position, read_run
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.numbers import natural
from bouton.support.words import shorten

# A name, a ruleset or its class, a function from a state to its options, or a NetworkX graph.
AnyGame = str | Ruleset[Any] | Callable[..., Any] | Iterable[Any]
States = Iterable[Any] | int | str


class Solver:
    """Keeps tables, periods and searched states between the questions that it is passed to.

    Answers never depend on it, only their speed. Use it from one thread at a time.

    >>> from bouton import solve
    >>> solver = Solver()
    >>> [solve("kayles", [heap], solver=solver).grundy for heap in (10**18, 5)]
    [1, 4]
    """

    def __init__(self) -> None:
        self._engine = Engine()


def optional(number: int | None, what: str) -> int | None:
    return None if number is None else natural(number, what)


def engine_of(solver: Solver | None) -> Engine:
    return Engine() if solver is None else solver._engine


def game_of(game: AnyGame, meter: Meter) -> Game[Any]:
    if isinstance(game, str):
        return parse_game(game, meter, Files())
    from bouton.notation.graphs import is_networkx
    from bouton.own_rules.rulesets import own_game

    found = game_on_graph("graph", game) if is_networkx(game) else own_game(game)
    if found is None:
        raise InputError(
            f"a game is a name, function, Ruleset or NetworkX graph, not {shorten(repr(game))}"
        )
    return found


def position_of(game: AnyGame | Position, states: States | None, meter: Meter) -> Position:
    if isinstance(game, Position):
        if states is not None:
            raise InputError("a Position has its states already; pass it alone")
        return Position(Run(run.game.afresh(), run.states) for run in game.runs)
    if states is None and isinstance(game, str):
        return parse_position([game], meter, Files())
    return Position([read_run(game_of(game, meter), states, meter)])
