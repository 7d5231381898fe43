"""Tuples, lists, ranges and constant tables, as the reader makes, walks and indexes them."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from typing import Any

from bouton.own_rules import form
from bouton.own_rules.form import Atom, Buffer, Table, Var
from bouton.own_rules.reading.builder import Again, Builder, Plan, plain
from bouton.own_rules.reading.values import (
    DIGITS,
    Choice,
    Consumer,
    List,
    Pending,
    Range,
    Rows,
    Stream,
    filled,
    flattened,
    holds_stream,
    is_atom,
    is_constant,
    is_digit,
    is_plain,
)

_CONSTANT_SEQUENCES = (tuple, list, set, frozenset, dict, str, bytes, bytearray)
_MOST_WRITTEN_OUT = 200
_LONGEST_HELD = 256
_WIDEST_KEYS = 1 << 24


class Sequences(Builder):
    def __init__(self, plan: Plan) -> None:
        super().__init__(plan)
        #: Within a loop over a set, whose order is not known, the count when that began.
        self.unordered_since = 0
        #: The call that is being read, as the place of any list that it makes.
        self.site: object = None

    def counting(self, start: Atom, stop: Atom, step: Atom) -> Range | range:
        self.require(step)
        if isinstance(start, int) and isinstance(stop, int) and isinstance(step, int):
            return range(start, stop, step)
        return Range(start, stop, step)

    def kept(self, value: Any) -> Any:
        """For a value that is stored, and so might be used twice."""
        if holds_stream(value):
            raise self.unreadable("a generator that is kept for later")
        return value

    def changing(self, target: List) -> List:
        """For a list or a set that the rules change."""
        if target.is_walked:
            raise self.unreadable("a list that changes while a loop goes through it")
        if target.born < self.unordered_since:
            raise self.unreadable("the order of a set")
        return target

    @contextmanager
    def walking(self, *values: Any) -> Iterator[None]:
        if any(isinstance(value, Choice) for value in values):
            raise self.unreadable("an iterator over one of several lists")
        lists = [each for each in values if isinstance(each, List) and not each.is_walked]
        for each in lists:
            each.is_walked = True
        try:
            yield
        finally:
            for each in lists:
                each.is_walked = False

    def items(self, value: Any) -> tuple[Any, ...] | None:
        """Its items, if their number and their order are known."""
        if isinstance(value, List):
            return self.known[value] if value.ordered and not value.buffer else None
        is_short = type(value) is range and not value[_MOST_WRITTEN_OUT:]
        return tuple(value) if is_short or type(value) in _CONSTANT_SEQUENCES else None

    def fixed(self, value: Any) -> tuple[Any, ...]:
        """Its items, whose number must not depend on the state."""
        if isinstance(value, Stream):
            value = self.collect(value.walk, (self.file, self.line, "fixed", self.depth()))
        items = self.items(value)
        if items is None:
            raise self.unreadable("a tuple whose length depends on the state")
        return items

    def depth(self) -> object:
        """What tells apart the calls that lead to one place in the text."""
        raise NotImplementedError

    def walk(self, value: Any, consume: Consumer, *, any_order: bool = False) -> None:
        """With `any_order`, the consumer minds neither the order nor repeats."""
        if isinstance(value, Choice):
            self.choose(value, lambda each: self.walk(each, consume, any_order=any_order))
        elif isinstance(value, List):
            self._walk_list(value, consume, any_order)
        elif isinstance(value, Stream):
            value.walk(consume)
        elif isinstance(value, Pending) and value.kind == "str":
            self._walk_digits(value.number, consume)
        elif isinstance(value, Rows):
            self.loop(lambda place: consume(self._row(value, place)), value.start, value.stop, 1)
        elif isinstance(value, Range) or (type(value) is range and value[self.plan.unrolled :]):
            self.loop(consume, value.start, value.stop, value.step)
        elif (items := self.items(value)) is None:
            raise self.unreadable("a loop over this")
        elif len(items) > self.plan.unrolled and (rows := _rows_of(items)):
            self.walk(rows, consume)
        else:
            for item in items:
                self.spend()
                consume(item)

    def chain(self, values: tuple[Any, ...], consume: Consumer, *, any_order: bool = False) -> None:
        for value in values:
            self.walk(value, consume, any_order=any_order)

    def choose(self, choice: Choice, use: Callable[[Any], Any], first: int = 0) -> Any:
        then = partial(use, choice.values[first])
        if first + 1 == len(choice.values):
            return then()
        test = self.op("eq", choice.selector, first)
        return self.branch(test, then, partial(self.choose, choice, use, first + 1))

    def copy(self, kind: type, source: Any) -> List:
        return self.collect(partial(self.walk, source, any_order=kind is set), self.site, kind)

    def collect(self, walk: Callable[[Consumer], object], site: object, kind: type = list) -> List:
        """A new list or set of all that `walk` hands to its consumer."""
        buffer = Buffer(self.number()) if site in self.plan.buffered else None
        made = List(site, kind, buffer, self.number())
        if buffer:
            self.write(form.Clear(buffer))
        else:
            self.known[made] = ()
        walk(partial(self.append, made))
        return made

    def append(self, target: List, item: Any) -> None:
        if target.is_walked:
            raise self.unreadable("a list that changes while a loop goes through it")
        if target.kind is set and not _is_hashable(item):
            raise self.unreadable("a set of anything but numbers and tuples of them")
        if not target.buffer:
            if len(self.known[target]) == _LONGEST_HELD:
                self.unsized(target)
            self.known[target] += (self.kept(item),)
            return
        for number in self._cells(target, item):
            self.write(form.Append(target.buffer, plain(number)))

    def length(self, value: Any) -> Atom:
        if isinstance(value, Choice):
            return self.choose(value, self.length)  # type: ignore[no-any-return]
        if type(value) in _CONSTANT_SEQUENCES:
            return len(value)
        if isinstance(value, Range) or type(value) is range:
            length = self._turns(value)
            self.require(self.op("le", length, sys.maxsize))
            return length
        if (items := self.items(value)) is not None:
            return len(items)
        if isinstance(value, Rows) or (isinstance(value, List) and value.ordered):
            rows = self._as_rows(value)
            return self.op("sub", rows.stop, rows.start)
        if isinstance(value, Pending):
            return self.fold(value, 0, lambda total, _: self.op("add", total, 1))  # type: ignore[no-any-return]
        raise self.unreadable("the length of this")

    def _turns(self, value: Range | range) -> Atom:
        fewer = self.op("floordiv", self.op("sub", value.start, value.stop), value.step)
        return self.op("max", self.op("sub", 0, fewer), 0)

    def fold(self, value: Any, start: Any, step: Callable[[Any, Any], Any], **how: bool) -> Any:
        total = object()
        self.known[total] = self.kept(start)

        def consume(item: Any) -> None:
            result = step(self.recall(total, "a total"), item)
            self.known[total] = self.kept(result)

        self.walk(value, consume, **how)
        return self.recall(total, "a total")

    def recall(self, key: Any, what: str) -> Any:
        if key not in self.known:
            raise self.unreadable(f"{what} that may be unset here, or changes its kind")
        return self.known[key]

    def find(self, value: Any, test: Callable[[Any], Atom], **how: bool) -> Atom:
        """Whether some item passes the test, trying no more than that takes."""

        def search(found: int) -> bool:
            leave = partial(self.jump, found, True)
            self.walk(value, lambda item: self.branch(test(item), leave), **how)
            return False

        return self.block(search)  # type: ignore[no-any-return]

    def item(self, value: Any, index: Any) -> Any:
        if isinstance(value, Choice):
            return self.choose(value, lambda each: self.item(each, index))
        if isinstance(value, List) and not value.buffer and value.ordered:
            value = self.known[value]
        is_indexed = type(value) in (tuple, list, dict, str, range, bytes, bytearray)
        if type(value) is dict and not is_plain(tuple(value)):
            raise self.unreadable("a dictionary with such keys")
        if is_indexed and is_plain(index):
            try:
                return value[index]
            except (LookupError, TypeError):
                self.fail()
        if not is_atom(index):
            raise self.unreadable("such an index")
        if isinstance(value, Range) or type(value) is range:
            offset = self.op("mul", self._place(value, index), value.step)
            return self.op("add", value.start, offset)
        if isinstance(value, Pending) and value.kind == "str":
            return self.item(self.copy(list, value), index)
        if type(value) is dict:
            place = self.place_among(tuple(value), index)
            self.require(self.op("le", 0, place))
            return self.item(tuple(value.values()), place)
        if isinstance(value, Rows) or (isinstance(value, List) and value.ordered):
            rows = self._as_rows(value)
            return self._row(rows, self.op("add", rows.start, self._place(rows, index)))
        if type(value) not in (tuple, list, bytes, bytearray):
            raise self.unreadable("an index into this")
        items, place = tuple(value), self._place(value, index)
        if constant := _rows_of(items):
            return self._row(constant, place)
        if all(type(each) in (list, tuple) for each in items) and is_constant(items):
            # Lists of different lengths, such as the arcs of a graph.
            ends = Table((0, *accumulate(map(len, items))))
            if cells := _rows_of(tuple(cell for each in items for cell in each)):
                stop = self.op("item", ends, self.op("add", place, 1))
                return Rows(cells.array, cells.width, self.op("item", ends, place), stop)
        result = items[0]
        for number, each in enumerate(items[1:], 1):
            result = self.select(self.op("eq", place, number), each, result)
        return result

    def sliced(self, owner: Any, ends: list[Any], site: object) -> Any:
        is_list = type(owner) is list or (isinstance(owner, List) and owner.ordered)
        if not all(end is None or is_atom(end) for end in ends):
            raise self.unreadable("such a slice")
        if ends[2] == 0:
            self.fail()
        items = self.items(owner)
        if items is not None and is_plain(tuple(ends)) and (is_list or type(owner) is tuple):
            items = items[slice(*ends)]
            return self.collect(partial(self.walk, items), site) if is_list else items
        if not is_list or isinstance(step := 1 if ends[2] is None else ends[2], Var):
            raise self.unreadable("a slice that depends on the state")
        length = self.length(owner)
        low, high = (0, length) if step > 0 else (-1, self.op("sub", length, 1))
        bounds = [low, high] if step > 0 else [high, low]
        for side, end in enumerate(ends[:2]):
            if end is not None:
                place = self.op("select", self.op("lt", end, 0), self.op("add", end, length), end)
                bounds[side] = self.op("max", low, self.op("min", place, high))
        places = self.counting(bounds[0], bounds[1], step)
        return self.collect(
            lambda add: self.walk(places, lambda place: add(self.item(owner, place))), site
        )

    def set_item(self, target: Any, index: Any, item: Any) -> None:
        if not (isinstance(target, List) and target.ordered and is_atom(index)):
            raise self.unreadable("a change to this")
        place, item = self._place(self.changing(target), index), self.kept(item)
        if target.buffer:
            cells = self._cells(target, item)
            for column, number in enumerate(cells):
                cell = self.op("add", self.op("mul", place, len(cells)), column)
                self.write(form.Store(target.buffer, cell, plain(number)))
        else:
            self.known[target] = tuple(
                self.select(self.op("eq", place, number), item, old)
                for number, old in enumerate(self.known[target])
            )

    def place_among(self, keys: tuple[Any, ...], number: Atom) -> Atom:
        """The number's place among constant keys, or -1."""
        if not all(type(key) is int for key in keys):
            raise self.unreadable("a search among keys that are not whole numbers")
        low, high = min(keys, default=0), max(keys, default=0)
        if len(keys) <= 4 or high - low > min(_WIDEST_KEYS, 1000 * len(keys)):
            place: Atom = -1
            for at, key in enumerate(keys):
                place = self.op("select", self.op("eq", number, key), at, place)
            return place
        places = [-1] * (high - low + 1)
        for at, key in enumerate(keys):
            places[key - low] = at
        within = self.op("and", self.op("le", low, number), self.op("le", number, high))
        look_up = lambda: self.op("item", Table(tuple(places)), self.op("sub", number, low))  # noqa: E731
        return self.branch(within, look_up, lambda: -1)  # type: ignore[no-any-return]

    def select(self, test: Atom, then: Any, otherwise: Any) -> Any:
        if not isinstance(test, Var):
            return then if test else otherwise
        ones, others = flattened(then, otherwise), flattened(otherwise, then)
        if ones is None or others is None:
            return self.branch(test, lambda: then, lambda: otherwise)
        chosen = (self.op("select", test, *pair) for pair in zip(ones, others, strict=True))
        return filled(then, partial(next, chosen))

    def _place(self, value: Any, index: Atom) -> Atom:
        """The index counted from the start, and known to be in range."""
        length = self.length(value)
        place = self.op("select", self.op("lt", index, 0), self.op("add", index, length), index)
        self.require(self.op("and", self.op("le", 0, place), self.op("lt", place, length)))
        return place

    def _as_rows(self, value: Rows | List) -> Rows:
        if isinstance(value, Rows):
            return value
        assert value.buffer
        width = self.plan.buffered[value.site]
        length = self.op("floordiv", self.op("length", value.buffer), width or 1)
        return Rows(value.buffer, width, 0, length)

    def _row(self, rows: Rows, place: Atom) -> Any:
        if rows.width is None:
            return self.op("item", rows.array, place)
        if rows.width == DIGITS:
            return Pending("digit", self.op("item", rows.array, place))
        start = self.op("mul", place, rows.width)
        return tuple(
            self.op("item", rows.array, self.op("add", start, at)) for at in range(rows.width)
        )

    def _cells(self, target: List, item: Any) -> list[Atom]:
        width = self.plan.buffered[target.site]
        if width is None and ((type(item) is tuple and item) or is_digit(item)):
            self.plan.buffered[target.site] = DIGITS if is_digit(item) else len(item)
            raise Again
        if width == DIGITS:
            cells = [item.number] if is_digit(item) else None
        else:
            cells = flattened(item, 0 if width is None else (0,) * width)
        if cells is None:
            raise self.unreadable("a growing list of anything but numbers or equal tuples of them")
        self.truths.note(target.buffer, "copy", cells)
        return cells

    def _walk_list(self, value: List, consume: Consumer, any_order: bool) -> None:
        if not (value.ordered or any_order):
            raise self.unreadable("the order of a set")
        since = self.unordered_since
        self.unordered_since = since if value.ordered else self.number()
        try:
            with self.walking(value):
                self.walk(self._as_rows(value) if value.buffer else self.known[value], consume)
        finally:
            self.unordered_since = since

    def _walk_digits(self, number: Atom, consume: Consumer) -> None:
        self.require(self.op("le", 0, number))
        digits, rest = Buffer(self.number()), object()
        self.write(form.Clear(digits))
        self.known[rest] = number

        def take_one(done: int) -> None:
            self.write(form.Append(digits, self.op("mod", self.known[rest], 10)))
            self.known[rest] = self.op("floordiv", self.known[rest], 10)
            self.branch(self.op("eq", self.known[rest], 0), partial(self.jump, done))

        self.block(lambda done: self.loop(lambda _: take_one(done)))
        last = self.op("sub", self.op("length", digits), 1)
        self.loop(lambda at: consume(Pending("digit", self.op("item", digits, at))), last, -1, -1)


def _is_hashable(item: Any) -> bool:
    return flattened(item, item) is not None or is_digit(item)


def _rows_of(items: tuple[Any, ...]) -> Rows | None:
    """Constant numbers, or equally long tuples of them, as a table."""
    kinds = set(map(type, items))
    if kinds <= {int, bool}:
        return Rows(Table(items), None, 0, len(items))
    if kinds == {tuple} and len(widths := set(map(len, items))) == 1 and items[0]:
        cells = [cell for item in items for cell in item]
        if set(map(type, cells)) <= {int, bool}:
            return Rows(Table(tuple(cells)), widths.pop(), 0, len(items))
    return None
