"""When a search of the user's rules passes from Python to native code, and when it passes back."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from os.path import basename
from time import thread_time
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from bouton.own_rules.games import OwnGame
from bouton.own_rules.states import UNFIT, length_of
from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded, InputError, Note
from bouton.support.words import shorten

if TYPE_CHECKING:
    from bouton.values.native_rules import NativeRules

T = TypeVar("T")
# A search for Grundy values visits all that play reaches. The others stop where they can.
Purpose = Literal["values", "tests", "misere"]

# Python searches for a share of the time that compiling takes. Only a clock sees the time that
# rules spend in their own loops, but a budget of states must run out alike on every machine.
TRIAL_SECONDS, TRIAL_STATES = 0.05, 5000
_SLOW_SECONDS = 2.0
# The compiler alone takes half of this.
_LEAST_MEMORY = 160 << 20
# The native search would pass these over.
_HOOKS = ("value", "canonical", "pieces", "effort", "reachable")
_MISERE_SPLITS = "in misère play their splits need a search of whole positions"


class _Compiled(BaseException):
    """Ends the search in Python. It is no fault, so it passes every handler of those."""


class _Rivalled(BaseException):
    """Ends it too, in favour of a method that needs no compiler."""


class Handover:
    """States of each length have their own code. A heap's length is None."""

    def __init__(self, game: OwnGame, restart: Callable[[], None]) -> None:
        """`restart` makes the search in Python forget its trial, on which no message may depend."""
        self._game, self._restart = game, restart
        self._hook = next(filter(game.has, _HOOKS), None)
        self._seconds, self._states = 0.0, 0
        self._rules: dict[int | None, NativeRules] = {}
        self._splits: dict[int | None, bool] = {}
        self._obstacles: dict[tuple[int | None, Purpose], str] = {}
        self._advice: str | None = None
        self._ran_natively = False
        self._has_rival: Callable[[], object] | None = None

    def run(
        self,
        purpose: Purpose,
        roots: Sequence[Any],
        meter: Meter,
        in_python: Callable[[], T],
        natively: Callable[["NativeRules"], T],
        *,
        at_once: bool = False,
    ) -> T:
        """The answer, by either way. The question is about the `roots`, or states like them."""
        length = length_of(roots)
        if self._hook or length == UNFIT:
            return in_python()
        key = length, purpose
        if key not in self._obstacles and length not in self._rules:
            prepare = partial(self._prepare, key, roots, meter)
            try:
                return self._on_trial(in_python, prepare, meter, at_once)
            except _Compiled:
                pass
        if purpose == "misere" and key not in self._obstacles and self.splits(length):
            self._obstacles[key] = _MISERE_SPLITS
        if key not in self._obstacles:
            try:
                answer = natively(self._rules[length])
            except Exception as error:
                if not (obstacle := _obstacle_in(error, purpose)):
                    raise
                self._obstacles[key] = obstacle
                self._rules[length].forget()
                self._restart()
            else:
                self._ran_natively = True
                return answer
        return self._on_trial(in_python, lambda: None, meter) if self._advice else in_python()

    @property
    def is_on_trial(self) -> bool:
        return not (self._rules or self._obstacles)

    @contextmanager
    def unless(self, has_rival: Callable[[], object]) -> Iterator[None]:
        """Leave the block quietly if the trial ends in it, and there is then a better method."""
        outer, self._has_rival = self._has_rival, has_rival
        try:
            with suppress(_Rivalled):
                yield
        finally:
            self._has_rival = outer

    def rules(self, purpose: Purpose, state: Any) -> "NativeRules | None":
        """If they are compiled already."""
        length = length_of((state,))
        return None if (length, purpose) in self._obstacles else self._rules.get(length)

    def splits(self, length: int | None) -> bool:
        from bouton.own_rules.form import Emit, Form, statements

        if length not in self._splits:
            form = self._game.form(length)
            self._splits[length] = not isinstance(form, Form) or any(
                isinstance(each, Emit) and len(each.parts) > 1 for each in statements(form.body)
            )
        return self._splits[length]

    def account(self, state: Any) -> str:
        """How the rules ran, and why."""
        length, rules = length_of((state,)), f"The rules of {self._game}"
        met = (why for (each, _), why in self._obstacles.items() if each == length)
        if self._hook:
            obstacle = f"native code would pass over their hook {self._hook}"
        elif length == UNFIT:
            obstacle = "only integers of 64 bits, and tuples of them, are compiled as states"
        elif not (obstacle := next(met, "") or self._obstacle_to(length)):
            if self._ran_natively:
                return f"{rules} were compiled, and ran as native code."
            obstacle = "the search was too short for compiling them to pay"
        return f"{rules} ran in Python: {obstacle}."

    def _on_trial(
        self, in_python: Callable[[], T], ring: Callable[[], None], meter: Meter, now: bool = False
    ) -> T:
        started, visited = thread_time(), meter.states
        counted = meter.budget.states is not None
        seconds = inf if counted else TRIAL_SECONDS - self._seconds
        states = TRIAL_STATES - self._states if counted else inf
        if now or min(seconds, states) <= 0:
            ring()
            seconds = states = inf
        try:
            with meter.alarm(seconds, states, ring):
                return in_python()
        finally:
            self._seconds += thread_time() - started
            self._states += meter.states - visited
            if self._advice and self._seconds > _SLOW_SECONDS:
                meter.note(Note(self._advice))

    def _prepare(self, key: tuple[int | None, Purpose], roots: Sequence[Any], meter: Meter) -> None:
        """Raise `_Compiled`, or else let the search in Python go on undisturbed."""
        if self._has_rival and self._has_rival():
            raise _Rivalled
        length, purpose = key
        obstacle = self._obstacle_to(length)
        if purpose == "misere" and not obstacle and self.splits(length):
            obstacle = _MISERE_SPLITS
        if not obstacle and meter.budget.memory < _LEAST_MEMORY:
            obstacle = "the memory budget has no room for the compiler"
        if not (obstacle := obstacle or self._compile(length, roots, meter)):
            raise _Compiled
        self._obstacles[key] = obstacle

    def _compile(self, length: int | None, roots: Sequence[Any], meter: Meter) -> str:
        """Returns the obstacle, if there is one."""
        form = self._game.form(length)
        assert not isinstance(form, Exception)
        try:
            from bouton.values.native_rules import NativeRules

            rules = NativeRules(self._game, form)
        except (ImportError, OSError, RuntimeError) as error:
            return f"the compiler does not work here ({shorten(str(error))})"
        if not rules.agrees(roots, meter):
            return "the compiled code gave other options than the function"
        rules.forget()
        self._rules[length] = rules
        return ""

    def _obstacle_to(self, length: int | None) -> str:
        from bouton.support.extras import missing_extra

        form = self._game.form(length)
        if isinstance(form, Exception):
            if not form.file:
                return f"{form.what} keeps them from being compiled"
            where = f"{basename(form.file)}, line {form.line}"  # noqa: PTH119 - slow to import
            return f"{form.what} ({where}) keeps them from being compiled"
        self._advice = missing_extra("fast", "llvmlite", f"running {self._game} as native code")
        return self._advice or ""


def _obstacle_in(error: Exception, purpose: Purpose) -> str:
    """Why Python should take the question back, if it should."""
    from bouton.values.native_search import Stuck

    if isinstance(error, Stuck):
        return str(error)
    # Where a search may stop early, Python's need not come to the same states.
    if purpose != "values" and isinstance(error, InputError):
        return "the native search came to a state where they fail"
    if purpose != "values" and isinstance(error, BudgetExceeded) and error.resource == "memory":
        return "the native search ran out of memory"
    return ""
