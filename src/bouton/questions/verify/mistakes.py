"""Classic mistakes, as formulas to hold a wrong claim against."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bouton.model.position import Position
from bouton.questions.verify.brute_force import BruteForce
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.theory.nim import loses_misere_nim, nim_sum

Formula = Callable[[Position], bool]


def likely_cause(
    engine: Engine, claimed: Sequence[tuple[Position, bool]], misere: bool, meter: Meter
) -> str | None:
    """The first classic mistake that gives the claimed winner in every one of the positions."""
    for cause, formula in _mistakes(engine, claimed[0][0], misere, meter):
        if all(formula(position) == wins for position, wins in meter.paced(claimed)):
            return cause
    return None


def _mistakes(
    engine: Engine, sample: Position, misere: bool, meter: Meter
) -> Iterator[tuple[str, Formula]]:
    this_way, other_way = BruteForce(misere, meter), BruteForce(not misere, meter)

    def values(position: Position) -> list[int]:
        return [engine.sources.of(game).value(state, meter) for game, state in position]

    def winners(position: Position) -> list[bool]:
        runs = (run._replace(states=[state]) for run in position.runs for state in run.states)
        return [this_way.wins(Position([run])) for run in runs]

    def nim_rule(heaps: Sequence[int]) -> bool:
        return not loses_misere_nim(heaps) if misere else nim_sum(heaps) != 0

    def added(heaps: Sequence[int]) -> bool:
        return nim_rule(heaps) if misere and max(heaps, default=0) <= 1 else sum(heaps) != 0

    def as_one_heap(position: Position) -> bool:
        total = sum(state for _, state in position)
        return this_way.wins(Position([position.runs[0]._replace(states=[total])]))

    played, claimed = ("misère", "normal") if misere else ("normal", "misère")
    yield f"the wrong convention: it is right for {claimed} play, not {played}", other_way.wins
    yield "the players swapped: it says whether the mover loses", lambda p: not this_way.wins(p)
    if misere:
        yield (
            "the wrong convention: misère play is not the opposite of normal play",
            lambda p: not other_way.wins(p),
        )
    # With one number there is nothing to add, and every formula of sizes looks alike.
    if len(_sizes(sample)) > 1:
        yield "a sum where XOR is needed", lambda p: added(_sizes(p))
        yield "a sum where XOR is needed", lambda p: sum(_sizes(p)) != 0
        yield "a sum where XOR is needed: its parity", lambda p: sum(_sizes(p)) % 2 == 1
        if type(sample[0].state) is int:
            yield "a sum where XOR is needed: the heaps are treated as one", as_one_heap
        yield from _row_mistakes(sample, nim_rule, added)
        yield "heap sizes used in place of Grundy values", lambda p: nim_rule(_sizes(p))
        yield "heap sizes used in place of Grundy values", lambda p: nim_sum(_sizes(p)) != 0
    yield "a sum of Grundy values where XOR is needed", lambda p: added(values(p))
    booleans = "wins combined as booleans, where Grundy values must be XORed"
    for combine in (any, all, lambda wins: sum(wins) % 2 == 1):
        yield booleans, lambda p, combine=combine: combine(winners(p))  # type: ignore[misc]
    if misere:
        yield "the misère Nim rule on a game that is not tame", lambda p: nim_rule(values(p))


def _row_mistakes(
    sample: Position, nim_rule: Callable[[Any], bool], added: Callable[[Any], bool]
) -> Iterator[tuple[str, Formula]]:
    game = sample.runs[0].game
    rule = game.column_rule()
    if rule and rule.stride > 1:
        yield "a sum where XOR is needed", lambda p: added(_sizes(p)[1::2])
        for stairs in (slice(0, None, 2), slice(2, None, 2), slice(1, None), slice(None)):
            yield (
                "the wrong stairs: only the odd ones count, numbered from stair 0",
                lambda p, stairs=stairs: nim_rule(_sizes(p)[stairs]),  # type: ignore[misc]
            )
    elif rule:
        yield "plain XOR, where the columns are summed modulo K + 1", lambda p: nim_rule(_sizes(p))


def _sizes(position: Position) -> list[int]:
    """Empty unless the position is made of sizes alone."""
    states = [state for _, state in position]
    numbers = [n for state in states for n in (state if type(state) is tuple else (state,))]
    return numbers if all(type(number) is int and number >= 0 for number in numbers) else []
