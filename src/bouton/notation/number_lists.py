"""Lists of numbers as people type them: any separator, with or without brackets."""

import re
from collections.abc import Sequence

from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.numbers import brief, parse_number
from bouton.support.words import quoted, shorten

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
        refuse_ambiguity(line)
        for match in re.finditer(_TOKEN, line):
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
                self.numbers.append(parse_number(word))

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


def refuse_ambiguity(line: str) -> None:
    if re.fullmatch("[ 1-9]*", line):
        return  # saves compiling the patterns for the most common question
    for pattern, message in _AMBIGUITIES:
        if found := re.search(pattern, line):
            groups = re.findall("[0-9]+", found[0])
            apart = " ".join(group.lstrip("0") or "0" for group in groups)
            raise InputError(
                message.format(
                    found=quoted(found[0]), joined=quoted("".join(groups)), apart=quoted(apart)
                )
            )
