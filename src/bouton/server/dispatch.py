"""Takes each question to whoever can answer it soonest."""

import math

from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.requests import ClientDisconnect, Request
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

        async def respond(scope: Scope, limited: Receive, _: Send) -> None:
            answer = await self._answer(name, Request(scope, limited))
            headers = self._retry if answer.status == 503 else None
            # The middleware's own `send` would swap the problem document for plain text.
            await response_of(answer, headers)(scope, receive, send)

        await RequestBodyLimitMiddleware(respond, MAX_BODY_BYTES)(scope, receive, send)

    async def _answer(self, name: str, request: Request) -> Answer:
        try:
            body = await request.body()
        except HTTPException:
            return refusal(problems.problem("too-large", f"the limit is {MAX_BODY_BYTES:,} bytes"))
        except ClientDisconnect:
            return refusal(problems.problem("malformed", "the body broke off"))
        return self._answerer.answer_inline(name, body) or await self._pool.ask(name, body)


def response_of(answer: Answer, headers: dict[str, str] | None = None) -> Response:
    media_type = "application/json" if answer.status == 200 else problems.MEDIA_TYPE
    return Response(answer.body, answer.status, headers, media_type)
