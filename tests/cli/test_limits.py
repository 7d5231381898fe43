"""The stated limits, on both sides, and numbers too long for Python's own `str`."""

from pathlib import Path

import pytest

from bouton.notation import files
from bouton.questions.count import choice as count


@pytest.mark.parametrize(
    ("within", "past"),
    [
        ("nim 10^100000-1", "nim 10^100000"),
        ("cram 500x500", "cram 1x250001"),
        ("corners 2^256-1x1", "corners 2^256x1"),
        (f"0.{'7' * 10_000} 5", f"0.{'7' * 10_001} 5"),
        (f"0.{'7' * 9_999}[3] 5", f"0.{'7' * 10_000}[3] 5"),
    ],
    ids=["number", "cram", "corners", "code", "repeating code"],
)
def test_what_can_be_typed(run, within, past):
    assert run(f"solve {within}").status == 0
    assert "the limit is" in run(f"solve {past}").refusal()


def test_a_table(run):
    assert "memory budget" in run("table 0.6 --to 2^36-1").refusal(3)
    assert "limit" in run("table 0.6 --to 2^36").refusal()


def test_node_kayles(run):
    Path("g").write_text("".join(f"v{vertex} v{vertex + 1}\n" for vertex in range(20_000)))
    assert "20,000 vertices" in run("solve node-kayles:g").refusal()


def test_the_size_of_a_file(run, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 30)
    Path("g").write_text("digraph { a -> b }".ljust(30))
    assert run("solve graph:g a").status == 0
    Path("g").write_text("digraph { a -> b }".ljust(31))
    assert "limit" in run("solve graph:g a").refusal()


def test_counted_vertices_are_refused_before_they_fill_the_memory(run):
    Path("g").write_text("10000000 1\n1 2\n")
    assert "10,000,000 vertices" in run("solve graph:g 1 --counted --memory 100MiB").refusal(3)


def test_a_graph_file_is_held_against_the_memory_budget(run):
    Path("g").write_text("a b\n" * 200_000)
    assert "reading 'g' is beyond" in run("solve graph:g a --memory 1MiB").refusal(3)


def test_the_digits_of_a_count(run, monkeypatch):
    monkeypatch.setattr(count, "MAX_COUNT_DIGITS", 50)
    assert len(run("count nim --piles 49 --max 9 --json").json["positions"]) == 50
    for piles in ("50", "10^400"):
        assert "limit" in run(f"count nim --piles {piles} --max 9").refusal()


def test_a_long_number_inside_a_set(run):
    Path("r.py").write_text("def moves(state):\n    return [0] if state else []\n")
    move = run("solve r.py:moves {10^5000} --json").json["move"]
    assert move["from"] == {"python": f"frozenset({{{'1'.ljust(5001, '0')}}})"}


def test_a_long_number_as_the_place_of_a_move(run):
    assert "there is no component 1000000000…" in run("play nim 3", "10^5000 -> 1\n").out


def test_own_rules_are_classified_past_a_machine_word(run):
    Path("r.py").write_text("def moves(heap):\n    return [heap // 2] if heap else []\n")
    assert run("classify r.py:moves 2^64 --json").json["class"] == "GRUNDY"
