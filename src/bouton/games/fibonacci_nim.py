"""Fibonacci Nim (Whinihan, 1963)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from bouton.model.heaps import Row, RowRuleset
from bouton.model.ruleset import Parts, Ruling
from bouton.support.errors import InputError
from bouton.support.numbers import brief, in_digits
from bouton.support.words import excerpt


@dataclass(frozen=True)
class FibonacciNim(RowRuleset):
    """Take at most twice the last take. A state is the heap, and the most that may be taken."""

    sample_shape = (2, 5)

    def __str__(self) -> str:
        return "fibonacci-nim"

    def row(self, numbers: Sequence[int], /) -> Row:
        if len(numbers) not in (1, 2):
            raise InputError(
                "fibonacci-nim takes the heap, and then perhaps the most that may be taken; "
                f"that is not {len(numbers):,} numbers"
            )
        return numbers[0], numbers[1] if len(numbers) == 2 else max(numbers[0] - 1, 0)

    def options(self, state: Row, /) -> Iterator[Parts[Row]]:
        return (_after(state, take) for take in range(1, min(state) + 1))

    def allows(self, state: Row, parts: Parts[Row], /) -> bool:
        take = state[0] - parts[0][0] if parts else 0
        return 0 < take <= min(state) and parts == _after(state, take)

    def canonical(self, state: Row, /) -> Row:
        return state[0], min(state)

    def reachable(self, state: Row, /) -> int:
        return state[0] if state[1] else 0

    def ruling(self, state: Row, misere: bool, /) -> Ruling[Row] | None:
        heap, most = state
        if not min(state):
            return None
        # Taking the last stone loses misère play, so that is normal play with one stone fewer.
        stones = heap - misere
        terms = _zeckendorf(stones)
        takes = [
            take
            for take, following in zip(accumulate(terms), [*terms[1:], None], strict=False)
            if take <= most and (following is None or following > 2 * take)
        ]
        why = "Only the last stone is left."
        if terms:
            why = (
                f"{'Without the last stone, ' if misere else ''}{brief(stones)} = "
                f"{excerpt(terms[::-1], brief, ' + ')} in Fibonacci numbers that are not "
                f"neighbours, and the smallest {'may' if takes else 'may not'} be taken "
                "(Whinihan's theorem)."
            )
        return Ruling(bool(takes), (_after(state, take) for take in takes), why)

    def describe(self, state: Row, parts: Parts[Row], index: int, /) -> str:
        left, most = parts[0]
        return (
            f"take {in_digits(state[0] - left)} ({in_digits(state[0])} → {in_digits(left)}), "
            f"after which at most {in_digits(most)} may be taken"
        )


def _after(state: Row, take: int) -> Parts[Row]:
    return ((state[0] - take, 2 * take),)


def _zeckendorf(number: int) -> list[int]:
    """The Fibonacci numbers, no two of them neighbours, that add up to `number`; smallest first."""
    term, following = 1, 2
    while following <= number:
        term, following = following, term + following
    terms = []
    while number:
        if term <= number:
            terms.append(term)
            number -= term
        term, following = following - term, term
    return terms[::-1]
