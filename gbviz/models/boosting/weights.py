"""Rows that count more than once, or less. Throughout, weights of None count each row once."""

import numpy as np

from gbviz.data.arrays import Floats


def weighted(values: Floats, weights: Floats | None) -> Floats:
    """Each row's value times its weight. The rows are the last axis."""
    return values if weights is None else values * weights


def class_weights(y: Floats, weight: float) -> Floats | None:
    """Rows of class 1 count `weight` times."""
    return None if weight == 1 else np.where(y == 1, weight, 1.0)


def weighted_mean(values: Floats, weights: Floats | None) -> Floats:
    """Over the rows, which are the last axis."""
    return values.mean(axis=-1) if weights is None else values @ weights / weights.sum()


def weighted_quantile(values: Floats, level: float, weights: Floats) -> float:
    """The lowest value with `level` of all the weight at or below it: never an interpolation."""
    order = values.argsort()
    filled = weights[order].cumsum()
    wanted = level * filled[-1] * (1 - 1e-12)  # rounding must not push an exact share up a row
    return float(values[order[np.searchsorted(filled, wanted)]])
