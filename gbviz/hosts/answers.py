"""What a host says when the player asks: a board, and perhaps a batch of frames or a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from urllib.parse import parse_qsl

from gbviz import pages
from gbviz.board import wire
from gbviz.board.board import Board
from gbviz.board.effort import CannotDraw, Declined, only_light_work
from gbviz.board.settings import Link, Settings
from gbviz.board.view import AnyView
from gbviz.language.translation import speaking


@dataclass(frozen=True)
class Site:
    """Pages by their paths, and how to draw them. By default they are the app's."""

    views: Mapping[str, AnyView] = field(default_factory=lambda: pages.VIEWS)
    draw: Callable[[AnyView, Settings], Board] = pages.draw


class Question(NamedTuple):
    page: str | None  # None leaves the page and the link to the host
    link: Link
    before: Link | None = None  # a value that cannot be used stays as it was there
    batch: int | None = None
    file: str | None = None
    preview: bool = False  # a slider is still moving, so heavy work is declined

    @classmethod
    def read(cls, query: str) -> "Question":
        """A link, with the rest under names that begin with an underscore."""
        asked = _parameters(query)
        link = {name: text for name, text in asked.items() if not name.startswith("_")}
        before = _parameters(asked["_before"]) if "_before" in asked else None
        batch = int(asked["_batch"]) if "_batch" in asked else None
        return cls(asked.get("_page"), link, before, batch, asked.get("_file"), "_preview" in asked)


def _parameters(query: str) -> dict[str, str]:
    return dict(parse_qsl(query, keep_blank_values=True))


def packed(message: wire.Json, file: bytes = b"") -> bytes:
    return wire.to_json(message) + b"\0" + file  # JSON holds no zero byte


def answer(site: Site, question: Question) -> tuple[Settings, bytes]:
    """The settings that were asked for, and the message for player/alone/transport.js."""
    view = site.views[question.page or ""]
    before = None if question.before is None else view.read(question.before)[0]
    with speaking(view.read(question.link)[0].lang):
        settings, problems = view.read(question.link, fallback=before)
        if question.preview:
            return settings, packed(_preview(site, view, settings, question.batch))
        try:
            board = replace(site.draw(view, settings), guide="")
            message: wire.Json = {"board": wire.whole(view, settings, board), "problems": problems}
            if question.batch is not None:
                message["batch"] = wire.batch(board, question.batch)
            file = board.file(question.file) if question.file else None
        except CannotDraw as reason:
            message = {"board": wire.whole(view, settings, view.refusal(settings, reason))}
            file = None
    message["fileName"] = None if file is None else question.file
    return settings, packed(message, file or b"")


def _preview(site: Site, view: AnyView, settings: Settings, batch: int | None) -> wire.Json:
    try:
        with only_light_work():
            board = replace(site.draw(view, settings), guide="")
            if batch is None:
                return {"board": wire.whole(view, settings, board)}
            return {"batch": wire.batch(board, batch)}
    except (CannotDraw, Declined):
        return {}
