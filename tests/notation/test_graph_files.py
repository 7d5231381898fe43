import re
from pathlib import Path

import networkx as nx
import pytest

import bouton

EDGES = [("a", "b"), ("a", "c"), ("b", "c"), ("b", "d"), ("c", "d")]
PLAIN = "".join(f"{source} {target}\n" for source, target in EDGES)


@pytest.fixture(autouse=True)
def scratch_folder(run):
    pass


def arcs_in(text, name="g.txt"):
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    game = bouton.game(f"graph:{name}")
    return sorted(
        (vertex, target) for vertex in game.shape.vertices for (target,) in game.options(vertex)
    )


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        PLAIN.replace(" ", ","),
        PLAIN.replace(" ", " -> "),
        PLAIN.replace(" ", "\t").replace("\n", "\r\n").encode("utf-16"),
        "\ufeffSource;Target\r\n" + PLAIN.replace(" ", ";"),
        "My graph\n\nfrom to\n" + PLAIN,
        "# a comment\n% another\n\n" + PLAIN.replace("\n", "  # why\n"),
        PLAIN.replace("\n", " {'weight': 2, 'colour': 1}\n"),
        "weight,target,source\n" + "".join(f'1,"{b}","{a}"\n' for a, b in EDGES),
        PLAIN + "lonely\n",
        PLAIN.replace("\n", ";\n"),
        "u v\n" + PLAIN,
        "".join(f"({a}, {b})\n" for a, b in EDGES),
        "digraph G { a -> b -> c; a -> c [color=red]; subgraph s { {b c} -> d } }",
        '/* x */ strict digraph { node [shape=box]; "a":p -> {b; c}; b -> c -> d; b -> d; b -> d }',
        "\n".join(nx.generate_graphml(nx.DiGraph(EDGES))),
    ],
)
def test_graphs_as_people_save_them(text):
    assert arcs_in(text) == EDGES


def test_an_accent_is_the_same_however_it_is_composed(run):
    assert arcs_in("a e\u0301\n\xe9 b\n") == [("a", "\xe9"), ("\xe9", "b")]
    for typed in ("\xe9", "e\u0301"):
        assert run(f"solve graph:g.txt {typed} --json").json["grundy"] == 1


def test_a_line_of_many_open_braces_is_read_in_one_pass():
    with pytest.raises(bouton.InputError, match="line 1 has"):
        arcs_in("a b" + " {" * 200_000)


def test_headers_and_edges_are_told_apart():
    assert arcs_in("u v\n1 2\n") == [("1", "2")]
    assert arcs_in("start end\nend x\n") == [("end", "x"), ("start", "end")]
    assert arcs_in("graph { a -- b }") == [("a", "b"), ("b", "a")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no edges"),
        ("source\na\nb\n", "the one column 'source'"),
        ("a b\na b c\n", "line 2 has 3 cells"),
        ("from,to\na,b\nb,\n", "line 3 lacks one end"),
        ("a b\nstart end\nc d\n", "line 1 may be an edge"),
        ("1-2\n2-3\n", "'1-2' holds a '-'"),
        ("a -> b [label=x];\n", "holds a '.'"),
        ("a -> b, c\n", "holds a ','"),
        ("a b#c\n", "holds a '#'"),
        ("1,2.0\n2,3.0\n", "'2.0' and '2' may be one vertex"),
        ("digraph { a -> }", "not valid DOT"),
        ("<?xml version='1.0'?><graphml>", "not valid GraphML"),
    ],
)
def test_bad_graphs(run, text, message):
    Path("g.txt").write_text(text)
    assert re.search(f"'g.txt': .*{message}", run("solve graph:g.txt a").refusal())


def test_a_count_is_refused_only_where_it_matters(run):
    Path("g.txt").write_text("4 3\n1 2\n2 3\n3 4\n")
    assert "--no-counted" in run("solve graph:g.txt 1").refusal()
    assert run("solve graph:g.txt 1 --counted --json").json["move"]["to"] == ["2"]
    assert "cycle" in run("solve graph:g.txt 1 --no-counted").refusal(3)
    Path("g.txt").write_text("6 3\n1 2\n2 3\n3 4\n")
    assert run("solve graph:g.txt 1 --json").json["grundy"] == 1
    assert "--counted" in run("solve graph:g.txt 5").refusal()
    assert "--counted" in run("solve node-kayles:g.txt").refusal()
    Path("g.txt").write_text("3 1\n1 2\n")
    assert run("solve node-kayles:g.txt --counted --json").json["grundy"] == 0
    Path("g.txt").write_text("4\n0 1\n1 2\n2 3\n")
    assert "--counted" in run("solve node-kayles:g.txt").refusal()
    assert run("solve node-kayles:g.txt --counted --json").json["grundy"] == 0
    Path("g.txt").write_text("3 2\n1 2\n")
    assert "must count" in run("solve graph:g.txt 1 --counted").refusal()


def test_vertex_names_stay_whole(run):
    Path("g.csv").write_text('New York,nim\n"a, b",New York\n')
    assert run("solve graph:g.csv 'a, b' 'New York' nim --json").json["move"]["to"] == ["New York"]
    position = bouton.position("graph:g.csv", ["a, b", "New York"])
    assert str(bouton.position(str(position))) == str(position)
    assert "no vertex 'NIM'" in run("solve graph:g.csv NIM").refusal()


def test_tokens_from_a_file(run):
    Path("g.txt").write_text(PLAIN)
    assert run("solve graph:g.txt --file - --json", "b\r\nc\r\n").json["grundy"] == 3


def test_networkx_graphs():
    assert bouton.solve(nx.DiGraph(EDGES), ["b", "c"]).move.to == ("c",)
    grid = nx.grid_2d_graph(2, 3)
    assert bouton.solve(grid, [(0, 0)], draws=True).winner == "draw"
    assert bouton.solve(bouton.game("hackenbush", grid), [(0, 0)]).grundy == 1
    assert bouton.solve(bouton.game("node-kayles", nx.petersen_graph())).grundy == 1
    with pytest.raises(bouton.InputError, match="pair"):
        bouton.game("graph", [(1, 2, 3)])


def test_a_file_name_may_have_spaces(run):
    Path("my graph.txt").write_text("a b\nb c\n")
    assert run("solve 'node-kayles:my graph.txt' --json").json["grundy"] == 2
