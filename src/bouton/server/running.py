"""Starting and stopping Uvicorn."""

import os
import signal
import socket
import sys

import uvicorn
from uvicorn.supervisors import Multiprocess

from bouton.server.positions import load_own_games
from bouton.server.settings import SETTINGS_VARIABLE, Settings
from bouton.support.errors import InputError
from bouton.support.words import quoted

_BACKLOG = 2048


def serve(settings: Settings, host: str, port: int, workers: int) -> None:
    """Returns after SIGTERM or Ctrl-C, when the requests under way are answered."""
    load_own_games(settings.games)  # so that a fault in them is reported once, and plainly
    os.environ[SETTINGS_VARIABLE] = settings.to_text()
    config = uvicorn.Config(
        "bouton.server.app:from_environment",
        factory=True,
        workers=workers,
        log_level="warning",
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        # Time for a question that is running and one that waits; a stalled upload is cut off.
        timeout_graceful_shutdown=int(2 * settings.seconds) + 5,
    )
    with _listening(host, port) as listener:
        address = f"[{host}]" if ":" in host else host
        print(f"Bouton serves http://{address}:{listener.getsockname()[1]}", file=sys.stderr)
        # Uvicorn raises the signal again once it has stopped, which would spoil the exit status.
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: None)
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])


def _listening(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(
            host, port, type=socket.SOCK_STREAM
        )[0]
        plain = socket.create_server(address, family=family, backlog=_BACKLOG)
    except (OSError, UnicodeError) as error:
        cause = os.strerror(code) if (code := getattr(error, "errno", 0) or 0) > 0 else error
        raise InputError(f"cannot listen on {quoted(host)}, port {port}: {cause}") from None
    # asyncio turns off Nagle's algorithm only on sockets that name their protocol.
    return socket.socket(family, kind, protocol, plain.detach())
