"""The user's own rules: a plain function as a ruleset, and faults in their code as errors."""

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from os.path import basename, dirname
from types import FrameType
from typing import Any

from bouton.model.ruleset import Parts, Ruleset, Split
from bouton.support.errors import Error, InputError
from bouton.support.numbers import shown
from bouton.support.words import shorten

_PACKAGE = dirname(dirname(__file__))  # noqa: PTH120 - pathlib is slow to import
_UNKNOWN: Any = object()


@dataclass(frozen=True)
class FunctionRuleset(Ruleset[Any]):
    """Rules given as a function from a state to its options, each a state or a `Split`."""

    function: Callable[[Any], Iterable[Any]]
    name: str = field(default="", compare=False)

    def __str__(self) -> str:
        return self.name or getattr(self.function, "__name__", "the function")

    def options(self, state: Any, /) -> Iterator[Parts[Any]]:
        try:
            options = self.function(state)
            if isinstance(options, str | bytes) or not hasattr(options, "__iter__"):
                raise InputError(
                    f"{self} returns {shorten(shown(options))} at state {shorten(shown(state))}"
                    f"{self._place()}; it must return a list of options, or yield them"
                )
            for option in options:
                parts = option.parts if type(option) is Split else (option,)
                for part in parts:
                    if type(part) is not int and (fault := why_no_state(part, state)):
                        raise InputError(
                            f"{self} gives {shorten(shown(part))} as an option of "
                            f"{shorten(shown(state))}{self._place(options)}, {fault}"
                        )
                yield parts
        except (Exception, SystemExit):
            with reporting_faults(self, state):
                raise

    def _place(self, options: Any = None) -> str:
        """The line that yielded the option, or else the function's first."""
        if frame := getattr(options, "gi_frame", None):
            return _place(frame.f_code.co_filename, frame.f_lineno)
        code = getattr(self.function, "__code__", None)
        return _place(code.co_filename, code.co_firstlineno) if code else ""


class Descent:
    """Notices rules that forget to stop at 0, long before they would spend the budget."""

    # Every so many states are sampled, and a descent is endless after so many new lows.
    _SAMPLED, _MOST_LOWS = 64, 80

    def __init__(self) -> None:
        self._until_sample, self._lowest, self._lows = self._SAMPLED, 0, 0

    def watch(self, ruleset: Ruleset[Any], state: Any, count: int = 1) -> None:
        """`state` is the last of so many that a search has entered."""
        self._until_sample -= count
        if self._until_sample > 0 or ruleset.finite:
            return
        self._until_sample = self._SAMPLED
        numbers = state[:100] if isinstance(state, tuple) else (state,)
        lowest = min((number for number in numbers if type(number) is int), default=0)
        if lowest < self._lowest:
            self._lowest, self._lows = lowest, self._lows + 1
        if self._lows > self._MOST_LOWS:
            self._lowest = self._lows = 0
            place = ruleset._place() if isinstance(ruleset, FunctionRuleset) else ""
            raise InputError(
                f"{ruleset}{place} keeps descending into negative numbers, and has reached "
                f"{shorten(shown(state))}; leave out the moves that take more than there is"
            )


def why_no_state(part: Any, state: Any) -> str | None:
    if isinstance(part, Iterator | range | Split):
        return "which is several states; yield them one by one, or as the parts of one Split"
    if part is None:
        return "which is no state"
    if isinstance(part, float) and type(state) is int:
        return "which is no whole number; // divides exactly"
    try:
        hash(part)
    except TypeError:
        return "which is unhashable; use a tuple for a list, and a frozenset for a set"
    return None


@contextmanager
def reporting_faults(
    source: object, state: Any = _UNKNOWN, *, blame_all: bool = False
) -> Iterator[None]:
    """Turn an exception in the user's code into an `InputError` with their line and the state.

    With no `state` given, it is taken from the user's outermost call, and an exception that no
    code of theirs raised is left alone, since that is a fault of ours, unless `blame_all`.
    """
    try:
        yield
    except (Error, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        from traceback import walk_tb

        frames = [(frame, line) for frame, line in walk_tb(error.__traceback__) if _is_users(frame)]
        if state is _UNKNOWN:
            if not frames and not blame_all:
                raise
            state = _argument(frames[0][0]) if frames else _UNKNOWN
        home = frames[0][0].f_code.co_filename if frames else None
        lines = [line for frame, line in frames if frame.f_code.co_filename == home]
        where = "" if state is _UNKNOWN else f" at state {shorten(shown(state))}"
        place = _place(home, lines[-1]) if home else ""
        raise InputError(
            f"{source} raised {type(error).__name__}{where}{place}: "
            f"{shorten(str(error), 200)}{_hint(error, state)}"
        ) from error


def _is_users(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__", "").partition(".")[0]
    return not frame.f_code.co_filename.startswith(_PACKAGE) and (
        module not in sys.stdlib_module_names
    )


def _argument(frame: FrameType) -> Any:
    code = frame.f_code
    names = [name for name in code.co_varnames[: code.co_argcount] if name not in ("self", ".0")]
    return frame.f_locals.get(names[0], _UNKNOWN) if names else _UNKNOWN


def _place(file: str, line: int) -> str:
    return f" ({basename(file)}, line {line})"  # noqa: PTH119


def _hint(error: BaseException, state: Any) -> str:
    if isinstance(error, TypeError) and type(state) is tuple and "'tuple'" in str(error):
        return "; a plain tuple is one state, and Split(a, b) is two parts"
    if (
        isinstance(error, TypeError)
        and type(state) is int
        and re.search("int'? object", str(error))
    ):
        return (
            "; a state of several numbers goes in parentheses, like (4, 6), "
            "and a Ruleset yields it as one part, ((4, 6),)"
        )
    return ""
