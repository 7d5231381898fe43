"""Long lists of numbers, stored as narrowly as they allow."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice

from bouton.support.budget import Meter

_CHUNK = 1 << 14
_WIDER = {"B": "H", "H": "I", "I": "Q"}


def pack(numbers: Iterable[int], meter: Meter) -> Sequence[int]:
    """Collect numbers that are not negative, within the budget. Past 64 bits, in a list."""
    source = iter(numbers)
    packed: array[int] | list[int] = array("B")
    size = 1
    while chunk := list(islice(source, size)):
        largest = max(chunk)
        while isinstance(packed, array) and largest >> 8 * packed.itemsize:
            wider = _WIDER.get(packed.typecode)
            meter.reserve(2 * packed.itemsize * len(packed))
            packed = array(wider, packed) if wider else list(packed)
        packed.extend(chunk)
        # Start small, since each number may be huge or slow to come.
        size = min(2 * size, _CHUNK)
        meter.tick()
    return packed
