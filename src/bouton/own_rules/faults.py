"""An exception in the user's code, as one line that names their state and their line."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from os.path import basename

from bouton.support.errors import Error, InputError
from bouton.support.words import shorten


@contextmanager
def reporting_faults(
    source: object, where: Callable[[], str] = str, hint: Callable[[], str] = str
) -> Iterator[None]:
    """Put this round a call of the user's code and nothing else: it blames them for all."""
    try:
        yield
    except (Error, MemoryError):
        raise
    except (Exception, SystemExit) as error:
        lines = foreign_lines(error)
        own = [line for line in lines if line[0] == lines[0][0]]
        raise InputError(
            f"{source} raised {type(error).__name__}{where()}{place(*own[-1]) if own else ''}: "
            f"{shorten(str(error), 200)}{hint()}"
        ) from error


def foreign_lines(error: BaseException) -> list[tuple[str, int]]:
    """The files and lines of its traceback that are neither Bouton's nor Python's."""
    from traceback import walk_tb

    ours = {"bouton", *sys.stdlib_module_names}
    return [
        (frame.f_code.co_filename, line)
        for frame, line in walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ours
    ]


def place(file: str, line: int) -> str:
    return f" ({basename(file)}, line {line})"  # noqa: PTH119 - pathlib is slow to import
