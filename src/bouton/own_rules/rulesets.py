"""The user's `Ruleset` as a game: its hooks are trusted, but not the form of their results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from bouton.model.game import Game
from bouton.model.ruleset import Parts, Ruleset, Ruling, Split
from bouton.own_rules.faults import reporting_faults
from bouton.own_rules.games import FunctionGame, OwnGame
from bouton.own_rules.states import detached, plain
from bouton.support.errors import InputError
from bouton.support.numbers import naturals

# Rules that act as several Nim heaps would get wrong answers if `nim_heaps` were passed over.
_HOOKS = [*(name for name in vars(Ruleset) if not name.startswith("_")), "nim_heaps"]


def own_game(rules: Any, name: str = "") -> Game[Any] | None:
    """From a ruleset, its class, or a function from a state to its options."""
    if isinstance(rules, type) and issubclass(rules, Ruleset):
        with reporting_faults(f"creating {rules.__name__}"):
            rules = rules()
    if isinstance(rules, Game):
        return rules
    if hasattr(rules, "cache_info") and hasattr(rules, "__wrapped__"):
        # A cached generator is empty the second time, and the solver remembers values anyway.
        rules = rules.__wrapped__
    game: OwnGame
    if isinstance(rules, Ruleset):
        with reporting_faults(f"naming {type(rules).__name__}"):
            game = RulesetGame(rules, str(rules))
    elif callable(rules):
        game = FunctionGame(rules, name or getattr(rules, "__name__", "the function"))
    else:
        return None
    try:
        hash(game)
    except TypeError:
        raise InputError(f"{game} must be immutable; use @dataclass(frozen=True)") from None
    return game


@dataclass(frozen=True)
class RulesetGame(OwnGame):
    @cached_property
    def _hooks(self) -> dict[str, Callable[..., Any]]:
        """A field that happens to have a hook's name is no hook."""
        found = {name: getattr(self.rules, name, None) for name in _HOOKS}
        return {
            name: hook
            for name, hook in found.items()
            if callable(hook) and getattr(hook, "__func__", None) is not getattr(Game, name)
        }

    @cached_property
    def _value(self) -> Callable[[Any], Any]:
        return self._hooks.get("value", super().value)

    @property
    def function(self) -> Callable[[Any], Any]:
        function: Callable[[Any], Any] = self.rules.options
        return function

    @property
    def has_hooks(self) -> bool:
        return bool(self._hooks.keys() - {"options"})

    def has(self, hook: str) -> bool:
        return hook in self._hooks or hook == "recognised"

    def successors(self) -> Callable[[Any], Iterable[Any]]:
        options = self.function

        def unchecked(state: Any) -> Iterator[Any]:
            for parts in detached(options(state)):
                if not isinstance(parts, tuple):
                    raise TypeError("an option is a tuple of parts")
                yield parts[0] if len(parts) == 1 else Split(*parts)

        return unchecked

    def _asked(self, state: Any) -> Iterator[Parts[Any]]:
        return self._checked(self._ask("options", (), state), state)

    def options_with_value(self, state: Any, value: int, /) -> Iterator[Parts[Any]] | None:
        options = self._ask("options_with_value", None, state, value)
        return None if options is None else self._checked(options, state)

    def value(self, state: Any, /) -> int | None:
        try:  # not through `_ask`, as a table calls this for every heap
            value = self._value(state)
        except (Exception, SystemExit):
            with self.calling(state):
                raise
        if value is None or (type(value) is int and value >= 0):
            return value
        if not isinstance(value := plain(value), int) or value < 0:
            fault = "but a Grundy value is a whole number from 0 up"
            raise self.refusal(value, "the value", state, fault, self._value)
        return int(value)

    def unchecked_value(self) -> Callable[[Any], Any]:
        return self._value

    def ruling(self, state: Any, misere: bool, /) -> Ruling[Any] | None:
        ruling = self._ask("ruling", None, state, misere)
        if ruling is None:
            return None
        if not isinstance(ruling, Ruling):
            fault = "which is no Ruling"
            raise self.refusal(ruling, "the ruling", state, fault, self._hooks["ruling"])
        return replace(ruling, winning_options=self._checked(ruling.winning_options, state))

    def acts_as_nim(self) -> bool:
        with reporting_faults(self):
            return self.has("acts_as_nim") and bool(self.rules.acts_as_nim())

    def nim_heaps(self, state: Any, value: int, /) -> Sequence[int]:
        return naturals(self._ask("nim_heaps", (value,), state, value))

    def pieces(self, state: Any, /) -> Iterable[Any]:
        if not self.has("pieces"):
            return (state,)
        try:
            return self.vetted_parts(tuple(self.rules.pieces(state)), state, self.rules.pieces)
        except (Exception, SystemExit):
            with self.calling(state):
                raise

    def canonical(self, state: Any, /) -> Any:
        form = self._ask("canonical", state, state)
        return self.vetted(form, state, "the canonical form", self._hooks.get("canonical"))

    def effort(self, state: Any, /) -> Any:
        return self._ask("effort", 0, state)

    def reachable(self, state: Any, /) -> int:
        states = plain(self._ask("reachable", 0, state))
        if not isinstance(states, int | float):
            fault = "which is no number"
            raise self.refusal(states, "the reach", state, fault, self._hooks["reachable"])
        return int(min(states, 1 << 64))

    def _how_to_split(self, option: str) -> str:
        return f"where yielding {option} itself gives separate parts"

    def _ask(self, hook: str, default: Any, state: Any, *more: Any) -> Any:
        try:
            return self._hooks[hook](state, *more) if hook in self._hooks else default
        except (Exception, SystemExit):
            with self.calling(state):
                raise

    def _checked(self, options: Any, state: Any) -> Iterator[Parts[Any]]:
        try:
            for parts in detached(options):
                if not isinstance(parts, tuple):
                    fault = "but a Ruleset's option is a tuple of parts"
                    raise self.refusal(parts, "an option", state, fault, options)
                yield self.vetted_parts(parts, state, options)
        except (Exception, SystemExit):
            with self.calling(state):
                raise
