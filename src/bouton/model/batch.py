"""Many positions of one game."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from bouton.model.game import Game
from bouton.model.position import Position, Run
from bouton.support.budget import Meter, Status
from bouton.support.errors import Error

T = TypeVar("T")


class Batch(NamedTuple):
    """All their states are one sequence, so that these can be valued at once."""

    game: Game[Any]
    states: Sequence[Any]
    #: Where each position ends among the states.
    ends: Sequence[int]
    #: What the asker calls the position at an index, such as "test 3".
    name: Callable[[int], str]

    def slices(self) -> Iterator[slice]:
        return map(slice, chain([0], self.ends), self.ends)

    def each(self, answer: Callable[[Position], T], meter: Meter) -> list[T]:
        """The answer for each position. An error names the one that it stopped at."""
        answers: list[T] = []

        def status() -> Status:
            done, total = len(answers), len(self.ends)
            return Status(f"{done:,} of {total:,} positions are solved", done / total)

        try:
            for part in self.slices():
                meter.status = status
                meter.tick()
                answers.append(answer(Position([Run(self.game, self.states[part])])))
        except Error as error:
            error.reason = f"{self.name(len(answers))}: {error.reason}"
            raise
        return answers
