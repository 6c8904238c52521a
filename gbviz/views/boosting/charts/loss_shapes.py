"""The losses side by side: what each charges for a mistake, and how hard that makes a row pull."""

from collections.abc import Mapping
from itertools import cycle

import numpy as np
from scipy.special import logit

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Label, Range
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.language.translation import _
from gbviz.models.boosting.losses import Loss, Softmax
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step

MARGIN_REACH = 4.0


class LossShapes:
    """Along x runs the residual y - F, or for a classifier F in favour of the row's own class."""

    def __init__(self, run: Run, losses: Mapping[str, Loss], current: str) -> None:
        self.run, self.losses, self.current = run, losses, current
        self.start, self.classifies = run.start(run.data.features), run.recipe.loss.classifies
        reach = max(map(abs, marks.padded(self._positions(self.start))))
        self.across = (-MARGIN_REACH, MARGIN_REACH) if self.classifies else (-reach, reach)
        # An even count leaves out 0, where some gradients jump.
        self.grid = np.linspace(*self.across, 120)
        self.x_title = _("F, in favour of the true class") if self.classifies else "y − F"
        value, pull = self._at(self._ready(self.start)[current], self.grid)
        self.value_bounds = marks.padded(np.minimum(value, 5) if self.classifies else value)
        strongest = 1.5 * np.abs(pull).max() if np.ptp(pull) < reach else reach
        self.pull_bounds = (-0.15, 3.0) if self.classifies else (-strongest, strongest)

    def _ready(self, raw: Floats) -> dict[str, Loss]:
        """Huber's delta depends on the residuals."""
        targets = self.run.data.targets
        return {name: loss.for_stage(targets, raw) for name, loss in self.losses.items()}

    def _positions(self, raw: Floats) -> Floats:
        loss, targets = self.run.recipe.loss, self.run.data.targets
        if isinstance(loss, Softmax):  # its loss is the two-class one, of these log-odds
            return logit((loss.probabilities(raw) * targets).sum(axis=0))
        return ((2 * targets - 1) * raw if self.classifies else targets - raw)[0]

    def _at(self, loss: Loss, x: Floats) -> tuple[Floats, Floats]:
        """The loss and the pseudo-residual of a row that stands at x."""
        zeros = np.zeros((1, len(x)))
        targets, raw = (zeros + 1, x[None]) if self.classifies else (x[None], zeros)
        return loss.value(targets, raw), -loss.derivatives(targets, raw)[0][0]

    def at(self, step: Step | None) -> list[Chart]:
        raw = step.raw_before if step else self.start
        with np.errstate(all="ignore"):
            losses = self._ready(raw)
            x = marks.in_view(self._positions(raw)[: MAX_POINTS // 2], self.across)
            rows = self._at(losses[self.current], x)
            curves = {name: self._at(loss, self.grid) for name, loss in losses.items()}
        parts = (
            ("loss shape", _("What a mistake costs"), _("loss"), self.value_bounds),
            (
                "gradient",
                _("How hard the row then pulls"),
                _("pseudo-residual −g"),
                self.pull_bounds,
            ),
        )
        description = _("A curve for each loss, with the training rows on the current one.")
        charts = []
        for i, (name, title, y_title, bounds) in enumerate(parts):
            lines = self._lines({name: both[i] for name, both in curves.items()}, bounds)
            cloud = marks.points("rows", x, marks.in_view(rows[i], bounds), palette.TRAINING)
            layout = marks.layout(
                marks.axis(self.x_title, self.across), marks.axis(y_title, bounds), r=98
            )
            charts.append(Chart(name, title, [*lines, cloud], layout, description))
        return charts

    def _lines(self, curves: Mapping[str, Floats], bounds: Range) -> list[Trace]:
        lines, names = [], []
        others = cycle((palette.SERIES[1], palette.SERIES[2], palette.MUTED))
        for name, heights in curves.items():
            colour, width = (palette.MODEL, 3.5) if name == self.current else (next(others), 1.3)
            lines.append(marks.line(name, self.grid, marks.in_view(heights, bounds), colour, width))
            names.append(Label(float(np.nan_to_num(heights[-1])), name, colour))
        return [*lines, marks.side_labels(self.across[1], names, bounds)]
