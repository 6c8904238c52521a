"""Two stateless routes beside Streamlit's own: the frames of a link, and plotly.js."""

import gzip
from contextlib import AbstractContextManager, nullcontext
from functools import cache

import anyio
import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gbviz.board.effort import LIGHT_SECONDS, CannotDraw, Declined, supervised_by
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.hosts.replies import compressed_reply
from gbviz.hosts.streamlit.assets import PLOTLY_ROUTE
from gbviz.hosts.streamlit.compat import PLOTLY_SCRIPT
from gbviz.language.translation import speaking
from gbviz.pages import VIEWS

# Python runs one thread at a time, so more workers would only make every reply late.
_workers = anyio.CapacityLimiter(2)


def _only_if_light(seconds: float) -> AbstractContextManager[None]:
    if seconds > LIGHT_SECONDS:
        raise Declined
    return nullcontext()


def _draw(view: AnyView, settings: Settings, batch: int | None) -> memoryview:
    with speaking(settings.lang), supervised_by(_only_if_light):
        return compressed_reply(view, settings, batch)


async def _frames(request: Request) -> Response:
    """`?_page=xgboost&gamma=2` gives that board; `&_batch=0` gives its first frames instead."""
    link = dict(request.query_params)
    view, index = VIEWS.get(link.pop("_page", "")), link.pop("_batch", None)
    if view is None or index not in (None, *map(str, range(40))):
        return Response("no such page or batch", 404, media_type="text/plain")
    settings, problems = view.read(link)
    if problems:
        return Response("\n".join(problems), 400, media_type="text/plain")
    batch = None if index is None else int(index)
    try:
        body = await anyio.to_thread.run_sync(_draw, view, settings, batch, limiter=_workers)
    except (CannotDraw, Declined):
        return Response(status_code=204)  # the player then asks through its session
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(body, media_type="application/json", headers=headers)


@cache
def compressed_plotly() -> bytes:
    return gzip.compress(PLOTLY_SCRIPT.read_bytes(), compresslevel=5)


def _plotly(request: Request) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "max-age=31536000, immutable"}
    return Response(compressed_plotly(), media_type="text/javascript", headers=headers)


def routes() -> list[Route]:
    # Streamlit puts its own routes under server.baseUrlPath, but not ours.
    prefix = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    return [Route(f"{prefix}/api/frames", _frames), Route(f"{prefix}/{PLOTLY_ROUTE}", _plotly)]
