"""A file that holds a position, as contests, editors and spreadsheets save it."""

import codecs
import re
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from bouton import _kernel
from bouton.model.game import Game
from bouton.model.position import Run
from bouton.notation.contest_layout import fits_tests, starts_with_counts
from bouton.notation.files import Files, decode, file_name, naming
from bouton.notation.number_lists import NumberList, note_rivals
from bouton.support.budget import Meter, Status
from bouton.support.errors import InputError, Note, Remedy
from bouton.support.numbers import shown
from bouton.support.words import plural, quoted, shorten

# A list's label, such as "1." or "1)". NumPy's "3. 4. 5." are all numbers.
LABEL = r"[ \t]*\(?[0-9]+(?:[):]|\.[ \t]+(?![0-9]+\.(?![0-9])))[ \t]*[0-9]"
_ALONE = rb"""[\s,;|"']*+[^\s,;|\[({]++[ \t,;|"]*+(?:[\r\n]|$)"""
_SEVERAL = rb'[^\s,;|]"?[ \t,;|]++"?[^\s,;|"]'
_HEAD_BYTES = 1 << 14


def read_position_file(game: Game[Any], path: str, files: Files, meter: Meter) -> Run:
    """Where two readings differ, it refuses and names both."""
    data = load(path, files, meter)
    with naming(path):
        numbers = None if files.column or game.shape.vertices else plain_numbers(data)
        if numbers is None:
            items = _read_text(game, decode(data, path), files, meter)
        else:
            _refuse_numbered(data, files.counted)
            _note_rivals(data, files.counted, meter)
            items = _settle_count(numbers, data, files.counted)
        return Run(game, game.shape.read(items))


def load(path: str, files: Files, meter: Meter) -> bytes:
    data = files.read(path).removeprefix(codecs.BOM_UTF8)
    meter.require(2 * len(data), f"reading {file_name(path)}")
    meter.status = lambda: Status(f"{file_name(path)} is still being read")
    return data


def plain_numbers(data: bytes) -> Sequence[int] | None:
    """The kernel's reading, for a file of nothing but machine words and one kind of separator."""
    separators = [mark for mark in (b",", b";") if mark in data]
    if len(separators) > 1 or data[:1] in separators:
        return None
    if any(mark * 2 in data.translate(None, b" \t") for mark in separators):
        return None
    words = _kernel.parse_numbers(data)
    if words is None:
        return None
    numbers = array("Q")
    if len(words):
        numbers.frombytes(words.cast("B"))
    return numbers


def _read_text(game: Game[Any], text: str, files: Files, meter: Meter) -> Sequence[Any]:
    from bouton.notation.tabular import filled_lines, pick_cells, split_header

    if not (files.column or holds_numbers(game, text)):
        lines = [line for _, line in state_lines(text)]
        items, data = read_states(game, lines, meter), "\n".join(lines).encode()
        is_drawn = lines[1:] and len(set(map(len, lines))) == 1 and not data.strip(b".xX\n")
        if is_drawn and not game.shape.vertices:
            meter.note(Note("each line is read as a board; the rows of one board are joined by /"))
        if not game.shape.vertices or all(str(item).isdigit() for item in items[:2]):
            _refuse_numbered(data, files.counted)
        return _settle_count(items, data, files.counted) if items or not lines else items
    header, start, body = split_header(text, meter)
    if (cells := pick_cells(header, start, body, files.column, meter)) is not None:
        # In quotes a cell is read as one number, so that "1,5" is not taken for two.
        cells = ((at, cell if cell.isdigit() else f'"{cell}"') for at, cell in cells)
        return _settle_count(read_lines(cells, meter), b"", files.counted)
    numbers = plain_numbers(data := body.encode())
    if numbers is None:
        data = "\n".join(line for _, line in meter.paced(filled_lines(body))).encode()
    _refuse_numbered(data, files.counted)
    _note_rivals(data, files.counted, meter)
    numbers = numbers or read_lines(filled_lines(body, start), meter)
    if not numbers and re.search(r"\[\s*\]", body):
        return numbers
    # Under a header, one number to a line is a column of data.
    is_column = header and not re.search(_SEVERAL, data)
    return _settle_count(numbers, b"" if is_column else data, files.counted)


def holds_numbers(game: Game[Any], text: str) -> bool:
    if game.shape.syntax != "literals":
        return game.shape.syntax == "numbers"
    return not re.search(r"[({'-]|\[\s*\[|\]\W*\[", text) and bool(re.search("[0-9]", text))


def state_lines(text: str) -> list[tuple[int, str]]:
    """States may hold a #, so among them only a line that starts with "# " is a comment."""
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [(number, line) for number, line in lines if not re.match(r"#\s|$", line)]


def read_states(game: Game[Any], lines: list[str], meter: Meter) -> Sequence[Any]:
    from bouton.notation.literals import read_literals
    from bouton.notation.word_lists import read_words

    if game.shape.syntax == "words":
        return read_words(lines, game.shape.vertices, meter)
    return read_literals("\n".join(lines), meter)


def read_lines(lines: Iterable[tuple[int, str]], meter: Meter) -> Sequence[Any]:
    numbers = NumberList(meter)
    for number, line in lines:
        try:
            numbers.add(line)
        except InputError as error:
            error.reason = f"line {number}: {error.reason}"
            raise
    return numbers.finish()


def _refuse_numbered(data: bytes, counted: bool | None) -> None:
    """The first rows decide, so that a million heaps are not read twice."""
    head = data[:_HEAD_BYTES].decode(errors="ignore").replace('"', " ")
    if counted is not None or not any(mark in head for mark in " \t,;|:)\xa0"):
        return
    lines = head.splitlines()[: -1 if len(data) > _HEAD_BYTES else None]
    rows = [row for line in lines if (row := re.findall(r"[^\s,;|]+", line))]
    first = [re.sub(r"\.0*$", "", row[0]) if row[1:] else "" for row in rows]
    start = int(first[0]) if rows and re.fullmatch("-?[0-9]{1,9}", first[0]) else 0
    # Two rows say too little, unless they start as a numbering does and are equally long.
    is_table = len(rows) > 2 or (len(rows) == 2 and start < 2 and len(rows[0]) == len(rows[1]))
    counts = first == [str(start + row) for row in range(len(rows))]
    if (is_table and counts) or any(re.match(LABEL, line) for line in lines):
        cause = "its first column may number the rows, as in a list or a b-file, or hold heaps"
        raise InputError(cause, remedy=Remedy.PICK_COLUMN_OR_ALL)


def _note_rivals(data: bytes, counted: bool | None, meter: Meter) -> None:
    """The kernel reads 65,536 as two numbers and a contest's `n k` as heaps, and says nothing."""
    head = data[:_HEAD_BYTES].decode(errors="ignore")
    if "," in head:
        note_rivals(head, meter, " ")
    rows = [row for line in head.splitlines() if (row := line.split())]
    if counted is None and len(data) <= _HEAD_BYTES and starts_with_counts(rows):
        top = quoted(" ".join(rows[0]))
        meter.note(Note(f"the first line, {top}, is read as heaps, but may count what follows"))


def _settle_count(items: Sequence[Any], data: bytes, counted: bool | None) -> Sequence[Any]:
    """`data` is the text that they came from, if its first line may be a count."""
    if not items:
        raise InputError(f"it holds no numbers; an empty position is written {quoted('[]')}")
    count, rest = shorten(shown(items[0])), len(items) - 1
    fits = items[0] in (rest, str(rest))
    if counted and not fits:
        raise InputError(f"the count is {count}, but the rest is {plural(rest, 'number')}")
    if counted is None and rest and re.match(_ALONE, data):
        if fits_tests(items) and re.search(_SEVERAL, data):
            cause = f"it may hold {plural(int(items[0]), 'test')}, each a count and its heaps"
            raise InputError(f"{cause}, or one position", remedy=Remedy.SETTLE_TESTS)
        if fits:
            cause = f"its first line, {count}, may be a count of the {plural(rest, 'number')}"
            raise InputError(f"{cause} that follow, or a heap itself", remedy=Remedy.SETTLE_COUNT)
    return items[1:] if counted else items
