"""The application, put together from its pages, and the server that runs it."""

import socket
from typing import Any

import uvicorn
from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.exceptions import HTTPException

from onefold import __version__
from onefold.errors import OnefoldError
from onefold.web.app import accuracy, browse, decisions, matching, review
from onefold.web.app.guard import Guard
from onefold.web.app.snapshots import Snapshots
from onefold.web.app.visit import Site
from onefold.web.rendering import asset

# No entity's name starts with an underscore.
ASSETS = {
    "/_style.css": (("page.css", "app/app.css"), "text/css"),
    "/_script.js": (("page.js", "app/app.js"), "text/javascript"),
    "/_icon.svg": (("app/icon.svg",), "image/svg+xml"),
}


def serve(snapshots: Snapshots, listener: socket.socket, token: str) -> None:
    """Until a signal ends it. There is no access log, since addresses hold the token and values."""
    guarded = Guard(application(Site(snapshots)), token, listener.getsockname()[1])
    config = uvicorn.Config(
        guarded,
        lifespan="off",
        ws="none",
        access_log=False,
        log_level="warning",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=5,
    )
    uvicorn.Server(config).run([listener])


def application(site: Site) -> FastAPI:
    # FastAPI's own pages of docs load scripts from the internet, and its traces would hold values.
    app = FastAPI(
        title="onefold",
        version=__version__,
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    app.include_router(matching.api)
    for router in (_general(site), browse.router, review.router, decisions.router, accuracy.router, matching.router):
        app.include_router(router, include_in_schema=False)

    def problem(request: Request, error: Exception) -> Response:
        status, text = _explained(error)
        first = request.scope["path"].split("/")[1]
        if request.scope["path"].count("/") > 2 and first == "api":
            return JSONResponse({"detail": text.encode(errors="replace").decode()}, status)
        return site.page("problem", site.snapshots.served.get(first), status, text=text)

    for kind in (HTTPException, RequestValidationError, OnefoldError):
        app.add_exception_handler(kind, problem)
    return app


def _explained(error: Exception) -> tuple[int, str]:
    if isinstance(error, HTTPException):
        return error.status_code, error.detail
    if isinstance(error, RequestValidationError):
        return 422, " ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}." for each in error.errors()[:3])
    return 409, str(error)


def _general(site: Site) -> APIRouter:
    router = APIRouter()

    @router.get("/")
    def home() -> Response:
        if len(site.names) == 1:
            return RedirectResponse(f"/{site.names[0]}/", 303)
        return site.page("home", served=site.snapshots.served, problems=site.snapshots.problems)

    @router.get("/_status")
    def status(entity: str) -> dict[str, Any]:
        return site.status(entity)

    def static(request: Request) -> Response:
        names, media_type = ASSETS[request.scope["path"]]
        return Response(asset(*names), media_type=media_type)

    for path in ASSETS:
        router.add_api_route(path, static)
    return router
