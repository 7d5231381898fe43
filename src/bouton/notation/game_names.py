"""From a game's name to its rules."""

import re
from typing import Any

from bouton.games.catalogue import CATALOGUE, CODE, OWN_RULES, Entry
from bouton.model.game import Game
from bouton.notation.files import Files
from bouton.support.budget import Meter
from bouton.support.errors import InputError, Remedy
from bouton.support.words import listed, nearest, quoted

_BY_NAME = {entry.name: entry for entry in CATALOGUE if entry not in (CODE, OWN_RULES)}


def parse_game(text: str, meter: Meter, files: Files | None) -> Game[Any]:
    """With no `files`, a name that would open a file or run code is refused."""
    name, colon, argument = (part.strip() for part in text.partition(":"))
    entry = _find(name)
    if entry is None and re.search(r"\.py(?::\w*)?$", text.strip(), re.IGNORECASE):
        from bouton.notation.own_code import load_game

        return load_game(text.strip(), _granted(files, text))
    if re.match(r"[.0-9]|[a-fA-F]\.", name) and not colon:
        return CODE.build(name)
    if entry is None:
        raise _unknown(text, name)
    if ":" not in entry.usage:
        if colon:
            raise InputError(f"{entry.name} takes nothing after a colon, as in: {entry.example}")
        return entry.build()
    if not argument:
        raise InputError(f"{entry.name} is written {entry.usage}, as in: {entry.example}")
    if entry.reads_graph:
        from bouton.notation.graphs import read_graph

        return entry.build(read_graph(argument, _granted(files, text), meter))
    return entry.build(argument)


def game_on_graph(name: str, edges: Any) -> Game[Any]:
    """A game whose graph comes as pairs or from NetworkX, in place of a file."""
    from bouton.notation.graphs import graph_from

    entry = _find(name)
    if entry is None or not entry.reads_graph:
        games = listed([entry.name for entry in CATALOGUE if entry.reads_graph])
        raise InputError(f"only {games} are played on edges, and {quoted(name)} is none of them")
    return entry.build(graph_from(edges))


def names_a_game(word: str) -> bool:
    return _find(word.partition(":")[0]) is not None


def _find(name: str) -> Entry | None:
    return _BY_NAME.get(name.strip().casefold().replace("_", "-"))


def _granted(files: Files | None, text: str) -> Files:
    if files is None:
        raise InputError(f"{quoted(text)} names a file, and no file can be opened here")
    return files


def _unknown(text: str, name: str) -> InputError:
    if guess := nearest(name.casefold(), _BY_NAME):
        return InputError(f"there is no game {quoted(text)}; did you mean {_BY_NAME[guess].usage}?")
    return InputError(f"there is no game {quoted(text)}", remedy=Remedy.LIST_GAMES)
