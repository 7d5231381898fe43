"""A timer that enforces the budget on hooks and the user's own code, which know no meter."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

from bouton.support.budget import SLICE_SECONDS, Meter

# An import that is cut short can leave a library unusable, so it may run this much over.
_IMPORT_SECONDS = 1.5
# The bytes in which the peak size counts. It stands in until a first tick has loaded psutil.
_UNIT = 1 if sys.platform == "darwin" else 1024


class _Overdue(BaseException):
    """Carries a spent resource past any `except Exception` in the user's code."""


@contextmanager
def watched(meter: Meter) -> Iterator[None]:
    """For the main thread of a process that Bouton owns, since it takes over SIGALRM."""
    if not hasattr(signal, "setitimer"):
        yield
        return
    from resource import RUSAGE_SELF, getrusage

    peak_at_start = getrusage(RUSAGE_SELF).ru_maxrss

    def stop_if_overdue(_: int, frame: FrameType | None) -> None:
        # It can cut into any code, so it imports nothing, takes no lock and writes nothing.
        if resource := meter.overrun((getrusage(RUSAGE_SELF).ru_maxrss - peak_at_start) * _UNIT):
            while frame and frame.f_globals.get("__name__") != "importlib._bootstrap":
                frame = frame.f_back
            if not frame or meter.seconds_left < -_IMPORT_SECONDS:
                raise _Overdue(resource)

    previous = signal.signal(signal.SIGALRM, stop_if_overdue)
    try:
        try:
            signal.setitimer(signal.ITIMER_REAL, SLICE_SECONDS, SLICE_SECONDS)
            yield
        finally:
            signal.setitimer(signal.ITIMER_REAL, 0)
    except _Overdue as overdue:
        raise meter.spent(overdue.args[0]) from None
    finally:
        signal.signal(signal.SIGALRM, previous)
