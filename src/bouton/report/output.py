"""Writing a file so that it is either whole or as it was."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bouton.support.errors import InputError
from bouton.support.words import quoted


def check_writable(name: str) -> None:
    """Fail before the work, rather than after it."""
    with _as_input_error(name):
        path = Path(name)
        if path.is_dir():
            raise InputError(f"cannot write {quoted(name)}: it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {quoted(name)}: it is read-only")
        if not _is_device(path):
            draft = _draft(path.resolve())
            draft.touch(exist_ok=False)
            draft.unlink()


@contextmanager
def replacing(name: str) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place only once it is complete and on disk."""
    with _as_input_error(name):
        if _is_device(Path(name)):
            with Path(name).open("wb") as file:
                yield file
            return
        path = Path(name).resolve()
        draft = _draft(path)
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                if path.exists():
                    # Only a file that is replaced has something to lose in a power cut.
                    os.fsync(file.fileno())
                    draft.chmod(stat.S_IMODE(path.stat().st_mode))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _is_device(path: Path) -> bool:
    """Pipes and devices cannot be replaced, only written to."""
    return path.exists() and not path.is_file()


def _draft(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.part")


@contextmanager
def _as_input_error(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {quoted(name)}: {error.strerror or error}") from None
