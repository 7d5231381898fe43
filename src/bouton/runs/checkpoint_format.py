"""The bytes of a checkpoint, as docs/long-runs.md describes them. Version 1 is frozen."""

import json
import os
import re
import sys
from array import array
from collections.abc import Iterator
from hashlib import sha256
from typing import BinaryIO, Literal, NamedTuple

from bouton.support.budget import Meter
from bouton.support.errors import InputError

VERSION = 1
_TYPES: dict[int, Literal["B", "H", "I"]] = {1: "B", 2: "H", 4: "I"}
_CHUNK = 1 << 22
_LONGEST_HEADER = 1 << 28
_DIGEST_BYTES = 32


class Header(NamedTuple):
    game: str  # only for messages
    rules: str
    heaps: int
    width: int


def checkpoint_pieces(game: str, rules: str, values: memoryview) -> Iterator[bytes | memoryview]:
    """The file, in pieces that are views of the table and no copy of it."""
    header = Header(game, rules, len(values), values.itemsize)
    head = f"bouton checkpoint {VERSION}\n{json.dumps(header._asdict())}\n".encode()
    digest = sha256(head)
    yield head
    for start in range(0, len(values), _CHUNK):
        piece = _little_endian(values[start : start + _CHUNK])
        digest.update(piece)
        yield piece
    yield digest.digest()


def read_checkpoint(
    file: BinaryIO, name: str, most: int, meter: Meter
) -> tuple[Header, memoryview]:
    """Check the whole file, and keep its first `most` values."""
    first = file.readline(64)
    _check_version(first, name)
    second = file.readline(_LONGEST_HEADER)
    header = _read_header(second, name)
    size = header.heaps * header.width
    if os.fstat(file.fileno()).st_size != len(first) + len(second) + size + _DIGEST_BYTES:
        raise damaged(name, "its length is wrong")
    wanted = min(header.heaps, most) * header.width
    meter.reserve(2 * wanted)  # the kernel takes a copy
    kept, digest = memoryview(bytearray(wanted)), sha256(first + second)
    for start in range(0, size, _CHUNK):
        piece = file.read(min(_CHUNK, size - start))
        digest.update(piece)
        part = memoryview(piece)[: max(wanted - start, 0)]
        kept[start : start + len(part)] = part
        meter.tick()
    if file.read() != digest.digest():
        raise damaged(name, "its checksum is wrong")
    return header, _little_endian(kept.cast(_TYPES[header.width]))


def damaged(name: str, fault: str) -> InputError:
    return InputError(f"the checkpoint {name} is damaged: {fault}; delete it to start again")


def _check_version(line: bytes, name: str) -> None:
    match = re.fullmatch(rb"bouton checkpoint ([1-9][0-9]*)(\r?)\n", line)
    if not match:
        raise InputError(f"{name} is {'not a' if line else 'empty, so it is no'} Bouton checkpoint")
    if match[2]:
        raise damaged(name, "it was copied or saved as text")
    if int(match[1]) > VERSION:
        raise InputError(
            f"the checkpoint {name} has format version {int(match[1])}, which needs a newer Bouton"
        )


def _read_header(line: bytes, name: str) -> Header:
    try:
        fields = json.loads(line)
        header = Header(*(fields[field] for field in Header._fields))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise damaged(name, "its header cannot be read") from None
    is_typed = list(map(type, header)) == [str, str, int, int]
    if not is_typed or header.heaps < 0 or header.width not in _TYPES:
        raise damaged(name, "its header cannot be read")
    return header


def _little_endian(values: memoryview) -> memoryview:
    """From the machine's byte order to the file's, or back."""
    if sys.byteorder == "little":
        return values
    swapped = array(_TYPES[values.itemsize], values.tobytes())
    swapped.byteswap()
    return memoryview(swapped)
