"""The curve that turns log-odds into a probability, with the training rows along it."""

import numpy as np
from scipy.special import expit, logit

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Chart
from gbviz.charts.picture import class_colours, class_key, followed_class, probability_title
from gbviz.data.dataset import Dataset
from gbviz.language.translation import _
from gbviz.models.boosting.losses import LogLoss
from gbviz.models.boosting.run import Replay, Run

REACH = 6.0  # rows with larger log-odds wait at the edge


class LogOddsChart:
    """With three classes or more, it shows one class against all the others."""

    def __init__(self, dataset: Dataset, run: Run, output: int, threshold: float) -> None:
        classes = dataset.classes or ()
        self.followed = followed_class(dataset, output)
        self.replay = Replay(run, run.data.features[:, :MAX_POINTS].copy())
        self.own = dataset.train.y[:MAX_POINTS] == self.followed
        # The class's own rows stand above the curve and the others below, so both can be seen.
        self.offset = (0.02 + 0.09 * marks.jitter(len(self.own))) * np.where(self.own, 1, -1)
        across, up = (-REACH - 0.3, REACH + 0.3), (-0.14, 1.14)
        key = class_key(dataset, up)[self.followed]._replace(y=1.0)
        others = class_key(dataset, up)[0]._replace(y=0.0)
        if len(classes) > 2:
            others = others._replace(text="● " + _("others"), colour=palette.MUTED)
        self.colours = class_colours(dataset)[self.followed], others.colour
        grid = np.linspace(*across, 60)
        self.still = [
            marks.line("sigmoid", grid, expit(grid), palette.MODEL),
            marks.side_labels(across[1], [key, others], up),
        ]
        if len(classes) == 2:
            x, y = [across[0], *[logit(threshold)] * 2], [threshold, threshold, up[0]]
            self.still.append(marks.line("threshold", x, y, palette.INK, 1.5, dash="dot"))
        x_title = _("log-odds F") if isinstance(run.recipe.loss, LogLoss) else _("log-odds")
        y_title = probability_title(dataset, self.followed)
        yaxis = marks.axis(y_title, up, zeroline=False, tickvals=[0, 0.25, 0.5, 0.75, 1])
        self.layout = marks.layout(marks.axis(x_title, across), yaxis, r=80)

    def at(self, stage: int) -> Chart:
        p = self.replay.prediction(stage)[self.followed]
        x, y = logit(p).clip(-REACH, REACH), p + self.offset
        traces = [
            marks.points("own", x[self.own], y[self.own], self.colours[0], 5),
            marks.points("others", x[~self.own], y[~self.own], self.colours[1], 5),
            *self.still,
        ]
        title = _("The trees add log-odds; this curve makes them probabilities")
        description = _("Each training row's probability against its log-odds.")
        return Chart("log odds", title, traces, self.layout, description)
