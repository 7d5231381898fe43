"""Take at most M stones."""

from collections.abc import Iterator
from dataclasses import dataclass

from bouton.model.codes import Code
from bouton.model.evidence import ProvedPeriod
from bouton.model.game import Game
from bouton.model.heaps import Heap, leaving
from bouton.model.ruleset import Parts
from bouton.support.errors import InputError
from bouton.support.numbers import brief, in_digits, parse_number

_MOST_CODED = 100


@dataclass(frozen=True)
class MaxTake(Game[int]):
    """Take between 1 and `limit` stones from one heap."""

    limit: int
    name = "take"
    shape = Heap()

    @classmethod
    def from_text(cls, text: str) -> "MaxTake":
        limit = parse_number(text)
        if limit == 0:
            raise InputError("take:0 allows no move; M must be at least 1")
        return cls(limit)

    def __str__(self) -> str:
        return f"{self.name}:{in_digits(self.limit)}"

    def code(self) -> Code | None:
        """Only a misère quotient needs it, to be proved complete."""
        return Code.subtracting(range(1, self.limit + 1)) if self.limit <= _MOST_CODED else None

    def options(self, heap: int, /) -> Iterator[Parts[int]]:
        return map(leaving, range(max(0, heap - self.limit), heap))

    def allows(self, heap: int, parts: Parts[int], /) -> bool:
        left = sum(parts)
        return parts == leaving(left) and max(0, heap - self.limit) <= left < heap

    def reachable(self, heap: int, /) -> int:
        return heap

    def value(self, heap: int, /) -> int:
        return heap % (self.limit + 1)

    def formula(self) -> str:
        return f"a heap of n in take:{brief(self.limit)} is worth n mod {brief(self.limit + 1)}"

    def known_period(self) -> ProvedPeriod:
        return ProvedPeriod(0, self.limit + 1)

    def tally(self, stop: int, /) -> dict[int, int]:
        rounds, rest = divmod(stop, self.limit + 1)
        return {self.limit + 1: rounds, rest: 1}

    def options_with_value(self, heap: int, value: int, /) -> list[Parts[int]]:
        take = (heap - value) % (self.limit + 1)
        return [leaving(heap - take)] if value <= self.limit and 0 < take <= heap else []

    def acts_as_nim(self) -> bool:
        return True
