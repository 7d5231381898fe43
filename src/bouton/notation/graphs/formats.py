"""Which format a graph's file has: what the user says, else its ending, else its signature."""

import re
from typing import NamedTuple

from bouton.notation.graphs.graph6 import is_graph6
from bouton.notation.graphs.source import Source
from bouton.notation.graphs.tables import is_table
from bouton.support.errors import InputError
from bouton.support.words import listed, quoted


class Format(NamedTuple):
    title: str
    endings: str = ""
    signature: str = "(?!)"
    reader: str = ""


_REMARKS = r"(?:\s|(?://|[#%])[^\n]*+|/\*.*?\*/)*+"
_PROLOG = r"\s*+(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>[]*+(?:\[.*?\]\s*)?>\s*)*+"
_DOT = rf"{_REMARKS}(?:strict\s+)?(?:di)?graph\b[^{{\n]*+{_REMARKS}\{{"
_GML = rf'{_REMARKS}(?:\w+ +(?:"[^"]*"|[\d.]+)\s+)*+graph\s*\['
_DIMACS = r"(?:\s|c\b[^\n]*+)*+p[ \t]+[a-z]+[ \t]+\d+[ \t]+\d"

FORMATS = {
    "edges": Format("an edge list", reader="edge_lists:read_edges"),
    "csv": Format("CSV", reader="edge_lists:read_csv"),
    "adjlist": Format("an adjacency list", "adjlist", reader="adjacency:read_lists"),
    "matrix": Format("an adjacency matrix", reader="adjacency:read_matrix"),
    "json": Format("JSON", "json", r'\s*(?:\{\s*"|\[\s*[\[{])', "objects:read_json"),
    "dot": Format("DOT", "dot gv", _DOT, "dot:read"),
    "graphml": Format("GraphML", "graphml", rf"{_PROLOG}<(?:\w+:)?graphml\b", "markup:graphml"),
    "gml": Format("GML", "gml", _GML, "gml:read"),
    "gexf": Format("GEXF", "gexf", rf"{_PROLOG}<(?:\w+:)?gexf\b", "markup:gexf"),
    "pajek": Format("Pajek", "net paj", rf"{_REMARKS}\*(?:network|vertices)\b", "pajek:read"),
    "dimacs": Format("DIMACS", "dimacs col clq", _DIMACS, "dimacs:read"),
    "mtx": Format("Matrix Market", "mtx", r"\s*%+MatrixMarket", "matrix_market:read"),
    "graph6": Format("graph6", "g6 s6 d6 graph6 sparse6", r">>\w+6<<", "graph6:read"),
}
_ALIASES = {"sparse6": "graph6", "digraph6": "graph6"}
_MERMAID = r"(?:```mermaid|flowchart[ \t]+[A-Z]{2}\b|graph[ \t]+(?-i:TD|TB|BT|LR|RL)\b)"
_UNREAD = (
    Format("TGF", "tgf"),
    Format("LEDA", "gw lgr leda", rf"{_REMARKS}LEDA\.GRAPH"),
    Format("UCINET DL", "dl", r"\s*dl\b[\s,]*(?:n[mrc]?\s*=|n\s+\d|format\b)"),
    Format("Mermaid", "mmd mermaid", _REMARKS + _MERMAID),
    Format("PlantUML", "puml", r"\s*@start"),
    Format("GDF", "gdf", r"\s*nodedef>"),
    Format("VNA", "vna", r"\s*\*(?:node|tie) data"),
    Format("Tulip", "tlp", r"\s*\(tlp\b"),
    Format("LGL", "lgl"),
    Format("SIF", "sif"),
    Format("METIS", "metis"),
    Format("YAML", "yaml yml", r"---\n"),
    Format("TSPLIB", "tsp hcp", r"\s*NAME\s*:.*?\nDIMENSION\s*:"),
    Format("a Git LFS pointer", "", r"version https://git-lfs"),
    Format(
        "XML other than GraphML and GEXF", "", r"\s*<(?:[?!]|[\w:]+(?:\s+[\w:]+=|>.*(?:</|/>)))"
    ),
)
_PACKED = {
    b"\x1f\x8b": "gzip",
    b"BZh91AY": "bzip2",
    b"\xfd7zXZ": "xz",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"PK\3\4": "zip or xlsx",
    b"\xd0\xcf\x11\xe0": "xls",
}


def refuse_packed(data: bytes) -> None:
    for signature, title in _PACKED.items():
        if data.startswith(signature):
            raise InputError(f"it is not a text file but {title}; unpack it, or save it as CSV")


def format_of(source: Source) -> str:
    if (given := source.files.graph_format) is not None:
        name = str(given).lower()
        if (name := _ALIASES.get(name, name)) not in FORMATS:
            choices = listed(list(FORMATS), "or")
            raise InputError(f"there is no graph format {quoted(str(given))}; choose {choices}")
        return name
    head = source.text[: 1 << 16]
    known = [*FORMATS.items(), *(("", form) for form in _UNREAD)]
    found = [item for item in known if source.ending in item[1].endings.split()]
    found = found or [item for item in known if re.match(item[1].signature, head, re.I | re.S)]
    if not found and _is_tgf(head):
        found = [("", _UNREAD[0])]
    if not found:
        return "graph6" if is_graph6(head) else "csv" if is_table(source) else "edges"
    name, form = found[0]
    if not name:
        raise InputError(f"it is {form.title}, which Bouton does not read; save it as CSV")
    return name


def _is_tgf(text: str) -> bool:
    """Vertices with labels, a line with `#` alone, and edges between those vertices."""
    above, _, below = text.partition("\n#\n")
    nodes, edges = (
        [line.split() for line in part.split("\n") if line.strip()] for part in (above, below)
    )
    ids = {words[0] for words in nodes}
    return (
        bool(edges)
        and len(ids) == len(nodes) < sum(map(len, nodes))
        and all(ids.issuperset(words[:2]) for words in edges[:100])
    )
