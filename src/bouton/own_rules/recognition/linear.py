"""Linear expressions in a few whole numbers, and the regions that their inequalities bound."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd
from operator import add

# The unknowns are the numbers of the state, then a counter for each depth of loops, then a spare.
MOST_NUMBERS = 4
COUNTERS = (4, 5)
SPARE = 6
_NO_SLOPES = (0,) * 7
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


def unknown(place: int) -> Linear:
    return Linear(0, (*_NO_SLOPES[:place], 1, *_NO_SLOPES[place + 1 :]))


class Region:
    """The points with whole coordinates that meet some conditions."""

    __slots__ = ("_constants",)

    def __init__(self, conditions: Iterable[Linear] = ()) -> None:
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
        below = [each for each in self if each.slopes[place] > 0]
        above = [each for each in self if each.slopes[place] < 0]
        if len(below) * len(above) > _MOST_INEQUALITIES:
            raise Unproved
        others = Region(each for each in self if not each.slopes[place])
        return others.where(
            *(
                low * -high.slopes[place] + high * low.slopes[place]
                for low in below
                for high in above
            )
        )

    def is_empty(self) -> bool:
        """True is a proof, and False is none."""
        region = self
        for place in reversed(range(len(_NO_SLOPES))):
            if region._constants.get(_NO_SLOPES, 0) < 0:
                return True
            if any(slopes[place] for slopes in region._constants):
                region = region.without(place)
        return region._constants.get(_NO_SLOPES, 0) < 0

    def implies(self, *conditions: Linear) -> bool:
        return all(
            self._states(each) or self.where(each.denied()).is_empty() for each in conditions
        )

    def is_covered(self, covers: Sequence["Region"]) -> bool:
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
