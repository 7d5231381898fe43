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
_SOURCES = {"from", "source", "src", "u", "start", "parent", "origin", "node1", "vertex1"}
_TARGETS = {"to", "target", "dst", "dest", "destination", "v", "end", "child", "node2", "vertex2"}


def ends_named(cells: list[str]) -> tuple[int, int] | None:
    """The columns of an edge's two ends, if this row is a known header."""
    names = [re.sub("[ _#%:]|node$|vertex$|id$", "", cell.casefold()) for cell in cells]
    source = next((at for at, name in enumerate(names) if name in _SOURCES), None)
    target = next((at for at, name in enumerate(names) if name in _TARGETS), None)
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
    if any(ends_named(line.replace('"', "").split(delimiter)) for line in lines[:10]):
        return not all(line.endswith(";") for line in lines) or delimiter == ";"
    listed = r"[(\[].*[)\]],?$|[^;]*;$|.*(?:->|→| -- |\s\{.*\}$)|[^\s,]+:(?:\s|$)"
    return source.ending in ("csv", "tsv") and not (
        lines and all(re.match(listed, line[:1000]) for line in lines)
    )


def table_rows(source: Source) -> Iterator[Row]:
    delimiter = delimiter_of(source) or ","
    start, doubted = 0, False

    def lines() -> Iterator[str]:
        nonlocal start, doubted
        for number, line in source.lines():
            # Within quotes a row goes on over several lines, and nothing is a comment.
            if not start:
                if "#" in line or line.lstrip().startswith(REMARKS):
                    if _is_remark(line.strip(), delimiter):
                        continue
                    line, cut = re.subn(rf'\s#\s[^"#{delimiter}]*$', "", line)
                    if not doubted and (cut or re.match(r'[#%/]|[^"]*\s#', line)):
                        reading = "ends in a comment" if cut else "is read whole, with no comment"
                        source.doubt(f"line {number} {reading}; quotes keep a name whole")
                        doubted = True
                start = number
            yield line + "\n"
        if start:
            raise InputError(f"the quote in line {start} is never closed")

    try:
        for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            number, start = start, 0
            if any(cells := [cell.strip() for cell in cells]):
                yield number, cells, ""
    except csv.Error as error:
        raise InputError(f"line {start} is not a row of a table: {quoted(str(error))}") from None


def _is_remark(line: str, delimiter: str) -> bool:
    """`#python,#code` is a row, and `# a, b` is not."""
    first, _, rest = line.partition(delimiter)
    spaced = re.match(r"(?:#|%|//)[\s#%]|sep=", first) or len(first.split()) > 2
    return line.startswith(REMARKS) and bool(spaced or not rest.strip(delimiter))
