"""Keeping a table in a file while it grows, so that a later run goes on from there."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import Any

from bouton.games.subtraction import SERIES
from bouton.model.codes import Code
from bouton.model.game import Game
from bouton.questions.tables import require_heaps
from bouton.runs.checkpoint_format import checkpoint_pieces, damaged, read_checkpoint
from bouton.solver.engine import Engine
from bouton.support.budget import Meter, Status
from bouton.support.errors import BudgetExceeded, InputError
from bouton.support.kept_files import FileName, KeptFile
from bouton.support.numbers import in_digits
from bouton.support.words import quoted, shorten
from bouton.values.heap_table import MAX_TABLE_LENGTH, HeapTable

_SHORTEST_INTERVAL = 5.0
# Each save writes the whole table, so saves grow rarer as they grow slower.
_WORK_PER_SAVE = 40


@contextmanager
def checkpointed(
    name: FileName, engine: Engine, game: Game[Any], last: int | None, misere: bool, meter: Meter
) -> Iterator[None]:
    """Load the game's table up to heap `last`, and save it at intervals and however work ends."""
    require_heaps(game)
    # Own rules are searched when the heaps are small, which would leave the table empty.
    searched = last is not None and game.recognised(last, meter, misere) is game
    game, asked = game.recognised(None, meter), game
    if misere and not game.acts_as_nim():
        raise InputError(f"misère {game} is searched, and has no table for a checkpoint to hold")
    table = engine.sources.of(game).table
    if table is None:
        source = "a formula" if game.has("value") else "search"
        raise InputError(
            f"{game} has no table for a checkpoint to hold, as its values come from {source}"
        )
    rules = rules_text(table.code)
    with KeptFile(name, "a checkpoint") as file:
        checkpoint = _Checkpoint(file, table, str(game), rules, meter)
        checkpoint.load(MAX_TABLE_LENGTH if last is None else last + 1)
        table.on_growth = checkpoint.save_if_due
        try:
            try:
                try:
                    if searched and game is not asked:
                        table.cover(last, game.name, meter)
                    yield
                except Exception:
                    checkpoint.save()
                    raise
                checkpoint.save()
            finally:
                # After an interrupt, whether of the work or of the save above.
                table.on_growth = None
                checkpoint.save()
        except (KeyboardInterrupt, BudgetExceeded) as stop:
            if checkpoint.saved:
                stop.add_note(f"{file.name} holds heaps up to {checkpoint.saved - 1:,}.")
            raise


def rules_text(code: Code) -> str:
    """What identifies a game in a checkpoint, whatever it is called. It is part of the format."""
    words = [f"{in_digits(take)}:{digit:X}" for take, digit in code.digits]
    if code.repeat:
        words.append("repeat:" + "".join(f"{digit:X}" for digit in code.repeat))
    if code.series:
        names = [name for name, series in SERIES.items() if series is code.series]
        if not names:
            raise InputError("a checkpoint cannot identify an endless series of your own")
        words.append(f"series:{names[0]}")
    if code.unequal:
        words.append("unequal")
    return " ".join(words)


class _Checkpoint:
    def __init__(
        self, file: KeptFile, table: HeapTable, game: str, rules: str, meter: Meter
    ) -> None:
        self.saved = 0  # how many values the file holds
        self._file, self._table, self._meter = file, table, meter
        self._game, self._rules = shorten(game, 100), rules
        self._due = monotonic() + _SHORTEST_INTERVAL
        self._failed = False

    def load(self, most: int) -> None:
        name = self._file.name
        self._meter.status = lambda: Status(f"the checkpoint {name} is being read")
        with self._file.failing_to("read"):
            if not self._file.path.exists():
                self._meter.status = None
                return
            with self._file.path.open("rb") as stream:
                header, values = read_checkpoint(stream, name, most, self._meter)
        if header.rules != self._rules:
            raise InputError(
                f"the checkpoint {name} is for {quoted(header.game)}, "
                f"whose rules are not those of {self._game}"
            )
        try:
            self._table.restore(values)
        except ValueError:
            raise damaged(name, "it holds an impossible value") from None
        self.saved, self._meter.status = header.heaps, None

    def save_if_due(self) -> None:
        if monotonic() >= self._due:
            self.save()

    def save(self) -> None:
        values, started = self._table.known(), monotonic()
        if len(values) <= self.saved or self._failed:
            return
        try:
            with self._meter.suspended():
                self._file.replace(checkpoint_pieces(self._game, self._rules, values))
        except InputError as error:
            self._failed = True
            error.reason += f"; it still holds heaps up to {self.saved - 1:,}" * bool(self.saved)
            raise
        self.saved, now = len(values), monotonic()
        self._due = now + max(_SHORTEST_INTERVAL, _WORK_PER_SAVE * (now - started))
