"""A model that a library fitted, as a `Run`. Nothing is refitted. Start at `load_model`.

One reader for each library gives a `SavedModel`; `layout` stores its trees as ours are stored;
`evidence` sends the training rows through them, and finds what the model leaves unknown.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models import checks
from gbviz.models.boosting.recipe import Training
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.weights import weighted
from gbviz.models.loading import gaps, histogram, lightgbm, scikit_learn, xgboost
from gbviz.models.loading.evidence import with_evidence
from gbviz.models.loading.inputs import prepared, some_rows
from gbviz.models.loading.layout import laid_out
from gbviz.models.loading.saved import SavedModel, refusal
from gbviz.models.tables import TableReader

CHECKED_ROWS = 2000

# By package and class, so that a library is imported only by those who use it.
_READERS: dict[tuple[str, str], Callable[[Any, Any], SavedModel]] = {
    ("sklearn", "BaseGradientBoosting"): scikit_learn.read,
    ("sklearn", "BaseHistGradientBoosting"): histogram.read,
    ("xgboost", "XGBModel"): xgboost.read_estimator,
    ("xgboost", "Booster"): xgboost.read_booster,
    ("lightgbm", "LGBMModel"): lightgbm.read_estimator,
    ("lightgbm", "Booster"): lightgbm.read_booster,
}


def load_model(model: Any, X: Any, y: Any, sample_weight: Any = None) -> Run:
    """Read a fitted boosting model of scikit-learn, XGBoost or LightGBM. X and y trained it.

    It may be an estimator or a booster, also at the end of a Pipeline or a search. A model whose
    own predictions cannot be reproduced raises a `ValueError`.
    """
    steps, final = _unwrapped(model)
    table = prepared(steps, X)
    return _run_of(_reader_of(final)(final, table), steps, table, y, sample_weight)


def load_gap_filled(pipeline: Any, X: Floats, y: Floats, sample_weight: Any = None) -> Run:
    """For the pipeline that `gaps` describes: a run on the columns of X, gaps and all."""
    saved = scikit_learn.read(pipeline[-1], pipeline[0].transform(X))
    return _run_of(gaps.undoubled_model(saved, pipeline[0], X), (), X, y, sample_weight)


def _run_of(
    saved: SavedModel, steps: tuple[Any, ...], table: Any, y: Any, sample_weight: Any
) -> Run:
    features = saved.reader.read(table)
    target = checks.known_target(y, saved.classes, features.shape[1])
    weights = checks.sample_weight(sample_weight, target, saved.classes)
    if (by_class := saved.weigh_classes(target)) is not None:
        weights = weighted(by_class, weights)
    reader = replace(saved.reader, steps=steps, table=TableReader(_names(steps, saved)))
    targets = saved.recipe.loss.targets(target)
    data = Training(reader, features, targets, saved.classes, weights, saved.scale_pos_weight)
    run = laid_out(saved, data)
    _check_predictions(run, saved, table)
    return with_evidence(run, saved)


def _unwrapped(model: Any) -> tuple[tuple[Any, ...], Any]:
    """The steps that prepare X, and the model that they lead to."""
    if hasattr(model, "best_estimator_"):
        return _unwrapped(model.best_estimator_)
    if hasattr(model, "refit") and hasattr(model, "cv"):
        raise refusal("the search holds no fitted model; fit it with refit=True")
    if hasattr(model, "named_steps"):
        steps, final = _unwrapped(model[-1])
        # Resamplers act only while fitting, and "passthrough" never.
        own = (step for _name, step in model.steps[:-1] if hasattr(step, "transform"))
        return (*own, *steps), final
    return (), model


def _reader_of(model: Any) -> Callable[[Any, Any], SavedModel]:
    for kind in type(model).__mro__:
        if reader := _READERS.get((kind.__module__.partition(".")[0], kind.__name__)):
            return reader
    raise ValueError(
        "model must be a fitted GradientBoosting, HistGradientBoosting, XGBoost or LightGBM "
        f"model, or a Pipeline or search that ends in one, not {type(model).__name__}"
    )


def _names(steps: tuple[Any, ...], saved: SavedModel) -> tuple[Any, ...] | None:
    """Of the columns that the trees read, if the model or the steps before it can tell."""
    if saved.reader.names or not steps:
        return saved.reader.names
    names = None
    for step in steps:
        try:
            names = step.get_feature_names_out(names)
        except (AttributeError, ValueError):
            return None
    return tuple(np.asarray(names).tolist())


def _check_predictions(run: Run, saved: SavedModel, table: Any) -> None:
    n_rows = run.data.features.shape[1]
    rows = np.linspace(0, n_rows - 1, min(n_rows, CHECKED_ROWS)).astype(int)
    ours = run.raw_at(run.data.features.take(rows, axis=1), run.n_estimators)
    theirs = np.reshape(saved.predict_raw(some_rows(table, rows)), (len(rows), -1)).T
    with np.errstate(all="ignore"):
        # Each addition may round once, at the size of the largest number in the sum.
        steps = run.recipe.learning_rate * run.nodes["value"]
        size = max(np.abs(part).max() for part in (ours, run.recipe.start, steps))
        error = np.abs(ours - theirs).max()
        if error > (run.n_estimators + 8) * saved.precision * size:
            raise refusal(f"its own predictions differ from its trees' by up to {error:.3g}")
