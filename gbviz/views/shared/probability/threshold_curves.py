"""The ROC, precision-recall and calibration curves of the validation rows, with the threshold."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.data.arrays import Floats, Mask
from gbviz.language.translation import _
from gbviz.models.thresholds import Ranking, calibration

MOST_CORNERS = 150  # of one curve
SHARES = (-0.08, 1.04)
SPAN = 4


def _layout(across: str, up: str) -> Layout:
    ticks = {"tickvals": [0, 0.25, 0.5, 0.75, 1], "tickformat": ".0%", "zeroline": False}
    axes = (marks.axis(title, SHARES) | ticks for title in (across, up))
    return marks.layout(*axes, l=60, r=18)


def _reference(name: str, y: list[float], label: str, x: float, side: str) -> list[Trace]:
    """A dashed line from left to right, named at `x`."""
    height = np.interp(x, [0, 1], y) + (0.02 if "top" in side else -0.02)
    return [
        marks.line(name, [0, 1], y, palette.MUTED, 1.5, dash="dash"),
        marks.labels(f"{name} label", [x], [height], [label], palette.MUTED, side),
    ]


def _curve(x: Floats, y: Floats, now: int, shape: str = "linear") -> list[Trace]:
    """A line, and a dot where the threshold stands on it."""
    drawn = np.union1d(np.linspace(0, len(x) - 1, MOST_CORNERS).round().astype(int), [now])
    return [
        marks.line("curve", x[drawn].round(4), y[drawn].round(4), palette.VALIDATION, shape=shape),
        marks.points("threshold", x[[now]], y[[now]], palette.INK, 11, opacity=1),
    ]


def _roc(ranking: Ranking, now: int, positive: str) -> Chart:
    x, y = ranking.false_alarm_rate, ranking.recall
    traces = [*_reference("chance", [0, 1], _("guessing"), 0.6, "bottom right"), *_curve(x, y, now)]
    layout = _layout(_("false alarms, of the others"), _("recall of {name}").format(name=positive))
    title = _("ROC curve: area {area}").format(area=f"{ranking.area_under_roc:.3f}")
    description = _(
        "At the threshold, recall is {recall}, with false alarms for {rate} of the others."
    )
    description = description.format(recall=f"{y[now]:.0%}", rate=f"{x[now]:.0%}")
    return Chart("roc", title, traces, layout, description, SPAN)


def _precision_recall(ranking: Ranking, now: int, positive: str) -> Chart:
    x, y = ranking.recall, ranking.precision
    line, dot = _curve(x, np.r_[y[1], y[1:]], now, shape="vh")
    description = _("At the threshold, recall is {recall} and precision {precision}.")
    if not now:  # nobody is called, so there is no precision to mark
        dot["y"], description = marks.compact([]), _("No row is above the threshold.")
    guessing = _reference("chance", [y[-1]] * 2, _("guessing"), 0.3, "bottom right")
    layout = _layout(_("recall of {name}").format(name=positive), _("precision"))
    title = _("Precision-recall: average {area}").format(area=f"{ranking.average_precision:.3f}")
    description = description.format(recall=f"{x[now]:.0%}", precision=f"{y[now]:.0%}")
    return Chart("precision-recall", title, [*guessing, line, dot], layout, description, SPAN)


def _calibration(is_positive: Mask, p: Floats, threshold: float, positive: str) -> Chart:
    promised, happened, rows = calibration(is_positive, p)
    sizes = (5 + 15 * np.sqrt(rows / len(p))).round(1)
    traces = [
        *_reference("calibrated", [0, 1], _("calibrated"), 0.92, "top left"),
        marks.line("threshold", [threshold] * 2, SHARES, palette.INK, 1.5, dash="dot"),
        marks.line("curve", promised, happened, palette.VALIDATION, 1.5),
        marks.points("bins", promised, happened, palette.VALIDATION, sizes, opacity=1),
    ]
    layout = _layout(_("predicted probability"), _("share truly {name}").format(name=positive))
    pairs = zip(promised, happened, strict=True)
    description = _("Predicted probability, and the share that came true: {pairs}.")
    description = description.format(pairs="; ".join(f"{a:.0%}, {b:.0%}" for a, b in pairs))
    title = _("Calibration: larger dots hold more rows")
    return Chart("calibration", title, traces, layout, description, SPAN)


def threshold_charts(is_positive: Mask, p: Floats, threshold: float, positive: str) -> list[Chart]:
    """`positive` names the class whose probabilities are `p`."""
    ranking = Ranking.of(is_positive, p)
    now = ranking.place(threshold)
    return [
        _roc(ranking, now, positive),
        _precision_recall(ranking, now, positive),
        _calibration(is_positive, p, threshold, positive),
    ]
