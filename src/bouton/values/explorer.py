"""How the searches look at a ruleset: canonical options, checked and within the budget."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from typing import Any

from bouton.model.ruleset import Parts, Ruleset, Split, overrides
from bouton.own_rules.calling import Descent, FunctionRuleset, reporting_faults, why_no_state
from bouton.support.budget import Meter
from bouton.support.errors import Error, InputError, LoopyGame
from bouton.support.numbers import shown
from bouton.support.words import excerpt, shorten

# The least that a search spends on one remembered state.
BYTES_PER_STATE = 100
# How many states the hottest search counts at a time.
BATCH = 16
_CHUNK = 1024
_MOST_FORMS = 1 << 20


class Explorer:
    """An *option* here is a canonical state, or a `Split` of any other number of them."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        self.ruleset = ruleset
        self.formula = ruleset.value if overrides(ruleset, "value") else None
        self.reduces = overrides(ruleset, "canonical") or overrides(ruleset, "pieces")
        # A plain function's options have this form already, so nothing need stand between.
        self.lazy_options: Callable[[Any], Iterable[Any]] = (
            ruleset.function if isinstance(ruleset, FunctionRuleset) else self._reduced_options
        )
        self._forms: dict[Any, Any] = {}
        self._descent = Descent()

    def reduce(self, parts: Sequence[Any]) -> Sequence[Any]:
        """The canonical states whose sum stands for `parts`."""
        if not self.reduces:
            return parts
        forms, reduced = self._forms, []
        for part in parts:
            for piece in self.ruleset.pieces(part):
                form = forms.get(piece)
                if form is None:
                    if len(forms) > _MOST_FORMS:
                        forms.clear()
                    form = forms[piece] = self.ruleset.canonical(piece)
                    if fault := why_no_state(form, piece):
                        raise InputError(
                            f"{self.ruleset} gives {shorten(shown(form))} as the canonical form "
                            f"of {shorten(shown(piece))}, {fault}"
                        )
                reduced.append(form)
        return reduced

    def iterate(self, options: Iterable[Any]) -> Iterator[Any]:
        if type(options) in (str, bytes):
            raise TypeError("text is one state, not a list of options")
        return iter(options)

    def listed(self, options: Iterable[Any], meter: Meter) -> list[Any]:
        """All of the options, of which there may be no end. If it raises, call `blame`."""
        source = self.iterate(options)
        listed = list(islice(source, _CHUNK))
        full = _CHUNK
        while len(listed) == full:
            meter.tick()
            listed += islice(source, _CHUNK)
            full += _CHUNK
        return listed

    def enter(self, state: Any, meter: Meter, count: int = 1) -> None:
        """Count so many states that a search has entered, the last of which is `state`."""
        meter.visit(count)
        self._descent.watch(self.ruleset, state, count)

    def vet(self, part: Any, state: Any) -> None:
        """Raise if `part`, an option of `state`, is no state."""
        if type(part) is not type(state) and why_no_state(part, state):
            for _ in self.checked_options(state):
                pass

    def blame(self, error: BaseException, states: Sequence[Any], meter: Meter) -> None:
        """A search failed below `states`. If the rules are at fault, raise an error that says how.

        The searches skip all checks for speed, so the last states are asked again with them.
        """
        is_fault = isinstance(error, Exception | SystemExit)
        if not is_fault or isinstance(error, Error | MemoryError) or not states:
            return
        for state in states[-2:]:
            for _ in self.checked_options(state):
                meter.tick()
        with reporting_faults(self.ruleset, states[-1]):
            raise error

    def checked_options(self, state: Any) -> Iterator[Parts[Any]]:
        """The ruleset's own options; `InputError` at the first that is malformed."""
        if isinstance(self.ruleset, FunctionRuleset):
            return self.ruleset.options(state)
        return self._checked_options(state)

    def _checked_options(self, state: Any) -> Iterator[Parts[Any]]:
        try:
            for parts in self.ruleset.options(state):
                fault: str | None = "but a Ruleset's option is a tuple of parts"
                if isinstance(parts, tuple):
                    faults = (why_no_state(part, state) for part in parts if type(part) is not int)
                    fault = next(filter(None, faults), None)
                if fault:
                    raise InputError(
                        f"{self.ruleset} gives {shorten(shown(parts))} as an option of "
                        f"{shorten(shown(state))}, {fault}"
                    )
                yield parts
        except (Exception, SystemExit):
            with reporting_faults(self.ruleset, state):
                raise

    def unsettled(
        self, states: Iterable[Any], known: dict[Any, int], meter: Meter
    ) -> Iterator[Any]:
        """Those of the states that need a search. What the formula gives goes into `known`."""
        unknown = filterfalse(known.__contains__, states)
        if not self.formula and not overrides(self.ruleset, "reachable"):
            return unknown
        return (state for state in unknown if self._needs_search(state, known, meter))

    def require_reach(self, state: Any, meter: Meter) -> None:
        """Refuse at once a search whose states cannot fit."""
        size = self.ruleset.reachable(state) * BYTES_PER_STATE
        if size > meter.budget.memory:
            work = f"no theorem applies here, and a search from {self.name(state)}"
            meter.require(size, work, "only smaller positions can be searched")

    def name(self, state: Any) -> str:
        return f"{self.ruleset} {shorten(self.ruleset.write(state))}"

    def loop(self, cycle: Sequence[Any]) -> LoopyGame:
        path = excerpt([*cycle, cycle[0]], lambda state: shorten(self.ruleset.write(state)), " → ")
        return LoopyGame(
            f"{self.ruleset} has the cycle {path}, so play need not end and Grundy values "
            "do not apply",
            cycle,
        )

    def _needs_search(self, state: Any, known: dict[Any, int], meter: Meter) -> bool:
        value = self.formula(state) if self.formula else None
        if value is None:
            self.require_reach(state, meter)
        else:
            known[state] = value
        return value is None

    def _reduced_options(self, state: Any) -> Iterator[Any]:
        for parts in self.ruleset.options(state):
            if not isinstance(parts, tuple):
                raise TypeError("an option is a tuple of parts")
            reduced = self.reduce(parts)
            yield reduced[0] if len(reduced) == 1 else Split(*reduced)
