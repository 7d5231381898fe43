"""Lists of numbers as people type them: any separator, with or without brackets."""

import re
from collections.abc import Sequence
from contextlib import suppress

from bouton.support.budget import Meter
from bouton.support.errors import InputError, Note
from bouton.support.numbers import as_typed, brief, hyphenated, parse_number
from bouton.support.words import listed, quoted, shorten

_CLOSERS = {"[": "]", "(": ")", "{": "}"}
_TOKEN = r"""[\[\](){}]|"[^"\n]*"|'[^'\n]*'|[^\s,;|\[\](){}]+"""
# Each is a pattern, and what to say of the text that it matches. No repeat is left unbounded
# where a match can fail after it, so that long lines take linear time.
_AMBIGUITIES = (
    (
        r"\b[0-9]{1,30}(?:,[0-9]{3}){0,9},0[0-9]+(?:,[0-9]{3}\b)*"
        r"|\b[1-9][0-9]{0,2}(?: [0-9]{3}){0,9} 0[0-9]{2}\b(?: [0-9]{3}\b)*"
        r"|\b[0-9]{1,3}(?:[\xa0\u202f\u2009][0-9]{3}\b)+"
        r'|(?<=")[0-9]{1,3}(?:[, ][0-9]{3}){1,9}(?=")',
        "{found} is ambiguous: write {joined} for one number, or {apart} for several",
    ),
    (
        r"\b[0-9]{1,30}+\s{0,9}([,;|])\s{0,9}\1[\s,;|]{0,99}[0-9]+",
        "{found} has an empty place; write 0 there, or take the separator out",
    ),
    (
        r"\b[0-9]{1,30}+(?:,[0-9]{1,30}+; ?|; ?[0-9]{1,30}+,)[0-9]+",
        "{found} is ambiguous: among semicolons, a comma may be a decimal comma or a separator; "
        "use one separator",
    ),
)
# These keep their meaning, and get a note: 5+5 or 5-3, 65,536, and 2,5×10^5.
_SUM = r"(?<![^\s,;\[({])[0-9]{1,30}(?:[-+*][0-9]{1,30}){1,9}(?![^\s,;\])}])"
_THOUSANDS = r"(?<![^\s\[{])[1-9][0-9]{0,2}(?:,[0-9]{3}){1,6}(?![^\s\]}])"
_DECIMAL_COMMA = r"(?<![^\s\[({])[1-9],[0-9]{1,3}(?:\*10\^|[eE]\+?)[0-9]+(?![^\s\])}])"


class NumberList:
    """Collects numbers line by line, and remembers how brackets grouped them."""

    def __init__(self, meter: Meter) -> None:
        self.numbers: list[int] = []
        self._meter = meter
        self._open: list[str] = []
        self._groups: list[tuple[int, int]] = []
        self._innermost_start: int | None = None

    def add(self, line: str) -> None:
        if len(line) < 100 and line.isascii() and line.isdigit():
            self.numbers.append(int(line))
            self._meter.tick()
            return
        for match in re.finditer(_TOKEN, checked_text(line, self._meter)):
            self._meter.tick()
            token = match[0]
            if token in _CLOSERS:
                self._open.append(token)
                self._innermost_start = len(self.numbers)
            elif token in _CLOSERS.values():
                self._close(token)
            elif token == "+":
                raise InputError(
                    "a + with spaces round it joins games, and this is one game's list"
                )
            elif token.startswith("+") and self.numbers:
                raise InputError(
                    f"{quoted(token)} is ambiguous: write "
                    f"{brief(self.numbers[-1])}{shorten(token)} for one number, or drop the +"
                )
            elif word := _unquoted(token):
                # What stands in quotes is one cell, and never a list.
                self.numbers += map(parse_number, hyphenated(word) if word == token else [word])

    def finish(self) -> Sequence[int] | list[list[int]]:
        """The numbers; as a list of lists when they stand in two or more brackets."""
        if self._open:
            raise InputError(f"a {self._open[-1]!r} is never closed")
        groups = [self.numbers[start:end] for start, end in self._groups]
        if groups and sum(map(len, groups)) < len(self.numbers):
            raise InputError("some numbers stand in brackets and some do not; choose one way")
        return groups if len(groups) > 1 else self.numbers

    def _close(self, bracket: str) -> None:
        if not self._open or _CLOSERS[self._open.pop()] != bracket:
            raise InputError(f"a {bracket!r} closes nothing")
        if self._innermost_start is not None:
            self._groups.append((self._innermost_start, len(self.numbers)))
        self._innermost_start = None


def read_numbers(text: str, meter: Meter) -> Sequence[int] | list[list[int]]:
    numbers = NumberList(meter)
    for line in text.splitlines():
        numbers.add(line)
    return numbers.finish()


def _unquoted(token: str) -> str:
    in_quotes = len(token) > 1 and token[0] == token[-1] and token[0] in "\"'"
    return token[1:-1].strip() if in_quotes else token


def checked_text(text: str, meter: Meter) -> str:
    """Numbers in the form that is read. Two equal readings are refused, and a lesser is noted."""
    if re.fullmatch("[ 1-9]*", text):
        return text  # saves compiling the patterns for the most common question
    text = as_typed(text)
    _refuse_ambiguity(text)
    note_rivals(text, meter, " ")
    return text


def note_rivals(text: str, meter: Meter, between: str) -> None:
    """`between` is what would stand between separate numbers."""
    if any(sign in text for sign in "-+*") and (found := re.search(_SUM, text)):
        with suppress(InputError):
            number, apart = parse_number(found[0]), re.sub("[-+*]", between, found[0])
            # In a set of takes, 4-4 is a range.
            if number or between == " ":
                read = f"{quoted(found[0])} is read as the one number {brief(number)}"
                meter.note(Note(f"{read}; for several, write {apart}"))
    for pattern, comma in ((_THOUSANDS, ""), (_DECIMAL_COMMA, ".")):
        if "," in text and (found := re.search(pattern, text)):
            read = f"{quoted(found[0])} is read as {listed(found[0].split(','))}"
            meter.note(Note(f"{read}; for one number, write {found[0].replace(',', comma)}"))


def _refuse_ambiguity(line: str) -> None:
    for pattern, message in _AMBIGUITIES:
        if found := re.search(pattern, line):
            groups = re.findall("[0-9]+", found[0])
            apart = " ".join(group.lstrip("0") or "0" for group in groups)
            raise InputError(
                message.format(
                    found=quoted(found[0]), joined=quoted("".join(groups)), apart=quoted(apart)
                )
            )
