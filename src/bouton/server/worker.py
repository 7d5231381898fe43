"""A process that answers one request at a time, over its standard input and output."""

import os
import signal
import struct
import sys
import traceback
from time import monotonic

# A job is its seconds and two lengths, then the route and the body.
JOB = struct.Struct("<dBI")
# A result is the HTTP status, whether the worker now retires, and the length of the body.
RESULT = struct.Struct("<H?I")
NEEDS_MORE_TIME = 0

# Freed memory seldom goes back to the system, so a worker that has grown this much is replaced.
_MOST_GROWTH = 256 << 20


def main(settings_text: str, niceness: int) -> None:
    # Signals to the whole group are for the server, which lets answers finish and then ends us.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    # The operator's own games may print or read; neither must touch the two pipes.
    jobs, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    import psutil

    from bouton.server.answering import Answer, Answerer, refusal
    from bouton.server.positions import load_own_games
    from bouton.server.problems import plain_problem
    from bouton.server.settings import Settings

    settings = Settings.from_text(settings_text)
    answerer = Answerer(settings, load_own_games(settings.games))
    process = psutil.Process()
    most_resident = process.memory_info().rss + _MOST_GROWTH
    if niceness:
        process.nice(getattr(psutil, "IDLE_PRIORITY_CLASS", niceness))  # Windows has classes
    answer, retires = Answer(200, b""), False  # the first result says that the worker is ready
    while True:
        results.write(RESULT.pack(answer.status, retires, len(answer.body)) + answer.body)
        results.flush()
        if retires or not (header := jobs.read(JOB.size)):
            return
        seconds, route_length, body_length = JOB.unpack(header)
        route, body = jobs.read(route_length).decode(), jobs.read(body_length)
        started = monotonic()
        try:
            answer = answerer.answer(route, body, seconds) or Answer(NEEDS_MORE_TIME, b"")
        except Exception:
            traceback.print_exc()
            answer = refusal(plain_problem(500, "this is a fault in Bouton; the log has its cause"))
        retires = monotonic() - started > 0.02 and process.memory_info().rss > most_resident


if __name__ == "__main__":
    try:
        main(sys.argv[1], int(sys.argv[2]))
    except BrokenPipeError:
        os._exit(0)  # the server has gone
