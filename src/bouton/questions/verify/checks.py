"""Holding the solver's shortcuts, or the user's formula, against a brute force."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from bouton.model.analysis import winner_if
from bouton.model.game import Game
from bouton.model.position import Move, Position, Run, make_move
from bouton.model.verdict import Winner
from bouton.own_rules.faults import reporting_faults
from bouton.own_rules.states import plain
from bouton.questions.verify.brute_force import BruteForce
from bouton.questions.verify.mistakes import likely_cause
from bouton.solver.engine import Engine
from bouton.support.budget import Meter, Status
from bouton.support.errors import BrokenPromise, BudgetExceeded, InputError, LoopyGame
from bouton.support.numbers import grouped, shown
from bouton.support.words import shorten
from bouton.values.source import BYTES_PER_STATE

_BYTES_PER_CASE = 500
# With fewer positions than this, too many formulas agree to single one out.
_FEWEST_FOR_A_CAUSE = 5

Claim = Callable[[tuple[Any, ...]], Any]
# What a claim is called with, and the position that it stands for.
Case = tuple[tuple[Any, ...], Position]


@dataclass(frozen=True)
class Counterexample:
    """`winner` and `move` are the brute force's, and `fault` says what differed."""

    numbers: tuple[Any, ...]
    position: Position
    winner: Winner
    move: Move | None
    fault: str


@dataclass(frozen=True)
class Verification:
    """`examples` are the smallest of the `mismatches`. `cause` names a classic mistake."""

    positions: int
    mismatches: int
    examples: tuple[Counterexample, ...]
    cause: str | None = None


def cases_of(
    subject: Game[Any] | Position, piles: int | None, largest: int | None, meter: Meter
) -> list[Case]:
    if isinstance(subject, Game):
        return _all_cases(subject, piles, largest, meter)
    if piles is not None or largest is not None:
        raise InputError("verify either one position, or a range of piles and their max")
    return _one_case(subject, meter)


def _one_case(position: Position, meter: Meter) -> list[Case]:
    for component in position:
        size = component.game.reachable(component.state) * BYTES_PER_STATE
        meter.require(
            size, f"a brute force from {component}", "only small positions can be verified"
        )
    states = tuple(state for _, state in position)
    is_row = len(states) == 1 and type(states[0]) is tuple
    return [(states[0] if is_row else states, position)]


def _all_cases(game: Game[Any], piles: int | None, largest: int | None, meter: Meter) -> list[Case]:
    """Every tuple that is a position of the game, smallest first."""
    piles = game.shape.sample[0] if piles is None else piles
    largest = game.shape.sample[1] if largest is None else largest
    size = (largest + 1) ** min(piles, 64) * max(piles, 1)
    work = f"a brute force of {grouped(piles)} heaps up to {grouped(largest)}"
    meter.require(size * _BYTES_PER_CASE // 3, work, "only small ranges can be verified")
    shape = game.shape_for(piles)
    cases: dict[Position, tuple[int, ...]] = {}
    refusal = None
    for numbers in meter.paced(sorted(product(range(largest + 1), repeat=piles), key=sum)):
        try:
            cases.setdefault(Position([Run(game, shape.small_states(numbers))]), numbers)
        except InputError as error:
            refusal = error
    if refusal and not cases:
        raise refusal
    return [(numbers, position) for position, numbers in cases.items()]


def verify_cases(
    engine: Engine,
    cases: list[Case],
    meter: Meter,
    *,
    misere: bool = False,
    claim: Claim | None = None,
    most_examples: int = 5,
) -> Verification:
    truth = BruteForce(misere, meter)
    claimed: list[tuple[Position, bool]] = []
    faults = []
    for numbers, position in cases:
        meter.tick()
        wins = truth.wins(position)
        if claim is None:
            fault = _solver_fault(engine, position, misere, truth, meter)
        else:
            claimed.append((position, _ask(claim, numbers, meter)))
            fault = None if claimed[-1][1] == wins else f"the claim says {winner_if(not wins)}"
        if fault:
            faults.append((numbers, position, fault))
    examples = tuple(_counterexamples(faults[:most_examples], truth))
    cause = None
    if faults and len(claimed) >= _FEWEST_FOR_A_CAUSE:
        with suppress(BudgetExceeded, LoopyGame):
            cause = likely_cause(engine, claimed, misere, meter)
    return Verification(len(cases), len(faults), examples, cause)


def _solver_fault(
    engine: Engine, position: Position, misere: bool, truth: BruteForce, meter: Meter
) -> str | None:
    try:
        verdict = engine.solve(position, meter, misere=misere, all_moves=True)
        advised = engine.solve(position, meter, misere=misere)
    except BrokenPromise as error:
        return error.reason
    for answer in (verdict, advised):
        if answer.winner is not winner_if(truth.wins(position)):
            return f"the solver says {answer.winner}"
    winning = {_unordered(*move) for move in truth.winning_moves(position)}
    for move in filter(None, (advised.move, *(verdict.moves or ()))):
        if _unordered(move.index, move.to) not in winning:
            return f"the solver's move, {move}, is not a legal move that wins"
    if missed := len(winning) - len({_unordered(m.index, m.to) for m in verdict.moves or ()}):
        return f"the solver misses {missed:,} of the winning moves"
    return None


def _unordered(index: int, parts: tuple[Any, ...]) -> tuple[int, frozenset[Any]]:
    return index, frozenset((part, parts.count(part)) for part in parts)


def _ask(claim: Claim, numbers: tuple[Any, ...], meter: Meter) -> bool:
    meter.status = lambda: Status(f"the claim is being asked about {shorten(shown(numbers))}")
    with reporting_faults(
        "the claim", lambda: f" at {shorten(shown(numbers))}, all the heaps as one tuple"
    ):
        answer = plain(claim(numbers))
    # Any text would count as true, "SECOND" too.
    if answer is None or isinstance(answer, str | Iterable):
        raise InputError(
            f"the claim returns {shorten(shown(answer))} for {shorten(shown(numbers))}; "
            "it must say whether the player to move wins, as True or False"
        )
    return bool(answer)


def _counterexamples(
    faults: list[tuple[tuple[Any, ...], Position, str]], truth: BruteForce
) -> Iterator[Counterexample]:
    for numbers, position, fault in faults:
        found = next(truth.winning_moves(position), None)
        move = make_move(position, found[0], position[found[0]], found[1]) if found else None
        yield Counterexample(numbers, position, winner_if(truth.wins(position)), move, fault)
