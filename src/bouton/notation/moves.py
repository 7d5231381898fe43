"""Moves as a player types them: `take 2 from 0`, `split 1 into 3 4`, `0 -> 5 1`."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from bouton.model.heaps import Heap, Row
from bouton.model.position import Move, Position, make_move
from bouton.model.shape import Layout
from bouton.notation.legality import legal_move
from bouton.notation.positions import read_run
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.numbers import brief, in_digits, parse_number
from bouton.support.words import plural, quoted

# How many of the legal moves are compared with the typed words.
_MOST_COMPARED = 5000
_NUMBER = r"[0-9][0-9_^*e+-]*"
_TAKE = rf"({_NUMBER})(?: stones?)?(?: from (?:heap |stair )?({_NUMBER}|both)(?: heaps)?)?"
# What a heap becomes: `leaving 1 3`, or `(5 → 1 and 3)`.
_RESULT = (
    r"(?:,? (?:and )?(?:leaving|leave|into) (.+)|(?: and split the rest)? \(.* (?:→|->) (.*)\))?"
)

_FORMS: dict[Layout, str] = {
    "heap": "`take 2 from 0`",
    "heaps": "`take 2 from 0` or `take 2 from 0 and 2 from 1`",
    "stairs": "`slide 2 from 1`",
    "other": "`0 -> STATE`, or the words or the number of a move that `moves` lists",
}


def read_move(position: Position, text: str, meter: Meter) -> Move:
    """Raises `InputError`, with the reason, unless the text is a legal move."""
    text = " ".join(text.split()).rstrip(".")
    if listed := _listed_move(position, text, meter):
        return listed
    if arrow := re.fullmatch(rf"(?i)(?:heap |component )?({_NUMBER}) ?(?:->|→| to )(.*)", text):
        place = parse_number(arrow[1])
        states = read_run(position[place].game, arrow[2], meter).states
        return legal_move(position, place, states)
    words, index = text.casefold(), None
    if prefix := re.fullmatch(rf"in (?:component )?({_NUMBER}),? (.*)", words):
        index, words = parse_number(prefix[1]), prefix[2]
    if index is None and len(position) == 1:
        index = 0
    shape = Heap() if index is None else position[index].shape
    found = None
    if shape.is_heap:
        found = _heap_move(position, words, index)
    elif isinstance(shape, Row) and shape.layout != "other" and index is not None:
        found = _row_move(position, index, shape, words)
    if found is None:
        raise InputError(
            f"{quoted(text)} is no move that I can read; write it like {_FORMS[shape.layout]}"
        )
    return found


def sample_moves(position: Position) -> list[str]:
    """A legal move of each shape, in short words that `read_move` takes."""
    samples: dict[tuple[Any, bool], str] = {}
    for index, component in enumerate(islice(position, 20)):
        game, state = component
        for parts in islice(game.options(state), 100):
            if not game.shape.is_heap:
                words = make_move(position, index, component, parts).text
            elif taken := state - sum(parts):
                leaving = f" leaving {' '.join(map(in_digits, parts))}" * (len(parts) > 1)
                words = f"take {in_digits(taken)} from {index}{leaving}"
            else:
                words = f"split {index} into {' '.join(map(in_digits, parts))}"
            samples.setdefault((game.shape.layout, len(parts) > 1), words)
    return list(samples.values())


def _listed_move(position: Position, text: str, meter: Meter) -> Move | None:
    """The move with these words, or else the only one that has them in some case."""
    alike = []
    for move in meter.paced(islice(position.moves(), _MOST_COMPARED)):
        if move.text == text:
            return move
        remark = position[move.index].game.remark(move.from_, move.to)
        if move.text.casefold() in (text.casefold(), (text + remark).casefold()):
            alike.append(move)
    return alike[0] if len(alike) == 1 else None


def _heap_move(position: Position, words: str, within: int | None) -> Move | None:
    split = re.fullmatch(rf"split()(?: heap)?(?: ({_NUMBER}))?{_RESULT}", words)
    match = split or re.fullmatch(rf"(?:take |remove |(?=.* from )){_TAKE}{_RESULT}", words)
    if match is None:
        return None
    taken, place, rest = match[1], match[2], match[3] or match[4]
    if split and rest is None:
        raise InputError("say what the split leaves, as in `split 0 into 2 3`")
    index = _place(place or (None if within is None else str(within)), len(position), "heap")
    if within not in (None, index):
        raise InputError(f"that names both component {within} and heap {index}")
    if not position[index].shape.is_heap:
        raise InputError(f"component {index} is no heap; start the move with `in {index},`")
    left = _less(position[index].state, parse_number(taken or "0"), f"heap {index}")
    if rest is None:
        return legal_move(position, index, _only_way(position, index, left))
    parts = [parse_number(word) for word in re.split(r"(?:,| |\band\b)+", rest) if word]
    if sum(parts) != left:
        raise InputError(f"the parts add up to {brief(sum(parts))}, but {brief(left)} are left")
    return legal_move(position, index, parts)


def _only_way(position: Position, index: int, left: int) -> Sequence[Any]:
    """What `left` stones become: one heap if that is legal, or else the only split there is."""
    game, heap = position[index]
    if left == 0 or left == heap or game.allows(heap, (left,)):
        return (left,)
    options = islice(game.options(heap), _MOST_COMPARED)
    ways = [parts for parts in options if {*map(type, parts)} == {int} and sum(parts) == left]
    if len(ways) > 1:
        example = " ".join(map(brief, ways[0]))
        raise InputError(f"the rest must be split; say how, as in `… leaving {example}`")
    return ways[0] if ways else (left,)


def _row_move(position: Position, index: int, shape: Row, words: str) -> Move | None:
    row = position[index].state
    words = re.sub(r"^(?:take|remove|slide|move) | \([^()]*\)", "", words)
    for clause in re.split(r",? and |, ", words):
        match = re.fullmatch(rf"{_TAKE}(?: to (?:stair )?({_NUMBER}))?", clause)
        if not match or (match[3] and shape.layout != "stairs"):
            return None
        stones, both = parse_number(match[1]), match[2] == "both" and len(row) == 2
        for place in (0, 1) if both else (_place(match[2], len(row), shape.noun),):
            _less(row[place], stones, f"{shape.noun} {place}")
            row = shape.take(row, place, stones)
            if match[3] and parse_number(match[3]) != place - 1:
                raise InputError("stones slide one stair down, and no further")
    return legal_move(position, index, [row])


def _place(text: str | None, count: int, noun: str) -> int:
    if text is None and count == 1:
        return 0
    if text is None or text == "both":
        raise InputError(f"say which {noun}, as in `… from 0`")
    place = parse_number(text)
    if place >= count:
        raise InputError(f"there is no {noun} {brief(place)} among {plural(count, noun)}, from 0")
    return place


def _less(stones: int, taken: int, where: str) -> int:
    if taken > stones:
        raise InputError(f"{where} has only {brief(stones)}, so {brief(taken)} cannot be taken")
    return stones - taken
