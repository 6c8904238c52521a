"""A board as one HTML file, which holds its frames and plotly.js, and so needs no network."""

import gzip
import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from gbviz.board import wire
from gbviz.board.board import MAIN, Board, Control
from gbviz.board.effort import MAX_SECONDS, CannotDraw
from gbviz.board.setting_kinds import Number
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.export.animation import positions
from gbviz.export.inert import inert
from gbviz.language.translation import _
from gbviz.player import alone

Draw = Callable[[Settings], Board]

MAX_FRAMES = 500  # shared among the slider's stops
STOPS = 12


def sliders(board: Board) -> dict[str, Control]:
    controls = (control for control in board.controls if isinstance(control, Control))
    return {c.name: c for c in controls if isinstance(c.setting, Number)}


def single_file(view: AnyView, settings: Settings, draw: Draw, slider: str | None = None) -> str:
    """With the cursor, and with `slider` if one is named. Raises `CannotDraw`."""
    board = draw(settings)
    if slider is None:
        boards, control = {"": board}, None
    elif slider in sliders(board):
        boards = _along(sliders(board)[slider], settings, draw)
        control = replace(sliders(board)[slider], place=MAIN, ticks=list(map(float, boards)))
    else:
        names = ", ".join(sliders(board)) or "this board has none"
        raise ValueError(f"slider must be one of the board's sliders ({names}), not {slider!r}")
    pool: wire.Json = {}
    stored = {
        value: _stored(view, settings, _with_only(each, control, value), len(boards), pool)
        for value, each in boards.items()
    }
    first = control.setting.write(control.value) if control else ""
    contents = wire.to_json({"slider": slider, "first": first, "boards": stored, "pool": pool})
    zipped = {"plotly": alone.zipped_plotly(), "contents": gzip.compress(contents, compresslevel=6)}
    given = {name: b64encode(data).decode() for name, data in zipped.items()}
    return alone.page(Path(__file__).with_name("stored.js"), **given)


def _stops(control: Control) -> list[float]:
    """Spread over the whole slider, and with its present value among them."""
    setting = control.setting
    assert isinstance(setting, Number)
    shares = [i / (STOPS - 1) for i in range(STOPS)]
    if ticks := control.ticks or setting.ticks:
        values = {ticks[round(share * (len(ticks) - 1))] for share in shares}
    else:
        assert setting.step
        steps = (setting.high - setting.low) / setting.step
        values = {round(setting.low + round(share * steps) * setting.step, 10) for share in shares}
    return sorted(values | {control.value})


def _along(control: Control, settings: Settings, draw: Draw) -> dict[str, Board]:
    """A board for each stop that can be drawn in time, under the text that a link would have."""
    setting, boards, deadline = control.setting, {}, time.monotonic() + MAX_SECONDS
    for value in _stops(control):
        if time.monotonic() > deadline:
            message = _("A file with this slider takes too long to make. Choose another, or none.")
            raise CannotDraw(message)
        text = setting.write(value)
        changes = {name: settings.table[name].default for name in setting.resets}
        changes |= {**control.also, setting.name: setting.read(text)}
        try:
            boards[text] = draw(settings if value == control.value else settings.but(**changes))
        except CannotDraw:
            continue
    return boards


def _with_only(board: Board, control: Control | None, value: str) -> Board:
    """The slider's note, which says when it has no effect, is each board's own."""
    controls = []
    if control:
        note = own.note if (own := sliders(board).get(control.name)) else ""
        controls = [replace(control, value=float(value), note=note)]
    return replace(board, controls=controls, guide="", unfinished=False, focused=False).with_frames(
        inert
    )


def _stored(
    view: AnyView, settings: Settings, board: Board, among: int, pool: wire.Json
) -> wire.Json:
    """The board with all its frames. Their parts go into the one `pool`."""
    ticks: Sequence[float | None] = [None]
    if board.cursor:
        ticks = kept = sorted({board.cursor.value, *positions(board.cursor, MAX_FRAMES // among)})
        board = replace(board, cursor=replace(board.cursor, ticks=kept))
    stored = wire.whole(view, settings, board) | wire.frames(board, ticks)
    pool |= stored.pop("pool")
    return stored | {"link": settings.pick("lang") if settings.lang else {}, "supplied": []}
