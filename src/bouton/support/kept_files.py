"""Files that a long run keeps up to date, and that must outlive a kill or a full disk."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bouton.support.errors import InputError
from bouton.support.words import quoted, shorten
from bouton.support.writing import check_writable, failing_to, is_special, replacing

FileName = str | os.PathLike[str]


class KeptFile:
    """A file that one run has to itself, inside `with`.

    Its lock and its draft have fixed names, so the next run clears what a killed one left.
    """

    def __init__(self, name: FileName, kind: str) -> None:
        if not isinstance(name, str | os.PathLike) or os.fspath(name) in ("", "-"):
            raise InputError(f"{kind} needs the name of a file, not {shorten(repr(name))}")
        self._given = str(os.fspath(name))
        self.name = quoted(self._given)
        self.failing_to = partial(failing_to, name=self._given)
        with self.failing_to("write"):
            if is_special(Path(name)):
                raise InputError(f"{self.name} is a folder or a device, and {kind} needs a file")
            self.path = Path(os.path.realpath(name))
        self._draft = self.path.with_name(f".{self.path.name}.part")
        self._lock = self.path.with_name(f".{self.path.name}.lock")

    def __enter__(self) -> "KeptFile":
        check_writable(self._given)
        with self.failing_to("write"):
            self._held = self._take_lock()
            self._draft.unlink(missing_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._lock.unlink()
        os.close(self._held)

    def replace(self, pieces: Iterable[bytes | memoryview]) -> None:
        """Whatever happens, the file is then either whole or as it was."""
        with self.failing_to("write"), replacing(self.path, self._draft, precious=True) as draft:
            draft.writelines(pieces)
        # Not every system can sync a folder, and all that is at stake is this one save.
        with suppress(OSError):
            folder = os.open(self.path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def append(self, data: bytes) -> None:
        with self.failing_to("write"), self.path.open("ab") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())

    def _take_lock(self) -> int:
        while True:
            held = os.open(self._lock, os.O_RDWR | os.O_CREAT, 0o666)
            if not _try_lock(held):
                os.close(held)
                raise InputError(f"{self.name} is in use by another run")
            # The run before may have removed the lock between our opening and locking it.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(held), self._lock.stat()):
                    return held
            os.close(held)


def _try_lock(descriptor: int) -> bool:
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            # Some cluster file systems have no locks, which is no reason to refuse the work.
            return not isinstance(error, BlockingIOError)
    return True
