"""Proving that the options of every heap are exactly those of a take-and-break code.

The code is read off the families, so that each of their options is one of its moves. Then each of
its moves is shown to be in some family.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from bouton.games.lasker import Lasker
from bouton.games.nim import Nim
from bouton.games.take_and_break import MAX_CODE_DIGITS, TakeAndBreak, grundys_game
from bouton.games.take_range import TakeRange
from bouton.model.codes import SUBTRACT, Code
from bouton.model.game import Game
from bouton.own_rules.recognition.families import Family
from bouton.own_rules.recognition.linear import COUNTER, SPARE, Linear, Region, Unproved, unknown
from bouton.support.budget import Meter
from bouton.support.numbers import in_digits

_HEAP, _PART = unknown(0), unknown(SPARE)
_MOST_LISTED_TAKES = 200_000
_LONGEST_WRITTEN = 100


class _Piece(NamedTuple):
    """Options that take from `least` to `most` stones, and leave these `parts`, none empty."""

    least: int
    most: float
    region: Region
    parts: tuple[Linear, ...]


class _Takes(NamedTuple):
    """Neighbouring takes that may leave one number of parts, and the pieces that they are from."""

    least: int
    most: float
    pieces: list[_Piece]


def game_of(families: Sequence[Family], meter: Meter) -> Game[int]:
    """The built-in game that has the same moves, but for empty heaps. Raises `Unproved`."""
    pieces: dict[int, list[_Piece]] = defaultdict(list)
    for family in families:
        meter.tick()
        for piece in _pieces(family):
            pieces[len(piece.parts)].append(piece)
    if not pieces or max(pieces) > 2:
        raise Unproved
    unequal = bool(pieces[2]) and all(map(_is_unequal, pieces[2]))
    takes = [_merged(pieces[parts], parts) for parts in range(3)]
    for parts, spans in enumerate(takes):
        for span in spans:
            covers = (cover for piece in meter.paced(span.pieces) for cover in _covers(piece))
            if not _moves(span, parts, unequal).is_covered(covers):
                raise Unproved
    return _game(takes, unequal)


def _pieces(family: Family) -> Iterator[_Piece]:
    """The family, divided by which of its parts are empty."""
    parts = [part for (part,) in family.parts]
    take = _HEAP - sum(parts, Linear(0))
    if not family.region.implies(*parts):
        raise Unproved
    cases: list[tuple[Region, tuple[Linear, ...]]] = [(family.region, ())]
    for part in parts:
        empty = [(region.where(part * -1), kept) for region, kept in cases]
        filled = [(region.where(part - 1), (*kept, part)) for region, kept in cases]
        cases = [case for case in empty + filled if not case[0].is_empty()]
        if any(len(kept) > 2 for _, kept in cases):
            raise Unproved
    for region, kept in cases:
        least, most = region.bounds(take)
        if least < (0 if len(kept) == 2 else 1) or (len(kept) == 2 and least != most):
            raise Unproved
        if least <= most:
            yield _Piece(int(least), most, region, kept)


def _is_unequal(piece: _Piece) -> bool:
    one, other = piece.parts
    return piece.region.where(one - other, other - one).is_empty()


def _merged(pieces: list[_Piece], parts: int) -> list[_Takes]:
    spans: list[_Takes] = []
    for piece in sorted(pieces, key=lambda piece: piece.least):
        if spans and piece.least <= spans[-1].most + (parts < 2):
            spans[-1] = spans[-1]._replace(most=max(spans[-1].most, piece.most))
            spans[-1].pieces.append(piece)
        else:
            spans.append(_Takes(piece.least, piece.most, [piece]))
    return spans


def _moves(takes: _Takes, parts: int, unequal: bool) -> Region:
    """The code's moves with these takes, each as a heap and the smaller part that is left."""
    if parts == 2:
        return Region([_PART - 1, _HEAP - takes.least - _PART * 2 - unequal])
    take = _HEAP - _PART * parts
    region = Region([take - takes.least, _PART - 1])
    return region if takes.most == inf else region.where(take * -1 + int(takes.most))


def _covers(piece: _Piece) -> Iterator[Region]:
    """Its moves, each as a heap and either part."""
    if not piece.parts:
        yield piece.region.shadow(COUNTER)
    for part in piece.parts:
        yield piece.region.where(_PART - part, part - _PART).shadow(COUNTER)


def _game(takes: Sequence[Sequence[_Takes]], unequal: bool) -> Game[int]:
    emptying, leaving, splitting = ([span[:2] for span in spans] for spans in takes)
    if emptying == leaving and len(leaving) == 1 and not splitting:
        least, most = leaving[0]
        if _LONGEST_WRITTEN < most < inf:
            return TakeRange.of(least, int(most))
    code = _code(takes, unequal)
    if not _has_table(code):
        raise Unproved
    known = (Nim(), Code(repeat=(SUBTRACT,))), *((g, g.code()) for g in (Lasker(), grundys_game()))
    return next((game for game, its in known if its == code), TakeAndBreak(_name(code), code))


def _code(takes: Sequence[Sequence[_Takes]], unequal: bool) -> Code:
    spans = [(span, 1 << parts) for parts, each in enumerate(takes) for span in each]
    repeat = sum(bit for span, bit in spans if span.most == inf)
    last = max(span.least if span.most == inf else int(span.most) for span, _ in spans)
    ranges = [(range(span.least, int(min(span.most, last)) + 1), bit) for span, bit in spans]
    listed = last if repeat else sum(each.stop - each.start for each, _ in ranges)
    if repeat not in (0, SUBTRACT) or listed > 2 * _MOST_LISTED_TAKES:
        raise Unproved
    digits = Counter(dict.fromkeys(range(1, last) if repeat else (), 0))
    for each, bit in ranges:
        digits.update(dict.fromkeys(each, bit))
    unusual = (pair for pair in sorted(digits.items()) if pair[1] != repeat)
    return Code(tuple(unusual), (repeat,) if repeat else (), unequal=unequal)


def _has_table(code: Code) -> bool:
    """The kernel takes only those endless codes that could be typed."""
    if code.is_finite or code.is_all_but:
        return True
    return not code.unequal and code.last_take <= MAX_CODE_DIGITS


def _name(code: Code) -> str:
    """As it would be typed, where that is short."""
    if code.is_subtraction:
        takes = [take for take, _ in code.digits]
        half = _LONGEST_WRITTEN // 2
        ends = [takes] if len(takes) <= _LONGEST_WRITTEN else [takes[:half], takes[-half:]]
        written = ",…,".join(",".join(map(in_digits, end)) for end in ends)
        return ("allbut:" if code.repeat else "sub:") + written
    if code.last_take > _LONGEST_WRITTEN:
        return "a take-and-break code"
    places = "".join(str(code.digit(take)) for take in range(1, code.last_take + 1))
    written = f"{code.digit(0)}.{places}[3]" if code.repeat else f"{code.digit(0)}.{places or 0}"
    return written + " without equal splits" * code.unequal
