"""The rows of a list that was typed by hand: pairs, arrows, and `a: b, c`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from bouton.notation.graphs.source import Source, misfit
from bouton.notation.graphs.tables import DELIMITERS, REMARKS, Row

_QUOTED = re.compile(r'(?<!\w)"((?:[^"]|"")*+)"')
_FORWARD = re.compile(r"(?<![-=–—])[-=–—]++>|[→⟶⇒]")
_ARROW = re.compile(rf"(<[-=]++>|[↔⇔]|{_FORWARD.pattern}|<-++|←|(?<=\s)---?(?=\s))")
# A label, a choice of ends, or what is left of an arrow that is not known here.
_NO_NAME = re.compile(r": |\s\|\s|^>|<$|\s-\S")
_COLON = re.compile(r"([^:,;\t]+):(?:\s|$)(.*)")
# Most lines are like this, and need none of the slower steps.
_SIMPLE = re.compile(r"([\w.]++)(?: *+(?:(->)|[\t;,|]) *+| ++)([\w.]++)")
_COMMENT = re.compile(r"\s(?:#|//)")


def typed_rows(source: Source, *, lists: bool = False) -> Iterator[Row]:
    """In `lists` of neighbours, all that follows an arrow is a neighbour of the first vertex."""
    text = source.text
    has_syntax = any(mark in text for mark in (*'`"#%/{([,;|→⟶⇒←↔⇔<>=:', "--"))
    if not has_syntax and not ("\t" in text and " " in text):
        return ((at, cells, "") for at, line in source.lines() if (cells := line.split()))
    return (row for at, line in source.lines() for row in _rows(at, line.strip(" "), lists))


def _rows(number: int, line: str, lists: bool) -> list[Row]:
    if simple := _SIMPLE.fullmatch(line):
        return [(number, [simple[1], simple[3]], simple[2] or "")]
    words = line.split()
    if not words or words[0].startswith(REMARKS):
        return []
    # Quoted names are set aside, so that nothing in them is taken for syntax.
    names = (name.replace('""', '"') for name in _QUOTED.findall(line))
    text = _COMMENT.split(_QUOTED.sub("\0", line), 1)[0].rstrip(" ")
    if lists:
        text = _FORWARD.sub(",", _FORWARD.sub(": ", text, 1))
    if text.endswith("}") and not _COLON.fullmatch(edge := re.split(r"\s\{", text)[0]):
        # NetworkX writes its attributes after both ends of an edge.
        text = edge if _split(edge)[1:] or _ARROW.search(edge) else text
    text = text.removesuffix(";")
    if pair := re.fullmatch(r"[(\[]([^][()]*)[)\]],?", text):
        text = pair[1]

    def restored(cells: list[str]) -> list[str]:
        cells = [cell.strip() for cell in cells]
        return [re.sub("\0", lambda _: next(names), c) if "\0" in c else c for c in cells]

    if len(parts := _ARROW.split(text)) > 1:
        if any(_NO_NAME.search(part.strip()) for part in parts[::2]):
            raise misfit(number, line, "an edge between two plain names")
        return [
            (number, [b, a], "->")
            if re.fullmatch("<-+|←", arrow)
            else (number, [a, b], "->" if _FORWARD.match(arrow) else "--")
            for (a, b), arrow in zip(pairwise(restored(parts[::2])), parts[1::2], strict=True)
        ]
    if colon := _COLON.fullmatch(text):
        rest = re.sub(r"^[\[{](.*)[\]}],?$", r"\1", colon[2].strip())
        return [(number, list(filter(None, restored([colon[1], *_split(rest)]))), ":")]
    cells = restored(_split(text))
    return [(number, cells, "")] if any(cells) else []


def _split(text: str) -> list[str]:
    """Files that were typed by hand change their separator on the way."""
    return text.split(next((mark for mark in DELIMITERS if mark in text.strip()), None))
