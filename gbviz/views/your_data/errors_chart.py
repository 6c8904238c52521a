"""Several models' errors, side by side."""

from collections.abc import Sequence

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.views.shared.importance.bars import Series, key, list_layout, paired_bars, room_for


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
    bars = paired_bars(pair, (0, longest))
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
        [*bars, *values, key(pair, right, len(names))],
        list_layout(axis | {"showgrid": False, "showticklabels": False}, names, room_for(names)),
        _("Validation {measure}: {errors}.").format(measure=measure, errors=listing),
        span=5,
    )
