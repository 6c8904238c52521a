"""The plane of two coefficients: rings of equal loss, and the shape of equal penalty."""

from collections.abc import Sequence

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import rounded
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.linear.descent import Pair
from gbviz.models.linear.penalized import Penalty

_ANGLES = np.linspace(0, 2 * np.pi, 73)  # every 5°, so that the diamond's corners are among them
_CIRCLE = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])


def ring(pair: Pair, distance: float) -> Floats:
    """The points whose loss is that of a w at this `pair.distance`."""
    values, directions = np.linalg.eigh(pair.gram)
    return distance * (_CIRCLE / np.sqrt(values)) @ directions.T + pair.least_squares


def equal_penalty(penalty: Penalty, w: Floats) -> Floats:
    """The points that cost as much as w. In each direction, the radius solves a quadratic."""
    budget, linear = penalty.cost(w), penalty.l1 * np.abs(_CIRCLE).sum(axis=1)
    if not budget:
        return 0 * _CIRCLE
    radius = 2 * budget / (linear + np.sqrt(linear**2 + 2 * penalty.l2 * budget))
    return radius[:, None] * _CIRCLE


class Plane:
    def __init__(self, pair: Pair, unit: float, centred: bool) -> None:
        """A `centred` plane has room for the whole shape; another looks at one quadrant."""
        self.pair, (a, b) = pair, pair.least_squares
        reach = max(abs(a), abs(b), unit / 10)
        around = [-0.8 * reach, 0.8 * reach] if centred else [0]
        x_bounds = marks.padded(around, [a - 0.3 * reach, a + 0.3 * reach], pair.pulls[:1])
        self.bounds = marks.padded(around, [b - 0.4 * reach, b + 0.4 * reach])
        xaxis = marks.axis("w₁", x_bounds, showgrid=False, zerolinecolor=palette.MUTED)
        yaxis = marks.axis("w₂", self.bounds, showgrid=False, zerolinecolor=palette.MUTED)
        self.layout = marks.layout(xaxis, yaxis | {"scaleanchor": "x"})
        gap = [[np.nan, np.nan]]
        rings = np.vstack([np.r_[ring(pair, k * reach / 4)[::2], gap] for k in range(1, 6)])
        self.still = [
            self.line("loss", rings, palette.FAINT, 1, shape="spline"),
            marks.spot("least squares", a, b, _("least squares"), palette.TRAINING, "top center"),
        ]

    def line(self, name: str, points: Floats, colour: str, width: float, **more: str) -> Trace:
        x, y = rounded(points, self.bounds).T
        return marks.line(name, x, y, colour, width, **more)

    def touching(self, penalty: Penalty, w: Floats) -> list[Trace]:
        """The solution, and the ring and the shape that meet there."""
        shape = equal_penalty(penalty, w)
        inside = self.line(
            "inside", shape, palette.MODEL, 0, fill="toself", fillcolor=palette.MODEL
        )
        return [
            inside | {"opacity": 0.13},
            self.line("penalty", shape, palette.MODEL, 2),
            self.line("ring", ring(self.pair, self.pair.distance(w)), palette.TRAINING, 2),
            marks.points("solution", w[:1], w[1:], palette.INK, 11, opacity=1),
        ]

    def chart(self, id: str, title: str, traces: Sequence[Trace], span: int) -> Chart:
        a, b = map(short, self.pair.least_squares)
        rings = _("Rings of equal loss around least squares at ({a}, {b}).").format(a=a, b=b)
        shown = [*self.still, *traces]
        return Chart(id, title, shown, self.layout, f"{title}. {rings}", span, height=1.35)
