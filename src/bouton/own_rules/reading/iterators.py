"""The functions of Python's library that give an iterator."""

import itertools
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from bouton.own_rules.form import Atom
from bouton.own_rules.reading import prelude
from bouton.own_rules.reading.values import Consumer, Range, Rows, Stream, is_same

if TYPE_CHECKING:
    from bouton.own_rules.reading.calls import Calls

_MOST_ARRANGED = 5000
_MOST_CHOSEN = 8


def _enumerate(reader: "Calls", source: Any, /, start: Any = 0) -> Stream:
    first = reader.op("add", reader.atom(start), 0) if type(start) is not int else start

    def walk(consume: Consumer) -> None:
        def step(place: Atom, item: Any) -> Atom:
            consume((place, item))
            return reader.op("add", place, 1)

        reader.fold(source, first, step)

    return Stream(walk)


def _map(reader: "Calls", function: Any, source: Any, /) -> Stream:
    call = partial(reader.call, function)
    return Stream(lambda consume: reader.walk(source, lambda item: consume(call([item], {}))))


def _filter(reader: "Calls", function: Any, source: Any, /) -> Stream:
    def offer(consume: Consumer, item: Any) -> None:
        test = item if function is None else reader.call(function, [item], {})
        reader.branch(reader.truth(test), lambda: consume(item) and None)

    return Stream(lambda consume: reader.walk(source, partial(offer, consume)))


def _reversed(reader: "Calls", source: Any, /) -> Stream:
    if (isinstance(source, Range) or type(source) is range) and source.step == 1:
        first, stop = (reader.op("sub", end, 1) for end in (source.stop, source.start))
        return Stream(partial(reader.walk, reader.counting(first, stop, -1)))
    if type(source) in (set, frozenset):
        reader.fail()
    length = reader.length(source)
    items, places = reader.items(source), reader.counting(reader.op("sub", length, 1), -1, -1)

    def walk(consume: Consumer) -> None:
        if items is None:
            reader.walk(places, lambda place: consume(reader.item(source, place)))
        elif is_same(items, reader.items(source)):
            reader.walk(items[::-1], consume)
        else:
            raise reader.unreadable("a list that changes before a loop goes through it")

    return _over(reader, (source,), walk)


def _zip(reader: "Calls", /, *sources: Any, strict: Any = False) -> Stream:
    is_strict = reader.truth(strict)

    def walk(consume: Consumer) -> None:
        lengths = list(map(reader.length, sources))
        shortest = lengths[0] if lengths else 0
        for length in lengths[1:]:
            reader.require(reader.op("select", is_strict, reader.op("eq", shortest, length), 1))
            shortest = reader.op("min", shortest, length)
        rows = [reader.items(source) for source in sources]
        if None not in rows:
            reader.walk(tuple(zip(*rows, strict=False)), consume)
            return
        arrays = [source if row is None else row for source, row in zip(sources, rows, strict=True)]
        reader.walk(
            reader.counting(0, shortest, 1),
            lambda place: consume(tuple(reader.item(array, place) for array in arrays)),
        )

    return _over(reader, sources, walk)


def _over(reader: "Calls", sources: tuple[Any, ...], walk: Callable[[Consumer], None]) -> Stream:
    """An iterator that would see any change to its sources."""
    if any(type(source) is dict or isinstance(source, Stream) for source in sources):
        raise reader.unreadable("such an iterator")

    def guarded(consume: Consumer) -> None:
        with reader.walking(*sources):
            walk(consume)

    return Stream(guarded)


def _pool(reader: "Calls", source: Any) -> Any:
    """The items as they are now, in something that can be walked many times."""
    if not (isinstance(source, Range | Rows) or type(source) is range):
        source = reader.collect(partial(reader.walk, source), (reader.site, "pool"))
    return source if (items := reader.items(source)) is None else items


def _product(reader: "Calls", /, *sources: Any, repeat: Any = 1) -> Stream:
    pools = [_pool(reader, source) for source in sources] * _few(reader, repeat)

    def walk(chosen: tuple[Any, ...], consume: Consumer) -> None:
        if len(chosen) == len(pools):
            consume(chosen)
        else:
            reader.walk(pools[len(chosen)], lambda item: walk((*chosen, item), consume))

    is_fixed = all(type(pool) is tuple for pool in pools)
    rows = _listed(reader, itertools.product(*pools)) if is_fixed else None
    return Stream(partial(walk, ()) if rows is None else partial(reader.walk, rows))


def _selections(select: Any, reader: "Calls", source: Any, /, r: Any = None) -> Stream:
    """For `combinations` and its kin."""
    pool = _pool(reader, source)
    if r is None and select is itertools.permutations:
        r = reader.length(pool)
    size = _few(reader, r)
    if type(pool) is tuple and (rows := _listed(reader, select(pool, size))) is not None:
        return Stream(partial(reader.walk, rows))
    length = reader.length(pool)

    def walk(places: tuple[Atom, ...], chosen: tuple[Any, ...], consume: Consumer) -> None:
        def take(place: Atom) -> None:
            is_taken = select is itertools.permutations and reader.contains(places, place)
            go_on = lambda: walk((*places, place), (*chosen, reader.item(pool, place)), consume)  # noqa: E731
            reader.branch(is_taken, lambda: None, go_on)

        if len(places) == size:
            consume(chosen)
            return
        start: Atom = 0
        if places and select is not itertools.permutations:
            start = reader.op("add", places[-1], int(select is itertools.combinations))
        reader.walk(Range(start, length, 1), take)

    return Stream(partial(walk, (), ()))


def _few(reader: "Calls", size: Any) -> int:
    if type(size) is not int or not 0 <= size <= _MOST_CHOSEN:
        raise reader.unreadable("an arrangement of so many items")
    return size


def _listed(reader: "Calls", rows: Any) -> tuple[Any, ...] | None:
    listed = tuple(itertools.islice(rows, _MOST_ARRANGED))
    reader.spend(len(listed) // 100)
    return listed if len(listed) < _MOST_ARRANGED else None


def _count(reader: "Calls", /, start: Any = 0, step: Any = 1) -> Any:
    return reader.call(prelude.count, [reader.atom(start), reader.atom(step)], {})


ITERATORS: dict[Any, Callable[..., Any]] = {
    enumerate: _enumerate,
    map: _map,
    filter: _filter,
    reversed: _reversed,
    zip: _zip,
    itertools.chain: lambda reader, /, *sources: Stream(partial(reader.chain, sources)),
    itertools.count: _count,
    itertools.product: _product,
    **{
        select: partial(_selections, select)
        for select in (
            itertools.combinations,
            itertools.combinations_with_replacement,
            itertools.permutations,
        )
    },
}
