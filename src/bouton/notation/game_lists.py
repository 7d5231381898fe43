"""Many games at once: patterns such as `0.1??`, and files that list games."""

import re
from collections.abc import Iterator
from itertools import islice, product
from math import prod

from bouton.notation.files import Files, decode, file_name, naming
from bouton.notation.game_names import names_a_game, parse_game
from bouton.notation.tabular import (
    Lines,
    Rows,
    filled_lines,
    note_titles,
    read_rows,
    separator_of,
    uncommented,
)
from bouton.support.budget import Meter
from bouton.support.errors import InputError, located
from bouton.support.words import plural, quoted

MAX_PATTERN_GAMES = 1 << 20
_HEADINGS = {"game", "games", "code", "codes"}
_MOST_TITLES = 20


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
    text = re.sub(r'\A"?sep=.*', "", decode(files.read(path), path))
    with naming(path):
        for number, line in _listing(text, meter):
            # A game with a colon may hold commas, so it ends only at a quote or a tab.
            for piece in re.split("[\"'\t\n]", line):
                words = [piece.strip(",; \xa0")] if ":" in piece else re.findall(r"[^\s,;]+", piece)
                with located(f"line {number}"):
                    for word in meter.paced(words):
                        parse_game(next(expand(word)), meter, None)
                games += words
    if not games:
        raise InputError(f"{file_name(path)} lists no games")
    return games


def _listing(text: str, meter: Meter) -> Lines:
    """The cells under the header, or with no header all lines."""
    titles: list[str] = []
    for start, line in islice(filled_lines(text), _MOST_TITLES):
        separator = separator_of(line).strip(" ") or ","
        names = [name.strip(" '\"").casefold() for name in line.split(separator)]
        if set(names) & _HEADINGS:
            note_titles(titles, meter)
            body = text.split("\n", start - 1)[-1]
            if any(names[1:]):
                return _column(read_rows(body, separator, start, meter))
            return islice(filled_lines(body, start), 1, None)
        if re.search(r"\.[0-9?]", line) or any(map(names_a_game, filter(None, names))):
            break
        titles.append(line)
    return filled_lines(text)


def _column(rows: Rows) -> Lines:
    names = [uncommented(name).strip(" '").casefold() for name in next(rows)[1]]
    place = next((at for at, name in enumerate(names) if name in _HEADINGS), None)
    for number, cells in rows:
        if place is None or len(cells) != len(names):
            raise InputError(
                f"line {number} has {plural(len(cells), 'cell')} under a header of "
                f"{len(names):,}; a game with commas goes in quotes"
            )
        yield number, uncommented(cells[place])
