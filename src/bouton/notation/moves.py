"""Moves as a player types them: `take 2 from 0`, `split 1 into 3 4`, `0 -> 5 1`."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Any

from bouton.model.heaps import Layout, layout_of
from bouton.model.position import Move, Position, make_move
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
        states = read_run(position[place].ruleset, arrow[2], meter).states
        return legal_move(position, place, states)
    words, index = text.casefold(), None
    if prefix := re.fullmatch(rf"in (?:component )?({_NUMBER}),? (.*)", words):
        index, words = parse_number(prefix[1]), prefix[2]
    if index is None and len(position) == 1:
        index = 0
    layout = "heap" if index is None else layout_of(position[index].ruleset)
    found = None
    if layout == "heap":
        found = _heap_move(position, words, index)
    elif layout != "other" and index is not None:
        found = _row_move(position, index, words)
    if found is None:
        raise InputError(
            f"{quoted(text)} is no move that I can read; write it like {_FORMS[layout]}"
        )
    return found


def sample_moves(position: Position) -> list[str]:
    """A legal move of each shape, in short words that `read_move` takes."""
    samples: dict[tuple[Any, bool], str] = {}
    for index, component in enumerate(islice(position, 20)):
        ruleset, state = component
        for parts in islice(ruleset.options(state), 100):
            if layout_of(ruleset) != "heap" or sum(parts) > state:
                words = make_move(position, index, component, parts).text
            elif taken := state - sum(parts):
                leaving = f" leaving {' '.join(map(in_digits, parts))}" * (len(parts) > 1)
                words = f"take {in_digits(taken)} from {index}{leaving}"
            else:
                words = f"split {index} into {' '.join(map(in_digits, parts))}"
            samples.setdefault((layout_of(ruleset), len(parts) > 1), words)
    return list(samples.values())


def _listed_move(position: Position, text: str, meter: Meter) -> Move | None:
    """The move with these words, or else the only one whose words start so, in any case."""
    alike, start = [], text.casefold()
    for count, move in enumerate(meter.paced(position.moves())):
        if move.text == text:
            return move
        if count == _MOST_COMPARED:
            break
        if start in (move.text.casefold(), move.text.casefold().partition(" (")[0]):
            alike.append(move)
    return alike[0] if len(alike) == 1 else None


def _heap_move(position: Position, words: str, within: int | None) -> Move | None:
    # The engine's own wording ends in the result: "(5 → 1 and 3)".
    words = re.sub(r"(?: and split the rest)? \(.* (?:→|->) (.*)\)$", r" leaving \1", words)
    leaving = r"(?:,? (?:and )?(?:leaving|leave|into) (.+))?"
    taken: str | None = "0"
    if match := re.fullmatch(rf"split(?: heap)?(?: ({_NUMBER}))?{leaving}", words):
        place, rest = match.groups()
        if rest is None:
            raise InputError("say what the split leaves, as in `split 0 into 2 3`")
    elif match := re.fullmatch(rf"(?:take |remove |(?=.* from )){_TAKE}{leaving}", words):
        taken, place, rest = match.groups()
    else:
        return None
    index = _place(place or (None if within is None else str(within)), len(position), "heap")
    if within not in (None, index):
        raise InputError(f"that names both component {within} and heap {index}")
    ruleset, heap = position[index]
    if layout_of(ruleset) != "heap":
        raise InputError(f"component {index} is no heap; start the move with `in {index},`")
    left = _less(heap, parse_number(taken or "0"), f"heap {index}")
    if rest is None:
        return legal_move(position, index, _only_way(position, index, left))
    parts = [parse_number(word) for word in re.split(r"(?:,| |\band\b)+", rest) if word]
    if sum(parts) != left:
        raise InputError(f"the parts add up to {brief(sum(parts))}, but {brief(left)} are left")
    return legal_move(position, index, parts)


def _only_way(position: Position, index: int, left: int) -> Sequence[Any]:
    """What `left` stones become: one heap if that is legal, or else the only split there is."""
    ruleset, heap = position[index]
    if left == 0 or left == heap or ruleset.allows(heap, (left,)):
        return (left,)
    options = islice(ruleset.options(heap), _MOST_COMPARED)
    ways = [parts for parts in options if sum(parts) == left]
    if len(ways) > 1:
        example = " ".join(map(brief, ways[0]))
        raise InputError(f"the rest must be split; say how, as in `… leaving {example}`")
    return ways[0] if ways else (left,)


def _row_move(position: Position, index: int, words: str) -> Move | None:
    ruleset, state = position[index]
    stairs = layout_of(ruleset) == "stairs"
    noun = "stair" if stairs else "heap"
    words = re.sub(r"^(?:take|remove|slide|move) | \([^()]*\)", "", words)
    row = list(state)
    for clause in re.split(r",? and |, ", words):
        match = re.fullmatch(rf"{_TAKE}(?: to (?:stair )?({_NUMBER}))?", clause)
        if not match or (match[3] and not stairs):
            return None
        stones = parse_number(match[1])
        both = match[2] == "both" and len(row) == 2
        for place in (0, 1) if both else (_place(match[2], len(row), noun),):
            row[place] = _less(row[place], stones, f"{noun} {place}")
            if stairs and (place == 0 or (match[3] and parse_number(match[3]) != place - 1)):
                raise InputError("stones slide one stair down, and those on stair 0 stay there")
            if stairs:
                row[place - 1] += stones
    return legal_move(position, index, [tuple(row)])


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
