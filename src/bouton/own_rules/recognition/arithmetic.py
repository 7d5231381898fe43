"""A form's operations on numbers that are linear in the state and the counters.

Each gives the paths into which it forks, with its result on each. None of them can fail: whatever
might, or would not be linear, is `Unproved`.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bouton.own_rules.form import OPERATIONS, Table
from bouton.own_rules.recognition.linear import Linear, Unproved
from bouton.own_rules.recognition.paths import Floor, Number, Path

Results = Iterator[tuple[Path, Number]]
_MOST_BITS = 256


def exactly(value: Linear | int) -> Number:
    return (Floor(Linear(value) if isinstance(value, int) else value),)


def constant_of(number: Number) -> int | None:
    if all(floor.dividend.is_constant for floor in number):
        return min(floor.dividend.constant // floor.divisor for floor in number)
    return None


def linear_of(number: Number) -> Linear:
    if len(number) > 1 or number[0].divisor > 1:
        raise Unproved
    return number[0].dividend


def plus(number: Number, term: Linear) -> Number:
    return tuple([Floor(dividend + term * divisor, divisor) for dividend, divisor in number])


def settled(path: Path, number: Number) -> Results:
    """Forks until the least of the quotients is known."""
    if len(number) == 1:
        yield path, number
        return
    first, second, rest = number[:1], number[1:2], number[2:]
    for way, holds in _not_negative(path, _difference(second, first)):
        yield from settled(way, (first if holds else second) + rest)


def is_true(path: Path, number: Number) -> Iterator[tuple[Path, bool]]:
    for way, is_positive in _not_negative(path, plus(number, Linear(-1))):
        if is_positive:
            yield way, True
        else:
            yield from ((each, not holds) for each, holds in _not_negative(way, number))


def operate(path: Path, name: str, numbers: Sequence[Number]) -> Results:
    constants = [*map(constant_of, numbers)]
    first, last, by = numbers[0], numbers[-1], constants[-1]
    if None not in constants:
        yield path, exactly(_folded(name, constants))
    elif name == "copy":
        yield path, first
    elif name == "min":
        yield path, tuple(dict.fromkeys(first + last))
    elif name == "select":
        yield from ((way, numbers[1] if holds else last) for way, holds in is_true(path, first))
    elif name in ("floordiv", "rshift") and by is not None and by > 0:
        factor = by if name == "floordiv" else _folded("lshift", [1, by])
        yield path, tuple([_quotient(dividend, divisor * factor) for dividend, divisor in first])
    elif name in ("add", "sub") and _is_linear(last):
        yield path, plus(first, linear_of(last) * (1 if name == "add" else -1))
    elif name == "add" and _is_linear(first):
        yield path, plus(last, linear_of(first))
    elif name in ("le", "lt") and _is_linear(first):
        margin = plus(last, linear_of(first) * -1 - (name == "lt"))
        yield from ((way, exactly(int(holds))) for way, holds in _not_negative(path, margin))
    else:
        for way, one in settled(path, first):
            for further, other in settled(way, last):
                yield from _on_quotients(further, name, one, other)


def item(path: Path, table: Table, place: Number) -> Results:
    """Forks for each stretch of equal items. The form has seen to it that the place is in range."""
    if (known := constant_of(place)) is not None:
        if not 0 <= known < len(table.numbers):
            raise Unproved
        yield path, exactly(table.numbers[known])
        return

    def among(way: Path, starts: Sequence[int]) -> Results:
        if len(starts) == 1:
            yield way, exactly(table.numbers[starts[0]])
            return
        middle = len(starts) // 2
        for side, is_later in _not_negative(way, plus(place, Linear(-starts[middle]))):
            yield from among(side, starts[middle:] if is_later else starts[:middle])

    changes = (at for at, (one, other) in enumerate(pairwise(table.numbers), 1) if one != other)
    yield from among(path, [0, *changes])


def _on_quotients(path: Path, name: str, first: Number, last: Number) -> Results:
    if name == "mul":
        for factor, number in ((constant_of(first), last), (constant_of(last), first)):
            if factor is not None:
                yield path, exactly(linear_of(number) * factor)
                return
        raise Unproved
    if name == "sub":
        yield path, _difference(first, last)
    elif name in ("eq", "ne"):
        for way, differ in is_true(path, _difference(first, last)):
            yield way, exactly(int(differ == (name == "ne")))
    elif name in ("le", "lt"):
        margin = plus(_difference(last, first), Linear(-(name == "lt")))
        yield from ((way, exactly(int(holds))) for way, holds in _not_negative(path, margin))
    elif name in ("max", "abs"):
        other = last if name == "max" else _difference(exactly(0), first)
        for way, holds in _not_negative(path, _difference(other, first)):
            yield way, other if holds else first  # in a tie, the one that `min` does not take
    else:
        raise Unproved


def _not_negative(path: Path, number: Number) -> Iterator[tuple[Path, bool]]:
    for way, holds in path.fork(number[0].dividend):
        if holds and len(number) > 1:
            yield from _not_negative(way, number[1:])
        else:
            yield way, holds


def _difference(first: Number, last: Number) -> Number:
    """Of two single quotients, of which one must be linear."""
    if _is_linear(last):
        return plus(first, linear_of(last) * -1)
    ((dividend, divisor),) = last
    return plus((Floor(dividend * -1 + (divisor - 1), divisor),), linear_of(first))


def _quotient(dividend: Linear, divisor: int) -> Floor:
    if any(slope % divisor for slope in dividend.slopes):
        return Floor(dividend, divisor)
    slopes = tuple([slope // divisor for slope in dividend.slopes])
    return Floor(Linear(dividend.constant // divisor, slopes))


def _is_linear(number: Number) -> bool:
    return len(number) == 1 and number[0].divisor == 1


def _folded(name: str, constants: Sequence[int | None]) -> int:
    if name in ("pow", "lshift") and (constants[1] or 0) > _MOST_BITS:
        raise Unproved
    try:
        result = int(OPERATIONS[name](*constants))
    except (ArithmeticError, ValueError):
        raise Unproved from None
    if result.bit_length() > _MOST_BITS:
        raise Unproved
    return result
