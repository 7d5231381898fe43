"""Take-and-break codes: a description of a heap game's moves that the kernel can run."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

# A digit has bit k set when the move may leave k non-empty heaps.
LEAVE_TWO = 4
SUBTRACT = 3


@dataclass(frozen=True)
class Code:
    """The moves of a heap game, as (stones taken, digit) pairs in rising order of stones.

    There are two ways to go on for ever. With `repeat`, a take t ≥ 1 that is not listed has the
    digit `repeat[t % len(repeat)]`. With `series`, the game subtracts the rising numbers that
    it yields. With `unequal`, a split into two equal heaps is no move.
    """

    digits: tuple[tuple[int, int], ...] = ()
    repeat: tuple[int, ...] = ()
    series: Callable[[], Iterator[int]] | None = None
    unequal: bool = False

    @classmethod
    def subtracting(cls, takes: Iterable[int]) -> "Code":
        return cls(tuple((take, SUBTRACT) for take in sorted(takes)))

    @property
    def last_take(self) -> int:
        """The largest take that is listed."""
        return self.digits[-1][0] if self.digits else 0

    @property
    def is_finite(self) -> bool:
        return not self.repeat and self.series is None

    @property
    def most_parts(self) -> int:
        return max(max(self._all_digits, default=0).bit_length() - 1, 1)

    @property
    def is_subtraction(self) -> bool:
        return self._all_digits <= {0, SUBTRACT}

    @property
    def is_all_but(self) -> bool:
        """Whether it subtracts every number but a few."""
        return self.repeat == (SUBTRACT,) and self.is_subtraction

    def takes(self, heap: int) -> Iterator[tuple[int, int]]:
        """The (take, digit) pairs up to a take of `heap`."""
        if self.series:
            return ((take, SUBTRACT) for take in takewhile(heap.__ge__, self.series()))
        if self.repeat:
            return ((take, self.digit(take)) for take in range(heap + 1))
        return takewhile(lambda pair: pair[0] <= heap, self.digits)

    def digit(self, take: int) -> int:
        if self.series:
            return SUBTRACT * any(take == member for member, _ in self.takes(take))
        default = self.repeat[take % len(self.repeat)] if self.repeat and take > 0 else 0
        return self._listed.get(take, default)

    def remainders(self, heap: int) -> Iterator[tuple[int, int]]:
        """Each (stones left, number of heaps they may form), smallest take first."""
        for take, digit in self.takes(heap):
            left = heap - take
            for count in range(1, digit.bit_length()) if left else (0,):
                if digit >> count & 1 and count <= left:
                    yield left, count

    def largest_small_part(self, stones: int) -> int:
        """How large the smaller heap may be when `stones` are split in two."""
        return (stones - self.unequal) // 2

    def options(self, heap: int) -> Iterator[tuple[int, ...]]:
        for left, count in self.remainders(heap):
            if count < 2:
                yield (left,) * count
            elif count == 2:
                for small in range(1, self.largest_small_part(left) + 1):
                    yield small, left - small
            else:
                for small in range(1, left // 3 + 1):
                    for middle in range(small, (left - small) // 2 + 1):
                        yield small, middle, left - small - middle

    def allows(self, heap: int, parts: tuple[int, ...]) -> bool:
        if min(parts, default=1) < 1 or (self.unequal and len(set(parts)) < len(parts)):
            return False
        return sum(parts) <= heap and bool(self.digit(heap - sum(parts)) >> len(parts) & 1)

    @cached_property
    def _listed(self) -> dict[int, int]:
        return dict(self.digits)

    @cached_property
    def _all_digits(self) -> set[int]:
        return {digit for _, digit in self.digits}.union(self.repeat)
