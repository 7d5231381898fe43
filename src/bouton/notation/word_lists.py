"""Positions that are written in words: vertices, boards, coins."""

import re
from collections.abc import Container, Sequence
from typing import Any

from bouton.notation.literals import QUOTED, read_quoted
from bouton.notation.number_lists import checked_text
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.numbers import hyphenated

_TOKEN = re.compile(rf"{QUOTED}|[\[\]]|[^\s,;\[\]]+")


def read_words(texts: Sequence[str], names: Container[Any], meter: Meter) -> list[Any]:
    """The words, or a list of lists when they stand in several brackets.

    A text that is one of `names` is a word as it stands.
    """
    words: list[str] = []
    groups: list[list[str]] = []
    depth, start = 0, None
    for text in texts:
        if not names:
            checked_text(text, meter)
        for token in meter.paced([None] if text in names else _TOKEN.findall(text)):
            if token == "[":
                depth, start = depth + 1, len(words)
            elif token == "]":
                if not depth:
                    raise InputError("a ']' closes nothing")
                groups += [] if start is None else [words[start:]]
                depth, start = depth - 1, None
            else:
                is_quoted = token is not None and re.fullmatch(QUOTED, token)
                word = read_quoted(token) if token and is_quoted else token or text
                words += [word] if names or is_quoted else hyphenated(word)
    if depth:
        raise InputError("a '[' is never closed")
    if groups and sum(map(len, groups)) < len(words):
        raise InputError("some words stand in brackets and some do not; choose one way")
    return list(groups) if len(groups) > 1 else list(words)
