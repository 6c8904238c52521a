"""The few marks and axes that all charts are made of."""

import html
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gbviz.charts import palette
from gbviz.charts.panels import Layout, Trace
from gbviz.data.arrays import Floats

Range = tuple[float, float]

MAX_POINTS = 600  # more markers than this only make a blot, slowly


def as_text(name: str) -> str:
    """Keep Plotly from reading tags or placeholders in a name that a user chose."""
    return html.escape(name, quote=False).replace("%", "&#37;")


def clipped(name: str, most: int = 12) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


def jitter(count: int) -> Floats:
    """Places from 0 to 1 that look random, but spread evenly and never change."""
    return np.arange(count, dtype=np.float64) * 0.618033988749895 % 1


def point_size(count: int) -> int:
    return 7 if count <= 150 else 5


def compact(values: ArrayLike) -> Any:
    """Half the digits on the wire, unless the picture needs them (dates as numbers do)."""
    array = np.ascontiguousarray(values, dtype=float)
    if not array.size:
        return np.array([np.nan])  # Plotly would drop an empty trace, and need a full redraw later
    top = np.fmax.reduce(np.abs(array), axis=None, initial=0.0)
    return array.astype(np.float32) if array.size > 32 and 1e-30 < top < 1000 else array


def scatter(name: str, x: ArrayLike, y: ArrayLike, mode: str, **more: Any) -> Trace:
    trace = {"type": "scatter", "name": name, "mode": mode, "hoverinfo": "skip"}
    return trace | {"x": compact(x), "y": compact(y)} | more


def line(
    name: str,
    x: ArrayLike,
    y: ArrayLike,
    colour: str,
    width: float = 2.5,
    *,
    dash: str = "solid",
    shape: str = "linear",
    **more: Any,
) -> Trace:
    """A line; NaN makes a gap."""
    style = {"color": colour, "width": width, "dash": dash, "shape": shape}
    return scatter(name, x, y, "lines", line=style, **more)


def stems(
    name: str, x: ArrayLike, low: ArrayLike, high: ArrayLike, colour: str, width: float, **more: Any
) -> Trace:
    """An upright line at each x, all in one trace."""
    ends = np.column_stack(np.broadcast_arrays(x, low, high, np.nan)[1:])
    return line(name, np.repeat(x, 3), ends.ravel(), colour, width, **more)


def points(
    name: str, x: ArrayLike, y: ArrayLike, colour: Any, size: Any = None, **more: Any
) -> Trace:
    """A cloud of rows. Its markers shrink as it grows."""
    size = point_size(np.size(x)) if size is None else size
    marker = {"color": colour, "size": size} | more.pop("marker", {})
    return scatter(name, x, y, "markers", marker=marker, **{"opacity": 0.6} | more)


def rings(name: str, x: ArrayLike, y: ArrayLike, colour: str, size: float = 11) -> Trace:
    """Circles around some rows of a cloud."""
    marker = {"symbol": "circle-open", "line": {"width": 1.5}}
    return points(name, x, y, colour, size, opacity=1, marker=marker)


def spot(
    name: str, x: float, y: float, text: str, colour: str, position: str, symbol: str = "circle"
) -> Trace:
    """One marked and named place."""
    return scatter(
        name,
        [x],
        [y],
        "markers+text",
        text=_never_empty([text]),
        textposition=[position],
        textfont={"color": colour, "size": 13},
        marker={"color": colour, "size": 11, "symbol": symbol},
        cliponaxis=False,
    )


def _never_empty(texts: Sequence[str]) -> list[str]:
    """Plotly deletes the element of an empty text, and a later frame could not fill it again."""
    return [text or " " for text in texts]


def labels(
    name: str,
    x: ArrayLike,
    y: ArrayLike,
    text: Sequence[str],
    colour: Any = palette.INK,
    position: Any = "middle center",
    size: float = 13,
) -> Trace:
    font = {"color": colour or palette.INK, "size": size}
    text = _never_empty(text)
    return scatter(
        name, x, y, "text", text=text, textposition=position, textfont=font, cliponaxis=False
    )


def badges(
    name: str, x: ArrayLike, y: ArrayLike, text: Sequence[str], colours: Sequence[str], size: float
) -> Trace:
    """Coloured discs with a letter or two inside."""
    marker = {"color": colours, "size": size, "opacity": 1, "line": {"width": 0}}
    font = {"color": palette.PAPER, "size": max(1, round(size * 0.62)), "weight": 700}
    text = _never_empty(text)
    return scatter(
        name, x, y, "markers+text", text=text, marker=marker, textfont=font, cliponaxis=False
    )


def cursor_line(x: float, y_range: Range) -> Trace:
    return line("cursor", [x, x], y_range, palette.INK, 1.5)


def clickable(trace: Trace, setting: str, values: Sequence[Any]) -> Trace:
    """Clicking the trace's i-th point sets `setting` to `values[i]`; a second click clears it."""
    return trace | {"meta": {"sets": setting}, "customdata": values, "hoverinfo": "none"}


class Label(NamedTuple):
    y: float
    text: str
    colour: str


def spread(places: Sequence[float], gap: float, bounds: Range) -> list[float]:
    """Move ascending places at least `gap` apart. A crowd stays centred where it was."""
    crowds: list[tuple[float, int]] = []  # where each crowd's first member goes, and its size
    for place in places:
        first, size = place, 1
        while crowds and crowds[-1][0] + crowds[-1][1] * gap > first:
            before, count = crowds.pop()
            first, size = (
                (before * count + (first - count * gap) * size) / (count + size),
                count + size,
            )
        crowds.append((first, size))
    moved = [first + i * gap for first, size in crowds for i in range(size)]
    low, top = bounds[0], bounds[1] - (len(moved) - 1) * gap
    return [min(max(place, low + i * gap), top + i * gap) for i, place in enumerate(moved)]


def side_labels(
    x: float, wanted: Sequence[Label], y_range: Range, side: str = "right", gap: float = 0.085
) -> Trace:
    """Name lines where they end, nudged apart by `gap` of the axis so that all can be read."""
    low, high = y_range
    placed = sorted(Label(min(max(low, item.y), high), *item[1:]) for item in wanted)
    heights = spread([label.y for label in placed], gap * (high - low), y_range)
    text, colours = [f" {label.text} " for label in placed], [label.colour for label in placed]
    return labels("line names", [x] * len(placed), heights, text, colours, f"middle {side}")


def padded(*values: ArrayLike, share: float = 0.06) -> Range:
    """A range that holds all finite values, with some air around them."""
    every = np.concatenate([np.ravel(part) for part in values]).astype(float)
    finite = every[np.isfinite(every)]
    low, high = (float(finite.min()), float(finite.max())) if len(finite) else (0.0, 0.0)
    air = share * (high - low) or 0.5 * abs(high) or 1.0
    return low - air, high + air


def in_view(values: Floats, bounds: Range) -> Floats:
    """NaN for values far off the scale, so that a run that diverges just leaves the picture."""
    low, high = bounds
    return np.where(np.abs(values - low) < 100 * (high - low), values, np.nan)


def rounded(values: ArrayLike, bounds: Range, steps: int = 1000) -> Floats:
    """To about so many steps of the axis: further digits are most of what would be sent."""
    decimals = int(np.ceil(np.log10(steps) - np.log10(bounds[1] - bounds[0])))
    return np.round(in_view(np.asarray(values, float), bounds), min(decimals, 300))


def axis(title: str, bounds: Range, *, log: bool = False, **more: Any) -> Layout:
    """An axis that holds still."""
    style = {
        "title": {"text": as_text(title), "standoff": 6, "font": {"size": 13}},
        "type": "log" if log else "linear",
        "range": np.log10(bounds).tolist() if log else list(bounds),
        "fixedrange": True,
        "gridcolor": palette.GRID,
        "zerolinecolor": palette.FAINT,
        "nticks": 7,
    }
    return style | more


def hidden_axis(bounds: Range) -> Layout:
    return {"type": "linear", "range": list(bounds), "fixedrange": True, "visible": False}


def layout(xaxis: Layout, yaxis: Layout, **margin: int) -> Layout:
    """Fixed margins (l, r, t, b) spare Plotly from measuring text on every redraw."""
    return {
        "xaxis": xaxis,
        "yaxis": yaxis,
        "margin": {"l": 52, "r": 12, "t": 8, "b": 40} | margin,
        "font": {"color": palette.MUTED, "size": 12},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "showlegend": False,
        "dragmode": False,
        "hovermode": "closest",
    }
