"""Paints charts without a browser, from the part of Plotly's schema that our marks use."""

import html
import textwrap
from base64 import b64decode
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from PIL import Image

from gbviz.charts import palette
from gbviz.charts.panels import Chart, Layout, Trace

WIDTH, HEIGHT, TITLES_AT = 960, 400, 330  # in pixels, from the lower left corner
DPI = 72  # so that a point is a pixel
TEXT_SCALE = 0.9  # Matplotlib's typeface is wider than a browser's
_DASHES = {"solid": "-", "dot": ":"}
_SYMBOLS = {"circle": "o", "diamond": "D", "square": "s", "x": "X", "triangle": "^"}
_ACROSS = {"left": "right", "center": "center", "right": "left"}  # the side that touches the point
_UP = {"top": ("bottom", 6), "middle": ("center", 0), "bottom": ("top", -6)}


def paint(heading: str, headline: str, charts: Sequence[Chart]) -> Image.Image:
    figure = Figure((WIDTH / DPI, HEIGHT / DPI), DPI, facecolor=palette.PAPER)

    def write(x: float, y: float, text: str, **style: Any) -> None:
        figure.text(x / WIDTH, y / HEIGHT, text, color=palette.INK, parse_math=False, **style)

    write(10, HEIGHT - 10, heading, size=16, weight="bold", va="top")
    write(170, HEIGHT - 12, textwrap.fill(headline, 108, max_lines=2), size=13, va="top")
    left, spans = 0.0, sum(chart.span for chart in charts)
    for chart in charts:
        width, margin = WIDTH * chart.span / spans, chart.layout["margin"]
        title = textwrap.shorten(chart.title, int(width / 8), placeholder="…")
        write(left + 10, TITLES_AT, title, size=13, weight="bold")
        x, y = left + margin["l"] + 8, margin["b"] + 6
        size = width - margin["l"] - margin["r"] - 12, TITLES_AT - 8 - margin["t"] - y
        axes = figure.add_axes((x / WIDTH, y / HEIGHT, size[0] / WIDTH, size[1] / HEIGHT))
        _chart(axes, chart)
        left += width
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _text(text: str) -> str:
    lines = (Markup(line).striptags() for line in str(text).split("<br>"))  # noqa: S704
    return html.unescape("\n".join(lines)).replace("$", r"\$")


def _chart(axes: Axes, chart: Chart) -> None:
    for image in chart.layout.get("images", ()):
        pixels = Image.open(BytesIO(b64decode(image["source"].partition(",")[2]))).convert("RGBA")
        x, y = image["x"], image["y"]
        extent = x, x + image["sizex"], y - image["sizey"], y
        axes.imshow(pixels, extent=extent, aspect="auto", interpolation="nearest")
    for order, trace in enumerate(chart.traces, 3):
        if trace["type"] == "scatter":
            _trace(axes, trace, order)
    axes.spines[:].set_visible(False)
    for name, axis in (("x", axes.xaxis), ("y", axes.yaxis)):
        style = chart.layout[f"{name}axis"]
        is_log, bounds = style.get("type") == "log", np.array(style["range"], float)
        axes.set(**{f"{name}scale": "log" if is_log else "linear"})
        axes.set(**{f"{name}lim": tuple(10**bounds if is_log else bounds)})
        _axis(axis, style)


def _axis(axis: Axis, style: Layout) -> None:
    axis.set_visible(style.get("visible", True))
    title = _text(style.get("title", {}).get("text", ""))
    axis.set_label_text(title, color=palette.MUTED, size=12)
    if "tickvals" in style:
        low, high = axis.get_view_interval()
        labels = [*map(_text, style["ticktext"])] if "ticktext" in style else None
        axis.set_ticks(style["tickvals"], labels)
        axis.set_view_interval(low, high, ignore=True)
    elif style.get("type") != "log":
        axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axis.minorticks_off()
    axis.set_tick_params(length=0, labelcolor=palette.MUTED, labelsize=11)
    is_far, is_labelled = style.get("side") in ("right", "top"), style.get("showticklabels", True)
    axis.set_tick_params(label1On=is_labelled and not is_far, label2On=is_labelled and is_far)
    if is_far:
        axis.set_label_position(style["side"])
    axis.set_zorder(0.5)
    if style.get("showgrid", True):
        axis.grid(color=palette.GRID)


def _trace(axes: Axes, trace: Trace, order: int) -> None:
    x, y, modes = np.asarray(trace["x"], float), np.asarray(trace["y"], float), trace["mode"]
    common: dict[str, Any] = {"alpha": trace.get("opacity"), "zorder": order}
    if not np.isfinite(x).any():
        return
    if trace.get("fill") == "toself":
        axes.fill(x, y, color=trace["fillcolor"], linewidth=0, **common)
    if "lines" in modes:
        line = trace["line"]
        steps = "steps-post" if line.get("shape") == "hv" else "default"
        dash = _DASHES.get(line.get("dash", "solid"), "--")
        axes.plot(x, y, c=line["color"], lw=line["width"], ls=dash, drawstyle=steps, **common)
    if "markers" in modes:
        _markers(axes, x, y, trace["marker"], common)
    if "text" in modes:
        _labels(axes, x, y, trace, order)


def _markers(axes: Axes, x: Any, y: Any, marker: dict[str, Any], common: dict[str, Any]) -> None:
    symbol = marker.get("symbol", "circle")
    symbol = symbol if isinstance(symbol, str) else "circle"
    colour, is_open = marker["color"], symbol.endswith("open")
    paints = {"facecolors": "none", "edgecolors": colour} if is_open else {"c": colour, "lw": 0}
    shape = _SYMBOLS.get(symbol.partition("-")[0], "o")
    axes.scatter(x, y, np.square(marker["size"]), marker=shape, **paints, **common)


def _labels(axes: Axes, x: Any, y: Any, trace: Trace, order: int) -> None:
    font, position = trace["textfont"], trace.get("textposition", "middle center")
    colours, places = (np.resize(np.array(each), len(x)) for each in (font["color"], position))
    for *point, text, colour, place in zip(x, y, trace["text"], colours, places, strict=False):
        up, across = place.split()
        if text.strip() and np.isfinite(point).all():
            axes.annotate(
                _text(text), tuple(point), (0, _UP[up][1]), textcoords="offset points",
                ha=_ACROSS[across], va=_UP[up][0], color=colour, size=TEXT_SCALE * font["size"],
                zorder=order + 0.5, annotation_clip=False,
            )  # fmt: skip
