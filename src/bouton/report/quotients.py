"""A misère quotient as text and as JSON."""

from collections.abc import Iterator, Sequence
from textwrap import fill

from bouton.misere_play.genus import Genus
from bouton.misere_play.quotient_summary import Quotient
from bouton.report.documents import Document

_WIDTH = 100


def quotient_document(quotient: Quotient, genera: Sequence[Genus | None] | None) -> Document:
    document = dict(vars(quotient))
    if genera is not None:
        document["genus"] = [genus and str(genus) for genus in genera]
        document["tame"] = [genus and genus.tame for genus in genera]
    return document


def quotient_lines(game: str, quotient: Quotient, genera: Sequence[Genus | None]) -> Iterator[str]:
    reach = (
        f"complete, with period {quotient.period:,} from heap {quotient.preperiod:,}"
        if quotient.complete
        else f"valid up to heap {quotient.valid_to:,}"
    )
    yield f"{game}: a misère quotient of order {quotient.order:,}, {reach}."
    for text in (
        f"Why: {quotient.why}.",
        f"Presentation: {quotient.presentation}",
        f"P-portion ({quotient.p_size:,}): {', '.join(quotient.p_portion)}",
    ):
        # A relation stays on one line.
        wrapped = fill(text.replace(" = ", "\0"), _WIDTH - 20, subsequent_indent="  ")
        yield wrapped.replace("\0", " = ")
    yield from _with_genus(quotient, genera) if genera else _in_rows(quotient.pretending)


def _in_rows(names: Sequence[str]) -> Iterator[str]:
    cell, label = max(map(len, names)), len(str(len(names) - 1))
    columns = next((n for n in (20, 10, 5) if label + 4 + n * (cell + 1) <= _WIDTH), 1)
    yield "Pretending function:"
    for start in range(0, len(names), columns):
        row = " ".join(name.ljust(cell) for name in names[start : start + columns])
        yield f"  {start:>{label}}: {row}".rstrip()


def _with_genus(quotient: Quotient, genera: Sequence[Genus | None]) -> Iterator[str]:
    names = list(quotient.pretending)
    while quotient.period and len(names) < len(genera):
        names.append(names[-quotient.period])
    width = max(len("element"), *map(len, names))
    yield f"heap  {'element':<{width}}  genus"
    for heap, (name, genus) in enumerate(zip(names, genera, strict=False)):
        kind = f"{genus!s:<10} {'tame' if genus.tame else 'wild'}" if genus else "unknown"
        yield f"{heap:>4}  {name:<{width}}  {kind}"
