"""A program: DOT on standard input becomes `[directed, names, edges]` in JSON."""

import ctypes
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any


class _Tag(ctypes.Structure):
    """How every object of cgraph starts (`Agtag_t`). pygraphviz has no call for `seq`."""

    _fields_ = (("flags", ctypes.c_uint, 4), ("seq", ctypes.c_uint, 28))


def _each(item: Any, following: Callable[[Any], Any]) -> Iterator[Any]:
    while item is not None:
        yield item
        item = following(item)


def main() -> None:
    gv = import_module("pygraphviz.graphviz")
    with suppress(ValueError):  # Graphviz has printed the cause
        graph = gv.agread(sys.stdin.buffer, None)
        nodes = list(_each(gv.agfstnode(graph), partial(gv.agnxtnode, graph)))
        places = {int(node): place for place, node in enumerate(nodes)}
        edges = sorted(
            (_Tag.from_address(int(edge)).seq, tail, places[int(gv.aghead(edge))])
            for tail, node in enumerate(nodes)
            for edge in _each(gv.agfstout(graph, node), partial(gv.agnxtout, graph))
        )
        names = [(gv.agnameof(node) or b"").decode() for node in nodes]
        print(json.dumps([gv.agisdirected(graph), names, [edge[1:] for edge in edges]]))


if __name__ == "__main__":
    main()
