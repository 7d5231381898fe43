"""The misère quotient of a heap game, as it is reported."""

from dataclasses import dataclass, field
from typing import Any

from bouton.misere_play.quotients import ProvedQuotient
from bouton.misere_play.wild_play import WildPlay
from bouton.model.game import Game
from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded, InputError, Remedy

# How far to go when no size is given and no theorem could complete the quotient.
_FIRST_LOOK = 1000


@dataclass(frozen=True)
class Quotient:
    """A proved misère quotient: a sum of heaps loses when its product is in `p_portion`.

    `pretending` names the element of each heap from 0. A `complete` quotient holds for all heaps,
    as the elements repeat with `period` from `preperiod`; it lists them to the end of the first
    period. Any other holds for any number of heaps up to `valid_to`.
    """

    order: int
    p_size: int
    complete: bool
    valid_to: int | None
    preperiod: int | None
    period: int | None
    presentation: str = field(repr=False)
    p_portion: tuple[str, ...] = field(repr=False)
    pretending: tuple[str, ...] = field(repr=False)
    why: str = field(repr=False)


def find_quotient(wild: WildPlay, game: Game[Any], last: int | None, meter: Meter) -> Quotient:
    """Anything short of `last`, or with none of a complete quotient, raises with a `partial`."""
    if not game.shape_for(None).is_heap:
        raise InputError(f"{game} is not played on single heaps, so it has no misère quotient")
    game = game.recognised(None, meter)
    quotients = wild.quotients(game)
    endless = last is None and not quotients.has_theorem
    try:
        quotient = quotients.up_to(_FIRST_LOOK if endless else last, meter)
        if quotient is None and quotients.fault:
            raise quotients.fault
        if quotient is None:
            raise quotients.refusal()
        if endless:
            raise BudgetExceeded(
                f"no theorem could complete the misère quotient of {game}, so only heaps up to "
                f"{_FIRST_LOOK:,} were looked at",
                remedy=Remedy.GIVE_LAST_HEAP,
            )
    except BudgetExceeded as error:
        if quotients.last_heap >= 0:
            error.partial = _described(quotients.latest())
        raise
    return _described(quotient)


def _described(quotient: ProvedQuotient) -> Quotient:
    monoid, proof = quotient.monoid, quotient.proof
    names = [monoid.name(element) for element in range(monoid.order)]
    why = "no move stays in the P-portion, and every other position with a move has one into it"
    if proof:
        why += f"; the elements up to heap {proof.length - 1:,} repeat for long enough"
    listed = quotient.values[: proof.preperiod + proof.period] if proof else quotient.values
    return Quotient(
        order=monoid.order,
        p_size=sum(monoid.loses),
        complete=bool(proof),
        valid_to=None if proof else quotient.last_heap,
        preperiod=proof.preperiod if proof else None,
        period=proof.period if proof else None,
        presentation=monoid.presentation(),
        p_portion=tuple(name for name, loses in zip(names, monoid.loses, strict=True) if loses),
        pretending=tuple(map(names.__getitem__, listed)),
        why=why,
    )
