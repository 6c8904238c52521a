"""The models that are compared on a table: a constant, linear models and boosting."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.board.effort import effort
from gbviz.charts import palette
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _
from gbviz.language.numbers import short
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.explanation import Predict, error, goodness
from gbviz.models.linear import logistic
from gbviz.models.linear import path as linear
from gbviz.views.shared import stages as boosted

FOLDS = 5

_ADVICE = N_("Choose fewer features, or use fewer rows.")


@dataclass(frozen=True, eq=False)
class Entry:
    """One fitted model."""

    name: str  # not yet translated
    colour: str
    predict: Predict
    tuning: str  # its settings, by their Python names
    errors: tuple[float, float]  # on the training rows, and on the held-out rows
    goodness: tuple[float, float]
    coefs: Floats | None  # (outputs, columns), per standard deviation
    nbytes: int


def _entry(
    dataset: Dataset,
    name: str,
    colour: str,
    predict: Predict,
    tuning: str = "",
    coefs: Floats | None = None,
    nbytes: int = 0,
) -> Entry:
    training, held_out = ((y, predict(X)) for X, y in (dataset.train, dataset.held_out))
    errors = error(*training), error(*held_out)
    scores = goodness(*training), goodness(*held_out)
    return Entry(name, colour, predict, tuning, errors, scores, coefs, nbytes)


def baseline(dataset: Dataset) -> Entry:
    """The training mean, or the classes' shares."""

    def compute() -> Entry:
        y = dataset.train.y
        value = np.bincount(y.astype(int)) / len(y) if dataset.classes else np.array(y.mean())
        return _entry(
            dataset,
            N_("Constant"),
            palette.MUTED,
            lambda X: np.broadcast_to(value, (len(X), *value.shape)),
        )

    return dataset.remember("baseline", compute)


def linear_entries(dataset: Dataset) -> list[Entry]:
    """Each with the penalty that cross-validation on the training rows chose."""
    if dataset.classes:
        return [dataset.remember("logistic entry", lambda: _logistic(dataset))]
    return [
        dataset.remember("ridge entry", lambda: _penalized(dataset, "ridge", N_("Ridge"))),
        dataset.remember("lasso entry", lambda: _penalized(dataset, "lasso", N_("Lasso"))),
    ]


def _penalized(dataset: Dataset, penalty: str, name: str) -> Entry:
    X, y = dataset.train
    with effort(linear.estimated_seconds(len(y), X.shape[1], penalty), _(_ADVICE)) as progress:
        folds = min(FOLDS, len(y))
        path = linear.fit_path(X, y, penalty, cv=folds, fill_missing=True, progress=progress)
    best = path.best_index or 0
    return _entry(
        dataset,
        name,
        palette.TRUTH,
        lambda X: path.predict(X, best),
        f"alpha = {short(path.alphas[best])}",
        path.coefs[best][None],
        path.nbytes,
    )


def _logistic(dataset: Dataset) -> Entry:
    X, y = dataset.train
    seconds = logistic.estimated_seconds(len(y), X.shape[1], len(dataset.classes or ()))
    with effort(seconds, _(_ADVICE)) as progress:
        fitted = logistic.fit_logistic(X, y, progress)
    tuning, coefs = f"C = {fitted.model.C:g}", fitted.model.coef_
    return _entry(
        dataset, N_("Logistic"), palette.TRUTH, fitted.probabilities, tuning, coefs, fitted.nbytes
    )


def boosting_arguments(chosen: dict[str, Any], dataset: Dataset) -> dict[str, Any]:
    """For `fit_gradient_boosting`: the sliders' values, and what the table calls for."""
    return chosen | {
        "loss": "log_loss" if dataset.classes else "squared_error",
        "allow_missing": True,
        **boosted.binning(dataset),
    }


def boosting_fit(chosen: dict[str, Any], dataset: Dataset) -> boosted.Fitted:
    return boosted.fit(fit_gradient_boosting, dataset, boosting_arguments(chosen, dataset))


def boosting_entry(chosen: dict[str, Any], dataset: Dataset, fitted: boosted.Fitted) -> Entry:
    """Its scores are the last points of its learning curves, so no row is predicted twice."""
    run, curves = fitted.run, fitted.curves
    losses = np.array([curves.training[-1], curves.validation[-1]])
    if curves.accuracy is not None:
        errors, scores = losses, [stages[-1] for stages in curves.accuracy]
    else:
        spreads = [y.var() if np.ptp(y) else np.nan for y in (dataset.train.y, dataset.held_out.y)]
        errors, scores = np.sqrt(losses), list(1 - losses / spreads)
    return Entry(
        N_("Boosting"),
        palette.MODEL,
        run.predict_proba if dataset.classes else run.predict,
        ", ".join(f"{name} = {value:g}" for name, value in chosen.items()),
        (errors[0], errors[1]),
        (scores[0], scores[1]),
        coefs=None,
        nbytes=0,
    )
