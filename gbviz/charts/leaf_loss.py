"""Why a leaf has its value: the loss of its rows, against every value that it could have had."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.leaf_loss import LeafLoss

MAX_EVALUATIONS = 400_000  # rows times values


def _across(leaf: LeafLoss, marked: list[float]) -> Range:
    """Wide enough for the marks, and for the curve to rise again beyond them."""
    low, high = min(marked), max(marked)
    spread = 1.0 if leaf.loss.classifies else float(np.abs(leaf.targets - leaf.raw).std())
    air = leaf.data.tidy(max(0.6 * (high - low), 0.5 * spread)) or 1.0
    return low - air, high + air


def leaf_loss_chart(
    leaf: LeafLoss, title: str, axis_title: str, step: float | None, *, taylor: bool
) -> Chart:
    """`step` is the value after the learning rate, which F0 does not have."""
    with np.errstate(all="ignore"):
        exact = leaf.minimum
        wanted = [leaf.chosen, exact] if step is None else [leaf.chosen, exact, step, 0.0]
        marked = [value for value in wanted if abs(value) < 1e100] or [0.0]
        across = _across(leaf, marked)
        count = int(np.clip(MAX_EVALUATIONS // leaf.targets.size, 11, 61))
        values = np.union1d(np.linspace(*across, count), marked)
        true, penalty = leaf.true(values), leaf.penalty(values)
        curves = [("loss", _("true loss"), true, palette.TRAINING, "solid")]
        if leaf.is_penalized:
            curves.append(("objective", _("with penalty"), true + penalty, palette.INK, "solid"))
        if taylor:
            parabola = leaf.taylor(values) + penalty
            curves.append(("taylor", _("Taylor"), parabola, palette.MODEL, "dash"))
        low, high = marks.padded(true, (true + penalty)[np.isin(values, marked)], share=0.1)
    if taylor:  # a parabola that dips far below the loss may leave the picture
        low = max(np.fmin.reduce(parabola, initial=low), 2 * low - high)
    up = (low - 0.12 * (high - low), high + 0.3 * (high - low))

    def write(value: float) -> str:
        return short(leaf.data.tidy(value), 4)

    def mark(
        name: str, text: str, value: float, level: float, side: str, colour: str
    ) -> list[Trace]:
        """A dot on the curve, on a stalk that leads to its name."""
        top, height = up[0] + level * (up[1] - up[0]), np.interp(value, values, true + penalty)
        words = f" {text.format(value=write(value))} "
        return [
            marks.line(f"{name} stalk", [value] * 2, [height, top], colour, 1, dash="dot"),
            marks.points(name, [value], [height], colour, 11, opacity=1),
            marks.labels(f"{name} label", [value], [top], [words], colour, side),
        ]

    traces = [
        marks.line(name, values, marks.in_view(heights, up), colour, dash=dash)
        for name, _text, heights, colour, dash in curves
    ]
    if np.isfinite(exact):
        text = (
            _("minimum with penalty {value}") if leaf.is_penalized else _("exact minimum {value}")
        )
        traces += mark("minimum", text, exact, 0.09, "bottom center", palette.TRUTH)
    traces += mark("chosen", _("chosen {value}"), leaf.chosen, 0.88, "top center", palette.MODEL)
    if step is not None and step != leaf.chosen:
        away = "middle left" if step <= leaf.chosen else "middle right"
        traces += mark("step", _("step {value}"), step, 0.8, away, palette.VALIDATION)
    names = [Label(_end(heights), text, colour) for _name, text, heights, colour, _dash in curves]
    traces.append(marks.side_labels(across[1], names, up))
    layout = marks.layout(
        marks.axis(axis_title, across), marks.axis(_("total loss"), up, zeroline=False), l=58, r=92
    )
    description = _("The loss against the value: {chosen} was chosen, and {exact} is lowest.")
    description = description.format(chosen=write(leaf.chosen), exact=write(exact))
    return Chart("leaf loss", title, traces, layout, description, 7, 1.15)


def _end(heights: Floats) -> float:
    return float(np.nan_to_num(heights[-1], nan=np.inf))
