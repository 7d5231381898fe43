"""Proving that each move takes a positive multiple of one of some vectors, and that all do."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from bouton.own_rules.form import Emit, Form, statements
from bouton.own_rules.recognition.families import Family, constants_in, families_of
from bouton.own_rules.recognition.linear import COUNTER, SPARE, Linear, Region, Unproved, unknown
from bouton.own_rules.recognition.sorting import with_options_unsorted
from bouton.support.budget import Meter

Vector = tuple[int, ...]
_TIMES = unknown(SPARE)
# A proof tries each entry of a table, and a list of vectors has few different numbers.
_MOST_CONSTANTS = 100


def vectors_of(form: Form) -> tuple[Vector, ...] | None:
    """The rules may put an option's numbers in another order, where that changes no value."""
    splits = any(isinstance(each, Emit) and len(each.parts) > 1 for each in statements(form.body))
    if splits or constants_in(form) > _MOST_CONSTANTS:
        return None
    try:
        unsorted = with_options_unsorted(form)
        families = families_of(unsorted or form, Meter(sized=True), only_loops=True)
        return _proved(families, len(form.state), unsorted is not None)
    except Unproved:
        return None


def is_symmetric(vectors: Sequence[Vector]) -> bool:
    return {order for vector in vectors for order in permutations(vector)} == set(vectors)


def _proved(families: Sequence[Family], length: int, reordered: bool) -> tuple[Vector, ...]:
    state = [unknown(place) for place in range(length)]
    regions: dict[Vector, list[Region]] = defaultdict(list)
    for family in families:
        if len(family.parts) != 1:
            raise Unproved
        for option in permutations(family.parts[0]):
            taken = [before - after for before, after in zip(state, option, strict=True)]
            if found := _multiples(family, taken):
                break
        else:
            raise Unproved
        reordered |= option != family.parts[0]
        regions[found[0]].append(found[1])
    for vector, given in regions.items():
        left = (number - _TIMES * step for number, step in zip(state, vector, strict=True))
        legal = Region([_TIMES - 1, *left])
        if not all(region.implies(*legal) for region in given) or not legal.is_covered(given):
            raise Unproved
    if not regions or (reordered and not is_symmetric([*regions])):
        raise Unproved
    return tuple(regions)


def _multiples(family: Family, taken: Sequence[Linear]) -> tuple[Vector, Region] | None:
    """The vector of which `taken` is a multiple, and the region in terms of that multiple."""
    vector = tuple(abs(number.slopes[COUNTER]) for number in taken)
    step, number = max(zip(vector, taken, strict=True), key=lambda pair: pair[0])
    if not step:
        return None
    times = Linear(number.constant // step, tuple(slope // step for slope in number.slopes))
    if [times * each for each in vector] != taken:
        return None
    turn = unknown(COUNTER) + (_TIMES - times) * times.slopes[COUNTER]
    return vector, family.region.putting(COUNTER, turn)
