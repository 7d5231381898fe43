"""Results as JSON documents, the same wherever they are asked for."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from bouton.games.catalogue import CATALOGUE
from bouton.model.evidence import Period
from bouton.model.game import Game
from bouton.model.position import Move, Position
from bouton.model.verdict import Verdict
from bouton.support.numbers import for_json

if TYPE_CHECKING:
    from bouton.questions.count.choice import Count
    from bouton.questions.verify.checks import Verification

Document = dict[str, Any]


def plain(value: Any) -> Any:
    """Numbers, and lists of them, as JSON holds them."""
    if isinstance(value, tuple | list):
        return list(map(plain, value))
    return for_json(value)


def state_document(game: Game[Any], state: Any) -> Any:
    return plain(game.shape.export(state))


def move_document(position: Position, move: Move) -> Document:
    game = position[move.index].game
    return {
        "index": move.index,
        "from": state_document(game, move.from_),
        "to": [state_document(game, part) for part in move.to],
        "text": move.text,
    }


def verdict_document(position: Position, verdict: Verdict) -> Document:
    document = {
        "winner": verdict.winner.value,
        "convention": verdict.convention.value,
        "grundy": plain(verdict.grundy),
        "move": verdict.move and move_document(position, verdict.move),
        "method": verdict.method.value,
        "why": verdict.why,
    }
    if verdict.moves is not None:
        document["moves"] = [move_document(position, move) for move in verdict.moves]
    if verdict.working is not None:
        document["working"] = list(verdict.working)
    return document


def period_document(period: Period) -> Document:
    return {name: plain(value) for name, value in vars(period).items()}


def count_document(count: "Count") -> Document:
    return {name: plain(value) for name, value in vars(count).items()}


def verification_document(result: "Verification") -> Document:
    examples = [
        {
            "position": [state_document(*component) for component in example.position],
            "text": str(example.position),
            "winner": example.winner.value,
            "move": example.move and move_document(example.position, example.move),
            "fault": example.fault,
        }
        for example in result.examples
    ]
    return vars(result) | {"examples": examples}


def catalogue_document() -> Document:
    games = [
        {"name": game.name, "usage": game.usage, "rules": game.rules, "example": game.example}
        for game in CATALOGUE
    ]
    return {"games": games}


def to_json(document: Any) -> str:
    return _encoder()(document)


@cache
def _encoder() -> Callable[[Any], str]:
    import json

    return json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
