"""Counting by the whole transform of each histogram, as `spectra` explains it.

Long transforms, and their powers modulo a number of one word, are left to the kernel.
"""

from array import array
from collections import Counter
from collections.abc import Sequence

from bouton.support.budget import Meter
from bouton.support.numbers import grouped
from bouton.theory.spectra import Steps, as_list, walsh

# Python is done with a shorter transform before the kernel is loaded.
_LONG = 1 << 9
_CHUNK = 1 << 16
_BYTES_PER_VALUE, _BYTES_IN_PYTHON = 64, 200

Groups = Sequence[tuple[Steps, int]]  # (histogram, heaps)


def transform(steps: Steps, length: int, meter: Meter) -> Sequence[int]:
    in_kernel = length >= _LONG and _fits_a_word(steps)
    size = length * (_BYTES_PER_VALUE if in_kernel else _BYTES_IN_PYTHON)
    meter.require(size, f"a transform of {grouped(length)} values", "try smaller heaps")
    meter.tick()
    if not in_kernel:
        return walsh(as_list(steps, length), meter)
    return _transformed(steps, length)


def zero_xor(groups: Groups, length: int, modulus: int | None, meter: Meter) -> int:
    """How many tuples XOR to zero; with a modulus, a number that has the same remainder."""
    if modulus and length >= _LONG and all(_fits_a_word(s) and n < 1 << 64 for s, n in groups):
        twos = modulus & -modulus
        if modulus // twos < 1 << 63 and twos * length <= 1 << 64:
            return _in_words(groups, length, modulus // twos, twos, meter)
    wide = modulus and modulus * length  # so that the division by the length can be done exactly
    *others, (steps, heaps) = groups
    products = [1] * length
    for other, number in others:
        for place, value in enumerate(transform(other, length, meter)):
            meter.tick()
            product = products[place] * pow(value, number, wide)
            products[place] = product % wide if wide else product
    # Many places have the same value, and each power may be long.
    weights: Counter[int] = Counter()
    for value, product in meter.paced(zip(transform(steps, length, meter), products, strict=True)):
        weights[abs(value)] += -product if value < 0 and heaps % 2 else product
    total = 0
    for value, weight in weights.items():
        meter.tick()
        total += weight and weight * pow(value, heaps, wide)
    return total // length


def _in_words(groups: Groups, length: int, odd: int, twos: int, meter: Meter) -> int:
    """Modulo `odd` the length has an inverse, and modulo 2^64 there is room to divide by it."""
    from bouton import _kernel

    work = f"a transform of {grouped(length)} values"
    meter.require(length * _BYTES_PER_VALUE, work, "try smaller heaps")
    # To the kernel, the modulus 0 is 2^64.
    moduli = [odd] * (odd > 1) + [0] * (twos > 1)
    products = {modulus: memoryview(array("Q", [1]) * length) for modulus in moduli}
    for steps, heaps in groups:
        meter.tick()
        values = memoryview(_transformed(steps, length))
        for start in range(0, length, _CHUNK):
            meter.tick()
            part = slice(start, start + _CHUNK)
            for modulus, each in products.items():
                _kernel.multiply_by_powers(each[part], values[part], heaps, modulus)
    by_odd = sum(products.get(odd, ())) * pow(length, -1, odd)
    by_twos = sum(products.get(0, ())) // length
    return by_twos + twos * ((by_odd - by_twos) * pow(twos, -1, odd) % odd)


def _transformed(steps: Steps, length: int) -> "array[int]":
    from bouton import _kernel

    values = array("q", as_list(steps, length))
    _kernel.walsh(values)
    return values


def _fits_a_word(steps: Steps) -> bool:
    """No value of the transform is above the number of heaps in the histogram."""
    return sum(stop * weight for stop, weight in steps.items()) < 1 << 63
