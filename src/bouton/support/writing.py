"""Writing a file so that it is either whole or as it was."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from bouton.support.errors import InputError
from bouton.support.words import quoted


@contextmanager
def failing_to(verb: str, name: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot {verb} {quoted(name)}: {cause}") from None


def check_writable(name: str) -> None:
    """Fail before the work, rather than after it."""
    path = Path(name)
    with failing_to("write", name):
        if path.is_dir():
            raise OSError("it is a folder")
        if path.exists() and not os.access(path, os.W_OK):
            raise OSError("it is read-only")
        if not is_special(path):
            draft = _new_draft(Path(os.path.realpath(name)))
            draft.touch(exist_ok=False)
            draft.unlink()


@contextmanager
def writing(name: str) -> Iterator[BinaryIO]:
    """Pipes and devices cannot be replaced, only written to."""
    path, real = Path(name), Path(os.path.realpath(name))
    with (
        failing_to("write", name),
        path.open("wb") if is_special(path) else replacing(real, _new_draft(real)) as file,
    ):
        yield file


@contextmanager
def replacing(path: Path, draft: Path, *, precious: bool = False) -> Iterator[BinaryIO]:
    """The draft takes the file's place, and its permissions, only once it is complete."""
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
            # Syncing is slow, and most new files have nothing to lose in a power cut.
            if precious or path.exists():
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def is_special(path: Path) -> bool:
    return path.exists() and not path.is_file()


def _new_draft(path: Path) -> Path:
    return path.with_name(f".{path.name[:100]}.{os.urandom(4).hex()}.part")
