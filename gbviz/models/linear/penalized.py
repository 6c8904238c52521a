"""One training set, made ready for a linear model, and its coefficients at any alphas."""

from dataclasses import dataclass

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.linear.elastic_net import elastic_net_path
from gbviz.models.linear.lasso import lasso_path

BLOCK_ROWS = 4096


@dataclass(frozen=True)
class Penalty:
    """A penalty at alpha 1, in the form RSS/2 + l1 Σ|w| + l2/2 Σw²."""

    l1: float
    l2: float

    @classmethod
    def of(cls, name: str, l1_ratio: float, n_rows: int) -> "Penalty":
        """scikit-learn divides the RSS by the rows in Lasso and ElasticNet, but not in Ridge."""
        if name == "ridge":
            return cls(0.0, 1.0)
        share = 1.0 if name == "lasso" else l1_ratio
        return cls(n_rows * share, n_rows * (1 - share))

    @property
    def total(self) -> float:
        """That form's λ, for each unit of alpha."""
        return self.l1 + self.l2

    def cost(self, coefs: Floats) -> Floats:
        return self.l1 * np.abs(coefs).sum(axis=-1) + self.l2 / 2 * (coefs**2).sum(axis=-1)


@dataclass(frozen=True, eq=False)
class Scaler:
    centre: Floats
    scale: Floats

    @classmethod
    def learn(cls, X: Floats, standardize: bool) -> "Scaler":
        """A missing value counts as its column's mean, and a constant column becomes zeros."""
        known = ~np.isnan(X)
        low, high = np.fmin.reduce(X), np.fmax.reduce(X)
        mean = np.sum(X, axis=0, where=known) / np.maximum(known.sum(axis=0), 1)
        centre = np.where(low == high, low, mean)
        spread = np.sqrt(np.sum((X - centre) ** 2, axis=0, where=known) / len(X))
        return cls(centre, np.where((spread > 0) & standardize, spread, 1.0))

    def __call__(self, X: Floats) -> Floats:
        scaled = (X - self.centre) / self.scale
        scaled[np.isnan(scaled)] = 0
        return scaled


@dataclass(frozen=True, eq=False)
class Problem:
    """Centred X and y. Centring is what leaves the intercept out of the penalty."""

    X: Floats
    y: Floats
    n_rows: int

    @classmethod
    def of(cls, X: Floats, y: Floats, scaler: Scaler) -> "Problem":
        """A tall table is rotated (QR) into a square one with the same RSS for every w."""
        centred = y - y.mean() if np.ptp(y) else np.zeros(len(y))
        if len(y) <= 2 * X.shape[1]:
            return cls(scaler(X), centred, len(y))
        square = np.empty((0, X.shape[1] + 1))
        for start in range(0, len(y), BLOCK_ROWS):
            rows = slice(start, start + BLOCK_ROWS)
            block = np.column_stack([scaler(X[rows]), centred[rows]])
            square = np.asarray(np.linalg.qr(np.vstack([square, block]), mode="r"))
        return cls(square[:, :-1], square[:, -1], len(y))

    @property
    def strongest_pull(self) -> float:
        """From this l1 price on, every coefficient is zero."""
        return float(np.abs(self.y @ self.X).max())

    def errors(self, coefs: Floats) -> Floats:
        """The mean squared error of each row of `coefs`."""
        return ((coefs @ self.X.T - self.y) ** 2).sum(axis=1) / self.n_rows

    def solve(self, penalty: Penalty, alphas: Floats) -> Floats:
        """One row of coefficients for each alpha. Alpha 0 is least squares."""
        coefs = np.empty((len(alphas), self.X.shape[1]))
        smooth = alphas * penalty.l1 == 0
        if smooth.any():
            coefs[smooth] = self._ridge(alphas[smooth] * penalty.l2)
        if not smooth.all():
            coefs[~smooth] = self._sparse(alphas[~smooth], penalty)
        return coefs

    def _ridge(self, lambdas: Floats) -> Floats:
        """w = (XᵀX + λI)⁻¹ Xᵀy. Where least squares has many answers, this is the shortest."""
        left, singular, right = np.linalg.svd(self.X, full_matrices=False)
        kept = singular > singular[0] * max(self.X.shape) * np.finfo(float).eps
        shrunk = singular[kept] / (singular[kept] ** 2 + lambdas[:, None])
        return (shrunk * (self.y @ left[:, kept])) @ right[kept] * self.X.any(axis=0)

    def _sparse(self, alphas: Floats, penalty: Penalty) -> Floats:
        # The solvers are quick from a nearby solution, so descend to a lone small alpha by halves.
        halves = min(self.strongest_pull / penalty.l1, 1e200) * 0.5 ** np.arange(1, 40)
        rising = np.union1d(alphas, halves[halves > alphas.max()])
        l1, l2 = rising[::-1] * penalty.l1, rising[::-1] * penalty.l2
        columns, y = self.X.T.copy(), self.y.copy()
        path = elastic_net_path(columns, y, l1, l2) if penalty.l2 else lasso_path(columns, y, l1)
        return path[::-1][np.searchsorted(rising, alphas)]
