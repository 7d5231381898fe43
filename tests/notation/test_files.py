"""From bytes to text."""

import gzip
import struct
from pathlib import Path

import pytest

from bouton import InputError
from bouton.notation.files import decode

UNICODE = ["utf-8", "utf-16-le", "utf-16-be"]


@pytest.mark.parametrize("text", ["", "3", "3 4\n", "é è\n", "1×2", "ß–a €\n", "3\xa04"])
def test_short_texts_in_every_encoding(text, caplog):
    for encoding in [*UNICODE, "cp1252"]:
        assert decode(text.encode(encoding), "f") == text
    for encoding in [*UNICODE, "utf-32-le", "utf-32-be"]:
        assert decode(f"\ufeff{text}".encode(encoding), "f") == text
    assert not caplog.records


def test_the_last_byte_may_decide_the_encoding():
    text = "3\n" * 200_000 + "é"
    assert decode(text.encode("cp1252"), "f") == text


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(b"3 4 5", mtime=0),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81",
        b"\x93NUMPY\x01\0v\0{'descr'",
        struct.pack("<3i", 51, 52, 53),
        "3 4 5".encode("utf-16")[:-1],
    ],
)
def test_what_is_not_text(data):
    with pytest.raises(InputError, match="'f': it is not a text file"):
        decode(data, "f")


@pytest.mark.parametrize("encoding", [*UNICODE, "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["", "\x1a"])
def test_own_rules_in_every_encoding(run, encoding, end):
    source = f"# Größe\r\ndef f(n):\r\n    return range(n * len('é'))\r\n{end}"
    Path("rules.py").write_bytes(source.encode(encoding))
    assert run("solve rules.py:f 5 --json").json["grundy"] == 5
