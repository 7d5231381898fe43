"""The kernel's boxes for multiples of vectors, filled in slices within the budget."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from mmap import mmap
from operator import le
from typing import Any, ClassVar

from bouton import _kernel
from bouton.support.budget import LONGEST_SECONDS, SLICE_SECONDS, Meter, Status
from bouton.support.numbers import grouped
from bouton.support.packed import pack
from bouton.values.cells import Corner, in_words, place_of, size_of

Vectors = Sequence[tuple[int, ...]]

_MOST_CELLS, _LONGEST_ROW = 1 << 48, 1 << 24


class LineBox(ABC):
    """It takes no memory until it is filled, and a filling that is cut short can be taken up."""

    #: More cells than any machine does in a second, so that only a hopeless box is passed over.
    _per_second: ClassVar[float]
    _lines: "_kernel.LineValues | _kernel.LineLosers"

    def __init__(self, corner: Corner) -> None:
        self.corner, self.size = corner, size_of(corner)

    @property
    @abstractmethod
    def _bytes(self) -> float: ...

    @abstractmethod
    def _advance(self, seconds: float) -> None: ...

    @abstractmethod
    def numbers(self, meter: Meter) -> Sequence[int]:
        """As `ValueSource.box` or `box_losers` gives them."""

    @abstractmethod
    def at(self, cell: Corner) -> int:
        """The value of a cell of a full box, or any number that is 0 just where the cell loses."""

    @property
    def is_full(self) -> bool:
        return self._lines.done == self.size

    def holds(self, cell: Corner) -> bool:
        return len(cell) == len(self.corner) and all(map(le, cell, self.corner))

    def fits(self, meter: Meter) -> bool:
        left, most_states = self.size - self._lines.done, meter.budget.states
        return not left or (
            self._bytes <= meter.budget.memory
            and left <= self._per_second * min(meter.seconds, LONGEST_SECONDS)
            and (most_states is None or meter.states + left <= most_states)
        )

    def require_memory(self, meter: Meter) -> None:
        meter.require(self._bytes, in_words(self.corner))

    def fill(self, game: object, meter: Meter) -> None:
        lines = self._lines
        meter.status = lambda: Status(
            f"the search in {game} has done {grouped(lines.done)} of {in_words(self.corner)}",
            lines.done / self.size,
        )
        if not lines.done:
            meter.reserve(int(self._bytes))
        while (before := lines.done) < self.size:
            self._advance(SLICE_SECONDS / 2)
            meter.visit(lines.done - before)


class ValueBox(LineBox):
    _per_second = 1e8
    _lines: _kernel.LineValues

    def __init__(self, vectors: Vectors, corner: Corner) -> None:
        super().__init__(corner)
        self._lines = _kernel.LineValues(vectors, corner)
        self._width = _width_of(self._lines.bound)
        self._values: Any = None

    @property
    def _bytes(self) -> float:
        return self._lines.bytes + self._width * self.size

    def _advance(self, seconds: float) -> None:
        if self._values is None:
            # Unlike an array, it need not be cleared, which could not be interrupted.
            memory: Any = memoryview(mmap(-1, self._width * self.size))
            self._values = memory.cast({1: "B", 2: "H", 4: "I"}[self._width])
        self._lines.advance(self._values, seconds)

    def numbers(self, meter: Meter) -> Sequence[int]:
        values: Sequence[int] = self._values
        return values if _width_of(self._lines.largest) == self._width else pack(values, meter)

    def at(self, cell: Corner) -> int:
        value: int = self._values[place_of(cell, self.corner)]
        return value


class LoserBox(LineBox):
    _per_second = 5e10
    _lines: _kernel.LineLosers

    def __init__(self, vectors: Vectors, corner: Corner, misere: bool) -> None:
        super().__init__(corner)
        self._lines = _kernel.LineLosers(vectors, corner, misere)

    @property
    def _bytes(self) -> float:
        return self._lines.bytes

    def _advance(self, seconds: float) -> None:
        self._lines.advance(seconds)

    def numbers(self, meter: Meter) -> Sequence[int]:
        meter.reserve(8 * self._lines.count)
        return memoryview(self._lines.places()).cast("Q")

    def at(self, cell: Corner) -> int:
        return not self._lines.loses(place_of(cell, self.corner))


def plan_box(vectors: Vectors, corner: Corner, *, losing: bool, misere: bool) -> LineBox | None:
    """An empty box, unless it is beyond the kernel."""
    if size_of(corner) > _MOST_CELLS:
        return None
    usable = [vector for vector in vectors if all(map(le, vector, corner))]
    if losing:
        return LoserBox(usable, corner, misere) if corner[-1] < _LONGEST_ROW else None
    return ValueBox(usable, corner) if len(usable) * max(corner) < 1 << 32 else None


def _width_of(value: int) -> int:
    return 1 if value < 1 << 8 else 2 if value < 1 << 16 else 4
