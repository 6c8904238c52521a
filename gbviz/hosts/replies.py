"""Encoded boards. The release of a slider, and a class on one link, ask for the same ones again."""

import gzip

from gbviz.board import wire
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.data.memo import Draft, Memo
from gbviz.data.upload import OwnTable
from gbviz.pages import draw

_replies = Memo(megabytes=48)


def _key(view: AnyView, settings: Settings, batch: int | None) -> tuple[object, ...]:
    return view.path, batch, *settings.link.items()


def reply(
    view: AnyView, settings: Settings, batch: int | None, table: OwnTable | None = None
) -> memoryview:
    """The board with its current frame, or one batch of its frames, as JSON.

    Only what follows from the link alone is cached for all: nothing drawn beside a visitor's table.
    """

    def encode() -> memoryview:
        board = draw(view, settings, table)
        data = wire.whole(view, settings, board) if batch is None else wire.batch(board, batch)
        kind = Draft if board.unfinished else bytes
        return memoryview(kind(memoryview(wire.to_json(data))))  # orjson over-allocates

    return encode() if table else _replies.get(_key(view, settings, batch), encode)


def compressed_reply(view: AnyView, settings: Settings, batch: int | None) -> memoryview:
    def compress() -> memoryview:
        plain = reply(view, settings, batch)
        kind = Draft if isinstance(plain.obj, Draft) else bytes
        return memoryview(kind(gzip.compress(plain, compresslevel=1)))

    return _replies.get(("gzip", *_key(view, settings, batch)), compress)
