"""The field of nimbers (Conway, "On Numbers and Games", chapter 6).

The numbers below each Fermat power F = 2^(2^k) form a field. F multiplies smaller numbers in
the ordinary way, and F ⊗ F = F ⊕ F/2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from typing import Any

from bouton.support.numbers import in_digits, natural


def multiply(left: int, right: int) -> int:
    if left < 2 or right < 2:
        return left * right
    half = _half_width(max(left, right))
    return _small_product(left, right, half) if half <= 4 else _product(left, right, half)


def invert(number: int) -> int:
    """Times its conjugate a number falls into the field below, where the same is done again."""
    if number == 0:
        raise ZeroDivisionError("the nimber 0 has no inverse")
    if number == 1:
        return 1
    conjugate = number ^ (number >> _half_width(number))
    return multiply(conjugate, invert(multiply(number, conjugate)))


def factors_with_top_bits(powers: Sequence[int], product: int) -> list[int]:
    """Numbers whose top bits are 2^power, one for each power, and that multiply to `product`.

    The top bit of `product` must be in the product of those bits. Each bit is a product of
    distinct Fermat powers F, so each number is sought as a product of terms F + s with s < F.
    """
    levels = [_levels(power) for power in powers]
    terms = iter(_terms([level for each in levels for level in each], product))
    return [reduce(multiply, (next(terms) for _ in each), 1) for each in levels]


def _terms(levels: list[int], product: int) -> list[int]:
    """For each level k a term F + s, with F = 2^(2^k), such that all multiply to `product`."""
    repeated = max((level for level in levels if levels.count(level) > 1), default=None)
    if repeated is None:
        found = {}
        for level in sorted(levels, reverse=True):
            high = product >> (1 << level)
            found[level], product = multiply(product, invert(high)), high
        return [found[level] for level in levels]
    # (F + s)(F + t) can be any number with top bit F, taking t = s, or any with top bit F/2,
    # taking t = s + 1. Since F ⊗ F = F ⊕ F/2, one of the two leads on to the product's top bit.
    fermat = 1 << (1 << repeated)
    first, second = [place for place, level in enumerate(levels) if level == repeated][:2]
    others = [level for place, level in enumerate(levels) if place not in (first, second)]
    keeps = reduce(multiply, (1 << (1 << level) for level in others), fermat)
    is_square = keeps >> product.bit_length() - 1 & 1
    terms = _terms([*others, *([repeated] if is_square else range(repeated))], product)
    pair = reduce(multiply, terms[len(others) :], 1)
    root = _square_root(pair) if is_square else _root_of_square_plus_self(pair)
    del terms[len(others) :]
    terms.insert(first, root)
    terms.insert(second, root if is_square else root ^ 1)
    return terms


def _square_root(number: int) -> int:
    """Squaring keeps the top bit, and is linear, so the root is found bit by bit."""
    root = 0
    while number:
        bit = 1 << number.bit_length() - 1
        root, number = root ^ bit, number ^ multiply(bit, bit)
    return root


def _root_of_square_plus_self(number: int) -> int:
    """x ⊗ x ⊕ x is linear, and has the top bit of x moved down one place."""
    root = 0
    while number:
        bit = 1 << number.bit_length()
        root, number = root ^ bit, number ^ multiply(bit, bit) ^ bit
    return root


def _levels(power: int) -> list[int]:
    return [level for level in range(power.bit_length()) if power >> level & 1]


def _half_width(number: int) -> int:
    """The exponent of the largest Fermat power that is at most `number`."""
    return 1 << (number.bit_length() - 1).bit_length() - 1


def _product(left: int, right: int, half: int) -> int:
    mask = (1 << half) - 1
    low = multiply(left & mask, right & mask)
    crossed = multiply(left >> half ^ left & mask, right >> half ^ right & mask)
    high = multiply(multiply(left >> half, right >> half), 1 << half - 1)
    return (crossed ^ low) << half | high ^ low


_small_product = cache(_product)  # at most 256 × 256 entries


@dataclass(frozen=True, slots=True, eq=False)
class Nimber:
    """A Grundy value as an element of a field: `+` is the nim-sum, and `*` the nim-product.

    >>> Nimber(6) + 3, Nimber(4) * 4, Nimber(4).inverse()
    (Nimber(5), Nimber(6), Nimber(15))
    """

    value: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "value", natural(self.value, "a nimber"))

    def inverse(self) -> "Nimber":
        return Nimber(invert(self.value))

    def __add__(self, other: "Nimber | int") -> "Nimber":
        return Nimber(self.value ^ natural(other, "a nimber"))

    def __mul__(self, other: "Nimber | int") -> "Nimber":
        return Nimber(multiply(self.value, natural(other, "a nimber")))

    __radd__ = __sub__ = __rsub__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Nimber":
        return self

    def __truediv__(self, other: "Nimber | int") -> "Nimber":
        return self * invert(natural(other, "a nimber"))

    def __rtruediv__(self, other: int) -> "Nimber":
        return self.inverse() * other

    def __pow__(self, exponent: int) -> "Nimber":
        base, result = self.inverse() if exponent < 0 else self, Nimber(1)
        for bit in f"{abs(exponent):b}":
            result = result * result * (base if bit == "1" else 1)
        return result

    def __eq__(self, other: Any) -> bool:
        return self.value == int(other) if isinstance(other, Nimber | int) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __index__(self) -> int:
        return self.value

    def __repr__(self) -> str:
        return f"Nimber({in_digits(self.value)})"

    def __str__(self) -> str:
        return f"*{in_digits(self.value)}"
