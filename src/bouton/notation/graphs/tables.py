"""CSV: its rows, and the header that names the columns of an edge."""

import csv
import re
from collections.abc import Iterator

from bouton.notation.graphs.source import Source
from bouton.support.errors import InputError
from bouton.support.words import quoted

# A line's number, its cells, and the arrow or colon between them if there was one.
Row = tuple[int, list[str], str]

REMARKS = ("#", "%", "//", "sep=", "```")
DELIMITERS = "\t;,|"
# The surest come first: beside a source and a target, a start and an end are times.
_SOURCES = ("source", "from", "src", "node1", "vertex1", "u", "parent", "origin", "start")
_TARGETS = ("target", "to", "dst", "dest", "node2", "vertex2", "v", "child", "destination", "end")


def ends_named(cells: list[str]) -> tuple[int, int] | None:
    """The columns of an edge's two ends, if this row is a known header."""
    names = [re.sub("[ _#%:]|node$|vertex$|id$", "", cell.casefold()) for cell in cells]
    source = next((names.index(name) for name in _SOURCES if name in names), None)
    target = next((names.index(name) for name in _TARGETS if name in names), None)
    return None if source is None or target is None else (source, target)


def _sample(source: Source) -> list[str]:
    lines = map(str.strip, source.text[: 1 << 16].split("\n"))
    return [line for line in lines if line and not re.match(r"(?:#|%|//)[\s#%]", line)][:100]


def delimiter_of(source: Source) -> str | None:
    """The one that most of the first lines hold."""
    lines = re.sub(r'"[^"]*"', "", "\n".join(_sample(source))).split("\n")
    counts = {mark: sum(mark in line.rstrip(";") for line in lines) for mark in DELIMITERS}
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None


def is_table(source: Source) -> bool:
    """By its ending or a header, unless it is written as a list: `(a, b)`, `a, b;`, `a -> b`."""
    if not (delimiter := delimiter_of(source)):
        return False
    lines = [line for line in _sample(source) if not line.startswith(REMARKS)]

    def most_are(pattern: str) -> bool:
        found = sum(bool(re.fullmatch(pattern, line[:1000])) for line in lines)
        return found > 0 and 2 * found >= len(lines) - 1

    if most_are(r".*\s\{(?:'.*)?\}") or (delimiter != ";" and most_are("[^;]*;")):
        return False
    if any(ends_named(line.replace('"', "").split(delimiter)) for line in lines[:10]):
        return True
    listed = r"[(\[].*[)\]],?|[^,;\t]*(?:->|→| -- ).*|[^\s,]+:(?:\s.*)?"
    return source.ending in ("csv", "tsv") and not (
        lines and all(re.fullmatch(listed, line[:1000]) for line in lines[:3])
    )


def table_rows(source: Source) -> Iterator[Row]:
    delimiter = delimiter_of(source) or ","
    start, begun, doubted = 0, False, False

    def uncommented(number: int, line: str) -> str:
        """`#python,#code` and `room #2` are cells. A comment has a space after its mark."""
        nonlocal doubted
        first, _, rest = line.strip().partition(delimiter)
        kept = re.sub(rf'\s(?:#|//)\s[^"#{delimiter}]*$', "", line)
        if first.startswith(REMARKS):
            is_spaced = re.match(r"(?:#|%|//)[\s#%]|sep=", first) or len(first.split()) > 2
            if is_spaced or not rest.strip(delimiter):
                return ""
            # Above all rows it is a comment, unless it is a header or other names are like it.
            is_name = f"{delimiter}{first[0]}" in source.text[: 1 << 16]
            if not (begun or is_name or ends_named(line.split(delimiter))):
                kept = ""
        if not doubted and (kept != line or re.match(r'[#%]|//|[^"]*\s#', line)):
            reading = "has a comment" if kept != line else "is read whole, with no comment"
            source.doubt(f"line {number} {reading}; quotes keep a name whole")
            doubted = True
        return kept

    def lines() -> Iterator[str]:
        nonlocal start
        for number, line in source.lines():
            # Within quotes a row goes on over several lines, and nothing is a comment.
            if not start:
                if "#" in line or "//" in line or line.lstrip().startswith(REMARKS):
                    line = uncommented(number, line)
                start = number
            yield line + "\n"
        if start:
            raise InputError(f"the quote in line {start} is never closed")

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            number, start = start, 0
            if any(cells := [cell.strip() for cell in cells]):
                begun = True
                yield number, cells, ""
    except csv.Error as error:
        raise InputError(f"line {start} is not a row of a table: {quoted(str(error))}") from None
