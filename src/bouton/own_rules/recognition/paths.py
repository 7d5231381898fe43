"""The paths through a form, each with the region of states and counters that take it."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bouton.own_rules.form import Var
from bouton.own_rules.recognition.linear import Linear, Region


class Floor(NamedTuple):
    """A quotient, rounded down. The divisor is positive."""

    dividend: Linear
    divisor: int = 1


# A number is the least of some quotients, which is what the bounds of loops are made of.
Number = tuple[Floor, ...]


class Branch:
    """One side of a fork. Unless `is_exact`, some points of the region go another way."""

    __slots__ = ("is_exact", "parent", "region", "twin")

    def __init__(self, region: Region, parent: "Branch | None" = None, is_exact: bool = True):
        self.region, self.parent = region, parent
        self.is_exact: bool = is_exact and (parent is None or parent.is_exact)
        self.twin: Branch | None = None


class Path(NamedTuple):
    branch: Branch
    numbers: dict[Var, Number]
    #: The label of the block that it is leaving.
    leaving: int | None = None

    @property
    def region(self) -> Region:
        return self.branch.region

    def setting(self, variable: Var, number: Number) -> "Path":
        return Path(self.branch, {**self.numbers, variable: number})

    def within(self, *conditions: Linear) -> "Path":
        """A part of this path that will not be joined to the rest."""
        region = self.region.where(*conditions)
        return Path(Branch(region, None, self.branch.is_exact), self.numbers)

    def fork(self, condition: Linear) -> Iterator[tuple["Path", bool]]:
        """The ways on, and whether the condition holds on each."""
        if self.region.implies(condition):
            yield self, True
        elif self.region.implies(condition.denied()):
            yield self, False
        else:
            sides = self.region.where(condition), self.region.where(condition.denied())
            yield from zip(self._twins(*sides, is_exact=True), (True, False), strict=True)

    def either_way(self) -> tuple["Path", "Path"]:
        """A fork whose condition is unknown."""
        return self._twins(self.region, self.region, is_exact=False)

    def _twins(self, first: Region, second: Region, is_exact: bool) -> tuple["Path", "Path"]:
        one, other = Branch(first, self.branch, is_exact), Branch(second, self.branch, is_exact)
        one.twin, other.twin = other, one
        return Path(one, self.numbers), Path(other, self.numbers)


def joined(paths: Iterable[Path], live: set[Var]) -> list[Path]:
    """The two sides of a fork become one path again once they agree on all that will be read."""
    found: dict[Branch | None, Path] = {}
    for branch, known, _ in paths:
        numbers = {variable: number for variable, number in known.items() if variable in live}
        while branch.parent and branch.twin in found and found[branch.twin].numbers == numbers:
            del found[branch.twin]
            branch = branch.parent
        found[branch] = Path(branch, numbers)
    return list(found.values())
