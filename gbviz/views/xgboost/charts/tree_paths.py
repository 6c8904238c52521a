"""Regularization paths of trees: leaf values against lambda or alpha, and leaves against gamma."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range, rounded
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.language.translation import _, ngettext
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaAxis

PATH_POINTS = 25
MAX_LINES = 32
MAX_NAMED = 10


class PenaltyAxis:
    """The ridge page's log axis with a true zero, for any penalty, with a cursor at `value`."""

    def __init__(self, title: str, bounds: Range, value: float) -> None:
        spaced = (float(f"{x:.3g}") for x in np.geomspace(*bounds, PATH_POINTS))
        self.grid = np.array([0, *spaced])
        scale = AlphaAxis(self.grid)
        self.x, self.bounds, self.cursor = scale.x, scale.bounds, scale.place(value)
        self.axis = scale.axis | {"title": scale.axis["title"] | {"text": title}}

    def place(self, values: ArrayLike) -> Floats:
        return np.clip(np.asarray(values, float), *self.bounds)

    def dot(self, height: float, text: str, colour: str, bounds: Range) -> list[Trace]:
        """The cursor, with a value written beside it on the side that has room."""
        side = "left" if self.cursor > self.grid[PATH_POINTS * 2 // 3] else "right"
        place = [self.cursor], [height]
        return [
            marks.cursor_line(self.cursor, bounds),
            marks.points("now", *place, colour, 9, opacity=1, cliponaxis=False),
            marks.labels("now text", *place, [f"  {text}  "], colour, [f"top {side}"]),
        ]


def leaf_path_chart(
    name: str, title: str, axis: PenaltyAxis, values: Floats, bounds: Range
) -> Chart:
    """`values` has a row for each leaf, and a column for each point of the axis's grid."""
    values = rounded(values[:MAX_LINES], bounds)
    broken = np.column_stack([values, np.full(len(values), np.nan)])
    traces = []
    for first, colour in enumerate(palette.SERIES):  # leaves of one colour share a trace
        own = broken[first :: len(palette.SERIES)]
        x = np.tile([*axis.x, np.nan], len(own))
        traces.append(marks.line(f"leaf {palette.leaf_name(first)}", x, own.ravel(), colour, 2))
    names = [
        Label(start, palette.leaf_name(position), palette.series_colour(position))
        for position, start in enumerate(np.nan_to_num(values[:MAX_NAMED, 0]).tolist())
    ]
    traces.append(marks.side_labels(axis.bounds[0], names, bounds, "left", gap=0.07))
    traces.append(marks.cursor_line(axis.cursor, bounds))
    layout = marks.layout(
        axis.axis, marks.axis(_("leaf value w"), bounds, side="right"), l=22, r=52
    )
    description = _("One line for each leaf. Each falls towards zero as the penalty grows.")
    return Chart(name, title, traces, layout, description, span=4)


def leaf_count_chart(
    axis: PenaltyAxis, prices: Sequence[float], leaves: int, most: int, lowest: float = 0.0
) -> Chart:
    """`prices` are the gammas at which the splits break, and `leaves` is the count right now.

    Below the gamma `lowest`, the count is not known.
    """
    x = axis.place([lowest, *sorted(prices), np.inf])
    counts = np.maximum(len(prices) + 1 - np.arange(len(x)), 1)
    bounds = (0.0, 1.15 * most)
    text = ngettext("{n} leaf", "{n} leaves", leaves).format(n=leaves)
    traces = [
        marks.line("leaves", x, counts, palette.MODEL, shape="hv"),
        *axis.dot(leaves, text if leaves else "", palette.MODEL, bounds),
    ]
    yaxis = marks.axis(_("leaves"), bounds, tickvals=list(range(0, most + 1, -(-most // 4))))
    description = _("The number of leaves falls in steps as gamma grows. Now: {leaves}.")
    return Chart(
        "gamma-path",
        _("More gamma would prune this tree") if lowest else _("Gamma prunes this tree"),
        traces,
        marks.layout(axis.axis, yaxis, l=44, r=16),
        description.format(leaves=text),
        span=4,
    )


def refit_chart(
    name: str,
    title: str,
    axis: PenaltyAxis,
    gammas: Floats,
    staged: Floats,
    stage: int,
    measure: str,
    colour: str,
) -> Chart:
    """`staged` has a row for each gamma and a column for each stage from 1."""
    first = staged[:, 0][np.isfinite(staged[:, 0])]
    bounds = (0.0, 1.15 * float(first.max(initial=0)) or 1.0)
    now, last = (marks.in_view(staged[:, column], bounds) for column in (stage - 1, -1))
    name_of, lift = _("stage {n}"), bounds[1] / 16
    lift *= -1 if now[0] < last[0] else 1  # the higher line is named above, and the lower below
    names = [Label(np.nan_to_num(now[0]) + lift, name_of.format(n=stage), colour)]
    if stage < (stages := staged.shape[1]):
        names.append(Label(np.nan_to_num(last[0]) - lift, name_of.format(n=stages), palette.MUTED))
    x = axis.place(gammas)
    traces = [
        marks.line("last stage", x, last, palette.MUTED, 1.5, dash="dash"),
        marks.line("this stage", x, now, colour),
        marks.side_labels(axis.bounds[0], names, bounds),
        marks.cursor_line(axis.cursor, bounds),
    ]
    description = _("{measure} against gamma, with the whole model fitted anew for each gamma.")
    layout = marks.layout(axis.axis, marks.axis(measure, bounds), r=16)
    return Chart(name, title, traces, layout, description.format(measure=measure), span=4)
