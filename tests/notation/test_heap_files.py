import re
from pathlib import Path

import pytest

from bouton.notation import files
from bouton.notation.game_lists import expand, read_game_list
from bouton.support.budget import Meter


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
        b'heap,note\n3,"two\n9,lines"\n4,x\n5,"a ""b"""\n',
        b'"name;\nin full",heap\nC#,3\na;b,4\nhttp://c,5\n',
        b'name,heap\n#1,3\n#2,4\n# gone,"9\n#3,5 # last, at last\n',
        b"heap,note;more\n3,x\n#9,y\n4,y\n5,z\n",
        b"#,heap\n1,3\n2,4\n3,5\n",
        b"3. 4. 5.\n",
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
        (b"name,heap\na,3\nb,\n", "line 3 has nothing in column 2"),
        (b"PK\x03\x04\0\0", "not a text file"),
        (b"1\n3\n1 2 3\n", "1 test.*or one position.*--tests"),
        (b"Input\n2\n1 10^9\n2 4 5\n", "2 tests.*--tests"),
        (b'heap,note\n3,"open\n4,x\n', "line 2 is not a row"),
        (b'heap,note\n3,"open\n4,"x\n5,y\n', "line 2 is not a row"),
        (b'heap,note\n3,"a\nb"\nx,c\n', "line 4: 'x' is not a number"),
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


@pytest.mark.parametrize(
    "row", ["{} {}", "{},{}", "{}\t{}", "{}. {}", "{}) {}", "{}: {}", '"{}";"{}"']
)
@pytest.mark.parametrize("top", ["", "# A000027\n", "Heaps\n\n"])
@pytest.mark.parametrize("start", [0, 1, 7])
def test_numbered_rows_need_their_column(run, row, top, start):
    text = top + "\r\n".join(row.format(*cells) for cells in enumerate([3, 4, 5], start))
    assert re.search("--column.*--no-counted", run("solve nim --file -", text).refusal())
    assert run("solve staircase --file - --column 2 --json", text).json["move"]["from"] == [3, 4, 5]


def test_a_column_is_picked_by_number(run):
    assert run("solve nim --file - --column 1 --json", "a,b\n1,3\n4,5\n").json["grundy"] == 5
    assert run("solve nim --file - --no-counted --json", "1 3\n2 5\n").json["grundy"] == 5
    for column in (0, 3):
        assert "2 columns" in run(f"solve nim --file - --column {column}", "1 3\n2 5").refusal()
    assert "ambiguous" in run("solve nim --file - --column 2", "1 3,000\n2 5,000").refusal()


@pytest.mark.parametrize(
    ("text", "grundy"),
    [("3 4\n4 9\n", 10), ("1 2\n3 4\n", 4), ("1\n2\n4\n8\n", 15), ("1 2 1 4", 6)],
)
def test_rows_that_are_neither_numbered_nor_tests(run, text, grundy):
    outcome = run("solve nim --file - --json", text)
    assert (outcome.json["grundy"], outcome.err) == (grundy, "")


@pytest.mark.parametrize("text", ["l2\n3\n5\n", "l2,x\n3,y\n5,z\n", "My heaps\nl2\n3\n5\n"])
def test_a_skipped_line_is_quoted(run, text):
    outcome = run("solve nim --file - --json", text)
    assert (outcome.json["grundy"], "'l2" in outcome.err) == (6, True)


@pytest.mark.parametrize(
    "text",
    [
        'note,game\n"two\n0.6,lines",kayles\nC#; old,"sub:1,3"\n',
        "My list\n\ngame;note\nkayles;a\n#0.6;b\n# c\nsub:1,3;c\n",
    ],
)
def test_lists_of_games_follow_the_same_rules(text):
    saved = files.Files(lambda _: text.encode())
    assert read_game_list("f", saved, Meter()) == ["kayles", "sub:1,3"]


def test_lists_of_games_take_the_notation_of_books():
    saved = files.Files(lambda _: "·0?\nS(1,3,4), {1, 2}\n".encode())
    assert read_game_list("f", saved, Meter()) == ["·0?", "S(1,3,4)", "{1, 2}"]
    assert list(expand("·0?")) == list(expand("octal:.0?")) == [f".0{n}" for n in range(8)]


@pytest.mark.parametrize(
    ("text", "grundy"),
    [("3 2\n1 2 3\n", 1), ("3\n1 2\n3 4\n5 6\n", 4), ("2\n3 2\n1 2 3\n2 5\n4 5\n", 5)],
)
def test_other_contest_layouts_get_a_note(run, text, grundy):
    outcome = run("solve nim --file - --json", text)
    assert (outcome.json["grundy"], "may count" in outcome.err) == (grundy, True)
    assert run("solve nim --file - --no-counted", text).err == ""


def test_a_row_index_never_stands_in_for_an_empty_column(run):
    assert "--column" in run("solve nim --file -", "id,heap\n1,\n2,\n").refusal()


def test_a_board_that_is_drawn_on_lines_gets_a_note(run):
    assert "joined by /" in run("solve cram --file -", "..x\n...\n").err


def test_a_long_rule_of_hashes_is_read_in_one_pass(run):
    assert run("solve nim --file - --json", "3 5\n" + "#" * 400_000 + " end").json["grundy"] == 6
