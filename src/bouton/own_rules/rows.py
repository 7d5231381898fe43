"""A row of heaps under the user's rules, which do not say whether its order matters."""

from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING

from bouton.model.heaps import Row
from bouton.support.errors import InputError

if TYPE_CHECKING:
    from bouton.own_rules.games import OwnGame

_LONGEST = 100
_OPTIONS_TRIED = 1000


class OwnRow(Row):
    def __init__(self, game: "OwnGame", length: int) -> None:
        self._game, self._length = game, length

    @cached_property
    def symmetric(self) -> bool:  # type: ignore[override]
        """Whether the rising rows may stand for all. Only a question that needs it finds out.

        They may if the order is proved not to matter, and also if the rules keep their rows
        sorted: no proof is needed there, as the rising rows are the positions that they mean.
        """
        return self._length <= _LONGEST and (self._keeps_rows_sorted() or self._is_proved())

    def _keeps_rows_sorted(self) -> bool:
        rising = tuple(range(2, self._length + 2))
        with suppress(InputError):
            options = [
                part
                for row in (rising, rising[::-1], (5,) * self._length)
                for parts in islice(self._game.options(row), _OPTIONS_TRIED)
                for part in parts
            ]
            rows = [part for part in options if type(part) is tuple and {*map(type, part)} <= {int}]
            return bool(rows) and rows == options and all([*row] == sorted(row) for row in rows)
        return False

    def _is_proved(self) -> bool:
        from bouton.own_rules.form import Form
        from bouton.own_rules.recognition.sorting import sorts_its_state
        from bouton.own_rules.recognition.vectors import is_symmetric

        form = self._game.form(self._length)
        if isinstance(form, Form) and sorts_its_state(form):
            return True
        vectors = self._game.vectors(self._length)
        return vectors is not None and is_symmetric(vectors)
