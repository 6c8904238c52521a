"""Why a model errs: it is wrong on average (bias), or it changes with the sample (variance)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.ensembles.ensemble import Ensemble


class Decomposition(NamedTuple):
    """One value for each stage. The two add up to the fits' mean squared error."""

    squared_bias: Floats
    variance: Floats


def through_stage(staged: Floats, last: int) -> Floats:
    """Values for stages 0 to `last`: a model that stopped earlier stays as it was."""
    return staged[np.minimum(np.arange(last + 1), len(staged) - 1)]


def decompose(fits: Sequence[Ensemble], X: Floats, target: Floats, last: int) -> Decomposition:
    """`fits` are one method's fits to different samples, judged on the same rows X."""
    total, squares = np.zeros((2, last + 1, len(target)))
    with np.errstate(all="ignore"):  # boosting may diverge
        for fit in fits:
            misses = through_stage(fit.answers(fit.staged(X)), last) - target
            total += misses
            squares += misses**2
        error, n = squares.mean(axis=1) / len(fits), len(fits)
        spread = np.maximum(error - ((total / n) ** 2).mean(axis=1), 0)
        # The mean of a few fits still strays from the mean of all, and that is variance too.
        variance = np.minimum(spread * n / (n - 1), error)
        return Decomposition(error - variance, variance)
