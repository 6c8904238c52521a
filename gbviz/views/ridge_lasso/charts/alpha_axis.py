"""Charts against alpha: a log axis that has a true zero, and lines or layers along it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.charts.stage_lines import Line
from gbviz.data.arrays import Floats

NAME_MARGIN = 84  # pixels, on the side where lines are named
ZERO_GAP = 0.09  # the share of the axis between 0 and the smallest alpha
MAX_LABELS = 6


class AlphaAxis:
    def __init__(self, alphas: Floats) -> None:
        """`alphas` rise from 0, which is drawn a little to the left of the others."""
        low, high = np.log10(alphas[[1, -1]])
        zero = float(f"{10 ** (low - ZERO_GAP * (high - low)):.2g}")
        self.x, self.bounds = np.r_[zero, alphas[1:]], (zero, float(alphas[-1]))
        clear_of_zero = low + ZERO_GAP / 2 * (high - low)
        powers = np.arange(np.ceil(clear_of_zero), np.floor(high) + 1)
        powers = powers[:: -(-len(powers) // MAX_LABELS) or 1]
        text = [f"{10**p:g}" if abs(p) <= 3 else f"10<sup>{p:g}</sup>" for p in powers]
        ticks = {"tickvals": [zero, *10**powers], "ticktext": ["0", *text]}
        self.axis = marks.axis("alpha", self.bounds, log=True, tickangle=0, **ticks)

    def place(self, alpha: float) -> float:
        return min(max(alpha, self.bounds[0]), self.bounds[1])

    def layout(self, title: str, bounds: Range, **margin: int) -> Layout:
        """Lines fan out towards least squares, so their names take the left and the scale moves."""
        yaxis = marks.axis(title, bounds, side="right")
        return marks.layout(self.axis, yaxis, l=NAME_MARGIN, r=56, **margin)

    def lines(self, curves: Sequence[Line], bounds: Range) -> list[Trace]:
        names = [Label(c.values[0], c.label or c.name, c.colour) for c in curves]
        lines = [
            marks.line(name, self.x, marks.in_view(values, bounds), colour, dash=dash)
            for name, values, colour, dash, _label in curves
        ]
        return [*lines, marks.side_labels(self.bounds[0], names, bounds, "left")]

    def band(self, name: str, below: Floats, above: Floats, colour: str, opacity: float) -> Trace:
        x, y = np.r_[self.x, self.x[::-1]], np.r_[below, above[::-1]]
        return marks.scatter(name, x, y, "none", fill="toself", fillcolor=colour, opacity=opacity)

    def layers(self, curves: Sequence[Line], bounds: Range) -> list[Trace]:
        """The curves stacked on one another, named at the left, with their sum as a line."""
        edges = np.cumsum([np.zeros(len(self.x)), *(curve.values for curve in curves)], axis=0)
        shown = np.minimum(edges, 2 * bounds[1])
        middles = np.minimum(edges[:-1, 0] + edges[1:, 0], 2 * bounds[1]) / 2
        names = [
            Label(y, c.label or c.name, c.colour) for y, c in zip(middles, curves, strict=True)
        ]
        return [
            *(
                self.band(c.name, shown[i], shown[i + 1], c.colour, 0.4)
                for i, c in enumerate(curves)
            ),
            marks.line("sum", self.x, marks.in_view(edges[-1], bounds), palette.INK, 2),
            marks.side_labels(self.bounds[0], names, bounds, "left"),
        ]


class AlphaChart(NamedTuple):
    """Traces that hold still, and the cursor that moves over them."""

    id: str
    axis: AlphaAxis
    still: Sequence[Trace]
    measure: str
    bounds: Range
    span: int = 6

    def at(self, alpha: float, title: str, description: str = "") -> Chart:
        traces = [*self.still, marks.cursor_line(self.axis.place(alpha), self.bounds)]
        layout = self.axis.layout(self.measure, self.bounds)
        return Chart(self.id, title, traces, layout, description or title, self.span)
