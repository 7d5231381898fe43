"""What a search remembers, held within the memory budget."""

from sys import getsizeof
from typing import TypeVar

from bouton.support.budget import Meter

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A dictionary that asks the meter before it grows.

    A full dictionary moves to a table of twice the size at one stroke, which no look at the
    memory between strokes could stop. Reading is a plain dictionary's, for the hot loops.
    """

    # CPython moves a table when two thirds of its slots are taken.
    _full = (1 << 13) / 3

    def put(self, key: K, value: V, meter: Meter) -> V:
        if len(self) + 1 >= self._full:
            self.make_room(1, meter)
        self[key] = value
        return value

    def make_room(self, entries: int, meter: Meter) -> None:
        """For a loop that adds so many entries by itself."""
        while len(self) + entries >= self._full:
            meter.reserve(2 * getsizeof(self))
            self._full *= 2
