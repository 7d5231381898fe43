"""Many games at once: patterns such as `0.1??`, and files that list games."""

import re
from collections.abc import Iterator
from itertools import islice, product
from math import prod

from bouton.notation import tabular
from bouton.notation.files import Files, decode, file_name, naming
from bouton.notation.game_names import as_code, is_a_name, parse_game
from bouton.support.budget import Meter
from bouton.support.errors import InputError, located
from bouton.support.words import quoted

MAX_PATTERN_GAMES = 1 << 20
_HEADINGS = {"game", "games", "code", "codes"}
_MOST_TITLES = 20
_GAME = r"(?:[({][^(){}]*+[)}]|[^\s,;])+"


def expand(pattern: str) -> Iterator[str]:
    """Each `?` of a code stands for every octal digit; before the point, that is 0 and 4."""
    if "?" not in pattern:
        return iter([pattern])
    pattern = as_code(pattern.strip()) or pattern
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
            for piece in meter.paced(re.split("[\"'\t\n]", line)):
                words = [piece.strip(",; \xa0")] if ":" in piece else re.findall(_GAME, piece)
                with located(f"line {number}"):
                    for word in meter.paced(words):
                        parse_game(next(expand(word)), meter, None)
                games += words
    if not games:
        raise InputError(f"{file_name(path)} lists no games")
    return games


def _listing(text: str, meter: Meter) -> tabular.Lines:
    """The cells under the header, or with no header all lines."""
    titles: list[str] = []
    for start, line in islice(tabular.filled_lines(text), _MOST_TITLES):
        separator = tabular.separator_of(line).strip(" ") or ","
        names = next(tabular.read_rows(line, separator, start, meter), (0, []))[1]
        names = [name.strip("'").casefold() for name in names]
        if places := [place for place, name in enumerate(names) if name in _HEADINGS]:
            tabular.note_titles(titles, meter)
            body = "".join(text.split("\n", start)[start:])
            if not any(names[1:]):
                return tabular.filled_lines(body, start + 1)
            rows = list(tabular.read_rows(body, separator, start + 1, meter))
            if short := [
                at for at, cells in rows if len(cells) < len(names) and cells[0][:1] != "#"
            ]:
                raise InputError(f"line {short[0]} has fewer cells than the header")
            listed = (row for row in rows if any(row[1][places[0] :][:1]))
            return tabular.column_cells(listed, places[0], len(names), meter)
        if re.search(r"[.·•∙⋅][0-9?]", line) or any(map(is_a_name, re.findall(_GAME, line)[:1])):
            break
        titles.append(line)
    return tabular.filled_lines(text)
