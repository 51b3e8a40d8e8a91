"""Server-sent events. They say only that something has changed; each page then asks what."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import nullcontext, suppress

from fastapi import APIRouter
from starlette.responses import Response, StreamingResponse

from souboj.web.access import Role
from souboj.web.visit import Anyone, Visit

router = APIRouter()
_QUIET_SECONDS = 10
_HEAD_START_SECONDS = 0.01
"""Lets the answer to a command leave before the other pages all ask what has changed."""


@router.get("/news")
@router.get("/play/news")
@router.get("/api/news")
async def news(visit: Anyone) -> Response:
    unbuffered = {"x-accel-buffering": "no"}  # or else nginx keeps the events to itself
    return StreamingResponse(_stream(visit), headers=unbuffered, media_type="text/event-stream")


async def _stream(visit: Visit) -> AsyncIterator[str]:
    """A slow reader gets one event for many changes. A quiet one gets a sign of life."""
    table, changed = visit.table, asyncio.Event()
    is_player = visit.viewer.role is Role.PLAYER
    table.listeners.add(changed.set)
    try:
        with table.attended(visit.viewer.seat) if is_player else nullcontext():
            yield "retry: 1000\n"
            while visit.sharing.admits(visit.viewer):
                changed.clear()
                yield f"data: {table.revision}\n\n"
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), _QUIET_SECONDS)
                    await asyncio.sleep(_HEAD_START_SECONDS)
    finally:
        table.listeners.discard(changed.set)
