"""Finite commutative monoids with a losing part, and how they are written."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from string import ascii_lowercase


class Monoid:
    """Element 0 is the identity. Each element's word is its least product of generators.

    A word lists its generators, by any numbers, from the largest down.
    """

    def __init__(self, table: Sequence[int], loses: bytes, words: Sequence[Sequence[int]]) -> None:
        self.order = len(loses)
        self.loses = loses
        self._table = table
        self._words = [tuple(word) for word in words]

    def times(self, left: int, right: int) -> int:
        return self._table[left * self.order + right]

    def name(self, element: int) -> str:
        return self._spelt(self._words[element])

    def presentation(self) -> str:
        """Generators and relations. Applied from left to right, they turn any word into a name."""
        generators = ", ".join(self._letters.values())
        return f"<{generators} | {', '.join(self._relations())}>"

    def _relations(self) -> Iterator[str]:
        """One for each word that is no name, though all its parts are."""
        elements = {word: element for element, word in enumerate(self._words)}
        longer = {
            (*word, generator): self.times(element, elements[generator,])
            for word, element in elements.items()
            for generator in self._letters
            if word and generator <= word[-1]
        }
        for word, element in sorted(longer.items()):
            parts = (word[:place] + word[place + 1 :] for place in range(len(word)))
            if word not in elements and all(part in elements for part in parts):
                yield f"{self._spelt(word)} = {self.name(element)}"

    @cached_property
    def _letters(self) -> dict[int, str]:
        generators = (word[0] for word in self._words if len(word) == 1)
        return {
            generator: ascii_lowercase[number % 26] + "'" * (number // 26)
            for number, generator in enumerate(generators)
        }

    def _spelt(self, word: Sequence[int]) -> str:
        powers = sorted(Counter(word).items())
        return "".join(self._letters[g] + f"^{power}" * (power > 1) for g, power in powers) or "1"
