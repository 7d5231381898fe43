"""The functions of Python's library that the reader knows.

Each takes the reader, and then the same arguments as the real one, by the same keywords.
"""

import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from bouton.model.ruleset import Split
from bouton.own_rules.form import Atom
from bouton.own_rules.reading import ordering, prelude
from bouton.own_rules.reading.iterators import ITERATORS
from bouton.own_rules.reading.values import Pending, Pieces, Real, is_atom

if TYPE_CHECKING:
    from bouton.own_rules.reading.calls import Calls


def _range(reader: "Calls", first: Any, second: Any = ..., step: Any = 1, /) -> Any:
    bounds = (0, first, step) if second is ... else (first, second, step)
    return reader.counting(*map(reader.atom, bounds))


def _int(reader: "Calls", value: Any, /) -> Atom:
    if isinstance(value, Pending) and value.kind in ("digit", "str"):
        return value.number
    if isinstance(value, Real) and value.divisor is not None:
        floor = reader.floor(value)
        return reader.op("select", reader.op("lt", floor, 0), reader.ceiling(value), floor)
    return reader.floor(value)


def _str(reader: "Calls", number: Any, /) -> Pending:
    reader.texts.append((reader.atom(number), reader.unreadable("the text of True or False")))
    return Pending("str", number)


def _isinstance(reader: "Calls", value: Any, kind: Any, /) -> bool:
    is_known = any(kind is each for each in (int, tuple, list))
    if not (is_known and (is_atom(value) or type(value) is tuple)):
        raise reader.unreadable("such a test of a type")
    return kind is (int if is_atom(value) else tuple)


def _operation(operation: str | Callable[..., int], count: int) -> Callable[..., Atom]:
    """One of the form, by its name, or a function of the prelude."""

    def apply(reader: "Calls", /, *numbers: Any) -> Atom:
        if len(numbers) != count:
            raise reader.unreadable("so many arguments")
        atoms = list(map(reader.atom, numbers))
        if isinstance(operation, str):
            return reader.op(operation, *atoms)
        return reader.atom(reader.call(operation, atoms, {}))

    return apply


def _pow(reader: "Calls", /, *numbers: Any) -> Atom:
    power = _operation(prelude.modular_power, 3) if len(numbers) == 3 else _operation("pow", 2)
    return power(reader, *numbers)


def _of_several(pair: Callable[..., Atom], start: int) -> Callable[..., Atom]:
    def apply(reader: "Calls", /, *numbers: Any) -> Any:
        return reduce(partial(pair, reader), numbers if numbers[1:] else (start, *numbers))

    return apply


def _reduce(reader: "Calls", function: Any, source: Any, start: Any = ..., /) -> Any:
    def step(total: Any, item: Any) -> Any:
        return reader.call(function, [total, item], {})

    def first_or_step(so_far: tuple[Atom, Any], item: Any) -> tuple[Atom, Any]:
        return 1, reader.branch(so_far[0], lambda: step(so_far[1], item), lambda: item)

    if start is not ...:
        return reader.fold(source, start, step)
    found, total = reader.fold(source, (0, 0), first_or_step)
    reader.require(found)
    return total


def _total(name: str, reader: "Calls", source: Any, start: Any) -> Any:
    return reader.fold(source, reader.atom(start), partial(_operation(name, 2), reader))


def _all(reader: "Calls", source: Any, /) -> Atom:
    has_false = reader.find(source, lambda item: reader.op("eq", reader.truth(item), 0))
    return reader.op("eq", has_false, 0)


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    **ITERATORS,
    Split: lambda _, /, *parts: Pieces(parts),
    range: _range,
    len: ordering.length,
    min: partial(ordering.extreme, "min"),
    max: partial(ordering.extreme, "max"),
    sorted: ordering.sorted_list,
    sum: lambda reader, source, /, start=0: _total("add", reader, source, start),
    math.prod: lambda reader, source, /, *, start=1: _total("mul", reader, source, start),
    any: lambda reader, source, /: reader.find(source, reader.truth),
    all: _all,
    list: lambda reader, source=(), /: reader.copy(list, source),
    set: lambda reader, source=(), /: reader.copy(set, source),
    tuple: lambda reader, source=(), /: reader.fixed(reader.copy(list, source)),
    reduce: _reduce,
    int: _int,
    math.floor: lambda reader, number, /: reader.floor(number),
    math.ceil: lambda reader, number, /: reader.ceiling(number),
    math.sqrt: lambda reader, number, /: reader.root(reader.atom(number)),
    bool: lambda reader, value, /: reader.op("ne", reader.truth(value), 0),
    isinstance: _isinstance,
    str: _str,
    bin: lambda reader, number, /: Pending("bin", reader.atom(number)),
    abs: _operation("abs", 1),
    pow: _pow,
    math.isqrt: _operation("isqrt", 1),
    math.comb: _operation(prelude.comb, 2),
    math.factorial: _operation(prelude.factorial, 1),
    math.gcd: _of_several(_operation("gcd", 2), 0),
    math.lcm: _of_several(_operation(prelude.lcm, 2), 1),
    divmod: lambda reader, /, *pair: tuple(
        _operation(name, 2)(reader, *pair) for name in ("floordiv", "mod")
    ),
    **{
        getattr(operator, name): _operation(name.rstrip("_"), 2)
        for name in ("add", "sub", "mul", "xor", "and_", "or_")
    },
}
