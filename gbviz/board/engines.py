"""Who fits a tree model: our own grower, or the library itself, whose model is then read."""

import math
from typing import Any

import numpy as np

from gbviz.board.effort import CannotDraw
from gbviz.board.estimators import needs_doubling, tree_estimator, weighing
from gbviz.board.fit import Arguments, Method
from gbviz.board.setting_kinds import Choice
from gbviz.board.settings import Settings
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.run import Run
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.models.loading import load_gap_filled, load_model
from gbviz.models.loading.committees import load_committee

SAMPLED = 200  # rows and columns, to see how varied the values are
OWN, LIBRARY = "gbviz", "library"
ENGINE = Choice(
    N_("Fitted by"), OWN, {OWN: "gbviz", LIBRARY: N_("The library itself")}, name="engine",
    resets=("leaf", "node"),
    help=N_("gbviz is quicker, and can explain every step. scikit-learn or XGBoost itself gives "
            "exactly the trees of the exported script, ties and random draws included."),
)  # fmt: skip


def engine_argument(settings: Settings) -> dict[str, str]:
    """What a tree method's arguments must hold for the engine that the link asks for."""
    return {ENGINE.name: LIBRARY} if by_library(settings) else {}


def by_library(arguments: Arguments) -> bool:
    return arguments.get(ENGINE.name) == LIBRARY


def as_fitted(table: OwnTable, settings: Settings) -> OwnTable:
    return table.in_file_order if by_library(settings) else table


def _sorting_steps(dataset: Dataset) -> float:
    """For each cell. scikit-learn sorts at every node, and a column of few values sorts quickly."""
    X = dataset.train.X
    sample = np.sort(X[:SAMPLED, :SAMPLED], axis=0)
    values = 1 + np.count_nonzero(np.diff(sample, axis=0), axis=0)
    return float(np.log2(1 + np.where(values > len(sample) / 4, len(X), 2 * values)).mean())


def library_seconds(method: Method[Any], dataset: Dataset, arguments: Arguments) -> float:
    """Fitting, reading and scoring. The constants are nanoseconds."""
    (rows, columns), n_classes = dataset.train.X.shape, len(dataset.classes or ())
    searched = arguments.get("max_features", columns) * (1 + needs_doubling(method, dataset))
    levels = min(arguments["max_depth"], 1.5 * math.log2(rows + 1))
    per_cell = 9 * _sorting_steps(dataset)
    if method.name == "xgboost":
        per_cell = 5 if arguments.get("tree_method") == "hist" else 30
    per_level = per_cell * rows * searched + 20 * (rows + len(dataset.held_out.y))
    trees = arguments.get("n_estimators", 1) * (n_classes if n_classes > 2 else 1)
    return float(1e-9 * trees * (1_500_000 + levels * per_level))


def fitted_run(
    method: Method[Run], dataset: Dataset, arguments: Arguments, progress: Progress | None
) -> Run:
    if not by_library(arguments):
        return method.function(*dataset.train, **arguments, progress=progress)
    return _read_run(
        method, dataset, arguments, _library_model(method, dataset, arguments, progress)
    )


def fitted_ensemble(
    method: Method[Ensemble], dataset: Dataset, arguments: Arguments, progress: Progress | None
) -> Ensemble:
    if not by_library(arguments):
        return method.function(*dataset.train, **arguments, progress=progress)
    model = _library_model(method, dataset, arguments, progress)
    if method.name == "boosting":
        return Ensemble(_read_run(method, dataset, arguments, model))
    return load_committee(model, *dataset.train)


def _read_run(method: Method[Any], dataset: Dataset, arguments: Arguments, model: Any) -> Run:
    read = load_gap_filled if needs_doubling(method, dataset) else load_model
    try:
        return read(model, *dataset.train, *weighing(method, dataset, arguments).values())
    except ValueError as error:
        raise _refusal(error) from None


def _library_model(
    method: Method[Any], dataset: Dataset, arguments: Arguments, progress: Progress | None
) -> Any:
    """The very estimator that the exported script builds."""
    X, y = dataset.train
    options: dict[str, Any] = weighing(method, dataset, arguments)
    try:
        model = tree_estimator(method, dataset, arguments).build()
        if method.name == "xgboost":
            model.set_params(n_jobs=1, callbacks=progress and [_reporter(progress, arguments)])
        elif method.name == "boosting" and progress:
            step = f"{model.steps[-1][0]}__" if needs_doubling(method, dataset) else ""
            options[f"{step}monitor"] = lambda done, *_: progress(done / arguments["n_estimators"])
        return model.fit(X, y.astype(int) if dataset.classes else y, **options)
    except (ImportError, ValueError) as error:  # not installed; or diverged beyond float32
        raise _refusal(error) from None


def _reporter(progress: Progress, arguments: Arguments) -> Any:
    from xgboost.callback import TrainingCallback

    class Reporter(TrainingCallback):
        def after_iteration(self, model: Any, epoch: int, evals_log: Any) -> bool:
            progress(epoch / arguments["n_estimators"])
            return False

    return Reporter()


def _refusal(error: Exception) -> CannotDraw:
    message = _("The library cannot fit this model, so let gbviz fit it. It says: {reason}")
    return CannotDraw(message.format(reason=str(error).strip().partition("\n")[0][:200]))
