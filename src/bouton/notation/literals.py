"""States of the user's own games, written as numbers, Python literals or JSON."""

import ast
import re
from collections.abc import Iterator
from typing import Any

from bouton.notation.number_lists import checked_text
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.numbers import MAX_SAFE_INTEGER, as_typed, hyphenated, parse_integer
from bouton.support.words import quoted

MAX_NESTING = 50
QUOTED = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""

_TOKEN = re.compile(rf"""b?(?:{QUOTED})|(?:frozen)?set\(|[\[\](){{}},]|[^\s,;\[\](){{}}]+""")
_CLOSERS = {"[": "]", "(": ")", "{": "}", "frozenset(": ")", "set(": ")"}
_CONSTANTS = {
    "True": True,
    "true": True,
    "False": False,
    "false": False,
    "None": None,
    "null": None,
}


def read_literals(text: str, meter: Meter) -> list[Any]:
    """Parentheses make one state; square brackets round the whole text only list the states."""
    pieces = re.split(f"({QUOTED})", text)
    pieces[::2] = (_checked(piece, meter) for piece in pieces[::2])
    text = "".join(pieces)
    tokens = (match[0] for match in meter.paced(_TOKEN.finditer(text)))
    items, _ = _read_until(None, tokens, 0)
    return items[0] if len(items) == 1 and type(items[0]) is list else items


def _checked(text: str, meter: Meter) -> str:
    """Only a word that starts with a digit is a number; the others are states as they stand."""
    checked_text(text, meter)
    return re.sub(
        r"(?<![^\s,;\[({])[0-9](?:\^[{(][0-9]+[)}]|[^\s,;\[\](){}])*",
        lambda number: ", ".join(hyphenated(as_typed(number[0]))),
        text,
    )


def read_quoted(token: str) -> Any:
    """JSON and Python agree on quoted text, but for a few escapes."""
    import json

    try:
        return json.loads(token) if token[0] == '"' else ast.literal_eval(token)
    except (ValueError, SyntaxError):
        raise InputError(f"{quoted(token)} is not well-formed quoted text") from None


def _read_until(closer: str | None, tokens: Iterator[str], depth: int) -> tuple[list[Any], bool]:
    """The items up to the closing bracket, and whether a comma was among them."""
    if depth > MAX_NESTING:
        raise InputError(f"brackets are nested too deeply: the limit is {MAX_NESTING}")
    items: list[Any] = []
    comma = False
    for token in tokens:
        if token == closer:
            return items, comma
        if token == ",":
            comma = True
        elif token in _CLOSERS:
            items.append(
                _collection(token, *_read_until(_CLOSERS[token], tokens, depth + 1), depth)
            )
        elif token in _CLOSERS.values():
            raise InputError(f"a {token!r} closes nothing")
        else:
            items.append(_atom(token))
    if closer:
        raise InputError(f"a bracket is never closed by {closer!r}")
    return items, comma


def _collection(opener: str, items: list[Any], comma: bool, depth: int) -> Any:
    if opener == "[":
        return tuple(items) if depth else items
    if opener == "(":
        return items[0] if len(items) == 1 and not comma else tuple(items)
    if opener == "{" and items[:2] == ["python", ":"] and len(items) == 3:
        # How JSON holds a state that it has no form for.
        tokens = (match[0] for match in _TOKEN.finditer(str(items[2])))
        inner, _ = _read_until(None, tokens, depth + 1)
        return inner[0] if len(inner) == 1 else tuple(inner)
    if any(isinstance(item, str) and item.endswith(":") for item in items):
        raise InputError("a state must be hashable, and a dict is not; use a tuple of pairs")
    if opener != "{" and len(items) == 1 and isinstance(items[0], frozenset | tuple):
        return frozenset(items[0])
    return frozenset(items)


def _atom(token: str) -> Any:
    if re.fullmatch(rf"b?(?:{QUOTED})", token):
        text = read_quoted(token)
        # JSON writes a large integer as a string of digits; single quotes keep it text.
        if token[0] == '"' and re.fullmatch("-?[1-9][0-9]{15,}", text):
            number = parse_integer(text)
            return number if abs(number) > MAX_SAFE_INTEGER else text
        return text
    if token in _CONSTANTS:
        return _CONSTANTS[token]
    if re.match("0[0-9]", token):
        raise InputError(
            f"{quoted(token)} is ambiguous: drop the 0 for a number, or quote it as text"
        )
    if token[0] in "\"'":
        raise InputError(f"the quote in {quoted(token)} is never closed")
    return parse_integer(token) if re.match(r"[-+−.]?[0-9]", token) else token
