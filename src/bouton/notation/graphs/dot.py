"""DOT, as Graphviz reads it.

Its parser cannot be interrupted, prints its complaints, and may return part of a graph after one.
So it runs in a process of its own, which the meter can end.
"""

import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile

import psutil

from bouton.model.graph import Graph
from bouton.notation.graphs.source import Source, build
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.extras import require_extra
from bouton.support.words import shorten

# Noncharacters: for %, as Graphviz drops a name that starts with it, and to mark the last brace.
_PERCENT, _LAST = "\ufdd0", "\ufdd1"
# A keyword, so that an unfinished statement cannot run on into the mark.
_BREAK = "nOdE"
_STRING = r'"(?:[^"\\]|\\.)*+(?:"|\\?\Z)'
_NAME = rf"{_STRING}|-?[\w.]++"
_FAN = rf"\{{\s*+(?:(?:{_NAME})[\s,;]*+)++\}}"
_TOKEN = re.compile(
    rf"(?P<remark>//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z))|{_STRING}|<(?:[^<>]|<[^<>]*+>)*+>"
    rf"|(?i:\bsubgraph\b)\s*+(?:{_NAME})?\s*+\{{"
    rf"|(?P<arrow>-[->]\s*+)(?P<heads>{_FAN})|(?P<tails>{_FAN})(?=\s*-[->])|(?P<close>\}})",
    re.DOTALL,
)


def read(source: Source) -> Graph:
    require_extra("graph", "pygraphviz", "DOT")
    answer, complaint = _run_graphviz(_prepared(source), source.meter)
    if "memory exhausted" in complaint:
        raise InputError("its braces are nested too deeply, or a chain is too long, for Graphviz")
    if complaint or not answer:
        cause = re.sub(r"^\w+: ", "", complaint).partition("\n")[0].replace(_BREAK, "}")
        raise InputError(f"it is not valid DOT: {shorten(cause, 200) or 'it holds no graph'}")
    directed, names, ends = json.loads(answer)
    if _LAST not in names:
        raise InputError("it holds more than one graph, or text after its graph; keep one")
    if drawn := re.search(
        rf'\bdir\s*=\s*"?(back|{"both|none" if directed else "forward"})', source.text
    ):
        source.doubt(f"dir={drawn[1]} only changes the drawing, and not the direction of moves")
    names = [name.replace(_PERCENT, "%") for name in names]
    edges = [(names[tail], names[head]) for tail, head in source.meter.paced(ends)]
    return build(source.path, (name for name in names if name != _LAST), edges, not directed)


def _prepared(source: Source) -> str:
    """Graphviz stops after one graph, so a vertex before the last brace shows that it read all.

    It also sorts the ends in `a -> {c b}`, but leaves those in `a -> c, b` as they are written.
    """
    text = source.text.replace("%", _PERCENT)
    pieces, at, last = [], 0, None
    for token in source.meter.paced(_TOKEN.finditer(text)):
        if token["close"]:
            pieces.append(text[at : token.start()])
            at, last = token.start(), len(pieces)
        elif fan := token["heads"] or token["tails"]:
            names = {name.strip('"'): name for name in re.findall(_NAME, fan, re.DOTALL)}
            listed = ",".join(names.values()) + "\n" * fan.count("\n")
            pieces.append(f"{text[at : token.start()]}{token['arrow'] or ''} {listed} ")
            at = token.end()
    pieces.append(text[at:])
    if last is not None:
        if _TOKEN.sub(lambda token: "" if token["remark"] else token[0], pieces[-1]).strip(
            "}; \t\n"
        ):
            raise InputError("it is not valid DOT: there is text after its last closing brace")
        pieces.insert(last, f" {_BREAK}[] {_LAST} ")
    return "".join(pieces)


def _run_graphviz(text: str, meter: Meter) -> tuple[bytes, str]:
    command = [sys.executable, "-P", "-W", "ignore", str(Path(__file__).with_name("dot_child.py"))]
    with TemporaryFile() as given, TemporaryFile() as answer, TemporaryFile() as complaint:
        given.write(text.encode(errors="replace"))
        given.seek(0)
        child = subprocess.Popen(command, stdin=given, stdout=answer, stderr=complaint)
        try:
            while child.poll() is None:
                meter.tick()
                with suppress(psutil.Error, subprocess.TimeoutExpired):
                    meter.reserve(psutil.Process(child.pid).memory_info().rss)
                    child.wait(0.01)
        finally:
            child.kill()
            child.wait()
        answer.seek(0)
        complaint.seek(0)
        said = complaint.read(1000).decode(errors="replace").strip()
        return answer.read(), said or ("Graphviz failed on it" if child.returncode else "")
