"""What a game is: its options, and whatever theory and notation it cares to add."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

from bouton.support.errors import InputError
from bouton.support.numbers import shown
from bouton.support.words import listed, shorten

S = TypeVar("S", bound=Hashable)
# What one move leaves of a component: usually one state, two after a split, none when it is gone.
Parts = tuple[S, ...]


class Split:
    """An option that leaves any number of independent parts, where a plain tuple is one state."""

    __slots__ = ("parts",)

    def __init__(self, *parts: Any) -> None:
        self.parts = parts

    def __repr__(self) -> str:
        return f"Split({', '.join(map(repr, self.parts))})"


@dataclass(frozen=True)
class Ruling(Generic[S]):
    """What a theorem says of a state that is played alone.

    `winning_options` may be lazy. Unless `complete`, there may be others.
    """

    first_player_wins: bool
    winning_options: Iterable[Parts[S]]
    why: str
    complete: bool = True


class Ruleset(ABC, Generic[S]):
    """Immutable rules over hashable states.

    Only `options` is required. The other methods are pure shortcuts, and those that may return
    None say "I don't know" by it, which sends the solver back to `options`.
    """

    #: How typed text is cut into the items that `read` gets.
    syntax: ClassVar[Literal["numbers", "words", "literals"]] = "literals"
    #: Whether the game starts from `read([])` when it is typed without a position.
    has_start: ClassVar[bool] = False
    #: Whether no state can ever recur. If so, a question about draws costs nothing extra.
    always_ends: ClassVar[bool] = False
    #: Whether all states are few enough to list, so that every question looks for cycles.
    finite: ClassVar[bool] = False
    #: How many numbers make a position that `verify` tries unasked, and the largest of them.
    sample_shape: ClassVar[tuple[int, int]] = (3, 5)

    @abstractmethod
    def options(self, state: S, /) -> Iterable[Parts[S]]:
        """Each result of one move, as a tuple of independent parts."""

    # Theory

    def value(self, state: S, /) -> int | None:
        """The Grundy value, by formula."""
        return None

    def formula(self) -> str:
        """The formula behind `value` in words, for the reason."""
        return f"{self} has a formula"

    def options_with_value(self, state: S, value: int, /) -> Iterable[Parts[S]] | None:
        """All options whose parts' Grundy values XOR to `value`, without trying the others."""
        return None

    def ruling(self, state: S, misere: bool, /) -> Ruling[S] | None:
        """The winner and the winning options when nothing else is in play."""
        return None

    def acts_as_nim(self) -> bool:
        """Whether every state equals the Nim position `nim_heaps` in misère play too."""
        return False

    def nim_heaps(self, state: S, value: int, /) -> Sequence[int]:
        """The Nim heaps that a state of this Grundy value acts as; see `acts_as_nim`."""
        return (value,)

    def pieces(self, state: S, /) -> Iterable[S]:
        """Independent parts whose sum has the state's game tree, such as a board's regions."""
        return (state,)

    def effort(self, state: S, /) -> float:
        """A guess at how hard the state is. With this hook, searches prune, easiest first."""
        return 0

    def canonical(self, state: S, /) -> S:
        """One representative for all states with the same game tree, such as mirror images."""
        return state

    def reachable(self, state: S, /) -> int:
        """A lower bound on the states that play can reach, to refuse a hopeless search at once."""
        return 0

    # Notation

    def __str__(self) -> str:
        """The game's name, as it is typed."""
        return type(self).__name__

    def read(self, items: Sequence[Any], /) -> Sequence[S]:
        """The components' states, from the items of a position. Raises `InputError`."""
        return tuple(map(_frozen, items))

    def from_pair(self, first: int, second: int, /) -> Sequence[S]:
        """The components that two numbers stand for in a box of values."""
        return self.read([(first, second)])

    def names(self) -> Collection[Any]:
        """Words that stay whole when typed, whatever spaces and commas they hold."""
        return ()

    def export(self, state: S, /) -> Any:
        """The state as numbers, text and tuples that `read` takes back."""
        return state

    def write(self, state: S, /) -> str:
        """The state as it is typed."""
        return shown(state)

    def describe(self, state: S, parts: Parts[S], index: int, /) -> str:
        """The move in words. `index` is the component's place in the position."""
        result = listed([self.write(part) for part in parts]) or "nothing"
        return f"move from {self.write(state)} to {result}"

    def draw(self, state: S, /) -> Sequence[str]:
        """A picture of the state in lines of text, to show beside a move."""
        return ()

    def working(self, state: S, /) -> Iterable[str]:
        """Lines that show the state to someone who asked for an explanation."""
        return ()

    def allows(self, state: S, parts: Parts[S], /) -> bool:
        """Whether one move turns `state` into `parts`."""
        wanted = Counter(parts)
        return any(Counter(option) == wanted for option in self.options(state))


def overrides(ruleset: Ruleset[Any], hook: str) -> bool:
    """Whether the ruleset has the hook, so that hot loops can skip those it lacks."""
    return getattr(type(ruleset), hook) is not getattr(Ruleset, hook)


def _frozen(item: Any) -> Any:
    """JSON has no tuples, so a list stands for one."""
    if type(item) in (list, tuple):
        return tuple(map(_frozen, item))
    try:
        hash(item)
    except TypeError:
        raise InputError(f"a state must be hashable, and {shorten(shown(item))} is not") from None
    return item
