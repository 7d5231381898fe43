"""What an expression may be while it is read, besides a constant, a variable or a tuple of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from bouton.own_rules.form import Atom, Buffer, Table, Var
from bouton.own_rules.reading.syntax import Definition

# Writes the code that handles one item of a loop.
Consumer = Callable[[Any], object]
# In place of a width, for items that are digits of a text.
DIGITS = 0


@dataclass(eq=False)
class Scope:
    """One call or comprehension. What its `names` hold is in the builder's `known`."""

    names: set[str]
    outer: "Scope | Mapping[str, Any]"
    file: str
    is_comprehension: bool = False


@dataclass(eq=False)
class Function:
    definition: Definition
    outer: Scope | Mapping[str, Any]
    file: str
    defaults: tuple[Any, ...] = ()
    keyword_defaults: dict[str, Any] = field(default_factory=dict)


@dataclass(eq=False)
class List:
    """A list or set that the rules make, at the place `site` in their text.

    While its length is known, its items are in the builder's `known`. Otherwise they are in
    `buffer`. A set's items may repeat there, and be in another order than Python's.
    """

    site: object
    kind: type
    buffer: Buffer | None
    #: The builder's count when it was made.
    born: int
    is_walked: bool = False

    @property
    def ordered(self) -> bool:
        return self.kind is list


@dataclass(eq=False)
class Rows:
    """Items `start` to `stop` of an array. Each is a tuple of `width` numbers, or with None one."""

    array: Table | Buffer
    width: int | None
    start: Atom
    stop: Atom


@dataclass(eq=False)
class Range:
    start: Atom
    stop: Atom
    step: Atom


@dataclass(eq=False)
class Stream:
    """A generator or its like, which can be walked only once."""

    walk: Callable[[Consumer], object]


@dataclass(eq=False)
class Choice:
    """One of `values`, which have no shape in common, by the path that play took."""

    selector: Var
    values: list[Any]


@dataclass(eq=False)
class Pieces:
    """A `Split`."""

    parts: tuple[Any, ...]


@dataclass(eq=False)
class Pending:
    """A text that is of use only on its way to a whole number.

    Its `kind` is "str" or "bin" of the number, or one "digit" of that text.
    """

    kind: str
    number: Atom


@dataclass(eq=False)
class Real:
    """A float that is only rounded or compared: `number / divisor`, or with None its root."""

    number: Atom
    divisor: Atom | None


_UNKNOWNS = (Var, Function, List, Rows, Range, Stream, Choice, Pieces, Pending, Real)
_SCALARS = frozenset({int, bool, float, str, bytes, range, type(None)})


def is_atom(value: Any) -> bool:
    return type(value) in (int, bool, Var)


def is_constant(value: Any) -> bool:
    if type(value) is tuple:
        return all(map(is_constant, value))
    return not isinstance(value, _UNKNOWNS)


def is_plain(value: Any) -> bool:
    """Whether it is constant data, whose comparison, hash and truth run no code of the user's."""
    if type(value) in (tuple, list, set, frozenset):
        return _SCALARS.issuperset(map(type, value)) or all(map(is_plain, value))
    return is_plain(tuple(value.items())) if type(value) is dict else type(value) in _SCALARS


def is_digit(value: Any) -> bool:
    return isinstance(value, Pending) and value.kind == "digit"


def is_set(value: Any) -> bool:
    return type(value) is set or (isinstance(value, List) and value.kind is set)


def holds_stream(value: Any) -> bool:
    if isinstance(value, Choice):
        return any(map(holds_stream, value.values))
    return isinstance(value, Stream)


def is_same(one: Any, other: Any) -> bool:
    if type(one) is tuple and type(other) is tuple:
        return len(one) == len(other) and all(map(is_same, one, other))
    return one is other or (is_atom(one) and type(one) is type(other) and one == other)


def flattened(value: Any, like: Any) -> list[Atom] | None:
    """Its numbers, if it is made of numbers in the same way as `like`."""
    if is_atom(value) and is_atom(like):
        return [value]
    if type(value) is not tuple or type(like) is not tuple or len(value) != len(like):
        return None
    items = list(map(flattened, value, like))
    return None if None in items else [atom for item in items for atom in item or ()]


def filled(like: Any, make: Callable[[], Atom]) -> Any:
    """New numbers in the same arrangement."""
    return tuple(filled(item, make) for item in like) if type(like) is tuple else make()
