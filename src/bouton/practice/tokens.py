"""An exercise's input, read token by token against its limits."""

from array import array
from collections.abc import Sequence

from bouton.support.errors import InputError
from bouton.support.numbers import parse_number
from bouton.support.words import listed, plural, quoted

LARGEST_HEAP = 10**18


class Tokens:
    """Every refusal is one line that says what was expected, and what came instead."""

    def __init__(self, text: str) -> None:
        self._words = text.split()
        self._read = 0

    def word(self, expected: str) -> str:
        if self._read == len(self._words):
            raise InputError(f"expected {expected}, but the input ended")
        self._read += 1
        return self._words[self._read - 1]

    def choice(self, *choices: str) -> str:
        expected = listed(choices, "or")
        word = self.word(expected)
        if word.casefold() not in choices:
            raise unexpected(expected, word)
        return word.casefold()

    def number(self, name: str, least: int = 0, most: int = LARGEST_HEAP) -> int:
        return number_within(self.word(name), name, least, most)

    def numbers(
        self, count: int, noun: str, least: int = 0, most: int = LARGEST_HEAP
    ) -> Sequence[int]:
        words = self._words[self._read : self._read + count]
        if len(words) < count:
            raise InputError(f"expected {plural(count, noun)}, but found {len(words):,}")
        self._read += count
        # Plain digits, the usual case, are checked all at once: there may be a million.
        digits = "".join(words)
        if digits.isascii() and digits.isdigit() and max(map(len, words)) < 20:
            numbers = array("Q", map(int, words))
            if least <= min(numbers) and max(numbers) <= most:
                return numbers
        return array("Q", (number_within(word, f"a {noun}", least, most) for word in words))

    def rest(self) -> list[str]:
        words, self._read = self._words[self._read :], len(self._words)
        return words

    def end(self) -> None:
        if self._read < len(self._words):
            raise unexpected("the end of the input", self._words[self._read])


def number_within(word: str, name: str, least: int, most: int) -> int:
    try:
        number = parse_number(word)
    except InputError:
        number = None
    if number is None or not least <= number <= most:
        limit = "10^18" if most == LARGEST_HEAP else f"{most:,}"
        raise unexpected(f"{name} from {least} to {limit}", word)
    return number


def unexpected(expected: str, word: str) -> InputError:
    return InputError(f"expected {expected}, but found {quoted(word)}")
