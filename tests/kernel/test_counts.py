"""Histograms, transforms and powers, against Python's integers."""

from array import array
from random import Random

import pytest

from bouton import _kernel


@pytest.mark.parametrize("typecode", "BHIQ")
def test_tally(typecode):
    counts = array("q", [0, 5, 0])
    assert _kernel.tally(memoryview(array(typecode, [2, 0, 2])).toreadonly(), counts) == 3
    assert _kernel.tally(array(typecode, [0, 200]), counts) == 201
    assert _kernel.tally(array("Q", [2**64 - 1]), counts) == 2**64 - 1
    assert counts.tolist() == [1, 5, 2]


@pytest.mark.parametrize("length", [1, 2, 64])
def test_walsh(length):
    stream = Random(length)
    numbers = [stream.randrange(-(2**56), 2**56) for _ in range(length)]
    _kernel.walsh(found := array("q", numbers))
    assert found.tolist() == [
        sum(n * (-1) ** (mask & place).bit_count() for place, n in enumerate(numbers))
        for mask in range(length)
    ]


@pytest.mark.parametrize("numbers", [[], [1, 2, 3], [2**62, 2**62], [1, -(2**63)]])
def test_walsh_refuses_what_it_cannot_do(numbers):
    with pytest.raises(ValueError, match="must"):
        _kernel.walsh(array("q", numbers))


@pytest.mark.parametrize("modulus", [0, 3, 15, 10**9 + 7, 2**63 - 1])
@pytest.mark.parametrize("exponent", [0, 1, 10**7, 2**64 - 1])
def test_powers(modulus, exponent):
    stream, ring = Random(modulus), modulus or 2**64
    bases = [0, -1, -(2**63), 2**63 - 1, *(stream.randrange(-(2**63), 2**63) for _ in range(300))]
    before = [stream.randrange(ring) for _ in bases]
    products = array("Q", before)
    _kernel.multiply_by_powers(products, array("q", bases), exponent, modulus)
    pairs = zip(before, bases, strict=True)
    assert products.tolist() == [old * pow(base, exponent, ring) % ring for old, base in pairs]
