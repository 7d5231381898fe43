"""The FastAPI application: routes, documents and the page."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from bouton.server import problems, responses
from bouton.server.answering import Answerer, answer_of, refusal
from bouton.server.dispatch import Dispatcher, response_of
from bouton.server.logs import RequestLog
from bouton.server.pool import Pool
from bouton.server.positions import games_document, load_own_games
from bouton.server.questions import ROUTES
from bouton.server.settings import SETTINGS_VARIABLE, Settings

_PAGE = Path(__file__).with_name("static")
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
}
_REFUSALS = {
    400: "The body is not JSON.",
    413: "The body is too large.",
    422: "Bad input, or no answer within the budget.",
    503: "The queue is full, or a worker died. `Retry-After` says when to try again.",
}


def from_environment() -> FastAPI:
    return create_app(Settings.from_text(os.environ[SETTINGS_VARIABLE]))


def create_app(settings: Settings) -> FastAPI:
    own = load_own_games(settings.games)
    pool = Pool(settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            await pool.start()
            yield
        finally:
            await pool.stop()

    app = FastAPI(
        title="Bouton",
        summary="Who wins a position of an impartial game, by which move, and why.",
        version=version("bouton"),
        lifespan=lifespan,
        # These two pages would load scripts from another host.
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={HTTPException: _http_problem},
    )
    _declare_questions(app)
    listed = answer_of(games_document(own))

    @app.get("/v1/games", response_model=responses.Games)
    async def games() -> Response:
        """List the games, each with its rules and a position to try."""
        return response_of(listed)

    @app.get("/health")
    async def health() -> responses.Health:
        """Answer at once, however busy the workers are."""
        return responses.Health(status="ok")

    @app.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def page() -> Response:
        return FileResponse(_PAGE / "index.html", headers=_PAGE_HEADERS)

    app.mount("/static", StaticFiles(directory=_PAGE))
    _declare_problems(app)
    answerer = Answerer(settings, own)
    app.add_middleware(Dispatcher, answerer=answerer, pool=pool, seconds=settings.seconds)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After"],
        )
    if settings.log:
        app.add_middleware(RequestLog)
    return app


def _declare_questions(app: FastAPI) -> None:
    """For the OpenAPI document; the dispatcher answers them."""
    for name, route in ROUTES.items():
        # FastAPI reads the schema of a body from an endpoint's annotations; it is never called.
        async def endpoint(body: Any) -> None: ...

        endpoint.__annotations__["body"] = route.request
        app.router.add_api_route(
            f"/v1/{name}",
            endpoint,
            methods=["POST"],
            name=name,
            description=route.answer.__doc__,
            response_model=route.response,
            responses={
                status: {"model": responses.Problem, "description": text}
                for status, text in _REFUSALS.items()
            },
        )


def _declare_problems(app: FastAPI) -> None:
    """FastAPI files every response under the media type of the successful one."""
    for path in app.openapi()["paths"].values():
        for status, response in path.get("post", {}).get("responses", {}).items():
            if int(status) in _REFUSALS:
                response["content"] = {problems.MEDIA_TYPE: response["content"]["application/json"]}


async def _http_problem(request: Request, error: HTTPException) -> Response:
    detail = f"{error.detail}; /openapi.json lists the routes"
    answer = refusal(problems.plain_problem(error.status_code, detail))
    return response_of(answer, dict(error.headers or {}))
