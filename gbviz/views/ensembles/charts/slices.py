"""Many fits, thin, under their thick average, along one feature while the others hold still."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Label
from gbviz.charts.panels import Chart
from gbviz.data.arrays import Floats, Mask
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.views.ensembles.charts.plane import rounded


def corners(values: Floats) -> Mask:
    """Where each staircase in `values` (lines, points) steps, and its two ends."""
    needed = np.ones(values.shape, bool)
    needed[:, 1:-1] = values[:, 1:-1] != values[:, :-2]
    return needed


class Slice:
    """The other features rest at a `percentile` of their values. `X` holds the points to ask at."""

    def __init__(self, dataset: Dataset, feature: int, percentile: float, points: int) -> None:
        rows, names = dataset.train.X[:MAX_POINTS], dataset.feature_names
        self.reach = marks.padded(rows[:, feature], share=0.02)
        self.x = np.linspace(*self.reach, points)
        ordered, present = np.sort(rows, axis=0), (~np.isnan(rows)).sum(axis=0)
        rest = ordered[(percentile / 100 * (present - 1)).astype(int), np.arange(len(names))]
        self.X = np.tile(rest, (points, 1))
        self.X[:, feature] = self.x

        across, up = names[feature], dataset.target_name
        if len(names) == 2:
            message = _("{name}, where {other} = {value}")
            other, value = names[1 - feature], short(rest[1 - feature])
            across = message.format(name=across, other=other, value=value)
        elif len(names) > 2:
            across = _("{name}, with the others fixed").format(name=across)
        self.bounds = marks.padded(dataset.train.y)
        if dataset.classes:
            up = _("support for class {name}").format(name=marks.clipped(dataset.classes[1]))
        self.axes = (
            marks.axis(across, self.reach, zeroline=False, showgrid=False),
            marks.axis(up, self.bounds, zeroline=False),
        )
        self.truth = dataset.truth(self.X) if dataset.truth else None

    def chart(
        self, panel: str, title: str, fits: Floats, average: Floats, description: str, span: int
    ) -> Chart:
        """`fits` is (fits, points). In a narrow panel, the lines go without their names."""
        x = rounded(self.x, self.reach)
        levels = rounded(fits, self.bounds)
        gap = np.full((len(fits), 1), np.nan)
        keep = np.hstack([corners(levels), np.isnan(gap)])
        xs = np.hstack([np.broadcast_to(x, fits.shape), gap])[keep]
        ys = np.hstack([levels, gap])[keep]
        average = marks.in_view(average, self.bounds)
        traces = [marks.line("fits", xs, ys, palette.MUTED, 1, shape="hv", opacity=0.45)]
        names = [Label(average[-1], _("average"), palette.MODEL)]
        if self.truth is not None:
            truth = rounded(self.truth, self.bounds)
            traces.append(marks.line("truth", x, truth, palette.TRUTH, 2, dash="dash"))
            names.append(Label(truth[-1], _("truth"), palette.TRUTH))
        average = rounded(average, self.bounds)
        traces.append(marks.line("average", x, average, palette.MODEL, 3, shape="hv"))
        if span > 3:
            traces.append(marks.side_labels(self.reach[1], names, self.bounds))
        layout = marks.layout(*self.axes, r=62 if span > 3 else 4)
        return Chart(panel, title, traces, layout, description, span)
