"""How many positions lose: the question, and the choice of a method."""

from dataclasses import dataclass
from math import log10
from typing import Any

from bouton.misere_play.wild_play import FIRST_WORK
from bouton.model.game import Game
from bouton.questions.count.listing import by_listing
from bouton.questions.count.methods import Tuples, by_columns, by_values
from bouton.questions.count.quotient import MOST_UNORDERED, by_quotient
from bouton.solver.engine import Engine
from bouton.support.budget import Meter, Status
from bouton.support.errors import InputError, OutOfReach
from bouton.support.numbers import brief, natural, naturals, shown
from bouton.theory.digit_counts import with_total
from bouton.theory.spectra import mean_over_multisets, product_of

MAX_COUNT_DIGITS = 2_000_000


@dataclass(frozen=True)
class Count:
    """Exact numbers of positions; with a `modulus`, their remainders."""

    positions: int
    losing: int
    winning: int
    modulus: int | None
    method: str

    def __repr__(self) -> str:
        return f"Count({', '.join(f'{name}={shown(value)}' for name, value in vars(self).items())})"


def read_tuples(
    piles: Any, largest: Any, bounds: Any, least: Any, total: Any, unordered: bool
) -> Tuples:
    if (bounds is None) == (piles is None) or (piles is None) != (largest is None):
        raise InputError("give either the piles and their max, or bounds with one for each heap")
    if bounds is None:
        row, heaps = [natural(largest, "max")], natural(piles, "piles")
    else:
        row = list(naturals(bounds, "a bound"))
        heaps = len(row)
    least = natural(least, "min")
    if row and least > min(row):
        raise InputError(f"the least heap, {brief(least)}, is above the bound {brief(min(row))}")
    if unordered and (total is not None or len(set(row)) > 1):
        raise InputError("unordered heaps need one common bound, and no total")
    total = None if total is None else natural(total, "the total")
    return Tuples(heaps, row, least, total, unordered)


def count_positions(
    engine: Engine,
    game: Game[Any],
    tuples: Tuples,
    meter: Meter,
    *,
    misere: bool = False,
    modulus: int | None = None,
) -> Count:
    if modulus == 0:
        raise InputError("the modulus must be at least 1")
    shape, rule = game.shape_for(tuples.heaps), game.column_rule()
    if not shape.countable:
        raise InputError(f"{game} is not played on heaps, so its positions cannot be counted")
    if tuples.unordered and not shape.symmetric:
        raise InputError(f"the order of the numbers may matter in {game}")
    _require_printable(tuples, modulus)
    if shape.is_heap:
        game = game.recognised(max(tuples.bounds, default=0), meter, misere)
    meter.status = lambda: Status("the count is not finished; fewer heaps or bounds are quicker")
    positions = _all_positions(tuples, modulus, meter)
    found: tuple[int, str] | None = None
    if game.is_nim or rule:
        found = by_columns(rule, tuples, misere, modulus, meter)
    elif shape.is_heap and (not misere or game.acts_as_nim()):
        found = by_values(engine, game, tuples, misere, modulus, meter)
    elif shape.is_heap:
        found = _wild_misere(engine, game, tuples, modulus, meter)
    losing, method = found or (by_listing(engine, game, tuples, misere, meter), "listing")
    numbers = [n % modulus if modulus else n for n in (positions, losing, positions - losing)]
    return Count(numbers[0], numbers[1], numbers[2], modulus, method)


def _wild_misere(
    engine: Engine, game: Game[Any], tuples: Tuples, modulus: int | None, meter: Meter
) -> tuple[int, str] | None:
    if tuples.total is not None or (tuples.unordered and tuples.heaps > MOST_UNORDERED):
        return None
    quotients, largest = engine.wild.quotients(game), max(tuples.bounds, default=0)
    quotient = quotients.up_to(largest, meter, FIRST_WORK)
    if quotient is None:
        try:
            return by_listing(engine, game, tuples, True, meter), "listing"
        except OutOfReach as refusal:
            if not (quotient := quotients.up_to(largest, meter)):
                refusal.reason += f"; {quotients.progress()}"
                raise
    return by_quotient(quotient, tuples, modulus, meter), "convolution in the misère quotient"


def _require_printable(tuples: Tuples, modulus: int | None) -> None:
    # The cap keeps the product within a float, and is past the limit by itself.
    magnitude = sum(
        log10(max(group.most - group.least + 1, 1)) * min(group.number, 10 * MAX_COUNT_DIGITS)
        for group in tuples.groups()
    )
    exact = modulus is None and tuples.total is None and not tuples.unordered
    if exact and magnitude >= MAX_COUNT_DIGITS:
        raise InputError(
            f"the count would pass the limit of {MAX_COUNT_DIGITS:,} digits; give a modulus"
        )


def _all_positions(tuples: Tuples, modulus: int | None, meter: Meter) -> int:
    groups = tuples.groups()
    if tuples.total is not None:
        return with_total(groups, tuples.total, meter)
    if tuples.unordered and groups:
        kinds = groups[0].most - tuples.least + 1
        return mean_over_multisets({kinds: 1}, kinds, tuples.heaps, modulus, meter)
    return product_of((pow(g.most - g.least + 1, g.number, modulus) for g in groups), modulus)
