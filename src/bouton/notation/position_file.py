"""A file that holds a position, as contests, editors and spreadsheets save it."""

import codecs
import re
from array import array
from collections.abc import Iterator, Sequence
from typing import Any

from bouton import _kernel
from bouton.model.game import Game
from bouton.model.position import Run
from bouton.notation.files import Files, decode, file_name, naming
from bouton.notation.number_lists import NumberList
from bouton.support.budget import Meter, Status
from bouton.support.errors import InputError, Remedy
from bouton.support.numbers import shown
from bouton.support.words import plural, quoted, shorten


def read_position_file(game: Game[Any], path: str, files: Files, meter: Meter) -> Run:
    """Where two readings differ, it refuses and names both."""
    data = files.read(path).removeprefix(codecs.BOM_UTF8)
    meter.require(2 * len(data), f"reading {file_name(path)}")
    meter.status = lambda: Status(f"{file_name(path)} is still being read")
    with naming(path):
        return Run(game, game.shape.read(_read_items(game, data, path, files, meter)))


def _read_items(
    game: Game[Any], data: bytes, path: str, files: Files, meter: Meter
) -> Sequence[Any]:
    numbers = None if files.column or game.shape.vertices else _plain_numbers(data)
    if numbers is not None:
        may_be_count = re.match(rb"\s*[0-9]+[ \t,;]*(?:[\r\n]|$)", data) is not None
        return _settle_count(numbers, may_be_count, files.counted)
    text = decode(data, path)
    are_heaps = game.shape.syntax == "literals" and not re.search(r"[({'-]|\[\s*\[|\]\W*\[", text)
    if game.shape.syntax == "numbers" or files.column or (are_heaps and re.search("[0-9]", text)):
        return _read_text(text, files, meter)
    from bouton.notation.literals import read_literals
    from bouton.notation.word_lists import read_words

    lines = [line.strip() for line in text.split("\n") if not re.match(r"\s*(?:#\s|$)", line)]
    if game.shape.syntax == "words":
        items = read_words(lines, game.shape.vertices, meter)
    else:
        items = read_literals("\n".join(lines), meter)
    if not items and lines:
        return items
    may_be_count = bool(items) and re.fullmatch("[0-9]{1,18}", lines[0]) is not None
    return _settle_count(items, may_be_count, files.counted)


def _plain_numbers(data: bytes) -> Sequence[int] | None:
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


def _read_text(text: str, files: Files, meter: Meter) -> Sequence[Any]:
    from bouton.notation.tabular import pick_cells, split_header

    header, skipped, body = split_header(text)
    cells = pick_cells(header, _lines(body, skipped), files.column)
    if cells is not None:
        return _settle_count(_read_lines(cells, meter), False, files.counted)
    numbers = _plain_numbers(body.encode())
    if numbers is None:
        numbers = _read_lines(_lines(body, skipped), meter)
    rows = (re.findall(r"[^\s,;|]+", line[:1000]) for _, line in _lines(body, skipped))
    first, second = next(rows, []), next(rows, [])
    # Under a header, one number to a line is a column of data.
    may_be_count = len(first) == 1 and first[0][0] not in "[({" and (not header or len(second) > 1)
    if not numbers and re.search(r"\[\s*\]", body):
        return numbers
    return _settle_count(numbers, may_be_count, files.counted)


def _lines(body: str, skipped: int) -> Iterator[tuple[int, str]]:
    """Each line that holds something, with its number in the file and without its comment."""
    number, at = skipped + 1, 0
    for match in re.finditer("[^\n]+", body):
        number, at = number + body.count("\n", at, match.start()), match.start()
        line = match[0].partition("#")[0].partition("//")[0] if _may_comment(match[0]) else match[0]
        if line.strip(' \t,;|"\xa0'):
            yield number, line


def _may_comment(line: str) -> bool:
    # "#N/A" and "#####" are cells that a spreadsheet could not fill, and must not pass unseen.
    return re.search(r"#(?:[A-Z/0]+[!?]|N/A|#{3,}\s*$)", line) is None if "#" in line else True


def _read_lines(lines: Iterator[tuple[int, str]], meter: Meter) -> Sequence[Any]:
    numbers = NumberList(meter)
    for number, line in lines:
        try:
            numbers.add(line)
        except InputError as error:
            error.reason = f"line {number}: {error.reason}"
            raise
    return numbers.finish()


def _settle_count(
    numbers: Sequence[Any], may_be_count: bool, counted: bool | None
) -> Sequence[Any]:
    if not numbers:
        raise InputError(f"it holds no numbers; an empty position is written {quoted('[]')}")
    fits = numbers[0] in (len(numbers) - 1, str(len(numbers) - 1))
    if counted and not fits:
        count = shorten(shown(numbers[0]))
        raise InputError(
            f"the count is {count}, but the rest is {plural(len(numbers) - 1, 'number')}"
        )
    if counted is None and may_be_count and fits and len(numbers) > 1:
        raise InputError(
            f"its first line, {numbers[0]}, may be a count of the "
            f"{plural(len(numbers) - 1, 'number')} "
            "that follow, or a heap itself",
            remedy=Remedy.SETTLE_COUNT,
        )
    return numbers[1:] if counted else numbers
