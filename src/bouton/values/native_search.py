"""The kernel's search over compiled rules, run in slices within the budget."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain, compress, count, product
from typing import TYPE_CHECKING, Any, Literal

from bouton import _kernel
from bouton.own_rules.games import OwnGame
from bouton.own_rules.states import length_of
from bouton.support.budget import Meter, Status, searching
from bouton.support.packed import pack

if TYPE_CHECKING:
    from bouton.own_rules.compiling import Compiled

Goal = Literal["grundy", "outcome", "misere"]
# Many states: the range of each of their numbers.
Block = Sequence[range]

_CHUNK = 1 << 18
_TYPECODES = {1: "B", 2: "H", 4: "I"}
_MOST_WORDS_ASKED = 1 << 22
# Asking Python for a state's options costs more than leaving that state to its search.
_FREE_ASKS, _STATES_PER_ASK = 500, 4
# What a state and a word of options cost the search in Python, in words listed natively.
_WORDS_PER_STATE, _WORDS_PER_WORD = 5000, 150


class Stuck(Exception):
    """The native search cannot go on, or should not. The argument says why."""


class NativeSearch:
    """Values for one goal. An outcome's value is 0 for a loss and 1 for a win."""

    def __init__(self, game: OwnGame, code: "Compiled", goal: Goal, *, is_tuple: bool) -> None:
        self._game, self._goal, self._is_tuple = game, goal, is_tuple
        self._kind: Any = tuple if is_tuple else int
        self._code = code  # the kernel has only its address
        self._kernel = _kernel.Search(code.address, code.width, code.scratch_words, goal)
        self._meter = Meter()
        self._asked = self._most_asked = 0
        #: Whether the function makes options on demand, so that Python can stop at a losing one.
        self.is_lazy = False

    def known(self, state: Any) -> int | None:
        if not isinstance(state, self._kind):
            return None
        try:
            return self._kernel.value(state if self._is_tuple else (state,))
        except (TypeError, ValueError):
            return None

    def value(self, state: Any, meter: Meter) -> int:
        while (value := self.known(state)) is None:
            if length_of((state,)) != (self._code.width if self._is_tuple else None):
                raise Stuck("play has states of several shapes, or beyond 64 bits")
            self._settle(state if self._is_tuple else (state,), 1, meter)
        return value

    def total(self, parts: Sequence[Any], meter: Meter) -> int:
        total = 0
        for part in parts:
            total ^= self.value(part, meter)
        return total

    def values(self, block: Block, meter: Meter) -> Sequence[int]:
        """Packed, with the last number running fastest."""
        values = array("B")
        for chunk in self._chunks(block, meter):
            if chunk.itemsize > values.itemsize:
                meter.reserve(chunk.itemsize * len(values))
                values = array(chunk.typecode, values)
            values += chunk
        return values

    def places(self, value: int, block: Block, meter: Meter, first: int = 0) -> Sequence[int]:
        """Where this value is among `values`, counting from `first`."""
        matches = (map(value.__eq__, chunk) for chunk in self._chunks(block, meter))
        return pack(compress(count(first), chain.from_iterable(matches)), meter)

    def listing(self, state: Sequence[int], most: int, meter: Meter) -> list[int] | None:
        """The first records of the compiled options, if there is an answer."""
        self._meter = meter
        return self._kernel.records(state, most, self)

    def _chunks(self, block: Block, meter: Meter) -> Iterator["array[int]"]:
        *leading, line = block
        width = 1
        for numbers in product(*leading):
            for start in line[::_CHUNK]:
                first, length = (*numbers, start), min(_CHUNK, line.stop - start)
                self._settle(first, length, meter)
                width, data = self._kernel.packed(first, length, width)
                yield array(_TYPECODES[width], data)

    def _settle(self, first: Sequence[int], length: int, meter: Meter) -> None:
        kernel, self._meter = self._kernel, meter
        entered = kernel.entered

        def status() -> Status:
            if self._goal == "misere":
                return searching("the misère search", entered, "positions")
            return searching(f"the search in {self._game}", entered, "states")

        meter.status = status
        kernel.start(first, length, self)
        finished: bool | None = False
        while not finished:
            self._most_asked = _FREE_ASKS + entered // _STATES_PER_ASK
            # Short slices keep that limit in step with the states.
            states = int(min(meter.states_left + 1, self._most_asked))
            finished = kernel.run(meter.seconds_to_tick, states, self)
            before, entered = entered, kernel.entered
            meter.visit(entered - before)
            if finished is None:
                raise Stuck("play has a cycle, sinks below zero, or outgrows 64 bits or a list")
            if self.is_lazy and self._lists_in_vain():
                raise Stuck("Python can stop at the first losing option, and need not list them")

    def _lists_in_vain(self) -> bool:
        kernel = self._kernel
        needed = kernel.work - kernel.spared
        return kernel.spared > _WORDS_PER_STATE * kernel.entered + _WORDS_PER_WORD * needed

    # The kernel calls these two.

    def reserve(self, size: int, /) -> None:
        self._meter.tick()
        self._meter.reserve(size)

    def records(self, state: list[int], /) -> list[int] | None:
        self._asked += 1
        if self._asked > self._most_asked:
            raise Stuck("too many states overflow 64 bits, or need Python otherwise")
        words: list[int] = []
        for parts in self._game.options(tuple(state) if self._is_tuple else state[0]):
            self._meter.tick()
            words.append(len(parts))
            for part in parts:
                if self._is_tuple and (type(part) is not tuple or len(part) != len(state)):
                    return None
                words += part if self._is_tuple else (part,)
            if len(words) > _MOST_WORDS_ASKED:
                return None
        return words if {*map(type, words)} <= {int} else None
