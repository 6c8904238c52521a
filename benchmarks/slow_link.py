"""A classroom's network between a browser and a server that are both on this machine.

It is a relay that delays all that it carries, and lets its connections share one download rate.
It does not model lost packets or TCP's slow start.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from anyio.from_thread import BlockingPortal, start_blocking_portal

LOOPBACK = "127.0.0.1"
PACKET_BYTES = 4096
BUFFER_SECONDS = 0.03  # a connection queues so much, so that a late timer leaves the line no gap


class SlowLink:
    def __init__(
        self, portal: BlockingPortal, port: int, round_trip_ms: float, mbit: float
    ) -> None:
        self._portal, self._far_port = portal, port
        self._one_way, self._bytes_a_second = round_trip_ms / 2000, mbit * 1e6 / 8
        self._busy_until = 0.0
        self._ends: set[asyncio.StreamWriter] = set()
        self._is_up = True
        self.downloaded = 0  # bytes
        self.listener = portal.call(asyncio.start_server, self._connect, LOOPBACK, 0)
        self.url = f"http://{LOOPBACK}:{self.listener.sockets[0].getsockname()[1]}"

    def cut(self) -> None:
        """Break every connection, and refuse new ones until `mend`."""
        self._is_up = False
        self._portal.call(lambda: [end.transport.abort() for end in self._ends])

    def mend(self) -> None:
        self._is_up = True

    async def _connect(self, asks: asyncio.StreamReader, browser: asyncio.StreamWriter) -> None:
        ends = [browser]
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(2 * self._one_way)  # TCP's handshake
            answers, server = await asyncio.open_connection(LOOPBACK, self._far_port)
            ends.append(server)
            self._ends.update(ends)
            if self._is_up:
                up, down = self._carry(asks, server, False), self._carry(answers, browser, True)
                await asyncio.gather(up, down)
        self._ends.difference_update(ends)
        for end in ends:
            end.close()

    async def _carry(
        self, source: asyncio.StreamReader, end: asyncio.StreamWriter, is_download: bool
    ) -> None:
        loop, due = asyncio.get_running_loop(), 0.0

        def deliver(packet: bytes) -> None:
            if not end.is_closing():
                end.write(packet)

        with suppress(OSError):
            while not end.is_closing() and (packet := await source.read(PACKET_BYTES)):
                sent = loop.time()
                if is_download:
                    self.downloaded += len(packet)
                    sent = max(sent, self._busy_until) + len(packet) / self._bytes_a_second
                    self._busy_until = sent
                due = max(sent + self._one_way, due + 1e-6)  # never before an earlier packet
                loop.call_at(due, deliver, packet)
                await asyncio.sleep(sent - loop.time() - BUFFER_SECONDS)
        await asyncio.sleep(max(due - loop.time(), 0) + self._one_way)
        end.close()


@contextmanager
def slow_link(port: int, round_trip_ms: float = 150, mbit: float = 2) -> Iterator[SlowLink]:
    """To the server on this port. The browser opens the link's `url`."""
    with start_blocking_portal() as portal:  # a thread of its own: Playwright has this one's loop
        link = SlowLink(portal, port, round_trip_ms, mbit)
        try:
            yield link
        finally:
            portal.call(link.listener.close)
            link.cut()
