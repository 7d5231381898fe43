"""Base classes for games played with heaps of stones."""

from abc import abstractmethod
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Any, ClassVar, Literal, NamedTuple

from bouton.model.codes import Code
from bouton.model.ruleset import Parts, Ruleset
from bouton.support.numbers import in_digits, naturals
from bouton.support.words import listed

Row = tuple[int, ...]


def leaving(stones: int) -> Parts[int]:
    """The option that leaves one heap, or nothing in place of an empty one."""
    return (stones,) if stones else ()


class HeapRuleset(Ruleset[int]):
    """A game in which each heap is a component, and its size is the state."""

    syntax = "numbers"

    def code(self) -> Code | None:
        """The moves as a code, from which the solver gets tables, periods and huge heaps."""
        return None

    def known_period(self) -> tuple[int, int, int] | None:
        """The least (preperiod, period, saltus) that the formula behind `value` implies."""
        return None

    def tally(self, stop: int, /) -> Mapping[int, int] | None:
        """The values of the heaps below `stop`, where the period is too long to list.

        Each {edge: weight} counts every value below the edge so many times.
        """
        return None

    def read(self, items: Sequence[Any], /) -> Sequence[int]:
        return naturals(chain.from_iterable(items) if _is_nested(items) else items)

    def describe(self, heap: int, parts: Parts[int], index: int, /) -> str:
        taken = heap - sum(parts)
        sizes = [in_digits(part) for part in parts]
        change = f"({in_digits(heap)} → {listed(sizes) or 0})"
        if taken < 0 or (taken == 0 and len(parts) < 2):
            return f"change heap {index} {change}"
        if taken == 0:
            return f"split heap {index} {change}"
        split = " and split the rest" if len(parts) > 1 else ""
        return f"take {in_digits(taken)} from heap {index}{split} {change}"


class CodedRuleset(HeapRuleset):
    """A heap game whose code is all there is to say."""

    always_ends = True

    @abstractmethod
    def code(self) -> Code: ...

    def options(self, heap: int, /) -> Iterator[Parts[int]]:
        return self.code().options(heap)

    def allows(self, heap: int, parts: Parts[int], /) -> bool:
        return self.code().allows(heap, parts)

    def acts_as_nim(self) -> bool:
        # Ferguson (1974): a subtraction heap of value 0 that has a move has one to value 1.
        return self.code().is_subtraction

    def reachable(self, heap: int, /) -> int:
        takes = islice(self.code().takes(heap), 20_000)
        take = next((take for take, digit in takes if digit > 1), None)
        return 0 if take is None else heap // (take + 2)


class ColumnRule(NamedTuple):
    """A row loses when each binary column sums to a multiple of `modulus`.

    Only the last of every `stride` numbers takes part. In misère play, when none of those is
    above 1, the ones must instead number 1 modulo it.
    """

    modulus: int
    stride: int = 1


class RowRuleset(Ruleset[Row]):
    """A game in which a whole row of numbers is one component."""

    syntax = "numbers"
    always_ends = True
    #: What the numbers count, for those who draw a row and read moves in it.
    layout: ClassVar[Literal["heaps", "stairs", "other"]] = "other"

    def read(self, items: Sequence[Any], /) -> Sequence[Row]:
        return tuple(self.row(naturals(row)) for row in rows_of(items))

    def column_rule(self) -> ColumnRule | None:
        """The test that decides a row played alone, from which positions can be counted."""
        return None

    def row(self, numbers: Sequence[int], /) -> Row:
        """The state that the typed numbers stand for. Raises `InputError`."""
        return tuple(numbers)

    def write(self, row: Row, /) -> str:
        return f"[{', '.join(map(in_digits, row))}]"


def code_of(ruleset: Ruleset[Any]) -> Code | None:
    return ruleset.code() if isinstance(ruleset, HeapRuleset) else None


def may_be_heaps(ruleset: Ruleset[Any]) -> bool:
    """The user's own rules, whose states may be anything, are taken on trust."""
    return isinstance(ruleset, HeapRuleset) or ruleset.syntax == "literals"


def are_own_heaps(ruleset: Ruleset[Any], states: Iterable[Any]) -> bool:
    """Whether these are states of the user's own rules, and all of them heap sizes."""
    return ruleset.syntax == "literals" and all(type(n) is int and n >= 0 for n in states)


Layout = Literal["heap", "heaps", "stairs", "other"]


def layout_of(ruleset: Ruleset[Any]) -> Layout:
    """Whether a component is one heap, a row of heaps, a staircase or something else."""
    if isinstance(ruleset, RowRuleset):
        return ruleset.layout
    return "heap" if isinstance(ruleset, HeapRuleset) else "other"


def rows_of(items: Sequence[Any], names: Container[Any] = ()) -> Sequence[Sequence[Any]]:
    """A list of lists is several components, and a flat list is one. Tuples may be `names`."""
    is_name = _is_nested(items) and names and isinstance(items[0], tuple) and items[0] in names
    return items if _is_nested(items) and not is_name else [items]


def _is_nested(items: Sequence[Any]) -> bool:
    return len(items) > 0 and all(isinstance(item, list | tuple) for item in items)
