"""The functions and methods of Python's library that the reader knows."""

import itertools
import math
import operator
from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from bouton.model.ruleset import Split
from bouton.own_rules.form import Atom
from bouton.own_rules.reading.values import (
    Consumer,
    List,
    Pending,
    Pieces,
    Range,
    Stream,
    is_atom,
    is_constant,
)

if TYPE_CHECKING:
    from bouton.own_rules.reading.statements import Reader

# Whole numbers this small have a float square root that rounds down to the right one.
_EXACT_ROOTS = 1 << 40
_MOST_ARRANGED = 5000


def _range(reader: "Reader", *bounds: Any) -> Range | range:
    start, stop, step = map(reader.atom, (0, *bounds, 1) if len(bounds) == 1 else (*bounds, 1)[:3])
    reader.require(step)
    return range(*bounds) if is_constant(bounds) else Range(start, stop, step)


def _extreme(name: str, reader: "Reader", *values: Any, default: Any = None) -> Any:
    def better(so_far: Any, item: Any) -> Any:
        if is_atom(item):
            return reader.op(name, reader.atom(so_far), item)
        pair = (item, so_far) if name == "min" else (so_far, item)
        return reader.select(reader.below(*pair, "lt"), item, so_far)

    source = values[0] if len(values) == 1 else values
    if items := reader.items(source):
        return reduce(better, items)

    def step(total: tuple[Atom, Atom], item: Any) -> tuple[Atom, Atom]:
        return 1, reader.select(total[0], better(total[1], reader.atom(item)), item)

    found, best = reader.fold(source, (0, 0), step, any_order=True)
    return reader.branch(found, lambda: best, reader.fail if default is None else lambda: default)


def _sorted(reader: "Reader", source: Any, *, reverse: Any = False) -> List:
    made = _list(list, reader, source)
    items = reader.items(made)
    if items is None:
        made.ordered = False
        return made
    row = list(items)
    for end in range(len(row) - 1, 0, -1):
        for at in range(end):
            row[at : at + 2] = (
                _extreme(name, reader, *row[at : at + 2]) for name in ("min", "max")
            )
    flipped = reader.select(reader.truth(reverse), tuple(row[::-1]), tuple(row))
    reader.known[made] = reader.fixed(flipped)
    return made


def _list(kind: type, reader: "Reader", source: Any = ()) -> List:
    walk = partial(reader.walk, source, any_order=kind is set)
    return reader.collect(walk, reader.site, kind)


def _tuple(reader: "Reader", source: Any = ()) -> tuple[Any, ...]:
    return reader.fixed(_list(list, reader, source))


def _enumerate(reader: "Reader", source: Any, start: Any = 0) -> Stream:
    def walk(consume: Consumer) -> None:
        def step(place: Atom, item: Any) -> Atom:
            consume((place, item))
            return reader.op("add", place, 1)

        reader.fold(source, reader.atom(start), step)

    return Stream(walk)


def _reversed(reader: "Reader", source: Any) -> Stream:
    if (isinstance(source, Range) or type(source) is range) and source.step == 1:
        ends = (reader.op("sub", end, 1) for end in (source.stop, source.start))
        return Stream(partial(reader.walk, _range(reader, *ends, -1)))
    if type(source) in (set, frozenset) or isinstance(source, Stream):
        reader.fail()
    return Stream(partial(reader.walk, reader.fixed(source)[::-1]))


def _map(reader: "Reader", function: Any, source: Any) -> Stream:
    call = partial(reader.call, function)
    return Stream(lambda consume: reader.walk(source, lambda item: consume(call([item], {}))))


def _filter(reader: "Reader", function: Any, source: Any) -> Stream:
    def offer(consume: Consumer, item: Any) -> None:
        test = item if function is None else reader.call(function, [item], {})
        reader.branch(reader.truth(test), lambda: consume(item) and None)

    return Stream(lambda consume: reader.walk(source, partial(offer, consume)))


def _arranged(arrange: Callable[..., Any], reader: "Reader", *arguments: Any, **more: Any) -> Any:
    """For `zip`, `product` and their kin, which move items about and do not look at them."""
    given = [each if type(each) is int else reader.fixed(each) for each in arguments]
    if not is_constant(tuple(more.values())):
        raise reader.unreadable("such an argument")
    try:
        rows = tuple(itertools.islice(arrange(*given, **more), _MOST_ARRANGED))
    except (TypeError, ValueError):
        reader.fail()
    if len(rows) == _MOST_ARRANGED:
        raise reader.unreadable("so many arrangements")
    return Stream(partial(reader.walk, rows))


def _int(reader: "Reader", value: Any) -> Atom:
    if isinstance(value, Pending) and value.kind == "digit":
        return value.number
    return _floor(reader, value)


def _floor(reader: "Reader", value: Any) -> Atom:
    if isinstance(value, Pending) and value.kind == "sqrt":
        reader.require(reader.op("lt", value.number, _EXACT_ROOTS))
        return reader.op("isqrt", value.number)
    return reader.op("add", reader.atom(value), 0)


def _isinstance(reader: "Reader", value: Any, kind: Any) -> bool:
    if not (is_atom(value) or type(value) is tuple) or kind not in (int, tuple, list):
        raise reader.unreadable("such a test of a type")
    return kind is (int if is_atom(value) else tuple)


def _operation(name: str, count: int) -> Callable[..., Atom]:
    def apply(reader: "Reader", *numbers: Any) -> Atom:
        if len(numbers) != count:
            raise reader.unreadable("so many arguments")
        return reader.op(name, *map(reader.atom, numbers))

    return apply


def _reduce(reader: "Reader", function: Any, source: Any, *start: Any) -> Any:
    def step(total: Any, item: Any) -> Any:
        return reader.call(function, [total, item], {})

    if start:
        return reader.fold(source, start[0], step)
    items = reader.fixed(source)
    return reduce(step, items) if items else reader.fail()


def _total(name: str, start: int) -> Callable[..., Atom]:
    def total(reader: "Reader", source: Any, start: Any = start) -> Any:
        return reader.fold(source, start, partial(_operation(name, 2), reader))

    return total


FUNCTIONS: dict[Any, Callable[..., Any]] = {
    Split: lambda _, *parts: Pieces(parts),
    range: _range,
    len: lambda reader, value: reader.length(value),
    min: partial(_extreme, "min"),
    max: partial(_extreme, "max"),
    sum: _total("add", 0),
    math.prod: _total("mul", 1),
    any: lambda reader, source: reader.find(source, reader.truth),
    all: lambda reader, source: reader.op(
        "eq", reader.find(source, lambda item: reader.op("eq", reader.truth(item), 0)), 0
    ),
    sorted: _sorted,
    list: partial(_list, list),
    set: partial(_list, set),
    tuple: _tuple,
    enumerate: _enumerate,
    reversed: _reversed,
    map: _map,
    filter: _filter,
    reduce: _reduce,
    itertools.chain: lambda reader, *sources: Stream(partial(reader.chain, sources)),
    **{
        arrange: partial(_arranged, arrange)
        for arrange in (zip, itertools.product, itertools.permutations, itertools.combinations)
    },
    int: _int,
    math.floor: _floor,
    bool: lambda reader, value: reader.op("ne", reader.truth(value), 0),
    isinstance: _isinstance,
    str: lambda reader, number: Pending("str", reader.atom(number)),
    bin: lambda reader, number: Pending("bin", reader.atom(number)),
    math.sqrt: lambda reader, number: Pending("sqrt", reader.atom(number)),
    abs: _operation("abs", 1),
    pow: _operation("pow", 2),
    math.isqrt: _operation("isqrt", 1),
    math.gcd: lambda reader, one, other, *more: reduce(
        partial(_operation("gcd", 2), reader), (other, *more), one
    ),
    divmod: lambda reader, *pair: tuple(
        _operation(name, 2)(reader, *pair) for name in ("floordiv", "mod")
    ),
    **{getattr(operator, name): _operation(name, 2) for name in ("add", "sub", "mul", "xor")},
}


def call_method(reader: "Reader", owner: Any, name: str, arguments: list[Any]) -> Any:
    kind = owner.kind if isinstance(owner, List | Pending) else type(owner)
    match name, arguments:
        case "bit_length" | "bit_count", [] if is_atom(owner):
            return reader.op(name, owner)
        case "count", ["1"] if kind == "bin":
            return reader.op("bit_count", owner.number)
        case "count", [item] if kind in (tuple, list):
            return reader.fold(owner, 0, lambda n, x: reader.op("add", n, reader.equal(x, item)))
        case "copy", [] if kind in (list, set):
            return _list(kind, reader, owner)
        case "items" | "keys" | "values", [] if kind is dict:
            return Stream(partial(reader.walk, tuple(getattr(owner, name)())))
        case "get", [key, default] if kind is dict:
            has = reader.contains(owner, key)
            return reader.branch(has, lambda: reader.item(owner, key), lambda: default)
        case _ if not isinstance(owner, List):
            pass
        case "append" | "add", [item] if (name == "add") == (kind is set):
            return reader.append(owner, item)
        case "extend" | "update", [items] if (name == "update") == (kind is set):
            return reader.walk(items, partial(reader.append, owner), any_order=kind is set)
        case "sort", [] if reader.items(owner) is not None and not owner.is_walked:
            reader.known[owner] = reader.fixed(_sorted(reader, owner))
            return None
    raise reader.unreadable(f"the method `{name}` of this")
