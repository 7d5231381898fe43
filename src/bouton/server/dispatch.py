"""Takes each question to whoever can answer it soonest."""

import math

from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from bouton.server import problems
from bouton.server.answering import Answer, Answerer, refusal
from bouton.server.pool import Pool
from bouton.server.questions import ROUTES
from bouton.server.settings import MAX_BODY_BYTES

_NAMES = {f"/v1/{name}": name for name in ROUTES}


class Dispatcher:
    """Stands before FastAPI's router, which would parse even a large body in the event loop."""

    def __init__(self, app: ASGIApp, answerer: Answerer, pool: Pool, seconds: float) -> None:
        self._app = app
        self._answerer = answerer
        self._pool = pool
        self._retry = {"Retry-After": str(math.ceil(seconds))}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = _NAMES.get(scope["path"]) if scope.get("method") == "POST" else None
        if name is None:
            await self._app(scope, receive, send)
            return
        body = await _read_body(receive)
        if isinstance(body, Answer):
            answer = body
        else:
            answer = self._answerer.answer_inline(name, body) or await self._pool.ask(name, body)
        headers = self._retry if answer.status == 503 else None
        await response_of(answer, headers)(scope, receive, send)


def response_of(answer: Answer, headers: dict[str, str] | None = None) -> Response:
    media_type = "application/json" if answer.status == 200 else problems.MEDIA_TYPE
    return Response(answer.body, answer.status, headers, media_type)


async def _read_body(receive: Receive) -> bytes | Answer:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if len(body) > MAX_BODY_BYTES:
            return refusal(problems.problem("too-large", f"the limit is {MAX_BODY_BYTES:,} bytes"))
        if not message.get("more_body"):
            return bytes(body)
    return refusal(problems.problem("malformed", "the body broke off"))
