"""Files that hold many positions of one game. All are read before any is answered."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain, compress, count
from typing import Any

from bouton.model.batch import Batch
from bouton.model.game import Game
from bouton.notation.contest_layout import cut_tests, fits_tests
from bouton.notation.files import Files, decode, naming
from bouton.notation.position_file import (
    LABEL,
    holds_numbers,
    load,
    plain_numbers,
    read_lines,
    read_states,
    state_lines,
)
from bouton.notation.positions import read_run
from bouton.support.budget import Meter
from bouton.support.errors import InputError, Note, Remedy
from bouton.support.words import plural, quoted


def read_tests(game: Game[Any], path: str, files: Files, meter: Meter) -> Batch:
    """T, then T times a count n and n states."""
    data = load(path, files, meter)
    with naming(path):
        items = None if game.shape.vertices else plain_numbers(data)
        if items is None:
            items = _items(game, decode(data, path), meter)
        return _checked(Batch(game, *cut_tests(items), lambda index: f"test {index + 1}"), meter)


def read_position_lines(game: Game[Any], path: str, files: Files, meter: Meter) -> Batch:
    """A position on each line that holds something, after their count if `files` says so."""
    data = load(path, files, meter)
    # With a graph, what is said of a count is said of the graph's file.
    counted = None if game.shape.vertices else files.counted
    with naming(path):
        is_plain = game.shape.syntax == "numbers" and b"," not in data and b";" not in data
        if is_plain and (numbers := plain_numbers(data)):
            sizes = [len(line.split()) for line in meter.paced(data.splitlines())]
            places = list(compress(count(1), sizes))
            ends = list(accumulate(filter(None, sizes)))
            skip = _settle_count(str(numbers[0]) * (ends[0] == 1), len(ends), counted, meter)
            if counted is None and ends[0] == 1 and len(ends) < len(numbers):
                _note_tests(numbers, meter)
            ends = [end - 1 for end in ends[1:]] if skip else ends
            return _checked(Batch(game, numbers[skip:], ends, _by_line(places[skip:])), meter)
        lines = _lines(game, decode(data, path))
        lines = lines[_settle_count(lines[0][1].strip(' \t,;"'), len(lines), counted, meter) :]
        name = _by_line([number for number, _ in lines])
        texts = (line for _, line in lines)
        return _gather(game, texts, lambda text: _states(game, text, meter), name, meter)


def _items(game: Game[Any], text: str, meter: Meter) -> Sequence[Any]:
    from bouton.notation.tabular import filled_lines, split_header

    if game.shape.syntax == "numbers":
        _, start, body = split_header(text, meter)
        return plain_numbers(body.encode()) or read_lines(filled_lines(body, start), meter)
    return read_states(game, [line for _, line in _lines(game, text)], meter)


def _lines(game: Game[Any], text: str) -> list[tuple[int, str]]:
    from bouton.notation.tabular import filled_lines

    # Words may be states of one's own rules, and may hold what would start a comment.
    is_numbers = game.shape.syntax == "numbers" or (
        holds_numbers(game, text) and not re.search(r'"|\S(?:#|//)', text)
    )
    lines = list(filled_lines(text)) if is_numbers else state_lines(text)
    if not lines:
        raise InputError(f"it holds no positions; an empty one is written {quoted('[]')}")
    return lines


def _states(game: Game[Any], line: str, meter: Meter) -> Sequence[Any]:
    if not game.shape.vertices and re.match(LABEL, line):
        raise InputError(f"{quoted(line)} starts with a list's label; take the numbering out")
    return read_run(game, line, meter).states


def _settle_count(first: str, lines: int, counted: bool | None, meter: Meter) -> int:
    """How many lines at the top are no positions."""
    fits, rest = first == str(lines - 1), plural(lines - 1, "line")
    if counted and not fits:
        raise InputError(f"its first line is not the count of the {rest} after it")
    if counted is None and fits and lines > 1:
        text = f"the first line, {first}, is read as a position, but may count the {rest} after it"
        meter.note(Note(text, remedy=Remedy.SETTLE_COUNT))
    return int(bool(counted))


def _note_tests(numbers: Sequence[int], meter: Meter) -> None:
    if fits_tests(numbers):
        text = (
            f"each line is read as a position, but the file may hold {plural(numbers[0], 'test')}"
        )
        meter.note(Note(text, remedy=Remedy.SETTLE_TESTS))


def _by_line(places: Sequence[int]) -> Callable[[int], str]:
    return lambda index: f"line {places[index]}"


def _checked(items: Batch, meter: Meter) -> Batch:
    """From each position's items to its states."""
    game, shape = items.game, items.game.shape
    if shape.is_heap:
        return items._replace(states=shape.read(items.states))
    rows = map(items.states.__getitem__, items.slices())
    return _gather(game, rows, shape.read, items.name, meter)


def _gather(
    game: Game[Any],
    sources: Iterable[Any],
    read: Callable[[Any], Sequence[Any]],
    name: Callable[[int], str],
    meter: Meter,
) -> Batch:
    rows: list[Sequence[Any]] = []
    try:
        for source in meter.paced(sources):
            rows.append(read(source))
    except InputError as error:
        error.reason = f"{name(len(rows))}: {error.reason}"
        raise
    return Batch(game, tuple(chain.from_iterable(rows)), list(accumulate(map(len, rows))), name)
