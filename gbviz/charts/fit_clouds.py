"""Pictures of a prediction from many features: what each row gets, against what it should."""

from abc import abstractmethod

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Label
from gbviz.charts.panels import Layout, Trace
from gbviz.charts.picture import MAX_NAMED_CLASSES, Picture, class_names, probability_title
from gbviz.data.arrays import Floats
from gbviz.language.translation import N_, _

MAX_VALIDATION_POINTS = MAX_POINTS // 4


class Clouds(Picture):
    still: list[Trace]
    layout: Layout
    description: str

    def prepare(self) -> None:
        X, self.y_validation = (part[:MAX_VALIDATION_POINTS] for part in self.dataset.held_out)
        self.staged = self.predictor.follow(self.X)
        self.staged_validation = self.predictor.follow(X) if len(X) else None

    @abstractmethod
    def place(self, y: Floats, prediction: Floats, *, held_out: bool) -> tuple[Floats, Floats]:
        """Where rows with these targets and these predictions stand."""

    def places(self, stage: int) -> tuple[Floats, Floats]:
        return self.place(self.y, self.staged(stage), held_out=False)

    def figure(self, stage: int) -> tuple[list[Trace], Layout, str]:
        training = marks.points("training", *self.places(stage), palette.TRAINING, 5)
        clouds = [self.pickable(training, range(len(self.y)))]
        if self.staged_validation:
            held_out = self.place(self.y_validation, self.staged_validation(stage), held_out=True)
            clouds.append(marks.points("validation", *held_out, palette.VALIDATION, 5))
        return [*clouds, *self.still], self.layout, _(self.description)

    def names(self, bounds: marks.Range) -> list[Label]:
        upper, lower = np.interp([0.6, 0.5], (0, 1), bounds)
        training = Label(upper, _("training"), palette.TRAINING)
        validation = Label(lower, _("validation"), palette.VALIDATION)
        return [training, validation] if self.staged_validation else [training]


class PredictedAgainstActual(Clouds):
    """A perfect model would put every row on the diagonal."""

    description = N_("Each row's predicted value against its actual value.")

    def prepare(self) -> None:
        super().prepare()
        self.bounds = bounds = marks.padded(self.y, self.y_validation)  # the rows that are drawn
        names = [Label(bounds[1], _("perfect"), palette.TRUTH), *self.names(bounds)]
        self.still = [
            marks.line("perfect", bounds, bounds, palette.TRUTH, 2, dash="dash"),
            marks.side_labels(bounds[1], names, bounds),
        ]
        self.layout = marks.layout(
            marks.axis(_("actual {name}").format(name=self.dataset.target_name), bounds),
            marks.axis(_("predicted"), bounds),
            r=76,
        )

    def place(self, y: Floats, prediction: Floats, *, held_out: bool) -> tuple[Floats, Floats]:
        return y, marks.in_view(prediction[0], self.bounds)


class ProbabilityStrips(Clouds):
    """A strip for each true class. Its rows move along it as their probability changes."""

    description = N_("Each row's predicted probability, in a strip for its true class.")

    def prepare(self) -> None:
        super().prepare()
        classes = self.dataset.classes or ()
        across, up = (-0.03, 1.03), (-0.5, len(classes) - 0.5)
        self.still = [marks.side_labels(across[1], self.names(up), up)]
        title = _("probability given to the true class")
        if len(classes) == 2:
            title = probability_title(self.dataset)
            level = [self.threshold] * 2
            self.still.append(marks.line("threshold", level, up, palette.MUTED, 1, dash="dot"))
        every = -(-len(classes) // MAX_NAMED_CLASSES)
        ticks = {
            "tickvals": list(range(0, len(classes), every)),
            "ticktext": class_names(self.dataset)[::every],
        }
        self.layout = marks.layout(
            marks.axis(title, across, zeroline=False),
            marks.axis(_("true class"), up, zeroline=False, showgrid=False) | ticks,
            l=88,
            r=76,
        )

    def place(self, y: Floats, prediction: Floats, *, held_out: bool) -> tuple[Floats, Floats]:
        own = prediction[y.astype(int), np.arange(len(y))]
        offset = (0.02 + 0.36 * marks.jitter(len(y))) * (-1 if held_out else 1)
        return prediction[1] if len(prediction) == 2 else own, (y + offset).round(3)
