"""Encoded boards. The release of a slider, and a class on one link, ask for the same ones again."""

import gzip
from collections.abc import Callable
from functools import partial
from itertools import count

from gbviz.board import wire
from gbviz.board.board import Frame
from gbviz.board.effort import by_the_clock
from gbviz.board.settings import Link, Settings
from gbviz.board.view import AnyView
from gbviz.data.memo import Draft, Memo
from gbviz.data.upload import OwnTable
from gbviz.hosts.workers import WORKERS
from gbviz.language.translation import speaking
from gbviz.pages import VIEWS, draw

_replies = Memo(megabytes=48)


def _key(view: AnyView, settings: Settings, batch: int | None) -> tuple[object, ...]:
    return view.path, batch, *settings.link.items()


def _encoded(
    view: AnyView, settings: Settings, batch: int | None, table: OwnTable | None = None
) -> bytes:
    board = draw(view, settings, table)
    if batch is None:
        data = wire.whole(view, settings, board)
    else:
        with by_the_clock() as clock:
            drawn = count(1)

            def counted(frame: Frame, position: object) -> Frame:
                clock.progress(next(drawn) / wire.BATCH_SIZE)
                return frame

            data = wire.batch(board.with_frames(counted), batch)
    kind = Draft if board.unfinished else bytes
    return kind(memoryview(wire.to_json(data)))  # orjson over-allocates


def encoded_link(path: str, link: Link, batch: int | None) -> bytes:
    """A reply as a job for a worker."""
    settings, _problems = VIEWS[path].read(link)
    with speaking(settings.lang):
        return _encoded(VIEWS[path], settings, batch)


def reply(
    view: AnyView, settings: Settings, batch: int | None, table: OwnTable | None = None
) -> memoryview:
    """The board with its current frame, or one batch of its frames, as JSON.

    Only what follows from the link alone is cached for all: nothing drawn beside a visitor's table.
    """
    here = partial(_encoded, view, settings, batch, table)
    if table:
        return memoryview(here())
    job = partial(encoded_link, view.path, settings.link, batch)
    return _replies.get(_key(view, settings, batch), lambda: memoryview(WORKERS.run(job, here)))


def shared_reply(view: AnyView, settings: Settings, encode: Callable[[], bytes]) -> memoryview:
    """A link's board from the cache that `reply` uses, or else from `encode`."""
    return _replies.get(_key(view, settings, None), lambda: memoryview(encode()))


def compressed_reply(view: AnyView, settings: Settings, batch: int | None) -> memoryview:
    def compress() -> memoryview:
        plain = reply(view, settings, batch)
        kind = Draft if isinstance(plain.obj, Draft) else bytes
        return memoryview(kind(gzip.compress(plain, compresslevel=1)))

    return _replies.get(("gzip", *_key(view, settings, batch)), compress)
