"""Simulated students, who speak to a server on this machine as the board in a browser does."""

import asyncio
import json
import time
from urllib.parse import urlencode

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

PATIENCE_SECONDS = 60


class Student:
    def __init__(self, port: int, page: str = "") -> None:
        self.port, self.page = port, page
        self.link: dict[str, str] = {}
        self.session = self.page_hash = self.fragment = self.board_id = self.uploader_id = ""
        self.board = b""
        self.http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def open(self, link: dict[str, str]) -> float:
        """Start a session. Like the other actions, this returns the seconds that it took."""
        start, self.link = time.perf_counter(), link
        self.socket = await connect(
            f"ws://127.0.0.1:{self.port}/_stcore/stream",
            subprotocols=["streamlit"],
            proxy=None,
            max_size=None,
            compression=None,
            ping_interval=None,
            open_timeout=PATIENCE_SECONDS,
        )
        await self.rerun(BackMsg())
        return time.perf_counter() - start

    async def go_to(self, page: str, link: dict[str, str]) -> float:
        """Open another page in the same session."""
        start = time.perf_counter()
        self.page, self.page_hash, self.link = page, "", link
        await self.rerun(BackMsg())
        return time.perf_counter() - start

    async def commit(self, **changes: object) -> float:
        start = time.perf_counter()
        link = self.link | {name: str(value) for name, value in changes.items()}
        await self._trigger({"sequence": start, "link": link})
        if f'"sequence":{start}'.encode() not in self.board:
            raise LookupError("the commit was lost")
        self.link = link
        return time.perf_counter() - start

    async def _trigger(self, commit: dict[str, object]) -> None:
        request = BackMsg()
        request.rerun_script.fragment_id = self.fragment
        request.rerun_script.widget_states.widgets.add(
            id=f"$$STREAMLIT_INTERNAL_KEY_{self.board_id}__events",
            json_trigger_value=json.dumps([{"event": "commit", "value": commit}]),
        )
        await self.rerun(request)

    async def rerun(self, request: BackMsg) -> None:
        state = request.rerun_script
        state.page_name, state.page_script_hash = self.page, self.page_hash
        state.query_string = urlencode(self.link)
        await self.socket.send(request.SerializeToString())
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not self._is_last(ForwardMsg.FromString(await self.socket.recv())):
                pass

    def _is_last(self, message: ForwardMsg) -> bool:
        kind, element = message.WhichOneof("type"), message.delta.new_element
        if kind == "new_session":
            self.session = message.new_session.initialize.session_id
        elif kind == "navigation":
            self.page_hash = message.navigation.page_script_hash
        elif element.HasField("exception"):
            raise RuntimeError("the page showed an error")
        elif element.HasField("file_uploader"):
            self.uploader_id = self.uploader_id or element.file_uploader.id
        elif element.HasField("bidi_component"):
            self.board_id, self.board = element.bidi_component.id, element.bidi_component.bytes
            self.fragment = message.delta.fragment_id
        early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return kind == "script_finished" and not early

    async def preview(self, **changes: object) -> float:
        start = time.perf_counter()
        query = urlencode(self.link | changes | {"_page": self.page})
        await self.request(f"GET /api/frames?{query}", expect=200)
        return time.perf_counter() - start

    async def upload(self, name: str, content: bytes) -> None:
        """On the Your data page: send the file, then tell the uploader widget of it."""
        greeting = await self.request("GET /_stcore/health", expect=200)
        token = greeting.partition("_streamlit_xsrf=")[2].partition(";")[0]
        headers = (
            f"Cookie: _streamlit_xsrf={token}\r\nX-Xsrftoken: {token}\r\n"
            "Content-Type: multipart/form-data; boundary=PART\r\n"
        )
        head = f'--PART\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        body = head.encode() + content + b"\r\n--PART--\r\n"
        await self.request(f"PUT /_stcore/upload_file/{self.session}/one", 204, headers, body)
        request = BackMsg()
        widget = request.rerun_script.widget_states.widgets.add(id=self.uploader_id)
        widget.file_uploader_state_value.uploaded_file_info.add(file_id="one", name=name)
        await self.rerun(request)
        if name.encode() not in self.board:
            raise LookupError("the upload was not taken")
        self.link = self.link | {"data": "upload"}

    async def request(self, line: str, expect: int, headers: str = "", body: bytes = b"") -> str:
        """HTTP by hand, on one kept connection: a client library would take a core of its own."""
        if self.http is None or self.http[0].at_eof():
            self.http = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.http
        head = f"{line} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {len(body)}\r\n{headers}\r\n"
        writer.write(head.encode() + body)
        async with asyncio.timeout(PATIENCE_SECONDS):
            reply = (await reader.readuntil(b"\r\n\r\n")).decode()
            await reader.readexactly(
                int(reply.partition("content-length: ")[2].partition("\r")[0] or 0)
            )
        if not reply.startswith(f"HTTP/1.1 {expect}"):
            raise RuntimeError(f"{line}: {reply.splitlines()[0]}")
        return reply

    async def leave(self) -> None:
        await self.socket.close()
        if self.http:
            self.http[1].close()
