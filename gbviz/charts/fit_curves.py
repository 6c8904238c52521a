"""Pictures of a prediction from one feature: a staircase through the rows."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label
from gbviz.charts.panels import Layout, Trace
from gbviz.charts.picture import Picture, class_colours, class_names, probability_title
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _

MAX_STEPS = 500
MISSING_STRIP = 0.14  # of the feature's range


class Staircase(Picture):
    """Rows whose feature is missing stand in a strip at the right, with their own prediction."""

    def frame(self, heights: Floats, bounds: marks.Range, y_title: str) -> None:
        x, asked_at = self.dataset.train.X[:, 0], self.dataset.asked_at
        low, high = marks.padded(x, [asked_at] if asked_at else [], share=0.02)
        if self.dataset.plane:
            (low, high), bounds = self.dataset.plane
        # The model is flat between thresholds, so one value for each gap draws it exactly.
        cuts = self.predictor.cuts[np.isfinite(self.predictor.cuts)]
        if not 0 < len(cuts) <= MAX_STEPS:
            cuts = np.linspace(low, high, MAX_STEPS if len(cuts) else 200)[1:-1]
        self.edges = asked = np.concatenate([[low], cuts, [high]])
        self.x, self.heights, self.bounds, self.end = self.X[:, 0], heights, bounds, high
        self.still: list[Trace] = []
        self.names: list[Label] = []
        if np.isnan(x).any():
            self.end = high + MISSING_STRIP * (high - low)
            start = high + 0.25 * (self.end - high)
            self.edges = np.r_[self.edges, np.nan, start, self.end]
            asked = np.r_[asked, np.nan, np.nan, np.nan]
            strip = start + (self.end - start) * marks.jitter(len(self.x))
            self.x = np.where(np.isnan(self.x), strip, self.x)
            name = [_("missing")]
            self.still.append(
                marks.labels("missing", [self.end], [bounds[0]], name, palette.MUTED, "top left")
            )
        self.staged = self.predictor.follow(asked[:, None])
        if self.dataset.truth:
            grid = np.linspace(low, high, 160)
            truth = self.dataset.truth(grid[:, None])
            self.still.append(marks.line("truth", grid, truth, palette.TRUTH, 2, dash="dash"))
            self.names.append(Label(truth[-1], _("truth"), palette.TRUTH))
        self.layout = marks.layout(
            marks.axis(self.dataset.feature_names[0], (low, self.end), zeroline=False),
            marks.axis(y_title, bounds, zeroline=False),
            r=70 if self.dataset.classes else 58,
        )

    def places(self, stage: int) -> tuple[Floats, Floats]:
        return self.x, self.heights

    def stairs(self, levels: Floats, names: list[str], colours: tuple[str, ...]) -> list[Trace]:
        levels = marks.in_view(levels, self.bounds)
        ends = [Label(*label) for label in zip(levels[:, -1], names, colours, strict=True)]
        return [
            *self.still,
            *(
                marks.line("model", self.edges, level, colour, 3, shape="hv")
                for level, colour in zip(levels, colours, strict=True)
            ),
            marks.side_labels(self.end, [*self.names, *ends], self.bounds),
        ]


class CurveFit(Staircase):
    """The rows, the truth, and the model."""

    def prepare(self) -> None:
        dataset, beyond = self.dataset, []
        if dataset.asked_at and dataset.truth:
            beyond = dataset.truth(np.array([[dataset.asked_at]])).tolist()
        self.frame(self.y, marks.padded(dataset.train.y, beyond), dataset.target_name)
        rows = marks.points("training", self.x, self.y, palette.TRAINING)
        self.still.insert(0, self.pickable(rows, range(len(self.y))))
        if dataset.asked_at:  # what a linear model would answer instead
            ends = self.edges[[0, -1]]
            straight = np.polyval(np.polyfit(self.x, self.y, 1), ends)
            self.still.append(marks.line("straight", ends, straight, palette.MUTED, 1.5))
            self.names.append(Label(straight[-1], _("linear"), palette.MUTED))

    def figure(self, stage: int) -> tuple[list[Trace], Layout, str]:
        levels = self.staged(stage)
        traces = self.stairs(levels, [_("model")], (palette.MODEL,))
        if asked_at := self.dataset.asked_at:
            answer = levels[0, np.searchsorted(self.edges, asked_at, side="right") - 1]
            text = _("{y} at {x}").format(y=short(answer), x=short(asked_at))
            height = marks.in_view(np.array([answer]), self.bounds)
            traces.append(marks.spot("asked", asked_at, height[0], text, palette.MODEL, "top left"))
        description = _("The training rows as points, and the model as a staircase through them.")
        return traces, self.layout, description


class ProbabilityCurves(Staircase):
    """Two classes stand at 0 and 1, around the second's probability. More stand above theirs."""

    def prepare(self) -> None:
        classes, spread = self.dataset.classes or (), marks.jitter(len(self.y))
        if len(classes) == 2:
            title = probability_title(self.dataset)
            self.frame(self.y + (2 * self.y - 1) * 0.08 * spread, (-0.13, 1.13), title)
        else:
            heights = 1.05 + 0.25 * (self.y + 0.6 * spread) / len(classes)
            self.frame(heights, (-0.04, 1.33), _("probability"))
        self.layout["yaxis"]["tickvals"] = [0, 0.25, 0.5, 0.75, 1]
        self.still[:0] = self.class_clouds(self.x, self.heights)

    def figure(self, stage: int) -> tuple[list[Trace], Layout, str]:
        p = self.staged(stage)
        if len(p) == 2:
            across, level = (self.edges[0], self.end), [self.threshold] * 2
            border = marks.line("threshold", across, level, palette.MUTED, 1, dash="dot")
            traces = [border, *self.stairs(p[1:], [_("model")], (palette.MODEL,))]
        else:
            traces = self.stairs(p, class_names(self.dataset), class_colours(self.dataset))
        description = _("The training rows by class, and the model's probability as a staircase.")
        return traces, self.layout, description
