"""The routes put together. Each is `async`, so all of them run on the one event loop."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from souboj.editions.registry import DEFAULT_EDITION
from souboj.errors import SoubojError
from souboj.table.live import Table
from souboj.web import api, news
from souboj.web.guard import Guard
from souboj.web.network import fingerprint
from souboj.web.pages import (
    backup,
    camp,
    day,
    editor,
    exports,
    fight,
    forecast,
    hexmap,
    home,
    imports,
    library,
    phone,
    plans,
    rules,
    share,
    summary,
)
from souboj.web.refusals import Refusal, RefusedError, explain, refuse
from souboj.web.sharing import Sharing

_ROUTED = (
    api,
    news,
    fight,
    forecast,
    day,
    hexmap,
    phone,
    home,
    library,
    editor,
    plans,
    camp,
    rules,
    summary,
    share,
    backup,
    imports,
    exports,
)


def create_app(table: Table, sharing: Sharing, lang: str) -> ASGIApp:
    app = FastAPI(openapi_url=None)
    app.state.table, app.state.sharing = table, sharing
    app.state.forecasters = forecast.Forecasters()
    edition = table.fights.heading(table.open).edition if table.open else table.edition
    app.state.forecasters.warm_up_soon(edition or DEFAULT_EDITION)
    for module in _ROUTED:
        app.include_router(module.router)

    # The registry of Windows often calls a script plain text, which a browser then refuses.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))

    @app.get("/fingerprint")
    async def identity() -> Response:
        return PlainTextResponse(fingerprint(table.gm_token))

    @app.exception_handler(RequestValidationError)
    async def bad_address(request: Request, _: Exception) -> Response:
        return refuse(request, Refusal.NOT_FOUND)

    for kind in (SoubojError, RefusedError, HTTPException, ClientDisconnect, Exception):
        app.add_exception_handler(kind, explain)
    return Guard(app, table, sharing, lang)
