"""The features that matter most, and one feature's effect."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart
from gbviz.data.arrays import Floats
from gbviz.data.preparing.encoding import Feature
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import _
from gbviz.views.shared.importance.bars import Series, key, list_layout, paired_bars, room_for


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
    bars = [marks.clickable(bar, "feature", positions) for bar in paired_bars(pair, bounds)]
    ticks = [marks.as_text(marks.clipped(name, 15)) for name in names]
    ticks = [f"<b>{t}</b>" if i == chosen else t for t, i in zip(ticks, positions, strict=True)]
    axis = marks.axis(
        _("rise in validation {measure} when shuffled").format(measure=measure), bounds
    )
    return Chart(
        "importance",
        _("Feature importance"),
        [*bars, key(pair, bounds[1], len(names))],
        list_layout(axis, ticks, room_for([name[:15] for name in names])),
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
            for c, shift in zip(curves, (-0.06, 0.06)[: len(curves)], strict=True)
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
    low, high = (short(denoised(end(every[0]), least_span)) for end in (np.min, np.max))
    description = _("{title}. {model} predicts from {low} to {high}.")
    description = description.format(title=title, model=curves[0].name, low=low, high=high)
    layout = marks.layout(
        marks.axis(marks.clipped(feature.name, 60), bounds) | more,
        marks.axis(predicted, heights, zeroline=False),
        r=room_for([curve.name for curve in curves]),
    )
    traces.append(marks.side_labels(bounds[1], ends, heights, gap=0.11))
    return Chart("dependence", title, traces, layout, description, span=7)
