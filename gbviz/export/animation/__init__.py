"""A board played from start to end, as a GIF, which every program for slides can show."""

from collections.abc import Sequence
from io import BytesIO

from markupsafe import escape
from PIL import Image

from gbviz.board.board import Board, Control, Frame
from gbviz.board.effort import CannotDraw, effort, shared_out
from gbviz.charts.panels import Chart
from gbviz.charts.stage_lines import thinned
from gbviz.export.inert import inert
from gbviz.language.numbers import short
from gbviz.language.translation import _

MAX_FRAMES = 31
SECONDS_PER_FRAME = 0.15
FRAME_MS, LAST_FRAME_MS = 350, 2000


def positions(cursor: Control, most: int) -> Sequence[float]:
    """At most so many of the cursor's ticks. Stages change most early on, so those are all kept."""
    ticks, last = cursor.ticks or (), len(cursor.ticks or ()) - 1
    if cursor.name == "stage":
        return [ticks[i] for i in thinned(last, most)]
    return sorted({ticks[round(i * last / (most - 1))] for i in range(most)})


def _first_row(frame: Frame) -> list[Chart]:
    row: list[Chart] = []
    for panel in frame.panels:
        if isinstance(panel, Chart) and panel.span + sum(chart.span for chart in row) <= 12:
            row.append(panel)
    return row


def gif(board: Board) -> bytes:
    """The first row of charts, under the cursor's value and the headline."""
    from gbviz.export.animation.painter import paint  # Matplotlib is slow to import

    cursor = board.cursor
    if cursor is None or board.stepwise:
        raise CannotDraw(_("This page has nothing to play."))
    stops, pictures = positions(cursor, MAX_FRAMES), []
    with effort(SECONDS_PER_FRAME * len(stops), "") as progress:
        for position in shared_out(progress, stops):
            frame = inert(board.frame(position), position)
            place = f"{_(cursor.setting.label)} {short(position, 4)}"
            pictures.append(paint(place, escape(frame.headline).striptags(), _first_row(frame)))
        first, *rest = (p.quantize(method=Image.Quantize.FASTOCTREE) for p in pictures)
        durations, file = [FRAME_MS] * len(rest) + [LAST_FRAME_MS], BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()
