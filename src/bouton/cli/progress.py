"""A progress bar that appears only once work has taken a while."""

from time import monotonic
from typing import TYPE_CHECKING

from bouton.support.budget import Status

if TYPE_CHECKING:
    from rich.progress import Progress

_DELAY_SECONDS = 0.5


class ProgressBar:
    def __init__(self) -> None:
        self._due = monotonic() + _DELAY_SECONDS
        self._bar: Progress | None = None

    def show(self, status: Status) -> None:
        if monotonic() < self._due:
            return
        if self._bar is None:
            self._bar = _open_bar()
        task = self._bar.tasks[0]
        task.total = None if status.share is None else 1
        self._bar.update(task.id, description=status.text, completed=status.share, refresh=True)
        self._due = monotonic() + 0.1

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()


def _open_bar() -> "Progress":
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(
        progress.BarColumn(bar_width=16),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.description}", markup=False),
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
    )
    bar.add_task("")
    bar.start()
    return bar
