"""A polynomial model as the curve that it is."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Label
from gbviz.charts.panels import Chart
from gbviz.data.built_in.linear_sets import powers
from gbviz.data.dataset import Dataset
from gbviz.language.translation import _
from gbviz.models.linear.path import Path


class PolynomialChart:
    def __init__(self, dataset: Dataset, span: int) -> None:
        assert dataset.truth
        X, y = (array[:MAX_POINTS] for array in dataset.train)
        self.span, self.x = span, np.linspace(-1, 1, 161)
        self.grid = powers(self.x, X.shape[1])
        truth = dataset.truth(self.grid)
        self.bounds, self.truth_end = marks.padded(y, truth, share=0.2), truth[-1]
        self.still = [
            marks.line("truth", self.x[::4], truth[::4], palette.TRUTH, 2, dash="dash"),
            marks.points("training", X[:, 0], y, palette.TRAINING),
        ]
        axes = marks.axis("x", (-1, 1)), marks.axis("y", self.bounds)
        self.layout = marks.layout(*axes, r=56)

    def at(self, path: Path, index: int) -> Chart:
        curve, reach = path.predict(self.grid, index), 20 * np.array(self.bounds)
        names = [
            Label(curve[-1], _("model"), palette.MODEL),
            Label(self.truth_end, _("truth"), palette.TRUTH),
        ]
        traces = [
            *self.still,
            marks.line("model", self.x, np.clip(curve, *reach), palette.MODEL),
            marks.side_labels(1, names, self.bounds),
        ]
        title = _("The curve: {kept} of {all} powers in use").format(
            kept=np.count_nonzero(path.coefs[index]), all=self.grid.shape[1]
        )
        return Chart("curve", title, traces, self.layout, title, self.span)
