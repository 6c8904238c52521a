"""Boosting in which each weak learner is a line through one column, instead of a tree."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from gbviz.data.arrays import Floats


def boost_columns(X: Floats, y: Floats, learning_rate: float) -> Iterator[Floats]:
    """Yield the coefficients at stage 0, 1, 2... for centred X and y."""
    w = np.zeros(X.shape[1])
    pulls = y @ X  # how much of the residual each column explains
    overlaps = cache(lambda j: X[:, j] @ X)
    while True:
        yield w.copy()
        # 1. Fit the residual with the one column that it pulls on most.
        j = np.abs(pulls).argmax()
        slope = pulls[j] / overlaps(j)[j] if pulls[j] else 0.0
        # 2. Take a small step.
        w[j] += learning_rate * slope
        pulls -= learning_rate * slope * overlaps(j)


def at_norms(path: Floats, norms: Floats) -> Floats:
    """The points of a finely sampled lasso path that have these L1 norms.

    The path is straight between the places where a column enters or leaves.
    """
    places = np.interp(norms, np.abs(path).sum(axis=1), np.arange(len(path)))
    before = np.minimum(places.astype(int), len(path) - 2)
    return path[before] + (places - before)[:, None] * (path[before + 1] - path[before])
