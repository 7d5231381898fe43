"""Work with a checkpoint or without one, which then costs no import."""

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from bouton.model.game import Game
from bouton.solver.engine import Engine
from bouton.support.budget import Meter

if TYPE_CHECKING:
    from bouton.support.kept_files import FileName


def kept_in(
    name: "FileName | None",
    engine: Engine,
    game: Game[Any],
    last: int | None,
    meter: Meter,
    *,
    misere: bool = False,
) -> AbstractContextManager[None]:
    if name is None:
        return nullcontext()
    from bouton.runs.checkpoints import checkpointed

    return checkpointed(name, engine, game, last, misere, meter)
