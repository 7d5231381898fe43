"""From words to a position: `nim 3 4 + kayles 10^18`."""

import re
from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from bouton.model.game import Game
from bouton.model.position import Position, Run
from bouton.notation.files import Files
from bouton.notation.game_names import (
    is_a_name,
    misere_is_no_game,
    names_a_game,
    parse_game,
    takes_argument,
)
from bouton.notation.number_lists import read_numbers
from bouton.support.budget import Meter
from bouton.support.errors import InputError
from bouton.support.words import quoted, shorten

# A word of typed text; what stands in quotes keeps its spaces.
_WORD = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\S)+"""


def parse_position(
    words: Sequence[str],
    meter: Meter,
    files: Files | None = None,
    file: str | None = None,
    find_game: Callable[[str], Game[Any]] | None = None,
) -> Position:
    """Read a sum of games. The one game that is typed without a position gets it from `file`."""
    terms = _terms(words, files, whole=file is None)
    if file is not None and sum(not rest for _, rest in terms) != 1:
        raise InputError(
            "the file holds the position of one game, so type exactly one game without a position"
        )
    runs = []
    games: dict[str, Game[Any]] = {}  # a file is read once, however often it is named
    for name, rest in terms:
        if name not in games:
            games[name] = find_game(name) if find_game else parse_game(name, meter, files)
        game = games[name]
        if not rest and file is not None and files is not None:
            from bouton.notation.position_file import read_position_file

            runs.append(read_position_file(game, file, files, meter))
        elif not rest and not game.shape.has_start:
            raise InputError(f"{game} needs a position after it; an empty one is written []")
        else:
            runs.append(Run(game, game.shape.read(_items(game, rest, meter))))
    return Position(runs)


def parse_game_or_position(
    words: Sequence[str], meter: Meter, files: Files | None
) -> Game[Any] | Position:
    terms = _terms(words, files, whole=True)
    if len(terms) > 1 or terms[0][1]:
        return parse_position(words, meter, files)
    game = parse_game(terms[0][0], meter, files)
    return Position([read_run(game, None, meter)]) if game.shape.has_start else game


def _items(game: Game[Any], words: Sequence[str], meter: Meter) -> Sequence[Any]:
    if game.shape.syntax == "numbers":
        _refuse_second_game(words)
        return read_numbers(" ".join(words), meter)
    from bouton.notation.literals import read_literals
    from bouton.notation.word_lists import read_words

    if game.shape.syntax == "words":
        return read_words(words, game.shape.vertices, meter)
    return read_literals(" ".join(words), meter)


def read_run(game: Game[Any], position: Any, meter: Meter) -> Run:
    """The components of one game, from text or from Python values."""
    if isinstance(position, str):
        items: Any = _items(game, [position], meter)
    elif position is None and game.shape.has_start:
        items = []
    elif hasattr(position, "tolist"):
        items = position.tolist()
    else:
        items = position
    if isinstance(items, int):
        items = [items]
    if isinstance(items, bytes | bytearray | dict) or not hasattr(items, "__iter__"):
        raise InputError(f"a position is a list of states, not {shorten(repr(items))}")
    if not isinstance(items, list | tuple):
        items = list(meter.paced(items))
    return Run(game, game.shape.read(items))


def _terms(
    words: Sequence[str], files: Files | None, *, whole: bool
) -> list[tuple[str, list[str]]]:
    """One word may be a `whole` position, unless it ends in a file's name that has spaces."""
    path = words[0].partition(":")[2] if len(words) == 1 else ""
    if files and " " in path and files.size(path):
        return [(words[0], [])]
    return [_game_and_rest(term) for term in _split_terms(words, whole=whole)]


def _split_terms(words: Sequence[str], *, whole: bool) -> list[list[str]]:
    """Cut at each `+`. A name that came as a word of its own keeps its spaces."""
    terms: list[list[str]] = [[]]
    for word in words:
        is_sentence = (whole and len(words) == 1) or " + " in f" {word} "
        pieces = re.findall(_WORD, word) if is_sentence else filter(None, [word.strip()])
        for piece in chain.from_iterable(map(_cut_book_sum, pieces)):
            if piece == "+":
                terms.append([])
            else:
                terms[-1].append(piece)
    for before, term in zip([[], *terms], terms, strict=False):
        if not term:
            raise InputError("a game is missing; write a position like: nim 3 4 + kayles 5")
        if len(before) > 1 and re.fullmatch(r"[0-9][0-9_^*e+-]*", term[0]):
            raise InputError(
                f"a + with spaces round it joins games, and {quoted(term[0])} is no game; "
                f"for one number write {shorten(before[-1])}+{shorten(term[0])}"
            )
    return terms


def _cut_book_sum(word: str) -> list[str]:
    """Books leave out the spaces in `*3+*5` and in `Nim(3)+Kayles(5)`."""
    is_sum = "+" in word and re.fullmatch(r"(?:[*∗][^:]*|[\w-]+\([^:]*\))(?:\+[*∗][^:]*)?", word)
    return re.split(r"(\+)(?=[*∗]|[A-Za-z][\w-]*\()", word) if is_sum else [word]


def _game_and_rest(term: list[str]) -> tuple[str, list[str]]:
    """A set that was typed with spaces, such as `sub:{1, 3, 4}`, came as several words."""
    if term[0][0] in "*∗" and all(word[0] in "*∗" for word in term):
        return "nim", [word[1:] or "1" for word in term]
    if term[0].casefold() == "the" and term[1:]:
        term = term[1:]  # the 21 game
    for end in (3, 2):
        is_words = all(word[0].isalpha() and ":" not in word for word in term[:end])
        if term[end - 1 :] and is_words and is_a_name(name := " ".join(term[:end])):
            return name, term[end:]
    if term[0].isalpha():
        return term[0], term[1:]
    opened = re.match(r"(?:[\w'’-]*[=:]?|.*\.py:\w+)[({]", term[0])
    end, depth = 1, _depth(term[0])
    while end < len(term) and (opened or ":" in term[0]):
        if not (opened and depth > 0) and term[end - 1][-1] != "," and term[end][0] != ",":
            break
        depth += _depth(term[end])
        end += 1
    name = " ".join(term[:end])
    call = re.fullmatch(r"([\w'’-]+)([(\[].*[)\]])", name) if name[-1] in ")]" else None
    if call and not takes_argument(call[1]) and not term[end:]:
        return call[1], [call[2][1:-1] or "[]"]
    return name, term[end:]


def _depth(word: str) -> int:
    return sum(map(word.count, "({")) - sum(map(word.count, ")}"))


def _refuse_second_game(rest: Sequence[str]) -> None:
    word = next((word for word in rest if word[:1].isalpha() and names_a_game(word)), None)
    if convention := next((word for word in rest if word.casefold() in ("misere", "misère")), None):
        raise misere_is_no_game(convention)
    if word is not None:
        # A shell turns sub:{1,3} into sub:1 sub:3.
        braces = ", and a set in braces goes in quotes" if ":" in word else ""
        raise InputError(f"{quoted(word)} is a game, not a heap; games are joined by +{braces}")
