"""Whether an output answers an input."""

from collections.abc import Callable
from enum import Enum, auto
from itertools import zip_longest

from bouton.support.words import quoted
from bouton.theory.nim import nim_sum


class _Played(Enum):
    """What comes of reading an output as a move."""

    NO_MOVE = auto()
    ILLEGAL = auto()
    LOSES = auto()
    WINS = auto()


def fault_in(task: str, text: str, expected: str, output: str, *, exact: bool) -> str | None:
    """What is wrong with `output`, or None. `expected` is the reference answer to `text`."""
    if task == "15":
        return _classification_fault(expected, output)
    wanted, given = expected.split(), output.split()
    if given == wanted:
        return _difference("line", _lines(expected), _lines(output)) if exact else None
    if task in _PLAYS:
        match _PLAYS[task]([int(word) for word in text.split()[1:]], given):
            case _Played.WINS:
                return "the move wins, but --exact wants the reference's" if exact else None
            case _Played.LOSES:
                return "the move is legal, but the opponent then wins"
            case _Played.ILLEGAL:
                return "the move is not legal"
    return _difference("token", wanted, given)


def _lines(output: str) -> list[str]:
    """Systems differ in how lines end, so that is no difference between programs."""
    return output.replace("\r\n", "\n").removesuffix("\n").split("\n")


def _difference(unit: str, wanted: list[str], given: list[str]) -> str | None:
    for place, (right, found) in enumerate(zip_longest(wanted, given), 1):
        if found is None:
            return f"the output ends before {unit} {place:,}, which should be {quoted(right)}"
        if right is None:
            return f"the output should end before {unit} {place:,}, which is {quoted(found)}"
        if found != right:
            return f"{unit} {place:,} is {quoted(found)}, and should be {quoted(right)}"
    return None


def _classification_fault(expected: str, output: str) -> str | None:
    first, _, justification = output.strip().partition("\n")
    if wrong_class := _difference("line", _lines(expected)[:1], [first.strip()]):
        return wrong_class
    return None if justification else "a line that justifies the class should follow it"


def _play_nim(heaps: list[int], words: list[str]) -> _Played:
    match _numbers(words):
        case [index, left] if index < len(heaps) and left < heaps[index]:
            return _Played.LOSES if nim_sum(heaps) ^ heaps[index] ^ left else _Played.WINS
        case [_, _]:
            return _Played.ILLEGAL
    return _Played.NO_MOVE


def _play_staircase(stairs: list[int], words: list[str]) -> _Played:
    match words[:1], _numbers(words[1:]):
        case ["FIRST"], [stair, count] if 0 < stair < len(stairs) and 0 < count <= stairs[stair]:
            stairs[stair] -= count
            stairs[stair - 1] += count
            return _Played.LOSES if nim_sum(stairs[1::2]) else _Played.WINS
        case ["FIRST"], [_, _]:
            return _Played.ILLEGAL
    return _Played.NO_MOVE


def _numbers(words: list[str]) -> list[int]:
    plain = all(word.isascii() and word.isdigit() and len(word) <= 20 for word in words)
    return [int(word) for word in words] if plain else []


_PLAYS: dict[str, Callable[[list[int], list[str]], _Played]] = {
    "3": _play_nim,
    "13": _play_staircase,
}
