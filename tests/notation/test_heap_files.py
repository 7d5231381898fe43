import re
from pathlib import Path

import pytest

from bouton.notation import files


@pytest.mark.parametrize(
    "data",
    [
        b"3 4\n5\n",
        b"\xef\xbb\xbf3\r\n\r\n4\r\n5\r\n",
        b"3\r4\r5",
        b"3\t4\t5\n\x1a",
        b"3;4;5;;\n;;;;\n",
        b"[\n 3,\n 4,\n 5\n]\n",
        b'"3","4","5"\n',
        b"3.0\n4.0\n5.0\n",
        b"heap\n3\n4\n5\n",
        b"Heap size\n3\n4\n5\n",
        b"my three heaps\n3 4 5\n",
        b"Round 2\n\nheap\n3\n4\n5\n",
        b"Heaps,,\n3,4,5\n",
        b"# round 2\n3 # the first\n4\n5\n",
        b"heap 1,heap 2,heap 3\n3,4,5\n",
        b",heap\n0,3\n1,4\n2,5\n",
        b",0\n0,3\n1,4\n2,5\n",
        b"sep=;\nname;heap\nleft;3\nmiddle;4\nright;5\n",
        b"id heap\n1 3\n2 4\n3 5\n",
        "Größe\n3\n4\n5\n".encode("cp1252"),
        "heap\r\n3\r\n4\r\n5\r\n".encode("utf-16"),
        "3 4 5".encode("utf-16-le"),
    ],
)
def test_files_as_people_save_them(run, data):
    # A staircase shows every number and its place.
    move = run("solve staircase --file - --json", data).json["move"]
    assert move["from"] == [3, 4, 5]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "no numbers"),
        (b"heap\n", "only text"),
        (b"3\n4\nx\n", "line 3: 'x' is not a number"),
        (b"heap\n3\n-4\n", "line 3: '-4' is negative"),
        (b"3\n1,000\n", "line 2: '1,000' is ambiguous"),
        (b'heap\n"1,234"\n', "'1234' for one number"),
        (b"nim 3 4\n5\n", "line 1: 'nim 3 4' mixes words and numbers"),
        (b"NaN\n3\n", "'NaN' is not a number"),
        (b"3\n#N/A\n4\n", "'#N/A' is not a number"),
        (b"3,,4\n", "empty place"),
        (b"name,heap\na,n/a\nb,4\n", "line 2: 'n/a' is not a number"),
        (b"heaps: 1 2\n\n3 3\n", "line 1: 'heaps: 1 2' mixes"),
        (b"heaps\n?\n3\n", "line 2: '.' is not a number"),
        (b"heaps\nseven\n3\n", "line 2: 'seven' is not a number"),
        (b"heap,weight\n,3\n4,5\n", "--column"),
        (b"id,heap\n7,3\n4,5\n", "--column"),
        (b"1,\t,2", "empty place"),
        (b"name,heap\na,3\nb,4\nTotal,7\n", "line 4 is a total"),
        ("heap\n\uff13\n4\n".encode(), "line 2: .* is not a number"),
        (b"stair,stones\n0,3\n1,4\n", "--column"),
        (b"name,heap\na,3\nb,\n", "line 3 has no number"),
        (b"PK\x03\x04\0\0", "not a text file"),
        (b"3\n1 2 3\n", "--counted.*--no-counted"),
        (b"# a test\n2\r\n7\r\n10^18\r\n", "--counted"),
    ],
)
def test_doubtful_files_are_refused(run, data, message):
    refusal = run("solve nim --file -", data).refusal()
    assert re.search(f"standard input.*{message}", refusal)


def test_the_count_is_settled_by_a_flag(run):
    assert run("solve nim --file - --counted --json", "3\n1 2 3\n").json["grundy"] == 0
    assert run("solve nim --file - --no-counted --json", "3\n1 2 3\n").json["grundy"] == 3
    assert "count is 4" in run("solve nim --file - --counted", "4\n1 2 3\n").refusal()


@pytest.mark.parametrize("text", ["3 1 2 3\n", "heap\n3\n1\n2\n3\n", "[3,\n1,2,3]"])
def test_a_first_number_that_is_no_count(run, text):
    assert run("solve nim --file - --json", text).json["grundy"] == 3


def test_a_column_is_picked_by_name(run):
    Path("heaps.csv").write_text("stair,Stones\n0,3\n1,4\n")
    assert run("solve nim --file heaps.csv --column stones --json").json["grundy"] == 7
    assert "'stair', 'Stones'" in run("solve nim --file heaps.csv --column x").refusal()


def test_numbers_past_64_bits(run):
    answer = run("solve nim --file - --json", f"{2**64} {2**64 - 1}").json
    assert answer["grundy"] == str(2**65 - 1)


def test_the_file_fills_the_game_without_a_position(run):
    answer = run("solve nim 10^30 + nim + kayles 5 --file - --json", "8 1").json
    assert answer["grundy"] == str(10**30 ^ 8 ^ 1 ^ 4)
    assert run("solve nim + nim 1 --file - --json", "1 2 8 1").json["move"]["index"] == 2
    assert "exactly one game" in run("solve nim 3 --file -", "4").refusal()


def test_files_that_cannot_be_read(run, monkeypatch):
    assert "'missing.txt': No such file" in run("solve nim --file missing.txt").refusal()
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1 << 20)
    assert "limit is 1 MiB" in run("solve nim --file -", b"1 " * 600_000).refusal()
