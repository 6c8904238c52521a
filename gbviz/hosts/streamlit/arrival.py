"""What a first visit downloads: compressed once, asked for at once, and kept by the browser.

Streamlit would send its own scripts uncompressed, and ask for ours only once it is running.
"""

import gzip
from collections.abc import Callable
from functools import cache

import anyio
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from gbviz.hosts.streamlit import compat
from gbviz.hosts.streamlit.assets import (
    APP_ROUTE,
    APP_SCRIPT,
    LOADER,
    PLOTLY_ROUTE,
    STATIC,
    app_root,
)
from gbviz.pages import VIEWS

FOR_GOOD = "public, max-age=31536000, immutable"

# Until Streamlit's script replaces it.
_NAME = """<p style="margin:40vh 0 0;text-align:center;font:800 2rem sans-serif">gbviz</p>
<style>:root{color-scheme:light dark}</style>"""


def _page() -> bytes:
    first = f"<script>{(STATIC / 'first.js').read_text('utf-8')}{LOADER}</script>"
    return compat.index_page(f"<title>gbviz</title>{first}", _NAME).encode()


_FILES: dict[str, Callable[[], bytes]] = {
    APP_ROUTE: lambda: APP_SCRIPT,
    PLOTLY_ROUTE: compat.PLOTLY_SCRIPT.read_bytes,
    **{address: path.read_bytes for address, path in compat.static_files().items()},
}


@cache
def _compressed(read: Callable[[], bytes]) -> bytes:
    return gzip.compress(read(), compresslevel=6)


def compress_the_largest() -> None:
    """So that the first visitor does not wait for it."""
    for address, read in _FILES.items():
        if address.startswith(("api/", compat.MAIN_SCRIPT)):
            _compressed(read)


def _response(address: str, headers: Headers) -> Response:
    read = _FILES.get(address, _page)
    kind = "html" if read is _page else "css" if address.endswith(".css") else "javascript"
    said = {"Cache-Control": "no-cache" if read is _page else FOR_GOOD, "Vary": "Accept-Encoding"}
    if "gzip" not in headers.get("Accept-Encoding", ""):
        return Response(read(), headers=said, media_type=f"text/{kind}")
    said["Content-Encoding"] = "gzip"
    return Response(_compressed(read), headers=said, media_type=f"text/{kind}")


class Arrival:
    """Middleware that answers for the pages and their files, and hands all else to Streamlit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, root = app, app_root()
        self._addresses = {root + address: address for address in (*VIEWS, *_FILES)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer = self._app
        if scope.get("method") == "GET" and scope["path"] in self._addresses:
            address = self._addresses[scope["path"]]
            answer = await anyio.to_thread.run_sync(_response, address, Headers(scope=scope))
        await answer(scope, receive, send)
