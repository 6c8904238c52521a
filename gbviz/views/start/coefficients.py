"""The picture of a linear model: a bar for each column's coefficient."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats, Integers
from gbviz.language.translation import _
from gbviz.views.start.day import PANEL, ROWS_HIGH, TEXT_SIZE
from gbviz.views.start.study import StartStudy


def _bars(name: str, values: Floats, rows: Integers, colour: str) -> Trace:
    """Thick lines, which redraw faster than Plotly's bars."""
    ends = np.outer(values[rows], [0, 1, np.nan]).ravel()
    return marks.line(name, ends, np.repeat(rows, 3), colour, 18)


def coefficients(study: StartStudy) -> Chart:
    """Least squares stays in view, in grey."""
    names, truth = study.dataset.feature_names, study.dataset.true_coefs
    assert truth is not None
    now, free, rows = study.fit.model.coefs[0], study.linear().model.coefs[0], np.arange(len(names))
    texts = [f"{value:.1f}" if abs(value) >= 0.05 else f"{value + 0.0:.1g}" for value in now]
    traces = [
        _bars("least squares", free, rows, palette.GRID),
        _bars("real", now, np.flatnonzero(truth), palette.TRAINING),
        _bars("dice", now, np.flatnonzero(truth == 0), palette.VALIDATION),
        marks.labels(
            "values", now.clip(0), rows, [f" {text}" for text in texts],
            position="middle right", size=TEXT_SIZE,
        ),
    ]  # fmt: skip
    low, high = marks.padded(free, [0])
    across = marks.axis(_("minutes per standard deviation"), (low, high + 0.15 * (high - low)))
    ticks = {"tickvals": rows, "ticktext": names, "tickfont": {"size": TEXT_SIZE}}
    up = marks.axis("", (len(names) - 0.4, -0.6), showgrid=False, zeroline=False) | ticks
    title = _("Coefficients, learned from {n} trips").format(n=len(study.dataset.train.y))
    if study.settings.picture != "least-squares":
        title = _("Coefficients; in grey, with no price")
    description = ", ".join(f"{name} {text}" for name, text in zip(names, texts, strict=True))
    return Chart(PANEL, title, traces, marks.layout(across, up, l=88), description, 12, ROWS_HIGH)
