"""Running someone's program once, whatever it does."""

import os
import selectors
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from time import monotonic
from typing import NamedTuple

from bouton.support.errors import InputError
from bouton.support.words import quoted

_CHUNK = 1 << 16
_KEPT_ERRORS = 2000
_POLL_SECONDS = 0.02


class Run(NamedTuple):
    """`errors` is the end of standard error. `fault` says why the run failed, if it did."""

    output: str
    errors: str = ""
    fault: str | None = None


def run_program(command: Sequence[str], text: str, seconds: float, most_output: int) -> Run:
    """Feed `text` to the command, and end it and its children afterwards."""
    output, errors = bytearray(), bytearray()
    with _start(command, text) as process:
        try:
            fault = _watch(process, output, errors, seconds, most_output)
        finally:
            _end_group(process)
    return Run(output.decode("utf-8-sig", "replace"), errors.decode(errors="replace"), fault)


def _start(command: Sequence[str], text: str) -> subprocess.Popen[bytes]:
    # Unlike a pipe, a file cannot block us when the program never reads it.
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        try:
            return subprocess.Popen(
                command,
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError as error:
            reason = error.strerror
            if isinstance(error, FileNotFoundError) and " " in command[0]:
                reason = f"{reason}; give the command as separate words, without quotes"
            raise InputError(f"cannot start {quoted(command[0])}: {reason}") from None


def _watch(
    process: subprocess.Popen[bytes],
    output: bytearray,
    errors: bytearray,
    seconds: float,
    most_output: int,
) -> str | None:
    """Collect both streams until the program ends or breaks a limit, and name its fault."""
    assert process.stdout
    assert process.stderr
    deadline = monotonic() + seconds
    with selectors.DefaultSelector() as streams:
        streams.register(process.stdout, selectors.EVENT_READ, output)
        streams.register(process.stderr, selectors.EVENT_READ, errors)
        while monotonic() < deadline:
            status = process.poll()
            if status is not None:
                # Its children may hold the streams open, so their end is no sign to wait for.
                _end_group(process)
            ready = streams.select(_POLL_SECONDS if status is None else 0)
            if status is not None and not ready:
                return _exit_fault(status)
            for stream, _ in ready:
                if chunk := os.read(stream.fd, _CHUNK):
                    stream.data.extend(chunk)
                else:
                    streams.unregister(stream.fileobj)
            del errors[:-_KEPT_ERRORS]
            if len(output) > most_output:
                return f"too much output: over {most_output:,} bytes"
    return f"no answer within {seconds:g} s"


def _exit_fault(status: int) -> str | None:
    if status < 0:
        return f"crashed with signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status}" if status else None


def _end_group(process: subprocess.Popen[bytes]) -> None:
    # The group holds orphans too, which psutil's walk from parent to child would miss.
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(process.pid, signal.SIGKILL)
