"""A linear model against scikit-learn's. Where they differ, the objective says which is right."""

import warnings
from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.board.effort import shared_out
from gbviz.board.fit import Fit
from gbviz.board.methods import CONSTANT, coefficients, predictor, tuning
from gbviz.data.arrays import Floats
from gbviz.export.findings import Cause, Finding
from gbviz.export.library import TIGHT, condition_number, estimator
from gbviz.export.measures import MSE, measure_of
from gbviz.models.boosting.loop import Progress
from gbviz.models.checkpoints import checkpoint
from gbviz.models.linear import logistic
from gbviz.models.linear.path import r_squared
from gbviz.models.linear.penalized import Penalty

NOISE = 1e-6  # relative: what an iterative solver leaves, even at a tight tolerance
SAME_OBJECTIVE = 1e-12
DESCENT_SECONDS = 5.0  # coordinate descent gets the sweeps that fit in this time
CALL_SECONDS = 0.001  # scikit-learn's checks around a fit and a prediction


def _sweep_seconds(model: Fit[Any]) -> float:
    return 1e-9 * (200 + model.dataset.train.X.size)


def _allowed_sweeps(model: Fit[Any]) -> int:
    return int(min(TIGHT["max_iter"], DESCENT_SECONDS / _sweep_seconds(model)))


def estimated_seconds(model: Fit[Any], share_of_sweeps: float = 1.0) -> float:
    rows, columns = model.dataset.train.X.shape
    if model.method is CONSTANT:
        return 0.0
    if model.dataset.classes:
        return logistic.estimated_seconds(rows, columns, len(model.dataset.classes))
    seconds = CALL_SECONDS + 1e-9 * rows * columns * (60 + min(rows, columns))
    if model.method.name == "ridge":
        return seconds
    # Descent slows down as columns grow alike, and may never end where they outnumber the rows.
    needed = np.inf if columns > rows else 10 * condition_number(model.dataset) ** 2
    sweeps = min(needed, _allowed_sweeps(model))
    return seconds + share_of_sweeps * sweeps * _sweep_seconds(model)


def folds_seconds(model: Fit[Any], positions: range) -> float:
    """Along a path, only the few smallest alphas keep the columns that slow descent down."""
    each = estimated_seconds(model, max(1 / len(positions), 0.05))
    return float(model.arguments["cv"] * len(positions) * each)


def _fit(library: Any, model: Fit[Any], X: Floats, y: Floats) -> bool:
    """Fit the last step of a pipeline, and tell whether it ran out of sweeps."""
    descends = hasattr(library, "selection")
    if descends:
        library.max_iter = _allowed_sweeps(model)
    with warnings.catch_warnings(action="ignore"):
        library.fit(X, y)
    return descends and library.n_iter_ >= library.max_iter


def _as_printed(found: Finding, model: Fit[Any], ran_out: bool) -> Finding:
    """If the script's solver would go on for longer than we let it, its numbers are not known."""
    is_cut_short = ran_out and _allowed_sweeps(model) < TIGHT["max_iter"]
    return replace(found, numbers=None) if is_cut_short else found


def _objective(model: Fit[Any], predicted: Floats, coefs: Floats) -> float:
    """RSS/2 plus the penalty, in the textbook's form."""
    y, given = model.dataset.train.y, model.arguments
    penalty = Penalty.of(model.method.name, given.get("l1_ratio", 0), len(y))
    return float(
        ((y - predicted[: len(y)]) ** 2).sum() / 2 + tuning(model)["alpha"] * penalty.cost(coefs)
    )


def check(model: Fit[Any], progress: Progress | None) -> Finding:
    dataset, measure = model.dataset, measure_of(model)
    library, (X, y) = estimator(model).build(), dataset.train
    if model.method is CONSTANT:
        library, ran_out = library.fit(X, y), False
    else:
        ran_out = _fit(library[-1], model, library[:-1].fit_transform(X), y)
    every_row = np.vstack([X, dataset.judged.X])
    theirs = getattr(library, measure.method)(every_row)
    errors = [[measure.of(y, theirs[: len(y)])], [measure.of(dataset.judged.y, theirs[len(y) :])]]
    ours = model.model if model.method is CONSTANT else predictor(model)(every_row)
    found = replace(_cause(model, library, ours, theirs), numbers=np.array(errors))
    return _as_printed(found, model, ran_out)


def _cause(model: Fit[Any], library: Any, ours: Floats, theirs: Floats) -> Finding:
    largest, y = float(np.abs(ours - theirs).max()), model.dataset.train.y
    if model.method is CONSTANT:
        return Finding((Cause.NONE if np.allclose(ours, theirs) else Cause.UNKNOWN,), largest)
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


def check_folds(model: Fit[Any], positions: range, progress: Progress | None) -> Finding:
    """What `GridSearchCV` would score, with each fold scaled once and not once for each alpha."""
    (X, y), given = model.dataset.train, model.arguments
    libraries = [estimator(model.at(position)).build() for position in positions]
    scores, ran_out, is_wide = [], False, False
    for held_out in shared_out(progress, np.array_split(np.arange(len(y)), given["cv"])):
        scaler, rest_y = libraries[0][:-1], np.delete(y, held_out)
        rest_X = scaler.fit_transform(np.delete(X, held_out, axis=0))
        held_out_X, errors = scaler.transform(X[held_out]), []
        for *_steps, library in libraries:
            checkpoint()
            ran_out |= _fit(library, model, rest_X, rest_y)
            errors.append(MSE.of(y[held_out], library.predict(held_out_X)))
        by_r2 = given["scoring"] == "r2"
        scores.append(r_squared(np.array(errors), y[held_out]) if by_r2 else np.negative(errors))
        is_wide |= np.linalg.matrix_rank(rest_X[:1000]) < X.shape[1]
    ours, theirs = model.model.fold_scores[:, positions].mean(axis=0), np.mean(scores, axis=0)
    floor = NOISE * (1 if given["scoring"] == "r2" else y.var())
    if np.allclose(ours, theirs, rtol=10 * NOISE, atol=floor):
        cause = Cause.NONE
    elif ran_out:
        cause = Cause.OUT_OF_SWEEPS
    else:
        cause = Cause.FOLD_MINIMA if is_wide and model.method.name == "lasso" else Cause.UNKNOWN
    return _as_printed(Finding((cause,), numbers=theirs), model, ran_out)
