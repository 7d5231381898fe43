"""Titles, comments, headers and columns in a file."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from bouton.support.budget import Meter
from bouton.support.errors import InputError, Note, Remedy
from bouton.support.words import excerpt, plural, quoted

Lines = Iterator[tuple[int, str]]
Rows = Iterator[tuple[int, list[str]]]

_MARKS = "\t;|,"
_QUOTED = rf'(?<![^\n {_MARKS}])"(?:[^"]|"")*+"(?![^\n {_MARKS}])'
_NUMBER = re.compile(r"""[\s"'\[({]*(?:[-+−]?[.\d]|\])""")
# What programs write for a number that they lack. Taken for a header, it would vanish unseen.
_NO_NUMBER = re.compile(r"-?(?:nan|n/?a|null|none|inf(?:inity)?|true|false)|#\S+", re.IGNORECASE)
# Cells that a spreadsheet could not fill look like comments, and must not pass unseen either.
_UNFILLED = re.compile(r"#(?:[A-Z/0]+[!?]|N/A|###\s*+$)")
_ROW_LABELS = {"", "#", "i", "id", "idx", "index", "no", "no.", "nr", "unnamed: 0"}
_MOST_TITLES, _SAMPLE_ROWS = 10_000, 1000


def uncommented(line: str) -> str:
    return line if _UNFILLED.search(line) else line.partition("#")[0].partition("//")[0]


def filled_lines(text: str, start: int = 1) -> Lines:
    """Each line that holds something, with its number in the file and without its comment."""
    lines = enumerate(map(uncommented, text.split("\n")), start)
    return ((number, line) for number, line in lines if line.strip(' \t,;|"\xa0'))


def separator_of(*lines: str) -> str:
    """The first line's separator, preferably one that the others have too; else a space."""
    bare = [re.sub(_QUOTED, "", line) for line in lines]
    marks = [mark for mark in _MARKS if mark in bare[0]] or [" "]
    return max(marks, key=lambda mark: sum(mark in line for line in bare))


def read_rows(text: str, separator: str, start: int, meter: Meter) -> Rows:
    """The rows that hold something, by the rules of CSV, each with the line where it starts."""
    if separator == " ":
        yield from ((at, line.replace('"', "").split()) for at, line in filled_lines(text, start))
        return
    held: list[str] = []

    def lines() -> Iterator[str]:
        for line in meter.paced(text.split("\n")):
            remark = not held and re.match(rf" *(?:# |//|#[^{separator}]*$)", line)
            held.append(f"{uncommented(line) if remark else line}\n")
            yield held[-1]

    try:
        for cells in csv.reader(lines(), delimiter=separator, skipinitialspace=True):
            if len(held) > 1:  # a stray quote must not swallow the rows below it
                next(csv.reader(held, delimiter=separator, skipinitialspace=True, strict=True))
            if any(cells := [cell.strip() for cell in cells]):
                yield start, cells
            start += len(held)
            held.clear()
    except csv.Error as error:
        raise InputError(f"line {start} is not a row of a table: {error}") from None


def note_titles(titles: Sequence[str], meter: Meter) -> None:
    if titles:
        meter.note(Note(f"skipped as a title or header: {excerpt(titles, quoted, ', ')}"))


def split_header(text: str, meter: Meter) -> tuple[str, int, str]:
    """The last title (or ""), the data's first line, and the data, none of which is passed over."""
    titles: list[str] = []
    above, number, at = [""], 1, 0
    filled = re.finditer(rf'^(?=.*[^\s,;|"])(?:{_QUOTED}|[^"\n]+|")++', text, re.MULTILINE)
    for match in islice(filled, _MOST_TITLES):
        line, gap = match[0].strip(" "), text.count("\n", at, match.start())
        number, at = number + gap, match.start()
        if re.match(r'#(?: |$)|//|"?sep=', line) or (re.match("#[a-z]", line) and not above[1:]):
            continue
        bare = re.sub(_QUOTED, lambda cell: re.sub(f"[\n{_MARKS}]", " ", cell[0]), line[:10_000])
        cells = [cell.strip(' "') for cell in re.split(f"[{_MARKS}]", bare)]
        under_header = bool(titles) and gap == 1
        if not _is_text(line, cells, above if under_header else None):
            if under_header and sum(map(bool, above)) == 1 and _numbers_in(titles[-1]):
                raise _mixed(titles[-1], number - 1)
            note_titles(titles, meter)
            return "".join(titles[-1:]), number, text[at:]
        if sum(map(bool, cells)) == 1 and (_numbers_in(line) > 1 or re.search(r": *\d+$", line)):
            raise _mixed(line, number)
        titles.append(line)
        above = cells
    if titles:
        raise InputError(f"it holds no list of numbers, only text such as {quoted(titles[-1])}")
    return "", 1, text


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


def pick_cells(head: str, start: int, body: str, column: str | None, meter: Meter) -> Lines | None:
    """The cells to read when the file is a table, by line number; None to read all of it."""
    top = body.partition("\n")[0]
    separator = separator_of(head, top)
    names = next(read_rows(re.sub("^#", '"#"', head), separator, 1, meter), (0, [""]))[1]
    by_number = column and column not in names and re.fullmatch("[0-9]{1,9}", column)
    if by_number and (separator == " " or not any(names[1:])):
        is_spaced = re.match(r" *\(?[0-9]+[.):]? +[0-9]", top)  # "1 3,000" has no cell "000"
        separator, names = " " if is_spaced else separator_of(uncommented(top)), []
    if column is None and not any(names[1:]):
        return None
    rows = read_rows(body, separator, start, meter)
    first = list(islice(rows, _SAMPLE_ROWS))
    sample = [cells for _, cells in first]
    width = len(names or next(iter(sample), ()))
    if by_number and not 1 <= int(by_number[0]) <= width:
        raise InputError(f"it has {plural(width, 'column')}, numbered from 1, so none is {column}")
    if column is None:
        place = _only_column(names, sample, separator)
    else:
        place = int(column) - 1 if by_number else _named(column, names)
    return None if place is None else column_cells(chain(first, rows), place, width, meter)


def _only_column(names: list[str], rows: list[list[str]], separator: str) -> int | None:
    """The one column that can be meant, or None when the header does not describe columns."""
    if separator == " " and (len(rows) < 2 or any(len(row) != len(names) for row in rows)):
        return None  # a title of several words
    columns = zip(names, zip_longest(*rows, fillvalue=""), strict=False)
    counts = [tuple(str(start + row) for row in range(len(rows))) for start in (0, 1)]
    places = [
        place
        for place, (name, cells) in enumerate(columns)
        if any(map(_NUMBER.match, cells)) and not (name.lower() in _ROW_LABELS and cells in counts)
    ]
    if len(places) == 1:
        return places[0]
    if len(rows) == 1 and len(places) == sum(map(bool, names)):
        return None
    known = excerpt(names, quoted, ", ")
    raise InputError(f"it has the columns {known}", remedy=Remedy.PICK_COLUMN)


def _named(column: str, names: list[str]) -> int:
    places = [place for place, name in enumerate(names) if name.casefold() == column.casefold()]
    if len(places) != 1:
        known = f"they are {excerpt(names, quoted, ', ')}" if any(names) else "it has no header"
        raise InputError(f"it has {len(places) or 'no'} columns named {quoted(column)}; {known}")
    return places[0]


def column_cells(rows: Rows, place: int, width: int, meter: Meter) -> Lines:
    """A row may start with a label such as #1, but the cell that is read never does."""
    for number, cells in rows:
        if not uncommented(cells[0]) and cells[0]:
            if place == 0:
                continue
            meter.note(Note("a row that starts with # is data; a comment starts with '# '"))
        if cells[0].casefold().rstrip(":") in ("total", "totals", "sum", "grand total"):
            raise InputError(f"line {number} is a total; take it out")
        if any(cells[width:]) and uncommented(cells[width - 1]) == cells[width - 1]:
            raise InputError(f"line {number} has more cells than the first row; quote any commas")
        if not (cell := uncommented("".join(cells[place : place + 1])).strip()):
            raise InputError(f"line {number} has nothing in column {place + 1}")
        yield number, cell
