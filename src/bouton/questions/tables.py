"""Tables and periods of games played on single heaps."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import compress, count
from typing import TYPE_CHECKING, Any

from bouton.misere_play.wild_play import FIRST_WORK
from bouton.model.heaps import HeapRuleset, code_of, may_be_heaps
from bouton.model.period import Period
from bouton.model.position import Position, Run
from bouton.model.ruleset import Ruleset, overrides
from bouton.model.verdict import Winner
from bouton.solver.engine import Engine, Question
from bouton.support.budget import Budget, Meter, Status
from bouton.support.errors import BudgetExceeded, InputError
from bouton.support.numbers import grouped
from bouton.support.packed import pack
from bouton.values.heap_table import MAX_TABLE_LENGTH
from bouton.values.periodicity import has_theorem, observe_period

if TYPE_CHECKING:
    from bouton.support.kept_files import FileName

# How far to look for a pattern when no size is given and no theorem could prove one.
_FIRST_LOOK = 2000


@dataclass(frozen=True)
class Table:
    """The Grundy values of heaps `first` to `last`; or, with `losing`, the heaps that lose."""

    game: str
    first: int
    last: int
    numbers: Sequence[int]
    losing: bool = False


def is_sized(last: int | None) -> bool:
    """Whether work up to `last` ends by itself, so that it needs no time limit."""
    return last is not None and last < MAX_TABLE_LENGTH


def tabulate(
    engine: Engine,
    ruleset: Ruleset[Any],
    first: int,
    last: int,
    meter: Meter,
    *,
    losing: bool = False,
    misere: bool = False,
    checkpoint: "FileName | None" = None,
) -> Table:
    require_heaps(ruleset)
    if first > last:
        raise InputError(
            f"the table would start at {grouped(first)}, after its end {grouped(last)}"
        )
    require_values(losing, misere)
    _require_length(last + 1 - first)
    if checkpoint is not None and misere and not ruleset.acts_as_nim():
        raise InputError(f"misère {ruleset} is searched, and has no table for a checkpoint to hold")
    with _kept(checkpoint, engine, ruleset, last, meter):
        if losing:
            numbers = _losing(engine, ruleset, first, last, misere, meter)
        else:
            numbers = _values(engine, ruleset, first, last, meter)
    return Table(str(ruleset), first, last, numbers, losing)


def _losing(
    engine: Engine, ruleset: Ruleset[Any], first: int, last: int, misere: bool, meter: Meter
) -> Sequence[int]:
    evaluator = engine.evaluator(ruleset)
    every = meter.paced(range(first, last + 1))
    if misere and not ruleset.acts_as_nim():
        loses = _misere_test(engine, ruleset, last, meter)
        heaps: Iterator[int] = filter(loses, every)
    elif not misere and not evaluator.table and not overrides(ruleset, "value"):
        heaps = (heap for heap in every if evaluator.pruned.has_value((heap,), 0, meter))
    else:
        # Alone, the losing Nim heap is 0 in normal play and 1 in misère play.
        heaps = _places(_values(engine, ruleset, first, last, meter), int(misere), first, meter)
    return pack(heaps, meter)


def find_period(
    engine: Engine,
    ruleset: Ruleset[Any],
    last: int | None,
    meter: Meter,
    checkpoint: "FileName | None" = None,
) -> Period:
    """With no `last`, anything short of a proof raises, with what was seen as its `partial`."""
    require_heaps(ruleset)
    with _kept(checkpoint, engine, ruleset, last, meter):
        return _period(engine, ruleset, last, meter)


def _period(engine: Engine, ruleset: Ruleset[Any], last: int | None, meter: Meter) -> Period:
    if isinstance(ruleset, HeapRuleset) and (known := ruleset.known_period()):
        return Period(True, *known, checked_to=0, why=ruleset.formula())
    table = engine.evaluator(ruleset).table
    if table and has_theorem(table.code):
        try:
            table.cover(last, meter)
        except BudgetExceeded as error:
            if len(table.known()):
                error.partial = _last_look(table.known())
            raise
        if proof := table.proof_within(last):
            return proof.as_period()
    values = _values(engine, ruleset, 0, _FIRST_LOOK if last is None else last, meter)
    if isinstance(values, list):
        raise InputError(f"the values of {ruleset} pass 64 bits, the limit for seeking a period")
    observed = observe_period(values, meter)
    if last is None:
        refusal = BudgetExceeded(
            f"{ruleset} has no known period that a theorem could prove, so only heaps up to "
            f"{_FIRST_LOOK:,} were looked at; say how far to look (--to N)"
        )
        refusal.partial = observed
        raise refusal
    return observed


def period_within(engine: Engine, ruleset: Ruleset[Any], table: Table) -> Period | None:
    """The period to mark in a picture of the table, from the work that is already done."""
    heaps = engine.evaluator(ruleset).table
    if heaps and (proof := heaps.proof_within(table.last)):
        return proof.as_period()
    by_formula = isinstance(ruleset, HeapRuleset) and ruleset.known_period()
    if heaps or by_formula or table.first == 0:
        last = None if by_formula else table.last
        return find_period(engine, ruleset, last, Meter(sized=True))
    return None


def _kept(
    name: "FileName | None", engine: Engine, ruleset: Ruleset[Any], last: int | None, meter: Meter
) -> AbstractContextManager[None]:
    if name is None:
        return nullcontext()
    from bouton.runs.checkpoints import checkpointed

    return checkpointed(name, engine, ruleset, last, meter)


def _misere_test(
    engine: Engine, ruleset: Ruleset[Any], last: int, meter: Meter
) -> Callable[[int], bool]:
    """Whether a heap up to `last` loses alone in misère play."""
    if code_of(ruleset) and (quotient := engine.quotients(ruleset).up_to(last, meter, FIRST_WORK)):
        return lambda heap: bool(quotient.monoid.loses[quotient.value(heap)])
    question = Question(misere=True, winner_only=True)
    return lambda heap: (
        engine.analyse(Position([Run(ruleset, (heap,))]), meter, question).winner is Winner.SECOND
    )


def _last_look(values: memoryview) -> Period:
    """What the table shows when the budget is spent, if that can be had in a moment."""
    try:
        return observe_period(values, Meter(Budget(seconds=1)))
    except BudgetExceeded:
        last = len(values) - 1
        return Period(False, None, None, None, last, f"heaps 0 to {last:,} prove no period")


def _values(
    engine: Engine, ruleset: Ruleset[Any], first: int, last: int, meter: Meter
) -> Sequence[int]:
    _require_length(last + 1 - first)
    meter.require(last + 1 - first, f"a table of {grouped(last + 1 - first)} values")
    evaluator = engine.evaluator(ruleset)
    heaps = range(first, last + 1)
    if not overrides(ruleset, "value"):
        if not evaluator.table:
            return pack(evaluator.searched(heaps, meter), meter)
        evaluator.table.cover(last, meter)
        proof = evaluator.table.proof_within(last)
        if proof and proof.saltus:
            return pack(evaluator.table.values(heaps), meter)
        return evaluator.table.span(first, last)

    def one_by_one() -> Iterator[int]:
        def status() -> Status:
            share = (heap - first) / (last + 1 - first)
            return Status(f"{ruleset} is tabulated below heap {grouped(heap)}", share)

        for heap in heaps:
            meter.status = status
            yield evaluator.value(heap, meter)

    return pack(one_by_one(), meter)


def _places(values: Sequence[int], wanted: int, first: int, meter: Meter) -> Iterator[int]:
    step = 1 << 16
    for start in range(0, len(values), step):
        meter.tick()
        yield from compress(count(first + start), map(wanted.__eq__, values[start : start + step]))


def require_values(losing: bool, misere: bool) -> None:
    if misere and not losing:
        raise InputError(
            "misère play has no Grundy values to tabulate; ask for what is losing (--losing)"
        )


def require_heaps(ruleset: Ruleset[Any]) -> None:
    if not may_be_heaps(ruleset):
        raise InputError(
            f"{ruleset} is not played on single heaps, so it has no table or period; "
            "a box shows patterns in two numbers (--box AxB)"
        )


def _require_length(length: int) -> None:
    if length > MAX_TABLE_LENGTH:
        raise InputError(
            f"a table of {grouped(length)} values is past the limit of {MAX_TABLE_LENGTH:,} (2^36)"
        )
