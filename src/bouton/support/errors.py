"""Every error that Bouton raises on purpose."""

from collections.abc import Sequence
from typing import Any, Literal

Resource = Literal["seconds", "memory", "states"]


class Error(Exception):
    """The base of all of Bouton's errors."""


class InputError(Error, ValueError):
    """The question is malformed, ambiguous or past a stated limit."""


class BudgetExceeded(Error):
    """No answer was proved within the budget.

    `reason` says how far the work came. `resource` is the field of the budget that ran out, or
    None when no budget would be enough. `partial` holds what was established, if anything.
    """

    def __init__(self, reason: str, resource: Resource | None = None) -> None:
        super().__init__(reason, resource)
        self.reason = reason
        self.resource = resource
        self.partial: Any = None

    def __str__(self) -> str:
        remedy = f" Budget({self.resource}=…) raises the budget." if self.resource else ""
        return f"{self.reason}.{remedy}"


class OutOfReach(BudgetExceeded):
    """Refused before any work was done, so the refusal does not depend on what is cached."""


class BrokenPromise(Error):
    """A ruleset's hooks contradict its options."""


class LoopyGame(Error):
    """Play can go round: each state of `cycle` moves to the next, and the last to the first."""

    def __init__(self, message: str, cycle: Sequence[Any]) -> None:
        super().__init__(message, cycle)
        self.cycle = tuple(cycle)

    def __str__(self) -> str:
        return str(self.args[0])
