"""Conway's genus: how a position plays in misère sums with Nim heaps of 2."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from bouton.support.numbers import in_digits
from bouton.theory.nim import mex, nim_sum


@dataclass(frozen=True)
class Genus:
    """`normal` is the Grundy value. `misere[i]` is the misère value with i Nim heaps of 2 added.

    The last two of those alternate for ever.

    >>> print(Genus(4, (1, 4, 6)), Genus(10, (10, 8)))
    4^146 (10)^(10)8
    """

    normal: int
    misere: tuple[int, ...]

    @property
    def tame(self) -> bool:
        """Whether a Nim position has this genus. If none has, it is wild."""
        return self in (_firm(self.normal), *_FICKLE)

    def __str__(self) -> str:
        return f"{_digit(self.normal)}^{''.join(map(_digit, self.misere))}"


_FICKLE = Genus(0, (1, 2, 0)), Genus(1, (0, 3, 1))


def shortest(normal: int, misere: Iterable[int]) -> Genus:
    """From values that go on until the last two alternate."""
    values = list(misere)
    while len(values) > 2 and values[-1] == values[-3]:
        values.pop()
    return Genus(normal, tuple(values))


def genus_of_nim(heaps: Sequence[int]) -> Genus:
    return _firm(nim_sum(heaps)) if max(heaps, default=0) > 1 else _FICKLE[nim_sum(heaps)]


def genus_from_options(options: Collection[Genus]) -> Genus:
    """One more heap of 2 adds two options: to take it all, and to leave 1 of it."""
    if not options:
        return _FICKLE[0]
    settled = max(len(option.misere) for option in options)
    values: list[int] = []
    while len(values) <= settled or values[-1] != values[-3]:
        reached = {_value(option, len(values)) for option in options}
        values.append(mex(reached | {values[-1], values[-1] ^ 1} if values else reached))
    return shortest(mex({option.normal for option in options}), values)


def _firm(value: int) -> Genus:
    return Genus(value, (value, value ^ 2))


def _value(genus: Genus, twos: int) -> int:
    length = len(genus.misere)
    return genus.misere[twos if twos < length else length - 2 + (twos - length) % 2]


def _digit(value: int) -> str:
    return str(value) if value < 10 else f"({in_digits(value)})"
