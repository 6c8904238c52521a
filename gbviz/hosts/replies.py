"""Encoded boards. The release of a slider, and a class on one link, ask for the same ones again."""

import gzip

from gbviz.board import wire
from gbviz.board.board import View
from gbviz.board.settings import Settings
from gbviz.data.memo import Memo

_replies = Memo(megabytes=48)


def _key(view: View, settings: Settings, batch: int | None) -> tuple[object, ...]:
    return view.path, batch, *settings.link.items()


def reply(view: View, settings: Settings, batch: int | None, *, shared: bool) -> memoryview:
    """The board with its current frame, or one batch of its frames, as JSON.

    Only what follows from the link alone may be `shared`: nothing drawn beside a visitor's table.
    """

    def encode() -> memoryview:
        board = view.draw(settings, view.load(settings))
        data = wire.whole(view, settings, board) if batch is None else wire.batch(board, batch)
        return memoryview(bytes(memoryview(wire.to_json(data))))  # orjson over-allocates

    return _replies.get(_key(view, settings, batch), encode) if shared else encode()


def compressed_reply(view: View, settings: Settings, batch: int | None) -> memoryview:
    def compress() -> memoryview:
        return memoryview(gzip.compress(reply(view, settings, batch, shared=True), compresslevel=1))

    return _replies.get(("gzip", *_key(view, settings, batch)), compress)
