"""The attributes of constants, found without running any of the user's code."""

import inspect
from collections import namedtuple
from functools import cache
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType, SimpleNamespace
from typing import Any

CACHED: Any = type(cache(abs))
_FIELD = type(vars(namedtuple("_Row", "field"))["field"])
_PLAIN_LOOK_UPS: list[Any] = [
    kind.__getattribute__ for kind in (object, type, tuple, ModuleType, SimpleNamespace)
]


def plain_attribute(owner: Any, name: str) -> Any:
    """Its value, or the `property` that gives it. Raises `AttributeError` if code must run."""
    is_mangled = name.startswith("__")
    if is_mangled or type(owner).__getattribute__ not in _PLAIN_LOOK_UPS:
        raise AttributeError(name)
    found = inspect.getattr_static(owner, name)
    kind, is_class = type(found), isinstance(owner, type)
    if not hasattr(kind, "__get__"):
        return found
    on_class = next((vars(base)[name] for base in type(owner).__mro__ if name in vars(base)), None)
    if not is_class and found is not on_class:  # it is the object's own, and is not bound
        if kind is property:
            raise AttributeError(name)
        return found
    if kind is staticmethod:
        return found.__func__
    if kind is classmethod and type(found.__func__) is FunctionType:
        return MethodType(found.__func__, owner if is_class else type(owner))
    if is_class and kind in (FunctionType, CACHED) and found is not on_class:
        return found
    if not is_class and kind in (FunctionType, CACHED):
        return MethodType(found, owner)
    if not is_class and kind in (MemberDescriptorType, _FIELD, property):
        return found if kind is property else found.__get__(owner)
    raise AttributeError(name)
