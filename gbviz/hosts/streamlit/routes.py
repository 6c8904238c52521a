"""Our routes beside Streamlit's own: a link's frames, and a slider's stops.

They have no session. A visitor's table is drawn only for a request that bears its key, and what is
drawn from it enters no shared cache.
"""

import gzip
import time
from functools import partial

import anyio
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gbviz.board.effort import CannotDraw, Declined, only_light_work
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.data.upload import OwnTable
from gbviz.hosts import guesses, workers
from gbviz.hosts.replies import compressed_reply, reply
from gbviz.hosts.streamlit.assets import app_root
from gbviz.hosts.streamlit.embedding import embed_routes
from gbviz.hosts.streamlit.upload.session import STORAGE
from gbviz.language.translation import speaking
from gbviz.pages import VIEWS

SMALL_TABLE_BYTES = 2**20  # a larger one is drawn in its owner's session, where it takes turns
KEY_LENGTH = 64  # at most

# Python runs one thread at a time, so beyond one to wait for each worker, more would only make
# every reply late.
_workers = anyio.CapacityLimiter(2 + workers.wanted())
_guessers = anyio.CapacityLimiter(max(1, workers.wanted() - 1))


def _table(request: Request) -> OwnTable | None:
    table = STORAGE.locker(request.headers.get("X-Table", "")).table
    return table if table and table.dataset.nbytes <= SMALL_TABLE_BYTES else None


def _refusal(status: int, *reasons: str) -> Response:
    return Response("\n".join(reasons), status, media_type="text/plain")


def _json(compressed: bytes | memoryview) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(compressed, media_type="application/json", headers=headers)


def _draw(
    view: AnyView, settings: Settings, batch: int | None, table: OwnTable | None
) -> bytes | memoryview:
    with speaking(settings.lang), only_light_work():
        if table:
            return gzip.compress(reply(view, settings, batch, table), compresslevel=1)
        return compressed_reply(view, settings, batch)


async def _frames(request: Request) -> Response:
    """`?_page=xgboost&gamma=2` gives that board; `&_batch=0` gives its first frames instead."""
    link = dict(request.query_params)
    view, index = VIEWS.get(link.pop("_page", "")), link.pop("_batch", None)
    if view is None or index not in (None, *map(str, range(40))):
        return _refusal(404, "no such page or batch")
    settings, problems = view.read(link)
    if problems:
        return _refusal(400, *problems)
    draw = partial(_draw, view, settings, None if index is None else int(index), _table(request))
    try:
        return _json(await anyio.to_thread.run_sync(draw, limiter=_workers))
    except (CannotDraw, Declined):
        return Response(status_code=204)  # the player then asks through its session


async def _stops(request: Request) -> Response:
    """`?_page=xgboost&_slider=gamma&_stops=1,2` gives those boards, as far as there is time."""
    link = dict(request.query_params)
    view, name = VIEWS.get(link.pop("_page", "")), link.pop("_slider", "")
    values = link.pop("_stops", "").split(",")
    if view is None or name not in view.table:
        return _refusal(404, "no such page or slider")
    if len(values) > guesses.MOST_STOPS:
        return _refusal(400, f"at most {guesses.MOST_STOPS} stops")
    links = [link | {name: value} for value in values]
    draw = partial(guesses.boards, view, links, _table(request), time.monotonic())
    return _json(await anyio.to_thread.run_sync(draw, limiter=_guessers))


async def _leave(request: Request) -> Response:
    """A tab that is closed sends its table's key."""
    key = await anext(request.stream())
    STORAGE.forget(key[:KEY_LENGTH].decode("latin-1"))
    return Response(status_code=204)


def routes() -> list[Route]:
    api = f"{app_root()}api"
    return [
        Route(f"{api}/frames", _frames),
        Route(f"{api}/stops", _stops),
        Route(f"{api}/leave", _leave, methods=["POST"]),
        *embed_routes(app_root().rstrip("/")),
    ]
