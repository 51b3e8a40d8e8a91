"""One request, with all that a route needs to answer it."""

from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request
from starlette.datastructures import ImmutableMultiDict
from starlette.responses import Response

from souboj.editions.registry import DEFAULT_EDITION
from souboj.language.speaker import Speaker
from souboj.table.library import Library
from souboj.table.live import Table
from souboj.table.saved import SavedSession
from souboj.web.access import Role, Viewer
from souboj.web.refusals import Refusal, RefusedError
from souboj.web.rendering import render
from souboj.web.sharing import Sharing

Form = ImmutableMultiDict[str, str]
_FIELDS = 5_000


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.table: Table = request.app.state.table
        self.sharing: Sharing = request.app.state.sharing
        self.viewer: Viewer = request.state.viewer
        self.speaker = Speaker(self.viewer.lang)

    def library(self, edition: str | None = None) -> Library:
        """That edition's library, by default of the edition that the group plays."""
        edition = edition or self.table.edition or DEFAULT_EDITION
        return self.table.library(edition, self.viewer.lang)

    def session(self, number: int | None = None) -> SavedSession:
        return self.table.session(number, self.viewer.lang)

    async def form(self) -> Form:
        sent = await self.request.form(max_files=0, max_fields=_FIELDS)
        # Kept for a refusal that offers to send it again as a ruling.
        self.request.state.form = [(name, str(value)) for name, value in sent.multi_items()]
        return Form(self.request.state.form)

    def page(self, template: str, /, **values: object) -> Response:
        around: Mapping[str, Any] = {"path": self.request.url.path, "table": self.table}
        return render(template, self.viewer.lang, **around, **values)

    def go_to(self, address: str) -> Response:
        is_live = "hx-request" in self.request.headers
        return Response(
            status_code=204 if is_live else 303,
            headers={"hx-redirect" if is_live else "location": address},
        )


def download(content: bytes, name: str, media_type: str = "application/json") -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"content-disposition": disposition})


async def _anyone(request: Request) -> Visit:
    if request.state.viewer.role is Role.STRANGER:
        raise RefusedError(Refusal.NO_TOKEN)
    return Visit(request)


async def _game_master(request: Request) -> Visit:
    visit = await _anyone(request)
    if visit.viewer.role is not Role.GM:
        raise RefusedError(Refusal.GM_ONLY)
    return visit


Anyone = Annotated[Visit, Depends(_anyone)]
GameMaster = Annotated[Visit, Depends(_game_master)]
