"""A list of names, each with a bar for one series or for two."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Range
from gbviz.charts.panels import Layout, Trace
from gbviz.data.arrays import Floats

BAR_WIDTH = 0.38
LEAST_ROWS = 3  # a shorter list leaves room, so that its bars stay slim


class Series(NamedTuple):
    name: str
    colour: str
    values: Floats


def paired_bars(pair: Sequence[Series], bounds: Range) -> list[Trace]:
    """A bar of each series for each row of a list, from the top down."""
    shifts = BAR_WIDTH * (np.arange(len(pair)) - (len(pair) - 1) / 2)
    return [
        {
            "type": "bar",
            "name": series.name,
            "orientation": "h",
            "x": np.nan_to_num(series.values, nan=bounds[1]).clip(*bounds),
            "y": np.arange(len(series.values)) + shift,
            "width": BAR_WIDTH,
            "marker": {"color": series.colour},
            "hoverinfo": "skip",
        }
        for series, shift in zip(pair, shifts, strict=True)
    ]


def list_layout(xaxis: Layout, names: Sequence[str], left: int) -> Layout:
    rows = marks.axis(
        "", (max(len(names), LEAST_ROWS) - 0.45, -0.55), showgrid=False, zeroline=False
    )
    rows |= {"tickvals": list(range(len(names))), "ticktext": names, "ticklabelstandoff": 4}
    rows["tickfont"] = {"color": palette.INK, "size": 13}
    return marks.layout(xaxis, rows, l=left) | {"barmode": "overlay"}


def key(pair: Sequence[Series], x: float, rows: int) -> Trace:
    """The series' names, in the lower right corner, where the bars are shortest."""
    names, colours = [f"■ {series.name}" for series in pair], [series.colour for series in pair]
    rows = max(rows, LEAST_ROWS)
    heights = [rows - 0.5 - share * rows for share in (0.19, 0.08)[-len(pair) :]]
    return marks.labels("key", [x] * len(pair), heights, names, colours, "middle left")


def room_for(names: Sequence[str]) -> int:
    """The margin, in pixels, that shows the longest of them whole."""
    return max(76, 18 + 7 * max(map(len, names)))
