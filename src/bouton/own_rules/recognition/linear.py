"""Linear expressions in a few whole numbers, and the regions that their inequalities bound."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product
from math import gcd, inf
from operator import add

# The unknowns are the numbers of the state, then the counter of a loop, then a spare.
COUNTER, SPARE = 4, 5
_NO_SLOPES = (0,) * 6
_MOST_INEQUALITIES = 200


class Unproved(Exception):
    """The rules may be of any kind."""


@dataclass(frozen=True, slots=True)
class Linear:
    """As a condition, it says that its value is at least 0."""

    constant: int
    slopes: tuple[int, ...] = _NO_SLOPES

    def __add__(self, other: "Linear | int") -> "Linear":
        if isinstance(other, int):
            return Linear(self.constant + other, self.slopes)
        return Linear(self.constant + other.constant, tuple(map(add, self.slopes, other.slopes)))

    def __mul__(self, factor: int) -> "Linear":
        if factor == 1:
            return self
        return Linear(self.constant * factor, tuple([slope * factor for slope in self.slopes]))

    def __sub__(self, other: "Linear | int") -> "Linear":
        return self + other * -1

    @property
    def is_constant(self) -> bool:
        return self.slopes == _NO_SLOPES

    def denied(self) -> "Linear":
        return self * -1 - 1

    def putting(self, place: int, value: "Linear") -> "Linear":
        return self + (value - unknown(place)) * self.slopes[place] if self.slopes[place] else self

    def tightened(self) -> "Linear":
        """The same condition on whole numbers, in lowest terms."""
        divisor = gcd(*self.slopes)
        if divisor < 2:
            return self
        return Linear(self.constant // divisor, tuple([slope // divisor for slope in self.slopes]))


@cache
def unknown(place: int) -> Linear:
    return Linear(0, (*_NO_SLOPES[:place], 1, *_NO_SLOPES[place + 1 :]))


@lru_cache(maxsize=1024)
def _last_place(slopes: tuple[int, ...]) -> int:
    return max(place for place, slope in enumerate(slopes) if slope)


class Region:
    """The points with whole coordinates that meet some conditions."""

    __slots__ = ("_constants",)

    def __init__(self, conditions: Iterable[Linear] = ()) -> None:
        #: The tightest condition with each slopes. One with none is kept only if it is false.
        self._constants: dict[tuple[int, ...], int] = {}
        self._add(conditions)

    def __iter__(self) -> Iterator[Linear]:
        return (Linear(constant, slopes) for slopes, constant in self._constants.items())

    def where(self, *conditions: Linear) -> "Region":
        region = Region()
        region._constants.update(self._constants)
        region._add(conditions)
        return region

    def putting(self, place: int, value: Linear) -> "Region":
        return Region(condition.putting(place, value) for condition in self)

    def without(self, place: int) -> "Region":
        """Fourier–Motzkin elimination: a region that holds this one's shadow along one unknown."""
        below, above, others = list[Linear](), list[Linear](), Region()
        for slopes, constant in self._constants.items():
            if slopes[place]:
                (below if slopes[place] > 0 else above).append(Linear(constant, slopes))
            else:
                others._constants[slopes] = constant
        if len(below) * len(above) > _MOST_INEQUALITIES:
            raise Unproved
        for low, high in product(below, above):
            others._add([low * -high.slopes[place] + high * low.slopes[place]])
        return others

    def shadow(self, place: int) -> "Region":
        """`without`, where it is sure to add no point. Raises `Unproved`."""
        conditions = list(self)
        slopes = {each.slopes[place] for each in conditions}
        is_fixed = any(each.slopes[place] == 1 and each * -1 in conditions for each in conditions)
        if not is_fixed and max(slopes, default=0) > 1 and min(slopes) < -1:
            raise Unproved
        return self.without(place)

    def bounds(self, number: Linear) -> tuple[float, float]:
        """Between which `number` stays here. Neither may involve the spare unknown."""
        if number.is_constant:
            return number.constant, number.constant
        region = self.where(unknown(SPARE) - number, number - unknown(SPARE))
        for place in reversed(range(SPARE)):
            region = region.without(place)
        below, above = (region._constants.get((unknown(SPARE) * s).slopes, inf) for s in (1, -1))
        return -below, above

    def is_empty(self) -> bool:
        """True is a proof, and False is none."""
        region = self
        while region._constants and _NO_SLOPES not in region._constants:
            region = region.without(max(map(_last_place, region._constants)))
        return bool(region._constants)

    def implies(self, *conditions: Linear) -> bool:
        return all(
            self._states(each) or self.where(each.denied()).is_empty() for each in conditions
        )

    def is_covered(self, covers: Iterable["Region"]) -> bool:
        """Whether each point is proved to lie in one of `covers`."""
        rest = [] if self.is_empty() else [self]
        for cover in covers:
            rest = [piece for region in rest for piece in region._outside(cover)]
            if len(rest) > _MOST_INEQUALITIES:
                raise Unproved
        return not rest

    def _outside(self, cover: "Region") -> Iterator["Region"]:
        if self.where(*cover).is_empty():
            yield self
            return
        inside = self
        for condition in cover:
            if not inside.implies(condition):
                yield inside.where(condition.denied())
                inside = inside.where(condition)

    def _states(self, condition: Linear) -> bool:
        known = 0 if condition.is_constant else self._constants.get(condition.slopes)
        return known is not None and known <= condition.constant

    def _add(self, conditions: Iterable[Linear]) -> None:
        for condition in map(Linear.tightened, conditions):
            if not self._states(condition):
                self._constants[condition.slopes] = condition.constant
