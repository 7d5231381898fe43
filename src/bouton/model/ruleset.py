"""The rules of a game, as users write them: its options, and whatever theory it cares to add."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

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

    @abstractmethod
    def options(self, state: S, /) -> Iterable[Parts[S]]:
        """Each result of one move, as a tuple of independent parts."""

    def value(self, state: S, /) -> int | None:
        """The Grundy value, by formula."""
        return None

    def options_with_value(self, state: S, value: int, /) -> Iterable[Parts[S]] | None:
        """All options whose parts' Grundy values XOR to `value`, without trying the others."""
        return None

    def ruling(self, state: S, misere: bool, /) -> Ruling[S] | None:
        """The winner and the winning options when nothing else is in play."""
        return None

    def acts_as_nim(self) -> bool:
        """Whether every state equals a Nim heap in misère play too."""
        return False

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

    def __str__(self) -> str:
        """The name that messages give the rules."""
        return type(self).__name__
