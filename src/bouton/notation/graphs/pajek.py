"""Pajek. NetworkX cannot serve: it needs every vertex listed, and runs sections together."""

import re
from collections.abc import Hashable

from bouton.model.graph import Edge, Graph
from bouton.notation.graphs.adjacency import arcs_in_row
from bouton.notation.graphs.source import Source, declared, folded, labelled, misfit
from bouton.support.errors import InputError

_LISTS = ("*arcs", "*edges", "*arcslist", "*edgeslist")
_OTHER_DATA = ("*partition", "*vector", "*permutation", "*cluster", "*hierarchy")


def read(source: Source) -> Graph:
    vertices: dict[Hashable, int] | None = None
    labels: dict[Hashable, str] = {}
    edges, two_way, section, row = list[Edge](), set[int](), "", 0
    for number, line in source.filled("%#"):
        words = line.split()
        if words[0][0] == "*":
            if words[0].lower() == "*vertices" and section in _OTHER_DATA:
                continue
            if section == "*matrix" and row != len(vertices or ()):
                raise misfit(number, line, "a row of the matrix")
            section, row = words[0].lower(), 0
            if section == "*vertices" and vertices is not None:
                raise InputError("it holds more than one graph; keep one")
            if section == "*vertices" and re.fullmatch("[0-9]{1,18}", "".join(words[1:2])):
                vertices = source.numbered(int(words[1]))
            elif section not in (*_LISTS, *_OTHER_DATA, "*matrix", "*network"):
                raise misfit(number, line, "a section of a Pajek file")
        elif section == "*vertices" and words[0] in (vertices or ()):
            label = re.match(r'\s*\S+\s*(?:"([^"]*)"|(\S*))', line)
            labels[words[0]] = label[1] or label[2] if label else ""
        elif section in _LISTS and (section.endswith("list") or words[1:]):
            for head in words[1:] if section.endswith("list") else words[1:2]:
                if section.startswith("*edges"):
                    two_way.add(len(edges))
                edges.append((words[0], head))
        elif section == "*matrix" and row < len(words) == len(vertices or ()):
            row += 1
            edges += arcs_in_row(str(row), list(map(str, vertices or ())), words, source)
        elif section not in _OTHER_DATA:
            raise misfit(number, line, f"a line of Pajek's {section or '*vertices'}")
    if vertices is None or (section == "*matrix" and row != len(vertices)):
        raise InputError("it lacks Pajek's *Vertices, or rows of its *Matrix")
    graph = declared(source.path, vertices, edges, two_way)
    return labelled(folded(graph) if row and not two_way else graph, labels)
