"""Misère play where no theorem applies: a quotient or a search, whichever finishes first.

Neither can tell beforehand how long it takes, and a quotient may be infinite. So they take turns
with growing rations of counted work, and each keeps what it has done.
"""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from bouton.misere_play.search import MisereAnalysis, MisereSearch
from bouton.model.analysis import Analysis
from bouton.model.heaps import HeapRuleset, are_own_heaps, code_of
from bouton.model.position import Position
from bouton.model.ruleset import Ruleset
from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded, OutOfReach
from bouton.theory.nim import Nim

if TYPE_CHECKING:
    from bouton.misere_play.quotients import Quotients

T = TypeVar("T")

# The first rations, which each take some hundredths of a second.
FIRST_WORK, _FIRST_STATES = 100, 1000
_FEW_STONES, _MOST_NIM_HEAPS = 20, 255


class QuotientScope(NamedTuple):
    """What a quotient must cover: a game's heaps, and Nim heaps, each up to a size."""

    game: Ruleset[Any]
    largest: int
    nim_heaps: int

    @classmethod
    def of(cls, position: Position) -> "QuotientScope | None":
        """None for a position that is small, or that no quotient of one heap game has."""
        games: dict[Any, Ruleset[Any]] = {}
        largest = nim_heaps = 0
        for ruleset, states in position.runs:
            if not states:
                continue
            if isinstance(ruleset, Nim):
                nim_heaps = max(nim_heaps, *states)
                continue
            if not isinstance(ruleset, HeapRuleset) and not are_own_heaps(ruleset, states):
                return None
            games.setdefault(code_of(ruleset) or ruleset, ruleset)
            largest = max(largest, max(states))
        if len(games) != 1 or nim_heaps > _MOST_NIM_HEAPS:
            return None
        if sum(sum(run.states) for run in position.runs) <= _FEW_STONES:
            return None
        # Nim's quotient changes only at the powers of two.
        return cls(games.popitem()[1], largest, (1 << nim_heaps.bit_length()) - 1)


def take_turns(
    scope: QuotientScope,
    by_quotient: Callable[[float], T | None],
    by_search: Callable[[], T],
    meter: Meter,
) -> T:
    """`by_quotient` returns None if its ration is too small. Either may raise `OutOfReach`."""
    work, states = float(FIRST_WORK), float(_FIRST_STATES)
    no_quotient = no_search = None
    # The user's own function is not asked about heaps out of play unless that is needed.
    waits = not isinstance(scope.game, HeapRuleset)
    while not (no_quotient and no_search):
        try:
            if not (waits or no_quotient) and (found := by_quotient(inf if no_search else work)):
                return found
        except OutOfReach as refusal:
            no_quotient = refusal
        try:
            if not no_search:
                with meter.rationed(inf if no_quotient else states):
                    return by_search()
        except OutOfReach as refusal:
            no_search = refusal
        work, states, waits = 2 * work, 2 * states, False
    raise OutOfReach(
        f"{no_quotient.reason}; a search is out of reach",
        no_quotient.resource or no_search.resource,
    )


def analyse_wild(
    position: Position,
    search: MisereSearch,
    quotients_of: Callable[[Ruleset[Any], int], "Quotients"],
    meter: Meter,
) -> Analysis:
    scope = QuotientScope.of(position)
    if scope is None:
        return MisereAnalysis(position, search, meter)
    from bouton.misere_play.quotient_play import QuotientValuation

    quotients = quotients_of(scope.game, scope.nim_heaps)

    def by_quotient(work: float) -> Analysis | None:
        quotient = quotients.attempt(scope.largest, meter, work)
        return QuotientValuation(position, scope.game, quotient, meter) if quotient else None

    try:
        return take_turns(
            scope, by_quotient, lambda: MisereAnalysis(position, search, meter), meter
        )
    except BudgetExceeded as error:
        if quotients.last_heap < 0 or "misère quotient" in error.reason:
            raise
        raise BudgetExceeded(f"{error.reason}; {quotients.progress()}", error.resource) from None
