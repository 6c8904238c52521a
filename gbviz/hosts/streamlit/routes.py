"""Two stateless routes beside Streamlit's own: the frames of a link, and plotly.js."""

import gzip
from functools import cache

import anyio
import streamlit as st
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gbviz.board.effort import CannotDraw, Declined, only_light_work
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.hosts import workers
from gbviz.hosts.replies import compressed_reply
from gbviz.hosts.streamlit.assets import PLOTLY_ROUTE
from gbviz.hosts.streamlit.compat import PLOTLY_SCRIPT
from gbviz.hosts.streamlit.embedding import embed_routes
from gbviz.language.translation import speaking
from gbviz.pages import VIEWS

# Python runs one thread at a time, so beyond one to wait for each worker, more would only make
# every reply late.
_workers = anyio.CapacityLimiter(2 + workers.wanted())


def _draw(view: AnyView, settings: Settings, batch: int | None) -> memoryview:
    with speaking(settings.lang), only_light_work():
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
    own = [Route(f"{prefix}/api/frames", _frames), Route(f"{prefix}/{PLOTLY_ROUTE}", _plotly)]
    return [*own, *embed_routes(prefix)]
