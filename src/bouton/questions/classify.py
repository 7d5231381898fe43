"""Which theory fits a game: from a description of it, or from its actual rules."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bouton.model.game import Game
from bouton.model.position import Position, recognised
from bouton.solver.engine import Engine
from bouton.support.budget import Meter
from bouton.support.errors import InputError, LoopyGame
from bouton.support.numbers import brief, in_digits, parse_number
from bouton.support.words import listed, nearest, quoted

# Each key's values, the default first. A key with just a default takes any number from 1 up.
KEYS = {
    "players": ("2",),
    "moves": ("same", "different"),
    "chance": ("no", "yes"),
    "information": ("perfect", "hidden"),
    "repeats": ("no", "yes"),
    "last": ("wins", "loses"),
    "take": ("any", "restricted"),
    "heaps": ("1",),
}

_OUTSIDE_THE_THEORY = {
    "players": "Grundy theory needs exactly two players, since it argues that what one loses the "
    "other wins; search a puzzle as a graph, and use equilibrium theory for three or more",
    "moves": "the players have different moves, so a position is no Nim heap; use Conway's "
    "partizan theory, or minimax",
    "chance": "with dice a position has a chance of winning rather than a winner; use "
    "expectiminimax or a Markov decision process",
    "information": "with hidden information the best play may be random; use mixed strategies "
    "and Nash equilibria",
}
_LOOPY = (
    "the induction from the end of play that defines mex has nowhere to start, and draws are "
    "possible; use retrograde analysis, as solve does when it allows draws."
)
_PARITY_RULE = (
    "The last move loses. The parity rule says to play as in normal Nim, except that with no heap "
    "above 1 an odd number of ones loses"
)
_NIM = "This is Nim: the mover loses exactly when the heaps XOR to zero (Bouton's theorem)."
_MEX = "give each component the mex of its options' values, and XOR these (Sprague–Grundy theorem)."
_MISERE_MOORE = (
    "The last move loses, and with k heaps a move Nim's parity rule cannot be trusted. Use Moore's "
    "column sums, except that with no heap above 1 the ones lose when they number 1 modulo k + 1."
)


@dataclass(frozen=True)
class Classification:
    """`class_` is NOT_IMPARTIAL, LOOPY, MISERE, MOORE, GRUNDY or NIM_XOR; `why` is one line."""

    class_: str
    why: str


def classify_keys(keys: Mapping[str, Any]) -> Classification:
    """The first class that fits a game described by `KEYS`."""
    game = {key: values[0] for key, values in KEYS.items()}
    game.update(_checked(key, value) for key, value in keys.items())
    differs = {key for key, value in game.items() if value != KEYS[key][0]}
    if failures := [why for key, why in _OUTSIDE_THE_THEORY.items() if key in differs]:
        return Classification(
            "NOT_IMPARTIAL", f"The theory does not apply: {'; also, '.join(failures)}."
        )
    if "repeats" in differs:
        return Classification("LOOPY", f"Positions can repeat, so {_LOOPY}")
    if "last" in differs and "heaps" in differs and "take" not in differs:
        return Classification("MISERE", _MISERE_MOORE)
    if "last" in differs:
        return Classification("MISERE", f"{_PARITY_RULE}. {_trust(differs)}")
    if "take" in differs and "heaps" in differs:
        why = "A move touches several heaps, so they are no sum: use mex on the whole position."
        return Classification("GRUNDY", why)
    if "take" in differs:
        return Classification("GRUNDY", f"The take is restricted, so sizes mislead: {_MEX}")
    if "heaps" in differs:
        return _moore(parse_number(game["heaps"]))
    return Classification("NIM_XOR", _NIM)


def read_keys(words: list[str]) -> dict[str, str]:
    keys: dict[str, str] = {}
    for word in words:
        key, equals, value = word.casefold().partition("=")
        if not equals:
            raise InputError(f"expected KEY=VALUE, such as take=restricted, not {quoted(word)}")
        if keys.setdefault(key, value) != value:
            raise InputError(f"{quoted(key)} is given twice, with different values")
    return keys


def classify_position(
    engine: Engine, position: Position, misere: bool, meter: Meter
) -> Classification:
    """Rules that may loop are searched for a cycle; every game is impartial by its form."""
    position = recognised(position, meter, misere)
    try:
        for game, states in position.runs:
            if not game.always_ends:
                engine.sources.search(game).require_end(states, meter)
    except LoopyGame as loop:
        return Classification("LOOPY", f"{loop.reason}: {_LOOPY}")
    games = list(dict.fromkeys(run.game for run in position.runs))
    alone = position[0] if len(position) == 1 else None
    ruling = alone.game.ruling(alone.state, misere) if alone else None
    if misere:
        if all(game.acts_as_nim() for game in games):
            trust = "It holds here for the Grundy values, as each component acts as a Nim heap."
        elif ruling:
            why = f"The last move loses, and this game has a rule of its own. {ruling.why}"
            return Classification("MISERE", why)
        else:
            trust = "It is not proved for this game and may be wrong; solving misère play is exact."
        return Classification("MISERE", f"{_PARITY_RULE}. {trust}")
    moduli = [_column_modulus(game) for game in games]
    if alone and moduli[0] > 2:
        return _moore(moduli[0] - 1)
    if all(_is_nim(game, states, meter) for game, states in position.runs):
        return Classification("NIM_XOR", _NIM)
    shortcut = f" Played alone, it has a shortcut. {ruling.why}" if ruling else ""
    names = listed([str(game) for game in games[:5]])
    return Classification("GRUNDY", f"Play in {names} is impartial and ends, so {_MEX}{shortcut}")


def _checked(key: str, value: Any) -> tuple[str, str]:
    if key not in KEYS:
        guess = nearest(key, KEYS)
        advice = f"did you mean {guess}?" if guess else f"expected {listed(list(KEYS), 'or')}"
        raise InputError(f"there is no key {quoted(key)}; {advice}")
    text = ("no", "yes")[value] if isinstance(value, bool) else str(value).casefold()
    if len(KEYS[key]) == 1:
        if not text[:1].isdigit() or not parse_number(text):
            raise InputError(f"expected a number from 1 up for {key}, not {quoted(text)}")
        return key, in_digits(parse_number(text))
    if text not in KEYS[key]:
        raise InputError(f"expected {listed(KEYS[key], 'or')} for {key}, not {quoted(text)}")
    return key, text


def _trust(differs: set[str]) -> str:
    if {"take", "heaps"} <= differs:
        return "With a restricted take from several heaps it cannot be trusted: search instead."
    if "take" in differs:
        return (
            "With a restricted take it holds for the Grundy values of subtraction games, but not "
            "of wild games such as Kayles, which need a search."
        )
    return "Here the game is Nim, so it can be trusted."


def _moore(most: int) -> Classification:
    return Classification(
        "MOORE",
        f"A move lowers up to {brief(most)} heaps: the mover loses exactly when every binary "
        f"column sums to 0 modulo {brief(most + 1)} (Moore's theorem).",
    )


def _column_modulus(game: Game[Any]) -> int:
    rule = game.column_rule()
    return rule.modulus if rule and rule.stride == 1 else 0


def _is_nim(game: Game[Any], states: Any, meter: Meter) -> bool:
    if game.is_nim or _column_modulus(game) == 2:
        return True
    if code := game.code():
        return code.is_all_but and not code.digits
    if not game.shape_of(states).is_heap:
        return False
    # Largest first, so that the rules are asked only about heaps that play can reach.
    heaps = range(max(states, default=0), -1, -1)
    return all(_reaches_every_smaller_heap(game, heap, meter) for heap in heaps)


def _reaches_every_smaller_heap(game: Game[Any], heap: int, meter: Meter) -> bool:
    reached = set()
    for count, parts in enumerate(meter.paced(game.options(heap))):
        if count > 2 * heap or len(parts) != 1 or not isinstance(parts[0], int):
            return False
        if not 0 <= parts[0] < heap:
            return False
        reached.add(parts[0])
    return len(reached) == heap
