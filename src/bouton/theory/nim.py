"""The arithmetic of Nim, in which every other impartial game is measured (Bouton, 1901)."""

from collections.abc import Container, Iterable, Sequence
from functools import reduce
from operator import xor


def mex(values: Container[int]) -> int:
    """The least number from 0 up that is not among `values`."""
    least = 0
    while least in values:
        least += 1
    return least


def nim_sum(values: Iterable[int]) -> int:
    return reduce(xor, values, 0)


def misere_target(others: int, others_are_large: bool) -> int:
    """The size of one heap that loses misère Nim, beside heaps whose nim-sum is `others`.

    It is as in normal play, unless that would leave no heap above 1.
    """
    return others if others_are_large else others ^ 1


def loses_misere_nim(heaps: Sequence[int]) -> bool:
    return misere_target(nim_sum(heaps), max(heaps, default=0) > 1) == 0
