"""Logistic regression with a ridge penalty, whose strength is chosen by cross-validation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from gbviz.data.arrays import Floats
from gbviz.models.boosting.loop import Progress
from gbviz.models.linear.penalized import Scaler

STRENGTHS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)  # scikit-learn's C: the inverse of the penalty
FOLDS = 5
MAX_ITERATIONS = 500
TUNING_ROWS = 5000
TUNING_CELLS = 500_000


@dataclass(frozen=True, eq=False)
class Logistic:
    scaler: Scaler
    model: Any  # scikit-learn's LogisticRegression
    strength: float

    def probabilities(self, X: Floats) -> Floats:
        return self.model.predict_proba(self.scaler(X))

    @property
    def nbytes(self) -> int:
        return self.model.coef_.nbytes + 2 * self.scaler.scale.nbytes


def tuning_rows(rows: int, columns: int) -> int:
    """How many rows choose C. The final fit uses them all."""
    return min(rows, TUNING_ROWS, TUNING_CELLS // columns)


def estimated_seconds(rows: int, columns: int, classes: int) -> float:
    passes = rows + FOLDS * len(STRENGTHS) * tuning_rows(rows, columns) / 2
    return 0.08 + 1e-9 * passes * (columns * (50 + 5 * classes) + 400 * classes)


def fit_logistic(X: Floats, y: Floats, progress: Progress | None = None) -> Logistic:
    """Missing values are filled with the mean, and columns scaled, anew inside each fold."""
    tuning = slice(tuning_rows(*X.shape))
    losses = _fold_losses(X[tuning], y[tuning], progress)
    best = STRENGTHS[int(np.argmin(losses))] if losses.any() else 1.0
    return next(_fits(X, y, [best]))


def _fold_losses(X: Floats, y: Floats, progress: Progress | None) -> Floats:
    """The summed log loss at each C. Every class is dealt out over the folds in turn."""
    classes, positions, sizes = np.unique(y, return_inverse=True, return_counts=True)
    turn = pd.Series(y).groupby(y).cumcount().to_numpy()
    folds = np.where(sizes[positions] > 1, turn % FOLDS, -1)  # a class's only row always trains
    losses = np.zeros(len(STRENGTHS))
    for fold in range(folds.max() + 1 if len(classes) > 1 else 0):
        out = folds == fold
        for i, fitted in enumerate(_fits(X[~out], y[~out], STRENGTHS)):
            own = fitted.probabilities(X[out])[np.arange(out.sum()), positions[out]]
            losses[i] -= np.log(own.clip(1e-15)).sum()
        if progress:
            progress((fold + 1) / (FOLDS + 1))
    return losses


def _fits(X: Floats, y: Floats, strengths: Sequence[float]) -> Iterator[Logistic]:
    """One model, refitted at each C from where the last fit ended."""
    from sklearn.linear_model import LogisticRegression  # slow to import, and seldom needed

    scaler = Scaler.learn(X, standardize=True)
    scaled = scaler(X)
    model = LogisticRegression(max_iter=MAX_ITERATIONS, warm_start=True)
    for strength in strengths:
        # From version 1.10, scikit-learn wants alpha, which is 1 / C.
        price = {"alpha": 1 / strength} if hasattr(model, "alpha") else {"C": strength}
        yield Logistic(scaler, model.set_params(**price).fit(scaled, y), strength)
