"""Getting at a file's text, however it was saved."""

import codecs
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from bouton.support.errors import InputError
from bouton.support.words import quoted

MAX_FILE_BYTES = 256 << 20
STANDARD_INPUT = "-"

_WIDE_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_from_disk(path: str) -> bytes:
    try:
        if path == STANDARD_INPUT:
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(path, "rb") as file:  # noqa: PTH123 - pathlib is slow to import
                data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {file_name(path)}: {cause}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{file_name(path)} is too large: the limit is {MAX_FILE_BYTES >> 20} MiB")
    return data


@dataclass(frozen=True)
class Files:
    """The means to open files, and what the user said about their layout.

    A parser that is given none cannot touch a file. `counted` says whether a file starts with a
    count, and None that the user has not said. `column` names the column to read from a table.
    """

    read: Callable[[str], bytes] = read_from_disk
    counted: bool | None = None
    column: str | None = None


def file_name(path: str) -> str:
    return "standard input" if path == STANDARD_INPUT else quoted(path)


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Put the file's name before what is wrong with its contents."""
    try:
        yield
    except InputError as error:
        named = str(error).startswith(file_name(path))
        raise InputError(str(error) if named else f"{file_name(path)}: {error}") from None


def decode(data: bytes, path: str) -> str:
    """The text, with "\\n" for every kind of line end and no marks of its encoding."""
    encoding = next((name for mark, name in _WIDE_MARKS if data.startswith(mark)), None)
    if encoding is None and len(data) > 1 and (data[0] == 0) != (data[1] == 0):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = "\0" if encoding else data.decode("cp1252", "replace")
    if "\0" in text:
        raise InputError(f"{file_name(path)} is not a text file; save it as text or CSV")
    # Joined files have byte-order marks in the middle, and old Windows tools end on Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return text.replace("\r\n", "\n").replace("\r", "\n")
