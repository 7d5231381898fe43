"""A timer that enforces the budget on hooks and the user's own code, which know no meter."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from bouton.support.budget import Meter
from bouton.support.errors import BudgetExceeded


class _Overdue(BaseException):
    """Carries a spent budget past any `except Exception` in the user's code."""


@contextmanager
def watched(meter: Meter) -> Iterator[None]:
    """For the main thread of a process that Bouton owns, since it takes over SIGALRM."""
    if not hasattr(signal, "setitimer"):
        yield
        return

    def tick_if_idle(*_: object) -> None:
        try:
            meter.tick_if_idle()
        except BudgetExceeded as error:
            raise _Overdue(error) from None

    previous = signal.signal(signal.SIGALRM, tick_if_idle)
    signal.setitimer(signal.ITIMER_REAL, 0.25, 0.25)
    try:
        yield
    except _Overdue as overdue:
        raise overdue.args[0] from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
