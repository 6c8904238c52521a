"""A linear model against scikit-learn's. Where they differ, the objective says which is right."""

from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import coefficients, predictor, tuning
from gbviz.data.arrays import Floats
from gbviz.export.findings import Cause, Finding
from gbviz.export.library import TIGHT, estimator
from gbviz.models.boosting.loop import Progress
from gbviz.models.linear import logistic
from gbviz.models.linear.penalized import Penalty

NOISE = 1e-6  # relative: what an iterative solver leaves, even at a tight tolerance
SAME_OBJECTIVE = 1e-12
DESCENT_SECONDS = 5.0  # coordinate descent gets the sweeps that fit in this time


def _sweep_seconds(model: Fit[Any]) -> float:
    return 1e-9 * (1000 + model.dataset.train.X.size)


def estimated_seconds(model: Fit[Any]) -> float:
    rows, columns = model.dataset.train.X.shape
    if model.dataset.classes:
        return logistic.estimated_seconds(rows, columns, len(model.dataset.classes))
    descent = min(TIGHT["max_iter"] * _sweep_seconds(model), DESCENT_SECONDS)
    return 1e-9 * rows * columns * (60 + min(rows, columns)) + descent * (
        model.method.name != "ridge"
    )


def _objective(model: Fit[Any], predicted: Floats, coefs: Floats) -> float:
    """RSS/2 plus the penalty, in the textbook's form."""
    y, given = model.dataset.train.y, model.arguments
    penalty = Penalty.of(model.method.name, given.get("l1_ratio", 0), len(y))
    return float(
        ((y - predicted[: len(y)]) ** 2).sum() / 2 + tuning(model)["alpha"] * penalty.cost(coefs)
    )


def check(model: Fit[Any], progress: Progress | None) -> Finding:
    library, (X, y) = estimator(model).build(), model.dataset.train
    if hasattr(library[-1], "selection"):  # it descends by coordinates
        sweeps = min(TIGHT["max_iter"], DESCENT_SECONDS / _sweep_seconds(model))
        library[-1].max_iter = int(sweeps)
    library.fit(X, y)
    every_row = np.vstack([X, model.dataset.held_out.X])
    ours = predictor(model)(every_row)
    theirs = (library.predict_proba if model.dataset.classes else library.predict)(every_row)
    largest = float(np.abs(ours - theirs).max())
    coefs = coefficients(model).ravel(), library[-1].coef_.ravel()
    pairs = (ours, theirs), coefs
    if all(np.abs(a - b).max() <= NOISE * max(np.abs(a).max(), 1e-6) for a, b in pairs):
        return Finding((Cause.NONE,), largest)
    if model.dataset.classes:
        return Finding((Cause.UNKNOWN,), largest)
    own, other = _objective(model, ours, coefs[0]), _objective(model, theirs, coefs[1])
    if abs(own - other) <= SAME_OBJECTIVE * len(y) * y.var():
        cause = Cause.MANY_MINIMA
    else:
        cause = Cause.STOPPED_SHORT if own < other else Cause.UNKNOWN
    return Finding((cause,), largest, evidence=(own, other))
