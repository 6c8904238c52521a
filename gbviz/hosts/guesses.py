"""The boards at a slider's neighbouring stops, drawn before anyone has asked for them.

Nobody waits for a guess, so guessing stops as soon as the server has better things to do.
"""

import gzip
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, zip_longest

import orjson

from gbviz.board.effort import CannotDraw, Declined, only_light_work
from gbviz.board.settings import Link, Settings
from gbviz.board.view import AnyView
from gbviz.board.wire import to_json
from gbviz.data.upload import OwnTable
from gbviz.hosts.replies import encoded_link, reply, shared_reply
from gbviz.hosts.workers import WORKERS
from gbviz.language.translation import speaking

MOST_STOPS = 16
FRESH_SECONDS = 0.5  # after that, the hand has moved on


def boards(view: AnyView, links: Sequence[Link], table: OwnTable | None, asked_at: float) -> bytes:
    """Those of the first links, as gzipped JSON. One that only a commit can draw is null."""
    replies: list[memoryview | None] = []
    with suppress(Declined):
        for link in links:
            if time.monotonic() > asked_at + FRESH_SECONDS:
                break
            settings, problems = view.read(link)
            replies.append(None if problems else _guess(view, settings, table))
    return _packed(replies)


def _guess(view: AnyView, settings: Settings, table: OwnTable | None) -> memoryview | None:
    """Raises `Declined` if the server is busy."""

    def on_a_worker() -> bytes:
        if encoded := WORKERS.run_if_idle(partial(_if_light, view.path, settings.link)):
            return encoded
        raise CannotDraw

    if table is None:
        with suppress(CannotDraw), only_light_work():
            return shared_reply(view, settings, on_a_worker)
    elif WORKERS.is_busy:
        raise Declined
    else:  # a table never leaves this process
        with suppress(CannotDraw, Declined), speaking(settings.lang), only_light_work():
            return reply(view, settings, None, table)
    return None


def _if_light(path: str, link: Link) -> bytes:
    with suppress(CannotDraw, Declined):
        return encoded_link(path, link, None)
    return b""


def _packed(replies: Iterable[memoryview | None]) -> bytes:
    """Boards with one pool between them, so that what they share is sent once.

    The pool has all their first parts, then all their second ones, and so on. Versions of one trace
    thus lie side by side, where gzip stores little more than their differences.
    """
    read = [orjson.loads(each) if each else None for each in replies]
    pools = [board.pop("pool").items() for board in read if board]
    pool = dict(filter(None, chain.from_iterable(zip_longest(*pools))))
    return gzip.compress(to_json({"boards": read, "pool": pool}), compresslevel=6)
