"""`/embed/<page>`: a board for an iframe. It needs no session, and none of Streamlit's download."""

import gzip

import anyio
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from gbviz.board.effort import Declined
from gbviz.hosts.answers import Question, answer
from gbviz.hosts.embed import embedded_page, site_of
from gbviz.hosts.streamlit.assets import PLOTLY_ROUTE
from gbviz.hosts.streamlit.heavy import in_turn_while
from gbviz.pages import VIEWS

_threads = anyio.CapacityLimiter(8)  # of their own, since a heavy fit holds one while it waits


def _zipped(body: bytes, media_type: str) -> Response:
    headers = {"Content-Encoding": "gzip", "Cache-Control": "no-store"}
    return Response(gzip.compress(body, compresslevel=4), media_type=media_type, headers=headers)


def _no_such_page() -> Response:
    paths = ", ".join(f"embed/{path}" for path in VIEWS)
    return Response(f"No such page. There are: {paths}", 404, media_type="text/plain")


def _page(request: Request) -> Response:
    if (path := request.path_params["path"]) not in VIEWS:
        return _no_such_page()
    html = embedded_page(path, dict(request.query_params), "../api/embed", f"../{PLOTLY_ROUTE}")
    return _zipped(html.encode(), "text/html")


async def _answer(request: Request) -> Response:
    try:
        question = Question.read(request.url.query)
    except ValueError:
        return Response("_batch must be a whole number", 400, media_type="text/plain")
    if question.page not in VIEWS:
        return _no_such_page()
    site = site_of(request.query_params.get("_charts", ""))

    def reply() -> Response:
        with in_turn_while(lambda: not anyio.from_thread.run(request.is_disconnected)):
            return _zipped(answer(site, question)[1], "application/octet-stream")

    try:
        return await anyio.to_thread.run_sync(reply, limiter=_threads)
    except Declined:
        return Response(status_code=204)  # to a visitor who has left


def embed_routes(prefix: str) -> list[Route]:
    return [Route(f"{prefix}/embed/{{path:path}}", _page), Route(f"{prefix}/api/embed", _answer)]
