"""Several models side by side: their errors, their important features, a feature's effect."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.data.arrays import Floats
from gbviz.data.preparing.encoding import Feature
from gbviz.language.numbers import short
from gbviz.language.translation import _

BAR_WIDTH = 0.38
LEAST_ROWS = 3  # a shorter list leaves room, so that its bars stay slim


class Series(NamedTuple):
    name: str
    colour: str
    values: Floats


def _paired_bars(pair: Sequence[Series], bounds: Range) -> list[Trace]:
    """Two bars for each row of a list, from the top down."""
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
        for series, shift in zip(pair, (-BAR_WIDTH / 2, BAR_WIDTH / 2), strict=True)
    ]


def _list_layout(xaxis: Layout, names: Sequence[str], left: int) -> Layout:
    rows = marks.axis(
        "", (max(len(names), LEAST_ROWS) - 0.45, -0.55), showgrid=False, zeroline=False
    )
    rows |= {"tickvals": list(range(len(names))), "ticktext": names, "ticklabelstandoff": 4}
    rows["tickfont"] = {"color": palette.INK, "size": 13}
    return marks.layout(xaxis, rows, l=left) | {"barmode": "overlay"}


def _key(pair: Sequence[Series], x: float, rows: int) -> Trace:
    """The series' names, in the lower right corner, where the bars are shortest."""
    names, colours = [f"■ {series.name}" for series in pair], [series.colour for series in pair]
    rows = max(rows, LEAST_ROWS)
    heights = [rows - 0.5 - share * rows for share in (0.19, 0.08)]
    return marks.labels("key", [x, x], heights, names, colours, "middle left")


def errors_chart(
    models: Sequence[tuple[str, tuple[float, float]]], measure: str, n_train: int, n_held_out: int
) -> Chart:
    """Each model's name, with its training and held-out error. The first is the constant."""
    names, errors = [name for name, _errors in models], np.array([pair for _name, pair in models])
    longest = 1.1 * errors[0].max() or 1.0  # the constant sets the scale, so that it holds still
    pair = [
        Series(_("training ({n})").format(n=n_train), palette.TRAINING, errors[:, 0]),
        Series(_("validation ({n})").format(n=n_held_out), palette.VALIDATION, errors[:, 1]),
    ]
    bars = _paired_bars(pair, (0, longest))
    values = [
        marks.labels(
            f"values {i}", bar["x"], bar["y"], [f" {short(v)}" for v in series.values],
            series.colour, "middle right", 12,
        )
        for i, (bar, series) in enumerate(zip(bars, pair, strict=True))
    ]  # fmt: skip
    right = 1.75 * longest
    axis = marks.axis(_("{measure}: lower is better").format(measure=measure), (0, right))
    listing = ", ".join(f"{name} {short(pair[1])}" for name, pair in models)
    return Chart(
        "errors",
        _("Error of each model"),
        [*bars, *values, _key(pair, right, len(names))],
        _list_layout(axis | {"showgrid": False, "showticklabels": False}, names, 76),
        _("Validation {measure}: {errors}.").format(measure=measure, errors=listing),
        span=5,
    )


def importance_chart(
    names: Sequence[str],
    positions: Sequence[int],
    chosen: int,
    pair: Sequence[Series],
    measure: str,
) -> Chart:
    """A click on a feature's bar sets `feature` to its position."""
    low, high = marks.padded([0], *(series.values for series in pair), share=0.02)
    bounds = low, high + 0.25 * (high - low)
    bars = [marks.clickable(bar, "feature", positions) for bar in _paired_bars(pair, bounds)]
    ticks = [marks.as_text(marks.clipped(name, 15)) for name in names]
    ticks = [f"<b>{t}</b>" if i == chosen else t for t, i in zip(ticks, positions, strict=True)]
    axis = marks.axis(
        _("rise in validation {measure} when shuffled").format(measure=measure), bounds
    )
    left = 18 + 7 * min(15, max(map(len, names)))
    return Chart(
        "importance",
        _("Feature importance"),
        [*bars, _key(pair, bounds[1], len(names))],
        _list_layout(axis, ticks, max(left, 76)),
        _("Features, from the most important to boosting: {names}.").format(names=", ".join(names)),
        span=5,
    )


def dependence_chart(
    feature: Feature,
    grid: Floats,
    seen: Floats,
    curves: Sequence[Series],
    predicted: str,
    least_span: float,
) -> Chart:
    """`seen` holds the feature's values in some rows, drawn as a rug under the curves.

    The vertical axis covers at least `least_span`, so that a feature with no effect looks flat.
    """
    every = [curve.values for curve in curves]
    middle = np.mean(marks.padded(*every))
    heights = marks.padded(*every, middle + least_span * np.array([-0.5, 0.5]), share=0.12)
    more: dict[str, Any] = {}
    x: ArrayLike
    if feature.labels:
        x = np.arange(len(feature.labels))
        bounds: Range = (-0.5, len(feature.labels) - 0.5)
        room = max(4, 64 // len(feature.labels))
        ticks = [marks.as_text(marks.clipped(label, room)) for label in feature.labels]
        more = {"tickvals": x, "ticktext": ticks, "zeroline": False, "tickangle": 0}
        more["tickfont"] = {"size": 12 if len(ticks) <= 12 else 9}
        traces = [
            marks.points(c.name, x + shift, c.values, c.colour, 12, opacity=1)
            for c, shift in zip(curves, (-0.06, 0.06), strict=True)
        ]
    else:
        if feature.kind == "date":
            grid, seen = feature.milliseconds(grid), feature.milliseconds(seen)
            more = {"type": "date"}
        bounds = marks.padded(grid, share=0.02)
        mode = {"mode": "lines+markers"} if len(grid) < 10 else {}
        traces = [marks.line(c.name, grid, c.values, c.colour) | mode for c in curves[::-1]]
        rug = {"symbol": "line-ns-open", "line": {"width": 1}}
        floor = np.full(len(seen), heights[0] + 0.02 * np.ptp(heights))
        traces.append(marks.points("rows", seen, floor, palette.MUTED, 12, marker=rug, opacity=0.4))
    ends = [Label(np.nan_to_num(c.values[-1]), c.name, c.colour) for c in curves]
    title = _("Partial dependence on {name}").format(name=marks.clipped(feature.name, 40))
    first = curves[0]
    description = _("{title}. {model} predicts from {low} to {high}.").format(
        title=title, model=first.name, low=short(first.values.min()), high=short(first.values.max())
    )
    layout = marks.layout(
        marks.axis(marks.clipped(feature.name, 60), bounds) | more,
        marks.axis(predicted, heights, zeroline=False),
        r=76,
    )
    traces.append(marks.side_labels(bounds[1], ends, heights, gap=0.11))
    return Chart("dependence", title, traces, layout, description, span=7)
