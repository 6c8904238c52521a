"""How well any model predicts, and what it makes of each feature."""

from collections.abc import Callable

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.data.dataset import Rows
from gbviz.models.boosting.run import Run
from gbviz.models.trees.nodes import Stop

# From X to a number for each row, or to (rows, classes) of probabilities.
Predict = Callable[[Floats], Floats]

SHUFFLED_ROWS = 1000  # fewer rows are shuffled several times, which steadies the result
MAX_SHUFFLES = 5


def error(y: Floats, predicted: Floats) -> float:
    """The mean squared error of numbers, or the log loss of probabilities."""
    if predicted.ndim == 1:
        return float(np.mean((y - predicted) ** 2))
    own = predicted[np.arange(len(y)), y.astype(int)]
    return float(-np.log(own.clip(np.finfo(float).eps)).mean())


def goodness(y: Floats, predicted: Floats) -> float:
    """R² of numbers (NaN if y never varies), or the accuracy of probabilities."""
    if predicted.ndim == 2:
        return float(np.mean(predicted.argmax(axis=1) == y))
    return float(1 - np.mean((y - predicted) ** 2) / y.var()) if np.ptp(y) else np.nan


def gain_shares(run: Run) -> Floats:
    """Each column's share of all that the splits gained: scikit-learn's feature_importances_."""
    splits = run.nodes[run.nodes["stop"] == Stop.NONE]
    gains = np.bincount(splits["feature"], splits["gain"], minlength=len(run.data.features))
    return gains / (gains.sum() or 1.0)


def permutation_importance(predict: Predict, rows: Rows, groups: list[slice]) -> Floats:
    """How much the error rises when one group of columns is shuffled among the rows."""
    X, y = rows
    rng, repeats = np.random.default_rng(0), int(np.clip(SHUFFLED_ROWS // len(y), 1, MAX_SHUFFLES))
    order = np.concatenate([rng.permutation(len(y)) for _ in range(repeats)])
    copies, rises = np.tile(X, (repeats, 1)), []
    for columns in groups:
        copies[:, columns] = X[order, columns]
        rises.append(np.mean([error(y, part) for part in np.split(predict(copies), repeats)]))
        copies[:, columns] = np.tile(X[:, columns], (repeats, 1))
    return np.array(rises) - error(y, predict(X))


def partial_dependence(predict: Predict, X: Floats, columns: slice, settings: Floats) -> Floats:
    """For each of `settings`: the mean prediction, if all rows had it in `columns`."""
    copies = np.tile(X, (len(settings), 1))
    copies[:, columns] = np.repeat(settings, len(X), axis=0)
    return np.mean(np.split(predict(copies), len(settings)), axis=1)
