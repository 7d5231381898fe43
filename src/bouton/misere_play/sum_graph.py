"""Whole positions as the vertices of one graph, for the methods that cannot add up components."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from bouton.model.position import Component, Position, has_move
from bouton.model.ruleset import Ruleset
from bouton.support.budget import Meter
from bouton.values.evaluator import Evaluators

# A position is a sorted tuple of numbers: -n for a Nim heap of n, and from 0 up an index into the
# list of other components. Large Nim heaps thus come first, where a quick win is most likely.
Key = tuple[int, ...]
_ONE = -1


class SumGraph:
    """Three identities, true in both conventions, keep it small.

    A component with no move is nothing, two Nim heaps of 1 cancel, and a game that acts as Nim
    is its Nim heaps.
    """

    def __init__(self, evaluators: Evaluators) -> None:
        self.evaluators = evaluators
        self.components: list[Component] = []
        self._keys: dict[Component, Key] = {}
        self._options: dict[int, list[Key]] = {}

    def numbers(self, ruleset: Ruleset[Any], parts: Sequence[Any], meter: Meter) -> Key:
        """The numbers of `parts`, not yet in order."""
        numbers: list[int] = []
        for state in self.evaluators(ruleset).explorer.reduce(parts):
            component = Component(ruleset, state)
            if component not in self._keys:
                self._keys[component] = self._number(component, meter)
            numbers += self._keys[component]
        return tuple(numbers)

    def key(self, position: Position, meter: Meter) -> Key:
        runs = (self.numbers(ruleset, states, meter) for ruleset, states in position.runs)
        return normalised(number for numbers in runs for number in numbers)

    def without_each(
        self, position: Position, meter: Meter
    ) -> Iterator[tuple[int, Component, Key]]:
        """Each component, with the numbers of all the others."""
        each = [self.numbers(ruleset, (state,), meter) for ruleset, state in position]
        everything = tuple(number for numbers in each for number in numbers)
        start = 0
        for index, component in enumerate(position):
            end = start + len(each[index])
            yield index, component, everything[:start] + everything[end:]
            start = end

    def children(self, key: Key, meter: Meter) -> Iterator[Key]:
        for place, number in enumerate(key):
            if place == 0 or number != key[place - 1]:
                others = key[:place] + key[place + 1 :]
                for option in self._options.get(number) or self._find_options(number, meter):
                    meter.tick()
                    yield normalised(others + option)

    def _number(self, component: Component, meter: Meter) -> Key:
        ruleset, state = component
        evaluator = self.evaluators(ruleset)
        if ruleset.acts_as_nim():
            heaps = ruleset.nim_heaps(state, evaluator.value(state, meter))
            return tuple(-heap for heap in heaps if heap)
        evaluator.explorer.enter(state, meter)
        evaluator.explorer.require_reach(state, meter)
        moves = False
        for parts in evaluator.explorer.checked_options(state):
            meter.tick()
            moves = True
            if any(has_move(ruleset, part) for part in parts):
                self.components.append(component)
                return (len(self.components) - 1,)
        return (_ONE,) if moves else ()

    def _find_options(self, number: int, meter: Meter) -> Iterator[Key]:
        """Lazily, since a win may come long before the last; a finished list is kept."""
        if number < 0:
            yield from ((-left,) if left else () for left in range(-number))
            return
        ruleset, state = self.components[number]
        found: dict[Key, None] = {}
        for parts in self.evaluators(ruleset).explorer.checked_options(state):
            meter.tick()
            option = normalised(self.numbers(ruleset, parts, meter))
            if option not in found:
                found[option] = None
                yield option
        self._options[number] = list(found)


def normalised(numbers: Iterable[int]) -> Key:
    ordered = sorted(numbers)
    ones = ordered.count(_ONE)
    if ones > 1:
        first = ordered.index(_ONE)
        del ordered[first : first + ones - ones % 2]
    return tuple(ordered)
