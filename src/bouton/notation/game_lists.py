"""Many games at once: patterns such as `0.1??`, and files that list games."""

import csv
import re
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from bouton.notation.files import Files, decode, file_name
from bouton.notation.game_names import parse_game
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.words import plural, quoted

MAX_PATTERN_GAMES = 1 << 20
_HEADINGS = ("game", "games", "code", "codes")


def expand(pattern: str) -> Iterator[str]:
    """Each `?` of a code stands for every octal digit; before the point, that is 0 and 4."""
    if "?" not in pattern:
        return iter([pattern])
    pattern = pattern.strip()
    if not re.fullmatch(r"[048cC?]?\.[0-9A-Fa-f?\[\]]*", pattern):
        raise InputError(f"{quoted(pattern)} is no pattern; a ? is a digit of a code, as in 0.1??")
    choices = [
        mark if mark != "?" else "01234567" if place else "04" for place, mark in enumerate(pattern)
    ]
    if prod(map(len, choices)) > MAX_PATTERN_GAMES:
        raise InputError(f"{quoted(pattern)} is past the limit of {MAX_PATTERN_GAMES:,} games")
    return map("".join, product(*choices))


def read_game_list(path: str, files: Files, meter: Meter) -> list[str]:
    """The games and patterns of a file, or of the column of a table that is headed `game`."""
    games: list[str] = []
    column = None
    for number, line in enumerate(decode(files.read(path), path).split("\n"), 1):
        line = line.partition("#")[0]
        if not line.strip(",; \t") or (number == 1 and line.startswith("sep=")):
            continue
        try:
            if not games and not column and (column := _find_column(line)):
                continue
            words = _words(column.cell(line) if column else line)
            for word in meter.paced(words):
                parse_game(next(expand(word)), meter, None)
        except InputError as error:
            error.reason = f"{file_name(path)}, line {number:,}: {error.reason}"
            raise
        games += words
    if not games:
        raise InputError(f"{file_name(path)} lists no games")
    return games


class _Column(NamedTuple):
    separator: str
    place: int
    among: int

    def cell(self, line: str) -> str:
        if self.among == 1:
            return line
        cells = _cells(line, self.separator)
        if len(cells) != self.among:
            raise InputError(
                f"it has {plural(len(cells), 'cell')} under a header of {self.among:,}; "
                "a game with commas goes in quotes"
            )
        return cells[self.place]


def _find_column(line: str) -> _Column | None:
    separator = next((mark for mark in "\t;" if mark in line), ",")
    names = [cell.strip(" '").casefold() for cell in _cells(line, separator)]
    place = next((at for at, name in enumerate(names) if name in _HEADINGS), None)
    if place is None:
        return None
    return _Column(separator, place, len(names) if any(names[1:]) else 1)


def _cells(line: str, separator: str) -> list[str]:
    if '"' not in line:
        return line.split(separator)
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"{quoted(line)} is not a row of a table: {error}") from None


def _words(line: str) -> list[str]:
    """A game with a colon may hold commas, so it ends only at a quote, a tab or the line's end."""
    words: list[str] = []
    for piece in re.split("[\"'\t]", line):
        words += [piece.strip().strip(",; ")] if ":" in piece else re.findall(r"[^\s,;]+", piece)
    return words
