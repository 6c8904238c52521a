"""Coordinate descent, small enough to watch: two standardized columns.

Prices here are per row. The objective is RSS/(2n) + l1 Σ|w| + l2/2 Σw².
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle
from typing import NamedTuple

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.linear.penalized import Problem


def shrink(z: float, l1: float, l2: float) -> float:
    """The best coefficient for one column on its own, where least squares would take z."""
    if abs(z) <= l1:
        return 0.0
    return (z - l1 if z > 0 else z + l1) / (1 + l2)


class Update(NamedTuple):
    column: int
    z: float  # its least-squares coefficient, with the other one held still
    w: tuple[float, float]  # both coefficients afterwards


@dataclass(frozen=True)
class Pair:
    """All that the loss depends on, for two standardized columns."""

    least_squares: tuple[float, float]
    correlation: float

    @property
    def gram(self) -> Floats:
        """XᵀX / n."""
        return np.array([[1, self.correlation], [self.correlation, 1]])

    @property
    def pulls(self) -> Floats:
        """Xᵀy / n: each column's slope if it were alone."""
        return self.gram @ np.array(self.least_squares)

    @property
    def problem(self) -> Problem:
        """A table with this loss, for the solver that the whole page uses."""
        X = np.linalg.cholesky(self.gram).T.astype(float)
        return Problem(X, X @ self.least_squares, n_rows=1)

    def distance(self, w: Floats) -> float:
        """The root of how much w adds to the mean squared error of least squares."""
        offset = w - self.least_squares
        return float(np.sqrt(offset @ self.gram @ offset))


def coordinate_descent(pair: Pair, l1: float, l2: float) -> Iterator[Update]:
    """From zero, give each coefficient in turn its best value while the other is held still."""
    w, pulls = [0.0, 0.0], pair.pulls.tolist()
    for j in cycle((0, 1)):
        z = pulls[j] - pair.correlation * w[1 - j]
        w[j] = shrink(z, l1, l2)
        yield Update(j, z, (w[0], w[1]))
