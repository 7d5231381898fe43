"""Files that a long run keeps up to date, and that must outlive a kill or a full disk."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bouton.support.errors import InputError
from bouton.support.words import quoted, shorten

FileName = str | os.PathLike[str]


class KeptFile:
    """A file that one run has to itself, inside `with`.

    Its lock and its draft have fixed names, so the next run clears what a killed one left.
    """

    def __init__(self, name: FileName, kind: str) -> None:
        if not isinstance(name, str | os.PathLike) or os.fspath(name) in ("", "-"):
            raise InputError(f"{kind} needs the name of a file, not {shorten(repr(name))}")
        self.name = quoted(str(os.fspath(name)))
        with self.failing_to("write"):
            if Path(name).exists() and not Path(name).is_file():
                raise InputError(f"{self.name} is a folder or a device, and {kind} needs a file")
            self.path = Path(os.path.realpath(name))
        self._draft = self.path.with_name(f".{self.path.name}.part")
        self._lock = self.path.with_name(f".{self.path.name}.lock")

    def __enter__(self) -> "KeptFile":
        with self.failing_to("write"):
            if self.path.exists() and not os.access(self.path, os.W_OK):
                raise InputError(f"cannot write {self.name}: it is read-only")
            self._held = self._take_lock()
            self._draft.unlink(missing_ok=True)
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):
            self._lock.unlink()
        os.close(self._held)

    def replace(self, pieces: Iterable[bytes | memoryview]) -> None:
        """Whatever happens, the file is then either whole or as it was."""
        with self.failing_to("write"):
            try:
                with self._draft.open("xb") as draft:
                    if self.path.exists():
                        self._draft.chmod(stat.S_IMODE(self.path.stat().st_mode))
                    draft.writelines(pieces)
                    draft.flush()
                    os.fsync(draft.fileno())
                self._draft.replace(self.path)
            finally:
                self._draft.unlink(missing_ok=True)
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

    @contextmanager
    def failing_to(self, verb: str) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or error
            raise InputError(f"cannot {verb} {self.name}: {cause}") from None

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
