import io
import json
import os
import select
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bouton.cli import table as table_command
from bouton.games.catalogue import CATALOGUE

BOUTON = [sys.executable, "-m", "bouton"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="uses terminals and signals")


def test_the_json_of_a_verdict(run):
    assert run("solve nim 3 4 5 --json").json == {
        "winner": "first",
        "convention": "normal",
        "grundy": 2,
        "move": {"index": 0, "from": 3, "to": [1], "text": "take 2 from heap 0 (3 → 1)"},
        "method": "closed form",
        "why": "3 ⊕ 4 ⊕ 5 = 2 is not zero, and the move makes it zero (Bouton's theorem).",
    }


def test_large_integers_are_strings(run):
    move = run("solve staircase 0 2^53 2^53-1 --json").json["move"]
    assert move["from"] == [0, str(2**53), 2**53 - 1]
    again = run(f"solve staircase '{json.dumps(move['to'])}' --json").json
    assert again["winner"] == "second"


def test_a_lost_position_says_so(run):
    assert "every move loses" in run("solve nim 1 1").out
    assert run("solve nim 1 1 --all-moves --json").json["moves"] == []
    assert "no move is left" in run("solve nim 0 --misere").out


def test_a_whole_question_may_be_one_argument(run):
    assert run("solve 'nim 3 + kayles 5' --json").json["grundy"] == 7
    assert run("solve 'sub:{1 3 4}' 5 --json").json["grundy"] == 3


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve nim 3 -4", "negative"),
        ("solve nim 3 --miser", "did you mean --misere"),
        ("solve sub:1 sub:3 5", "braces goes in quotes"),
        ("solve nim 3 1 2 3 --counted", "none is read"),
        ("solve", "a game is missing"),
        ("slove nim 3", "did you mean solve"),
        ("solve nim 3 --seconds 0", "--seconds"),
        ("solve nim 3 --seconds nan", "--seconds"),
        ("solve nim 3 --memory 512", "needs a unit"),
        ("table nim", "--to"),
        ("table nim --to -1", "negative"),
        ("table nim --from 5 --to 4", "after its end"),
        ("table nim --to 5 --misere", "losing"),
        ("table officers --to 10^15", "limit"),
        ("table nim --to 5 --json --format csv", "different formats"),
        ("table nim --to 5 --output no/such/folder.txt", "cannot write"),
        ("table nim --to 5 --plot a.gif", ".png or .svg"),
        ("table nim --from 2^64 --to 2^64 --format npy", "64 bits"),
        ("period staircase", "single heaps"),
    ],
)
def test_bad_input_gets_one_line(run, line, message):
    assert message in run(line).refusal()


def test_a_spent_budget_says_how_to_raise_it(run):
    assert "--seconds raises" in run("solve officers 10^18 --seconds 0.1").refusal(3)
    assert "--memory raises" in run("table officers --to 10^9 --memory 1MiB").refusal(3)


def test_a_period_that_is_not_proved(run):
    assert run("period officers --to 1000 --json").json["period"] is None
    unfinished = run("period officers --seconds 0.1 --json")
    assert (unfinished.status, json.loads(unfinished.out)["proved"]) == (3, False)


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ("", "3 1 4\n"),
        ("--format bfile", "3 3\n4 1\n5 4\n"),
        ("--format csv", "heap,value\n3,3\n4,1\n5,4\n"),
        ("--json", '{"from": 3, "to": 5, "values": [3, 1, 4]}\n'),
        ("--losing --json", '{"from": 3, "to": 5, "losing": []}\n'),
        ("--losing --misere --format csv", "heap\n4\n"),
    ],
)
def test_table_formats(run, options, text):
    assert run(f"table kayles --from 3 --to 5 {options}").out == text


def test_tables_of_huge_heaps(run):
    assert run("table nim --from 2^53-1 --to 2^53 --json").json["values"] == [2**53 - 1, str(2**53)]
    assert run("table nim --from 2^64 --to 2^64 --format bfile").out == f"{2**64} {2**64}\n"
    assert run("table take:2 --from 10^30 --to 10^30+2 --losing").out == f"{10**30 + 2}\n"


@pytest.mark.parametrize("game", ["take:3", "take:300", "nim", "sub:1,2,3"])
def test_long_tables_read_back(run, game):
    run(f"table {game} --to 300000 --output table.npy")
    values = np.load("table.npy")
    assert values.dtype.kind == "u"
    assert values.tolist() == run(f"table {game} --to 300000 --json").json["values"]
    rows = np.loadtxt(io.StringIO(run(f"table {game} --to 300000 --format bfile").out), dtype=int)
    assert rows.T.tolist() == [list(range(300_001)), values.tolist()]


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_failed_write_leaves_the_old_file(run, monkeypatch, fault):
    def half_a_table(table, form):
        yield b"0 1 2"
        raise fault

    Path("table.txt").write_text("precious")
    monkeypatch.setattr(table_command, "table_pieces", half_a_table)
    assert run("table nim --to 5 --output table.txt").status in (2, 130)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [
        ("table.txt", "precious")
    ]


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("period kayles", "period 12 from heap 71, proved"),
        ("table kayles --to 160", "period 12 from heap 71, observed"),
        ("table officers --to 20000", "no period is seen"),
        ("table nim --from 10^30 --to 10^30+9", "saltus 1"),
        ("table sub:1,3,4 --to 50 --losing", "losing heaps"),
    ],
)
def test_plots(run, line, title):
    assert run(f"{line} --plot picture.svg").status == 0
    assert title in Path("picture.svg").read_text()


def test_a_png_plot(run):
    run("table nim --to 0 --plot picture.PNG")
    assert Path("picture.PNG").read_bytes().startswith(b"\x89PNG")


def test_every_listed_example_is_solved(run, examples):
    games = run("games --json").json["games"]
    assert len(games) == len(CATALOGUE)
    for game in games:
        assert game["example"] in run("games").out
        assert run(f"solve {game['example']}").status == 0


def test_small_questions_import_nothing_heavy():
    program = (
        "import atexit, sys; from bouton.cli.main import main\n"
        "atexit.register(lambda: print(*sys.modules)); main(['solve', 'kayles', '9'])"
    )
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "rich", "matplotlib", "pydantic", "bs4", "filelock"} & set(modules)


@posix_only
def test_progress_on_a_terminal_and_ctrl_c():
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [*BOUTON, "period", "officers"],
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        shown = b""
        while (
            b"officers is known up to heap" not in shown and select.select([screen], [], [], 30)[0]
        ):
            shown += os.read(screen, 4096)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
    os.close(screen)
    os.close(terminal)
    assert b"officers is known up to heap" in shown


@posix_only
def test_the_budget_stops_a_hook():
    heaps = [f"{base}^99999" for base in range(2, 10)] * 8
    command = [*BOUTON, "solve", "moore:2", *heaps, "--seconds", "1"]
    assert subprocess.run(command, capture_output=True).returncode == 3


@posix_only
def test_a_closed_pipe_is_quiet():
    command = [*BOUTON, "table", "kayles", "--to", "10^7"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.read(10)
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == (b"", 141)


def test_the_name_of_a_b_file_picks_its_format(run, tmp_path):
    assert run("table grundy --to 3 --output b002188.txt").status == 0
    assert (tmp_path / "b002188.txt").read_text() == "0 0\n1 0\n2 0\n3 1\n"


@posix_only
@pytest.mark.parametrize("option", ["--output", "--checkpoint"])
def test_a_replaced_file_keeps_its_permissions_and_links(run, option):
    Path("link").symlink_to("file")
    run(f"table officers --to 5 {option} link")
    Path("file").chmod(0o640)
    before = Path("file").read_bytes()
    assert run(f"table officers --to 5000 {option} link").status == 0
    assert Path("file").read_bytes() != before
    assert (Path("link").is_symlink(), Path("file").stat().st_mode & 0o777) == (True, 0o640)


@posix_only
def test_a_pipe_is_written_to_directly():
    command = [*BOUTON, "table", "nim", "--to", "2", "--output", "/dev/stdout"]
    assert subprocess.check_output(command) == b"0 1 2\n"


def test_the_script_for_shell_completion(run, monkeypatch):
    monkeypatch.setenv("_BOUTON_COMPLETE", "bash_source")
    assert "_bouton_completion" in run("").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("so", "solve"), ("table nim --to x --pl", "--plot"), ("practice ju", "judge")],
)
def test_shell_completion(run, monkeypatch, typed, offered):
    monkeypatch.setenv("_BOUTON_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"bouton {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    assert run("") == (0, f"plain,{offered}\n", "")
