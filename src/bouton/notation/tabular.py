"""Headers and columns in a file of numbers."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from bouton.support.errors import InputError, Remedy
from bouton.support.words import excerpt, quoted

_SEPARATORS = "\t;|,"
_NUMBER = re.compile(r"""[\s"'\[({]*(?:[-+−]?[.\d]|\])""")
# What programs write for a number that they lack. Taken for a header, it would vanish unseen.
_NO_NUMBER = re.compile(r"-?(?:nan|n/?a|null|none|inf(?:inity)?|true|false)|#\S+", re.IGNORECASE)
_ROW_LABELS = {"", "#", "i", "id", "idx", "index", "no", "no.", "nr", "unnamed: 0"}
_MOST_TITLES = 10_000
_SAMPLE_ROWS = 1000


def split_header(text: str) -> tuple[str, int, str]:
    """The header (or ""), the number of lines up to the data, and the data.

    Titles, comments and blank lines may stand above the header. A line that might hold data is
    never passed over.
    """
    header, above, number, at = "", [""], 0, 0
    for match in islice(re.finditer(r"^(?=[^\n]*[^\s,;|\"]).+$", text, re.MULTILINE), _MOST_TITLES):
        line, gap = match[0].strip(" "), text.count("\n", at, match.start())
        number, at = number + gap, match.start()
        if re.match(r'#(?: |$|[a-z])|//|"?sep=', line):
            continue
        cells = [cell.strip(' "') for cell in re.split(f"[{_SEPARATORS}]", line[:10_000])]
        under_header = bool(header) and gap == 1
        if not _is_text(line, cells, above if under_header else None):
            if under_header and sum(map(bool, above)) == 1 and _numbers_in(header):
                raise _mixed(header, number)
            return header, number, text[at:]
        if sum(map(bool, cells)) == 1 and (_numbers_in(line) > 1 or re.search(r": *\d+$", line)):
            raise _mixed(line, number + 1)
        header, above = line, cells
    if header:
        raise InputError(f"it holds no list of numbers, only text such as {quoted(header)}")
    return "", 0, text


def _is_text(line: str, cells: list[str], above: list[str] | None) -> bool:
    """Whether the line is a title or a header. `above` is such a line right above it, if any."""
    if cells == ["", "0"] and above is None:
        return True  # how pandas heads a series that has no name
    if any(map(_NUMBER.match, cells)) or _NO_NUMBER.fullmatch(cells[0]) or line[0] in "[({":
        return False
    if above is None:
        return True
    is_title = len(above[0].split()) > 1 or len(cells) > 1
    return is_title and not any(above[1:]) and any(map(str.isalpha, line))


def _numbers_in(line: str) -> int:
    return sum(word.isdigit() for word in line.split())


def _mixed(line: str, number: int) -> InputError:
    return InputError(
        f"line {number}: {quoted(line)} mixes words and numbers; if it is a title, start it with #"
    )


def pick_cells(
    header: str, lines: Iterator[tuple[int, str]], column: str | None
) -> Iterator[tuple[int, str]] | None:
    """The cells to read when the file is a table, by line number; None to read all of it."""
    first = list(islice(lines, _SAMPLE_ROWS))
    separator = next((mark for mark in _SEPARATORS if mark in header), " ")
    names = _cells(header, separator) if header else []
    rows = [_cells(line, separator) for _, line in first]
    place = _only_column(names, rows, separator) if column is None else _named(column, names)
    return None if place is None else _column(chain(first, lines), separator, place, len(names))


def _only_column(names: list[str], rows: list[list[str]], separator: str) -> int | None:
    """The one column that can be meant, or None when the header does not describe columns."""
    if not any(names[1:]):
        return None
    if separator == " " and (len(rows) < 2 or any(len(row) != len(names) for row in rows)):
        return None  # a title of several words
    columns = zip(names, zip_longest(*rows, fillvalue=""), strict=False)
    places = [
        place
        for place, (name, cells) in enumerate(columns)
        if any(map(_NUMBER.match, cells)) and not _is_index(name, cells)
    ]
    if len(places) == 1:
        return places[0]
    if not places or (len(rows) == 1 and len(places) == sum(map(bool, names))):
        return None
    raise InputError(
        f"it has the columns {excerpt(names, quoted, ', ')}", remedy=Remedy.PICK_COLUMN
    )


def _is_index(name: str, cells: Sequence[str]) -> bool:
    counts = ([str(start + row) for row in range(len(cells))] for start in (0, 1))
    return name.casefold() in _ROW_LABELS and list(cells) in counts


def _named(column: str, names: list[str]) -> int:
    places = [place for place, name in enumerate(names) if name.casefold() == column.casefold()]
    if len(places) != 1:
        known = f"its columns are {excerpt(names, quoted, ', ')}" if names else "it has no header"
        raise InputError(f"it has {len(places) or 'no'} columns named {quoted(column)}; {known}")
    return places[0]


def _column(
    lines: Iterator[tuple[int, str]], separator: str, place: int, width: int
) -> Iterator[tuple[int, str]]:
    for number, line in lines:
        cells = _cells(line, separator)
        if len(cells) <= place or not cells[place]:
            raise InputError(f"line {number} has no number in column {place + 1}")
        if cells[0].casefold().rstrip(":") in ("total", "totals", "sum", "grand total"):
            raise InputError(f"line {number} is a total, not a heap; take it out")
        if any(cells[width:]):
            raise InputError(f"line {number} has more cells than the header")
        # In quotes it is read as one number, so that "1,5" is not taken for two.
        yield number, cells[place] if cells[place].isdigit() else f'"{cells[place]}"'


def _cells(line: str, separator: str) -> list[str]:
    if separator == " ":
        return [word.strip('"') for word in line.split()]
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    except csv.Error as error:
        raise InputError(f"{quoted(line)} is not a row of a table: {error}") from None
