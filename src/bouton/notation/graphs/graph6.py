"""graph6, sparse6 and digraph6, the one-line formats of nauty."""

import re

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.source import Source
from bouton.support.errors import InputError
from bouton.support.extras import require_extra

_LINE = re.compile(r"(?:>>\w+6<<)?([:&]?)(~~[?-~]{6}|~[?-~]{3}|[?-}])([?-~]*)")
# What NetworkX may spend on a vertex, or on the edges in one character.
_BYTES_PER_ITEM = 600


def _bits(text: str) -> str:
    return "".join(f"{ord(mark) - 63:06b}" for mark in text)


def _parse(line: str) -> tuple[str, int, str] | None:
    """The mark of the format, the number of vertices, and the edges if their length is right."""
    if not (match := _LINE.fullmatch(line)):
        return None
    size = int(_bits(re.sub("^~~?", "", match[2])), 2)
    bits = size * size if match[1] == "&" else size * (size - 1) // 2
    fits = match[1] == ":" or len(match[3]) == (bits + 5) // 6
    return (match[1], size, match[3]) if fits else None


def is_graph6(text: str) -> bool:
    words = text.split()
    is_alone = " " not in text.strip() and "\t" not in text
    return bool(words) and is_alone and all(map(_parse, words[:20]))


def read(source: Source) -> Graph:
    lines = (re.sub(r"^>>\w+6<<", "", line.strip()) for _, line in source.lines())
    codes = filter(None, lines)
    code = next(codes, "")
    if not (parts := _parse(code)):
        raise InputError("it is not valid graph6, sparse6 or digraph6")
    if more := sum(1 for _ in codes):
        raise InputError(f"it holds {more + 1:,} graphs; keep one")
    mark, size, data = parts
    vertices = source.numbered(size, 0)
    if mark == ":":
        require_extra("graph", "networkx", "sparse6")
        from networkx import from_sparse6_bytes

        source.meter.reserve(_BYTES_PER_ITEM * (size + len(code)))
        found = from_sparse6_bytes(code.encode())  # type: ignore[call-overload]
        ends = sorted((max(edge), min(edge)) for edge in found.edges())
        return Graph(source.path, vertices, [(str(i), str(j)) for j, i in ends], symmetric=True)
    # The bits are the rows of the whole matrix, or the columns above its diagonal.
    if mark:
        places = ((i, j) for i in range(size) for j in range(size))
    else:
        places = ((i, j) for j in range(size) for i in range(j))
    bits = source.meter.paced(bit for character in data for bit in _bits(character))
    edges: list[Edge] = [
        (str(i), str(j)) for (i, j), bit in zip(places, bits, strict=False) if bit == "1"
    ]
    return Graph(source.path, vertices, edges, symmetric=not mark)
