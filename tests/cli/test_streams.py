"""Standard streams that are closed or broken, and outputs that collide."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="uses the shell and links")

LINES = [
    "--help",
    "solve nim 3",
    "table nim --to 5",
    "period kayles --checkpoint c",
    "misere nim --to 2",
    "count nim --piles 2 --max 3",
    "verify nim 1 2",
    "classify nim 1",
    "play nim 3",
    "practice judge 5 -- true",
    "games",
]


@pytest.fixture
def shell(tmp_path):
    def shell(line):
        command = f"{shlex.quote(sys.executable)} -m bouton {line}"
        done = subprocess.run(
            command, shell=True, cwd=tmp_path, input="", capture_output=True, text=True
        )
        return done.returncode, done.stdout, done.stderr

    return shell


@pytest.mark.parametrize("line", LINES)
def test_a_lost_answer_is_an_error(shell, line):
    assert shell(f"{line} >&-") == (2, "", "Error: cannot write: [Errno 9] Bad file descriptor\n")


@pytest.mark.parametrize("line", [*LINES, "solve nim --file -", "practice run 3"])
def test_closed_input_is_empty_and_closed_errors_are_dropped(shell, run, line):
    assert shell(f"{line} <&- 2>&-")[:2] == run(line)[:2]


def test_a_table_in_a_file_needs_no_stream(shell, tmp_path):
    assert shell("table kayles --to 3 --output t --checkpoint c <&- >&- 2>&-")[0] == 0
    assert (tmp_path / "t").read_text() == "0 1 2 3\n"


def test_the_status_outlives_a_message_that_cannot_be_written(shell):
    assert shell("solve nim x 2</dev/null") == (2, "", "")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("table officers --to 99 --plot t.png --output t.png", "t.png"),
        ("table officers --to 99 --plot t.png --output dangling", "t.png"),
        ("table officers --to 99 --output soft --checkpoint hard", "hard"),
        ("period kayles --plot t.png --checkpoint ./t.png", "./t.png"),
        ("table rules.py:f --to 5 --output rules.py", "rules.py"),
        ("table rules.py:f --to 5 --output hard", "rules.py"),
        ("period rules.py:f --checkpoint soft", "rules.py"),
        ("table graph:edges --to 1 --output edges", "edges"),
        ("sweep --file games --to 5 --output games", "games"),
    ],
)
def test_no_file_serves_twice(run, line, name):
    Path("rules.py").write_text("def f(n): return range(n)")
    Path("edges").write_text("1 0")
    Path("games").write_text("kayles")
    Path("hard").hardlink_to("rules.py")
    Path("soft").symlink_to("rules.py")
    Path("dangling").symlink_to("t.png")

    def contents():
        return {path: path.read_bytes() for path in Path().iterdir() if path.exists()}

    before = contents()
    assert f"'{name}' cannot hold both" in run(line).refusal()
    assert contents() == before


@pytest.mark.parametrize(
    "line",
    [
        "table nim --to 5 --plot t.png >>t.png",
        "period kayles --checkpoint t.png >>t.png",
        "sweep kayles --to 5 --output t.png >>t.png",
        "sweep --file - --to 5 --output t.png <t.png",
        "practice crossover --plot t.png >>t.png",
    ],
)
def test_a_redirected_stream_is_a_file_too(shell, tmp_path, line):
    (tmp_path / "t.png").write_text("kayles")
    status, _, message = shell(line)
    assert (status, "cannot hold both" in message) == (2, True)
    assert (tmp_path / "t.png").read_text() == "kayles"
