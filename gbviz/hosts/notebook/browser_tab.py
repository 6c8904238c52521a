"""A board in the browser, from a script: a small server that lives as long as its tab."""

import secrets
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from gbviz.hosts.embed import served_page
from gbviz.player.alone import zipped_plotly

FIRST_VISIT_SECONDS = 60.0
RELOAD_SECONDS = 3.0
BEAT_SECONDS = 0.5


class _Server(ThreadingHTTPServer):
    timeout = BEAT_SECONDS

    def __init__(self, answer: Callable[[str], bytes]) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        # The board may hold private rows, and other users of this computer can reach its ports.
        self.answer, self.root = answer, f"/{secrets.token_urlsafe()}/"
        self.needed_until = time.monotonic() + FIRST_VISIT_SECONDS

    def serve_while_needed(self) -> None:
        with self:
            while time.monotonic() < self.needed_until:
                self.handle_request()


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        address, root = urlsplit(self.path), self.server.root
        with suppress(ConnectionError):  # the tab was closed
            if address.path == root:
                page = served_page("answer?", "plotly.js", presence="presence")
                self._send("text/html", page.encode())
            elif address.path == f"{root}plotly.js":
                self._send("text/javascript", zipped_plotly(), encoding="gzip")
            elif address.path == f"{root}answer":
                self._send("application/octet-stream", self.server.answer(address.query))
            elif address.path == f"{root}presence":
                self._stay_while_heard()
            else:
                self.send_error(404)

    def _send(self, kind: str, body: bytes = b"", encoding: str = "identity") -> None:
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Encoding", encoding)
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(body)

    def _stay_while_heard(self) -> None:
        self._send("text/event-stream")
        while True:
            self.server.needed_until = time.monotonic() + RELOAD_SECONDS
            self.wfile.write(b":\n")
            time.sleep(BEAT_SECONDS)

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line in the script's output."""


def open_tab(answer: Callable[[str], bytes]) -> str:
    server = _Server(answer)
    Thread(target=server.serve_while_needed, name="gbviz", daemon=False).start()
    address = f"http://127.0.0.1:{server.server_port}{server.root}"
    if not webbrowser.open(address):
        print(f"Open {address} in a browser within a minute.", flush=True)
    return address
