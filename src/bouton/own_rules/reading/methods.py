"""The methods of numbers, texts and containers that the reader knows."""

from functools import partial
from typing import TYPE_CHECKING, Any

from bouton.own_rules.reading import ordering, prelude
from bouton.own_rules.reading.values import List, Pending, Stream, is_atom

if TYPE_CHECKING:
    from bouton.own_rules.reading.calls import Calls


def call_method(
    reader: "Calls", owner: Any, name: str, arguments: list[Any], keywords: dict[str, Any]
) -> Any:
    kind = owner.kind if isinstance(owner, List | Pending) else type(owner)
    match name, arguments:
        case "sort", [] if isinstance(owner, List) and kind is list:
            if keywords.keys() <= {"key", "reverse"}:
                return ordering.sort(reader, reader.changing(owner), **keywords)
        case _ if keywords:
            pass
        case "bit_length" | "bit_count", [] if is_atom(owner):
            return reader.op(name, owner)
        case "count", [str("1")] if kind == "bin":
            return reader.op("bit_count", owner.number)
        case "count", [item] if kind in (tuple, list) or (kind == "str" and _is_letter(item)):
            return reader.fold(owner, 0, lambda n, x: reader.op("add", n, reader.equal(x, item)))
        case "index", [item] if kind in (tuple, list):
            return reader.call(prelude.index, [owner, item], {})
        case "copy", [] if kind in (list, set):
            return reader.copy(kind, owner)
        case "items" | "keys" | "values", [] if kind is dict:
            return Stream(partial(reader.walk, tuple(getattr(owner, name)())))
        case "get", [key, *default] if kind is dict and len(default) < 2:
            has = reader.contains(owner, key)
            return reader.branch(has, lambda: reader.item(owner, key), lambda: (*default, None)[0])
        case _ if not isinstance(owner, List):
            pass
        case "append" | "add", [item] if (name == "add") == (kind is set):
            return reader.append(reader.changing(owner), item)
        case "extend" | "update", [items] if (name == "update") == (kind is set):
            add = partial(reader.append, reader.changing(owner))
            return reader.walk(items, add, any_order=kind is set)
    raise reader.unreadable(f"the method `{name}` of this")


def _is_letter(value: Any) -> bool:
    return type(value) is str and len(value) == 1
