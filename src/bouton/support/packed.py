"""Long lists of numbers, stored as narrowly as they allow."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import TypeAlias

from bouton.support.budget import Meter

Packed: TypeAlias = "array[int] | list[int]"

_CHUNK = 1 << 14
_WIDER = {"B": "H", "H": "I", "I": "Q"}


def pack(numbers: Iterable[int], meter: Meter) -> Sequence[int]:
    """Collect numbers that are not negative, within the budget. Past 64 bits, in a list."""
    source = iter(numbers)
    packed: Packed = array("B")
    size = 1
    while chunk := list(islice(source, size)):
        packed = extended(packed, chunk, meter)
        # Start small, since each number may be huge or slow to come.
        size = min(2 * size, _CHUNK)
        meter.tick()
    return packed


def extended(packed: Packed, numbers: Sequence[int], meter: Meter) -> Packed:
    """`packed` with more numbers, or a wider copy if they need one."""
    largest = max(numbers)
    while isinstance(packed, array) and largest >> 8 * packed.itemsize:
        wider = _WIDER.get(packed.typecode)
        meter.reserve(2 * packed.itemsize * len(packed))
        packed = array(wider, packed) if wider else list(packed)
    packed.extend(numbers)
    return packed
