"""The form does not tell True from 1. Only their texts differ, so it must take none of a truth."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from bouton.own_rules.form import Table

_COMPARISONS = {"lt", "le", "eq", "ne"}
_PASSING_ON = {"and", "or", "xor", "min", "max", "copy", "item"}


class Truths:
    """Which variables and buffers may come to hold True or False."""

    def __init__(self) -> None:
        self._sources: dict[object, list[Any]] = defaultdict(list)

    def note(self, target: object, operation: str, arguments: Iterable[Any]) -> None:
        if operation in _COMPARISONS:
            self._sources[target].append(True)
        elif operation == "select":
            self._sources[target] += list(arguments)[1:]
        elif operation in _PASSING_ON:
            self._sources[target] += list(arguments)[: 1 if operation == "item" else None]

    def may_reach(self, atom: object) -> bool:
        seen, waiting = set(), [atom]
        while waiting:
            source = waiting.pop()
            if bool in map(type, source.numbers if isinstance(source, Table) else [source]):
                return True
            if source not in seen:
                seen.add(source)
                waiting += self._sources.get(source, ())
        return False
