"""`min`, `max`, `sorted` and the length of a set."""

from functools import partial, reduce
from typing import TYPE_CHECKING, Any

from bouton.own_rules.form import Atom
from bouton.own_rules.reading import prelude
from bouton.own_rules.reading.values import (
    List,
    Pending,
    Stream,
    filled,
    flattened,
    is_atom,
    is_plain,
)

if TYPE_CHECKING:
    from bouton.own_rules.reading.calls import Calls

_NO_DEFAULT = object()
_LONGEST_NETWORK = 12


def extreme(
    name: str, reader: "Calls", /, *values: Any, default: Any = _NO_DEFAULT, key: Any = None
) -> Any:
    if len(values) != 1 and default is not _NO_DEFAULT:
        reader.fail()
    source, rank = values[0] if len(values) == 1 else values, partial(_ranked, reader, key)
    better = partial(_better, name, reader)
    if isinstance(source, Pending) and source.kind == "str" and key is None:
        numbers = Stream(lambda consume: reader.walk(source, lambda digit: consume(digit.number)))
        return Pending("digit", extreme(name, reader, numbers))
    if items := reader.items(source):
        return reduce(better, map(rank, items))[1]
    best, found = object(), object()

    def consume(item: Any) -> None:
        ranked = rank(item)
        if flattened(ranked, ranked) is None:
            raise reader.unreadable(f"`{name}` of anything but numbers")
        reader.expect_shape(site, filled(ranked, int))
        improved = better(reader.recall(best, "a total"), ranked)
        reader.known[best] = reader.select(reader.known[found], improved, ranked)
        reader.known[found] = 1

    site = reader.site
    reader.known[best], reader.known[found] = reader.plan.shapes.get(site, (0, 0)), 0
    reader.walk(source, consume, any_order=key is None)  # with a key, the first of equals wins
    otherwise = reader.fail if default is _NO_DEFAULT else lambda: default
    return reader.branch(reader.known[found], lambda: reader.recall(best, "a total")[1], otherwise)


def _ranked(reader: "Calls", key: Any, item: Any) -> tuple[Any, Any]:
    return item if key is None else reader.call(key, [item], {}), item


def _better(name: str, reader: "Calls", first: tuple[Any, Any], second: tuple[Any, Any]) -> Any:
    if all(is_atom(rank) and rank is item for rank, item in (first, second)):
        return (reader.op(name, first[0], second[0]),) * 2
    pair = (second[0], first[0]) if name == "min" else (first[0], second[0])
    return reader.select(reader.below(*pair, "lt"), second, first)


def sorted_list(reader: "Calls", source: Any, /, *, key: Any = None, reverse: Any = False) -> List:
    site, is_set = reader.site, isinstance(source, List) and source.kind is set
    made = reader.collect(partial(reader.walk, source, any_order=is_set and key is None), site)
    sort(reader, made, key=key, reverse=reverse)
    return reader.call(prelude.distinct, [made], {}) if is_set else made


def sort(reader: "Calls", target: List, /, *, key: Any = None, reverse: Any = False) -> None:
    reverse, items = reader.atom(reverse), reader.items(target)
    if items is None and key is None:
        reader.call(prelude.sort, [target, reverse], {})
    elif items is None:
        raise reader.unreadable("a key for sorting a list whose length depends on the state")
    elif key is None and is_plain((items, reverse)) and all(map(is_atom, items)):
        reader.known[target] = tuple(sorted(items, reverse=bool(reverse)))
    elif key is None and len(items) > _LONGEST_NETWORK:
        reader.unsized(target)
    else:
        with reader.walking(target):
            row = [_ranked(reader, key, item) for item in items]
        # Equal items keep their order in a reversed sort too.
        ways = (lambda: _network(reader, row[::-1])[::-1], lambda: _network(reader, row))
        reader.known[target] = reader.branch(reverse, *ways)


def _network(reader: "Calls", row: list[tuple[Any, Any]]) -> tuple[Any, ...]:
    """A bubble sort, whose steps do not depend on the numbers."""
    row = list(row)
    for end in range(len(row) - 1, 0, -1):
        for at in range(end):
            one, other = row[at : at + 2]
            row[at : at + 2] = (
                _better("min", reader, one, other),
                _better("max", reader, other, one),
            )
    return tuple(item for _, item in row)


def length(reader: "Calls", value: Any, /) -> Atom:
    is_set = isinstance(value, List) and value.kind is set
    return reader.length(sorted_list(reader, value) if is_set else value)
