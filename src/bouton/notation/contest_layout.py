"""The layout of contests: T, then T times a count n and n heaps."""

from collections.abc import Sequence
from typing import Any

from bouton.support.errors import InputError
from bouton.support.numbers import brief, shown
from bouton.support.words import plural, shorten


def cut_tests(items: Sequence[Any]) -> tuple[Sequence[Any], list[int]]:
    """The items without the counts, and where each test ends among them."""
    if not items:
        raise InputError("it is empty, and should start with the number of tests")
    tests, size = _count(items[0], "the number of tests"), len(items)
    kept: Any = items[:0]
    ends, at = [], 1
    for test in range(1, tests + 1):
        if at == size:
            raise InputError(f"test {test} of {brief(tests)} is missing")
        count = items[at]
        if type(count) is not int or count < 0:
            count = _count(count, f"test {test}: its count")
        start = at + 1
        at = start + count
        if at > size:
            left = plural(size - start, "number")
            raise InputError(f"test {test}: its count is {brief(count)}, but the rest is {left}")
        kept += items[start:at]
        ends.append(at - test - 1)
    if at < size:
        last = f"test {tests}, which is the last" if tests else "its count of 0 tests"
        raise InputError(f"it has {plural(size - at, 'more number')} after {last}")
    return kept, ends


def fits_tests(items: Sequence[Any]) -> bool:
    try:
        return _count(items[0], "") < len(items) and bool(cut_tests(items)[1])
    except InputError:
        return False


def starts_with_counts(rows: list[list[str]]) -> bool:
    """Layouts that have no reader: `n k` above n heaps, or T above T tests of one or two lines."""
    top, *rest = rows or [[]]
    items = [item for row in rows for item in row]
    if all(len(row) == 1 for row in rest) and len(top) < 2:
        return False
    if len(top) > 1:
        is_table = all(len(row) == len(top) for row in rest)
        return len(top) < 4 and not is_table and top[0] == str(len(items) - len(top))
    tests = (str(len(rest) // lines) for lines in (1, 2) if len(rest) % lines == 0)
    return top[0] in tests and not fits_tests(items)


def _count(item: Any, what: str) -> int:
    if isinstance(item, str) and item.isascii() and item.isdigit() and len(item) < 20:
        return int(item)
    if type(item) is not int or item < 0:
        raise InputError(f"{what} must be a number from 0 up, not {shorten(shown(item))}")
    return item
