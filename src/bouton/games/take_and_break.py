"""Heap games that are given by a take-and-break code, and Grundy's game."""

import re
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from bouton.model.codes import LEAVE_TWO, SUBTRACT, Code
from bouton.model.game import Game
from bouton.model.heaps import Heap
from bouton.model.ruleset import Parts
from bouton.support.errors import InputError
from bouton.support.words import quoted

MAX_CODE_DIGITS = 10_000


class CodedGame(Game[int]):
    """A heap game whose code is all there is to say."""

    shape = Heap()

    @abstractmethod
    def code(self) -> Code: ...

    def options(self, heap: int, /) -> Iterator[Parts[int]]:
        return self.code().options(heap)

    def allows(self, heap: int, parts: Parts[int], /) -> bool:
        return self.code().allows(heap, parts)

    def acts_as_nim(self) -> bool:
        # Ferguson (1974): a subtraction heap of value 0 that has a move has one to value 1.
        return self.code().is_subtraction

    def reachable(self, heap: int, /) -> int:
        takes = islice(self.code().takes(heap), 20_000)
        take = next((take for take, digit in takes if digit > 1), None)
        return 0 if take is None else heap // (take + 2)


@dataclass(frozen=True)
class TakeAndBreak(CodedGame):
    name: str
    rules: Code = field(hash=False, repr=False)

    def code(self) -> Code:
        return self.rules


def from_code(text: str, name: str | None = None) -> CodedGame:
    """A code such as `0.77`, `.137`, `0.3F` or `4.[3]`, where brackets repeat for ever."""
    whole, places, cycle = _read_code(text)
    digits = [(take, int(digit, 16)) for take, digit in enumerate(whole + places)]
    # The kernel indexes the repeating digits by the take itself.
    turn = -len(digits) % len(cycle) if cycle else 0
    repeat = tuple(int(digit, 16) for digit in cycle[turn:] + cycle[:turn])
    default = [repeat[take % len(repeat)] if repeat and take else 0 for take, _ in digits]
    code = Code(tuple(pair for pair in digits if pair[1] != default[pair[0]]), repeat)
    if code == Code(((0, LEAVE_TWO),), (SUBTRACT,)):
        from bouton.games.lasker import Lasker

        return Lasker()
    written = f"{whole}.{places}[{cycle}]" if cycle else f"{whole}.{places or 0}"
    return TakeAndBreak(name or written, code)


def grundys_game() -> TakeAndBreak:
    return TakeAndBreak("grundy", Code(((0, LEAVE_TWO),), unequal=True))


def _read_code(text: str) -> tuple[str, str, str]:
    """The digit before the point, those after it, and the shortest run that then repeats."""
    if "." not in text:
        raise InputError(f"{quoted(text)} is not a game; a code has a point, like 0.77")
    if len(text.partition(".")[2]) - 2 * text.endswith("]") > MAX_CODE_DIGITS:
        raise InputError(f"the code is too long: the limit is {MAX_CODE_DIGITS:,} digits")
    if stray := re.search(r"[^0-9A-Fa-f.\[\]]", text):
        raise InputError(f"the code {quoted(text)} has {stray[0]!r}, which is no digit from 0 to F")
    match = re.fullmatch(r"(\w*)\.(\w*)(?:\[(\w+)\])?", text.upper())
    if not match or text == ".":
        raise InputError(f"{quoted(text)} is not a code; write it like 0.77, 0.3F or 0.1[37]")
    whole, places, cycle = match[1] or "0", match[2], match[3] or ""
    if whole not in ("0", "4", "8", "C"):
        raise InputError(
            f"the code {quoted(text)} must start with 0, 4, 8 or C: "
            "a move that takes nothing can only split the heap"
        )
    if not cycle.strip("0"):
        return whole, places.rstrip("0"), ""
    return whole, places, cycle[: (cycle * 2).index(cycle, 1)]
