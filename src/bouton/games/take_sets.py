"""Subtraction games from their typed takes: `1,3,4`, `{1, 3..5}`, `4-9` or a series' name."""

import re

from bouton.games.take_range import TakeRange
from bouton.model.codes import SUBTRACT, Code
from bouton.model.game import Game
from bouton.support.errors import InputError
from bouton.support.numbers import hyphenated, in_digits, parse_integer, parse_number
from bouton.support.words import quoted

MAX_TAKES = 1_000_000

# The first and the last of some neighbouring takes.
Span = tuple[int, int]


def take(text: str) -> Game[int]:
    spans, has_range = _read_set(text, "take:3")
    if has_range:
        return subtraction(text)
    if len(spans) > 1:
        raise InputError(f"{quoted(text)} is not one number; a list of takes is written sub:1,3,4")
    return TakeRange.of(1, spans[0][0])


def subtraction(text: str) -> Game[int]:
    if text[0].isalpha():
        from bouton.games.subtraction import from_series

        return from_series(text)
    spans, has_range = _read_set(text, "sub:1,3,4")
    if has_range and len(joined := _joined(spans)) == 1:
        return TakeRange.of(*joined[0])
    return _listing("sub", spans, has_range, SUBTRACT, ())


def all_but(text: str) -> Game[int]:
    return _listing("allbut", *_read_set(text, "allbut:2,4"), 0, (SUBTRACT,))


def _listing(
    family: str, spans: list[Span], has_range: bool, digit: int, repeat: tuple[int, ...]
) -> Game[int]:
    from bouton.games.take_and_break import TakeAndBreak

    spans = _joined(spans) if has_range else spans
    if sum(last - first + 1 for first, last in spans) > MAX_TAKES:
        raise _too_many()
    digits = tuple((take, digit) for first, last in spans for take in range(first, last + 1))
    written = ("..".join(map(in_digits, sorted(set(span)))) for span in spans)
    return TakeAndBreak(f"{family}:{','.join(written)}", Code(digits, repeat))


def _read_set(text: str, example: str) -> tuple[list[Span], bool]:
    """The takes in rising order, and whether a range was among them."""
    text = text.strip()
    if text[:1] + text[-1:] in ("{}", "[]", "()"):
        text = text[1:-1]
    if re.search(r"(?:\.\.|…) ?,|, ?(?:\.\.|…)", text):
        text = _without_ellipsis(text)
    text = re.sub(r" ?(?:\.{2,3}|…) ?", "..", text)
    words = [part for word in re.findall(r"[^\s,;]+", text) for part in hyphenated(word)]
    if not words:
        raise InputError(f"the set is empty; list the takes, like {example}")
    if len(words) > MAX_TAKES:
        raise _too_many()
    if thousands := re.search(r"(?<![0-9])[0-9]+,0[0-9]+", text):
        raise InputError(
            f"{quoted(thousands[0])} is ambiguous: write {thousands[0].replace(',', '')} for one "
            "take, or drop the leading zero for two"
        )
    ranges = list(map(_read_range, words))
    spans = {span or (parse_number(word),) * 2 for word, span in zip(words, ranges, strict=True)}
    if min(spans)[0] == 0:
        raise InputError("a take of 0 changes nothing, so play would never end; leave it out")
    return sorted(spans), any(ranges)


def _without_ellipsis(text: str) -> str:
    """`1, 2, …, 9` is a range, but `1, 3, …, 9` and `1, 2, 4, …` are not."""
    match = re.fullmatch(r" ?(\d{1,18}(?:, ?\d{1,18})*), ?(?:\.{2,3}|…) ?, ?([^,]+)", text)
    firsts = list(map(int, match[1].split(","))) if match else []
    if not match or firsts != list(range(firsts[0], firsts[0] + len(firsts))):
        raise InputError(f"{quoted(text)} leaves takes to be guessed; list them, or write 4..9")
    return f"{match[1]}..{match[2]}"


def _read_range(word: str) -> Span | None:
    """A hyphen is a minus where that leaves a take, as in 2^60-1."""
    first, dots, last = word.replace("–", "-").partition("..")
    if not dots:
        first, hyphen, last = first.partition("-")
        if not (hyphen and first) or "-" in last or first[-1] in "eE":
            return None
        if parse_integer(f"{first}-{last}") > 0:
            return None
    if not (first and last):
        raise InputError(f"the range {quoted(word)} needs both its ends, like 4..9")
    if (span := (parse_number(first), parse_number(last)))[0] > span[1]:
        raise InputError(f"the range {quoted(word)} ends before it starts")
    return span


def _joined(spans: list[Span]) -> list[Span]:
    joined = spans[:1]
    for first, last in spans:
        if first > joined[-1][1] + 1:
            joined.append((first, last))
        joined[-1] = joined[-1][0], max(joined[-1][1], last)
    return joined


def _too_many() -> InputError:
    return InputError(f"the set is too large: the limit is {MAX_TAKES:,} takes, or one range")
