"""What the Boosting and XGBoost pages share: settings, the cached fit, the cursor, the verdict."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from markupsafe import Markup

from gbviz.board.board import MAIN, Control
from gbviz.board.effort import CannotDraw, effort
from gbviz.board.settings import Choice, Number, Settings
from gbviz.charts import palette
from gbviz.charts.curves import thinned
from gbviz.charts.markup import sentence, strong
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _
from gbviz.language.numbers import short
from gbviz.models.boosting.losses import Quantile, SquaredError
from gbviz.models.boosting.run import Replay, Run
from gbviz.models.boosting.scores import Curves, learning_curves
from gbviz.models.boosting.step import Step
from gbviz.models.checks import MAX_CLASSES
from gbviz.views.shared.data import data_choice, is_large

MAX_TREES = 5000
MAX_FRAMES = 201
MODEL_GROUP = N_("More model settings")

REGRESSION_DATA = ("sine", "steps", "line", "quadratic", "friedman", "gapminder", "diabetes")
CLASSIFICATION_DATA = (
    "exam", "circle", "xor", "moons", "spiral", "quadratic_classes", "breast_cancer",
    "blobs", "penguins", "wine",
)  # fmt: skip

LEARNING_RATE = Number(
    "learning_rate", N_("Learning rate"), 0.1, 0.001, 2.5,
    help=N_("The share of each leaf's value that is added to the prediction."),
)  # fmt: skip
MAX_DEPTH = Number(
    "max_depth", N_("Depth"), 3, 1, 8, step=1, whole=True,
    help=N_("The most questions that a tree may ask about one row."),
)  # fmt: skip
N_ESTIMATORS = Number(
    "n_estimators", N_("Trees"), 20, 1, MAX_TREES, whole=True,
    help=N_("How many trees are added, one after another."),
)  # fmt: skip
STAGE = Number(
    "stage", N_("Stage"), None, 0, MAX_TREES, step=1, whole=True,
    help=N_("How many of the trees are in use. Stage 0 is the constant F₀."),
)  # fmt: skip

TREE_CLASS = Number(
    "tree_class", N_("Tree of class"), 0, 0, MAX_CLASSES - 1, step=1, whole=True,
    help=N_("Each stage grows one tree for each class. This one is shown."),
)  # fmt: skip


@dataclass(frozen=True, eq=False)
class Fitted:
    run: Run
    curves: Curves

    @property
    def nbytes(self) -> int:
        return self.run.nbytes + 4 * self.curves.training.nbytes


def binning(dataset: Dataset) -> dict[str, str]:
    """The argument, for any of our tree models, that puts a large table on the histogram path."""
    return {"tree_method": "hist"} if is_large(dataset) else {}


def tree_data_choice(settings: Settings, dataset: Dataset) -> Control:
    """The menu of data, which says so if the trees use bins."""
    choice = data_choice(settings)
    note = _("It is large, so trees try 256 bins for each feature (hist).")
    return replace(choice, note=f"{choice.note} {note}") if binning(dataset) else choice


def estimated_seconds(dataset: Dataset, arguments: dict[str, Any]) -> float:
    """Fitting and scoring. The constants are nanoseconds, measured with benchmarks/engine.py."""
    rows, features = dataset.train.X.shape
    scan = 2.5 if arguments.get("tree_method", "exact") == "exact" else 0.8
    per_level = scan * rows * features + 3 * (rows + len(dataset.held_out.y))
    n_classes = len(dataset.classes or ())
    trees = arguments["n_estimators"] * (n_classes if n_classes > 2 else 1)
    return 1e-9 * trees * (15_000 + arguments["max_depth"] * per_level)


def require_every_class(dataset: Dataset) -> None:
    if dataset.classes and len(np.unique(dataset.train.y)) < len(dataset.classes):
        raise CannotDraw(_("A class has no training rows. Use more rows, or another seed."))


def fit(method: Callable[..., Run], dataset: Dataset, arguments: dict[str, Any]) -> Fitted:
    """`method` is `fit_gradient_boosting` or `fit_xgboost`."""

    def compute() -> Fitted:
        require_every_class(dataset)
        advice = _("Use fewer trees, less depth, or fewer rows or columns.")
        with effort(estimated_seconds(dataset, arguments), advice) as progress:
            run = method(*dataset.train, **arguments, progress=progress)
            return Fitted(run, learning_curves(run, *dataset.held_out))

    return dataset.remember((method.__name__, *sorted(arguments.items())), compute)


def stage_cursor(fitted: Fitted, stage: int | None, setting: Number = STAGE) -> Control:
    """With no stage chosen, or one past the end, the cursor rests on the last tree."""
    last = fitted.run.n_estimators
    ticks = np.union1d(thinned(last, MAX_FRAMES), [fitted.curves.best_stage]).tolist()
    return Control(setting, last if stage is None else min(stage, last), ticks=ticks)


def measure_name(run: Run) -> str:
    """What the learning curves of this run show."""
    loss = run.recipe.loss
    if loss.classifies:
        return _("log loss")
    if isinstance(loss, SquaredError):
        return _("mean squared error")
    return _("quantile loss") if type(loss) is Quantile else _("mean absolute error")


def output_of(settings: Settings, run: Run) -> int:
    """Which of a stage's trees is shown, where each class has its own."""
    return min(settings.tree_class, run.roots.shape[1] - 1)


def class_controls(settings: Settings, dataset: Dataset, run: Run) -> list[Control]:
    if run.roots.shape[1] == 1:
        return []
    options = {str(k): name for k, name in enumerate(dataset.classes or ())}
    return [menu(TREE_CLASS, output_of(settings, run), options, MAIN)]


def menu(setting: Number, value: int, options: dict[str, str], place: str) -> Control:
    """A numbered thing, chosen from a list of those that exist just now."""
    choice = Choice(setting.name, setting.label, None, options, help=setting.help)
    return Control(choice, str(value), place, options=options)


def stepper(run: Run, output: int = 0) -> Callable[[int], Step | None]:
    """Each stage's tree in its context; stage 0 has none."""
    replay = Replay(run, run.data.features)
    return lambda stage: run.step(stage, output, replay.at(stage - 1)) if stage else None


def verdict(curves: Curves, stage: int) -> Markup:
    """The two errors at this stage, and what they mean."""
    best, validation = curves.best_stage, curves.validation
    if curves.diverged_at is not None and stage >= curves.diverged_at:
        message = _("Diverged by stage {n}: each step overshoots by more than it corrects.")
        return sentence(message, n=curves.diverged_at)
    if stage == 0:
        meaning = _("No trees yet: every row gets the same prediction, F₀.")
    elif stage > best and validation[stage] > 1.02 * validation[best]:
        if curves.training[stage] < curves.training[best] * (1 - 1e-9):
            meaning = _("Overfitting since stage {best}.")
        else:
            meaning = _("The steps overshoot: no better than at stage {best}.")
    elif stage == best == len(validation) - 1 and curves.training[stage] > 0:
        meaning = _("Still improving: more trees may help.")
    elif stage == best:
        meaning = _("This is the best stage.")
    elif stage < best:
        meaning = _("Validation error is lowest later, at stage {best}.")
    else:
        meaning = _("Little has changed since the best stage, {best}.")
    template, share = _("Training error {training}, validation error {validation}."), ""
    if curves.accuracy:
        template = _("Log loss: training {training}, validation {validation} ({share} correct).")
        share = f"{curves.accuracy[1][stage]:.0%}"
    errors = sentence(
        template,
        share=strong(share, palette.VALIDATION),
        training=strong(short(curves.training[stage]), palette.TRAINING),
        validation=strong(short(validation[stage]), palette.VALIDATION),
    )
    return errors + " " + meaning.format(best=best)
