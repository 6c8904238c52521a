"""What the pages that add up trees share: their settings, and a cursor along the stages."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, ClassVar

import numpy as np

from gbviz.board.board import MAIN, Control
from gbviz.board.engines import ENGINE
from gbviz.board.fit import Fit, Outcome, judged_by
from gbviz.board.setting_kinds import Number, Text
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.charts import marks
from gbviz.charts.panels import Chart, Trace
from gbviz.charts.picks import Picks, lit
from gbviz.charts.picture import Picture, class_name
from gbviz.charts.stage_lines import thinned
from gbviz.data.arrays import Mask
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.losses import AbsoluteError, Huber, Loss, Quantile, SquaredError
from gbviz.models.boosting.run import Replay, Run
from gbviz.models.boosting.scores import learning_curves
from gbviz.models.boosting.step import Step
from gbviz.models.boosting.xgboost import OBJECTIVES
from gbviz.models.checks import MAX_CLASSES
from gbviz.models.trees.nodes import Stop
from gbviz.views.shared.data import DataSettings

MAX_TREES = 5000
MAX_FRAMES = 201
MODEL_GROUP = N_("More model settings")
TREES = ("learning_rate", "max_depth", "n_estimators")  # they travel with a visitor's table
XGBOOST_DEFAULTS = {  # the library's own
    "learning_rate": 0.3, "max_depth": 6, "n_estimators": 100, "gamma": 0.0, "tree_method": "hist",
}  # fmt: skip
# The One row tab's settings, which mean nothing on other data.
ABOUT_A_ROW = ("row", "validation_row", "what_if", "what_if_value", "what_if_also")

REGRESSION_DATA = (
    "sine", "trips", "steps", "line", "quadratic", "friedman", "gapminder", "diabetes",
)  # fmt: skip
CLASSIFICATION_DATA = (
    "exam", "circle", "xor", "moons", "spiral", "quadratic_classes", "breast_cancer", "rare",
    "blobs", "penguins", "wine",
)  # fmt: skip
ABOUT_TWO_CLASSES = ("threshold", "scale_pos_weight")  # settings that do not suit other data
SCORING_SHARE = 0.3  # of the time that a fit with its scoring takes


class TreeSettings(Settings):
    learning_rate = Number(
        N_("Learning rate"), 0.1, 0.001, 2.5,
        help=N_("The share of each leaf's value that is added to the prediction."),
    )  # fmt: skip
    max_depth = Number(
        N_("Depth"), 3, 1, 8, step=1, whole=True,
        help=N_("The most questions that a tree may ask about one row."),
    )  # fmt: skip
    n_estimators = Number(
        N_("Trees"), 20, 1, MAX_TREES, whole=True,
        help=N_("How many trees are added, one after another."),
    )  # fmt: skip
    engine = ENGINE


class StageSettings(TreeSettings, DataSettings):
    stage = Number[int | None](
        N_("Stage"), None, 0, MAX_TREES, step=1, whole=True,
        help=N_("How many of the trees are in use. Stage 0 is the constant F₀."),
    )  # fmt: skip


class BoostedSettings(StageSettings):
    tree_class = Number(
        N_("Tree of class"), 0, 0, MAX_CLASSES - 1, step=1, whole=True,
        help=N_("Each stage grows one tree for each class. This one is shown."),
    )  # fmt: skip
    leaf = Text(N_("Leaf"), "", max_length=3)
    node = Number[int | None](N_("Node"), None, 0, 2**20, step=1, whole=True)
    branch = Number[int | None](N_("Branch"), None, 0, 2**20, step=1, whole=True)
    threshold = Number(
        N_("Threshold"), 0.5, 0.01, 0.99, step=0.01,
        help=N_("Above this probability, a row is given the second class."),
    )  # fmt: skip
    scale_pos_weight = Number(
        N_("Class weight"), 1.0, 0.01, 1000,
        help=N_("How many times each row of the second class counts in the fit: XGBoost's "
                "scale_pos_weight, or those rows' sample_weight in scikit-learn."),
    )  # fmt: skip

    def weighting(self, dataset: Dataset) -> dict[str, float]:
        """The argument that weighs the second of two classes, if it is to be weighed."""
        is_used = dataset.has_two_classes and self.scale_pos_weight != 1
        return self.pick("scale_pos_weight") if is_used else {}


def rescored(fit: Fit[Run], threshold: float, judge: Loss | None = None) -> Fit[Run]:
    """`threshold` divides two classes. `judge` scores the run in place of its own loss."""
    threshold = threshold if fit.dataset.has_two_classes else 0.5
    if judge in (None, fit.model.recipe.loss) and threshold == 0.5:
        return fit

    def compute(progress: object) -> Outcome:
        weigh = "scale_pos_weight" not in fit.arguments  # a model from elsewhere keeps its own
        curves = learning_curves(fit.model, *fit.dataset.judged, judge, threshold, weigh=weigh)
        if fit.dataset.folds:
            curves = judged_by([rescored(f, threshold, judge).curves for f in fit.trials], curves)
        if not judge:  # only the accuracy has changed
            curves = replace(fit.curves, accuracy=curves.accuracy)
        return Outcome(fit.model, curves)

    what = "rescored", judge, threshold
    return replace(fit, curves=fit.remember(what, SCORING_SHARE * fit.seconds, compute).curves)


def trees_control(study: Study[Any], place: str = MAIN) -> Control:
    """A cursor at the last stage stays at the last stage, however many trees there come to be."""
    settings, cursor = study.settings, study.settings.table["stage"]
    follows = (settings.stage or 0) >= settings.n_estimators
    also = {"stage": None if cursor.default is None else cursor.high} if follows else {}
    return Control(settings.table["n_estimators"], settings.n_estimators, place, also=also)


def objective_for(dataset: Dataset) -> str:
    regression, binary, multiclass = OBJECTIVES
    if dataset.classes is None:
        return regression
    return binary if len(dataset.classes) == 2 else multiclass


def measure_name(run: Run) -> str:
    """What the learning curves of this run show."""
    loss = run.recipe.loss
    if loss.classifies:
        return _("log loss")
    if isinstance(loss, SquaredError):
        return _("mean squared error")
    if isinstance(loss, AbsoluteError | Huber):
        return _("mean absolute error")
    return _("quantile loss") if isinstance(loss, Quantile) else _("loss")


@dataclass(frozen=True, eq=False)
class BoostedStudy[Boosted: BoostedSettings](Study[Boosted]):
    """One boosting run. All that draws it reads `fit`, wherever that came from."""

    fit: Fit[Run]  # at the stage where the cursor rests if the link names none
    most_frames: ClassVar[int] = MAX_FRAMES

    @property
    def fits(self) -> list[Fit[Run]]:
        return [self.fit if self.settings.stage is None else self.fit.at(self.settings.stage)]

    @property
    def notices(self) -> list[str]:
        return self.fit.notices

    @property
    def run(self) -> Run:
        return self.fit.model

    @property
    def names(self) -> Sequence[str]:
        return self.dataset.feature_names

    @property
    def measure(self) -> str:
        return measure_name(self.run)

    @property
    def output(self) -> int:
        """Which of a stage's trees is shown, where each class has its own."""
        return min(self.settings.tree_class, self.run.roots.shape[1] - 1)

    @property
    def start(self) -> float:
        """F₀, as it is shown."""
        return self.run.data.tidy(float(self.run.recipe.start[self.output]))

    @cached_property
    def has_missing(self) -> Mask:
        """For each feature."""
        return np.isnan(self.run.data.features.max(axis=1))

    @cached_property
    def picks(self) -> Picks:
        settings, number = self.settings, self.settings.get("row")
        row = self.dataset.train_numbers.index(number) if number else None
        return Picks(settings.leaf.upper(), settings.node, row, settings.branch)

    @cached_property
    def step(self) -> Callable[[int], Step | None]:
        """A stage's tree in its context; stage 0 has none."""
        run, output, replay = self.run, self.output, Replay(self.run, self.run.data.features)
        return lru_cache(1)(lambda n: run.step(n, output, replay.at(n - 1)) if n else None)

    @property
    def cursor(self) -> Control:
        stages = thinned(self.run.n_estimators, self.most_frames)
        ticks = np.union1d(stages, [self.fit.curves.best_stage]).tolist()
        return self.control("stage", value=self.fits[0].position, ticks=ticks)

    @property
    def class_controls(self) -> list[Control]:
        if self.run.roots.shape[1] == 1:
            return []
        return [self.menu("tree_class", self.output, dict(enumerate(self.dataset.classes or ())))]

    def weight_controls(self, place: str) -> list[Control]:
        if not self.dataset.has_two_classes:
            return []
        share, name = self.dataset.train.y.mean(), class_name(self.dataset, 1)
        note = _("For “{name}”. Balanced: {even}.")
        note = note.format(name=name, even=short((1 - share) / share))
        return [self.control("scale_pos_weight", place, note=note)]

    def idle_trees(self, stop: Stop, message: str) -> str:
        """`message`, if this rule kept any tree from its first split."""
        idle = np.count_nonzero(self.run.nodes["stop"][self.run.roots] == stop)
        return message.format(idle=idle, all=self.run.roots.size) if idle else ""

    def tree_name(self, stage: int) -> str:
        if self.run.roots.shape[1] == 1:
            return _("Tree {n}").format(n=stage)
        name = marks.clipped((self.dataset.classes or ())[self.output], 20)
        return _("Tree {n} of class {name}").format(n=stage, name=name)

    def prediction(self, picture: Picture, stage: int, extra: Sequence[Trace] = ()) -> Chart:
        """With rings around the picked leaf's rows and the picked row."""
        rings = lit(*picture.places(stage), self.step(stage), self.picks)
        return picture.at(stage, extra=[*rings, *extra])
