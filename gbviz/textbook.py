"""Trees, gradient boosting, XGBoost, ridge and the lasso, in plain NumPy. Start reading here.

This file is written to be read, not to be quick, and it needs nothing but NumPy. The app computes
with a faster engine, and tests hold the two equal. X is an array of rows by features, with no
missing values; y is a number for each row, or 0 and 1 for two classes.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.bool_]  # True for the rows that are meant


# 1. A regression tree


@dataclass
class Leaf:
    value: float


@dataclass
class Split:
    feature: int
    threshold: float
    left: "Leaf | Split"  # for the rows whose feature is at most the threshold
    right: "Leaf | Split"


Tree = Leaf | Split


def midpoints(column: Array) -> Array:
    """The thresholds worth trying: halfway between each value and the next."""
    values = np.unique(column)
    return (values[:-1] + values[1:]) / 2


def first_best(gains: list[float]) -> int:
    """The position of the largest gain. Of those that differ only by rounding, the first wins."""
    return int(np.isclose(gains, max(gains), rtol=1e-11, atol=1e-14).argmax())


def squared_error_gain(y: Array, left: Rows) -> float:
    """How far Σ(y − mean)² falls when each side gets a mean of its own."""
    whole, on_left, on_right = (np.sum((v - v.mean()) ** 2) for v in (y, y[left], y[~left]))
    return whole - on_left - on_right


def regression_tree(X: Array, y: Array, max_depth: int) -> Tree:
    """Try every split, make the best one, and do the same on each side of it."""
    splits = [(j, t) for j, column in enumerate(X.T) for t in midpoints(column)]
    if max_depth == 0 or not splits or y.var() < 2e-16:  # too deep, or nothing to tell apart
        return Leaf(y.mean())
    gains = [squared_error_gain(y, X[:, j] <= t) for j, t in splits]
    feature, threshold = splits[first_best(gains)]
    left = X[:, feature] <= threshold
    sides = (regression_tree(X[rows], y[rows], max_depth - 1) for rows in (left, ~left))
    return Split(feature, threshold, *sides)


def leaves(tree: Tree, X: Array) -> Iterator[tuple[Leaf, Rows]]:
    """Each leaf from left to right, with the rows of X that reach it."""
    if isinstance(tree, Leaf):
        yield tree, np.full(len(X), True)
        return
    left = X[:, tree.feature] <= tree.threshold
    yield from ((leaf, rows & left) for leaf, rows in leaves(tree.left, X))
    yield from ((leaf, rows & ~left) for leaf, rows in leaves(tree.right, X))


def predict(tree: Tree, X: Array) -> Array:
    """Each row gets the value of the one leaf that it reaches."""
    return np.sum([leaf.value * rows for leaf, rows in leaves(tree, X)], axis=0)


# 2. Gradient boosting (Friedman, 2001). F is the prediction so far.


class SquaredError:
    """L = ½(y − F)²"""

    def best_constant(self, y: Array) -> float:
        return y.mean()

    def derivatives(self, y: Array, F: Array) -> tuple[Array, Array]:
        return F - y, np.ones(len(y))  # g = ∂L/∂F and h = ∂²L/∂F²


class LogLoss:
    """L = −y ln p − (1 − y) ln(1 − p), where F is the log-odds of p."""

    def best_constant(self, y: Array) -> float:
        return np.log(y.mean() / (1 - y.mean()))

    def derivatives(self, y: Array, F: Array) -> tuple[Array, Array]:
        p = 1 / (1 + np.exp(-F))
        return p - y, p * (1 - p)


Loss = SquaredError | LogLoss


@dataclass
class Boosted:
    start: float
    learning_rate: float
    trees: list[Tree]

    def raw(self, X: Array) -> Array:
        """F = F₀ + rate × (tree 1 + tree 2 + …)"""
        total = sum((predict(tree, X) for tree in self.trees), np.zeros(len(X)))
        return self.start + self.learning_rate * total


def gradient_boosting(
    X: Array, y: Array, loss: Loss, n_estimators: int, learning_rate: float, max_depth: int
) -> Boosted:
    """Each tree learns what the trees before it still get wrong."""
    start, trees = loss.best_constant(y), []
    F = np.full(len(y), start)  # F₀: the one number with the lowest loss
    for _ in range(n_estimators):
        g, h = loss.derivatives(y, F)
        tree = regression_tree(X, -g, max_depth)  # −g is each row's pseudo-residual
        for leaf, rows in leaves(tree, X):
            # Leaf value γ = −Σg / Σh, a Newton step. For squared error: the mean residual.
            leaf.value = -g[rows].sum() / h[rows].sum()
        F = F + learning_rate * predict(tree, X)  # Fₘ = Fₘ₋₁ + rate × γ
        trees.append(tree)
    return Boosted(start, learning_rate, trees)


# 3. XGBoost (Chen and Guestrin, 2016). G and H are the sums of g and h over a node's rows.


@dataclass
class Penalties:
    reg_lambda: float = 1.0  # λ: a leaf of value w costs ½λw²
    gamma: float = 0.0  # the split price: what a split must gain to stay
    min_child_weight: float = 1.0  # the least H that a split may leave on either side


def xgboost_leaf(g: Array, h: Array, reg_lambda: float) -> float:
    """A leaf of value w changes loss plus penalty by about Gw + ½(H + λ)w². This w is best."""
    return -g.sum() / (h.sum() + reg_lambda)  # w = −G / (H + λ)


def xgboost_gain(g: Array, h: Array, left: Rows, reg_lambda: float) -> float:
    """Left score + right score − parent score, as the library has it. The paper takes half."""

    def score(rows: Rows) -> float:
        return g[rows].sum() ** 2 / (h[rows].sum() + reg_lambda)  # G² / (H + λ)

    return score(left) + score(~left) - score(left | ~left)


def xgboost_tree(X: Array, g: Array, h: Array, max_depth: int, penalties: Penalties) -> Tree:
    """Grow by the largest gain. On the way back up, prune the splits that do not pay."""
    leaf = Leaf(xgboost_leaf(g, h, penalties.reg_lambda))
    splits = [
        (j, t)
        for j, column in enumerate(X.T)
        for t in midpoints(column)[::-1]  # from the top, which is how the library settles a tie
        if min(h[column <= t].sum(), h[column > t].sum()) >= penalties.min_child_weight
    ]
    if max_depth == 0 or not splits:
        return leaf
    gains = [xgboost_gain(g, h, X[:, j] <= t, penalties.reg_lambda) for j, t in splits]
    if max(gains) <= 1e-6:  # the library's idea of no gain at all
        return leaf
    feature, threshold = splits[first_best(gains)]
    left = X[:, feature] <= threshold
    sides = [xgboost_tree(X[r], g[r], h[r], max_depth - 1, penalties) for r in (left, ~left)]
    if max(gains) < penalties.gamma and all(isinstance(side, Leaf) for side in sides):
        return leaf  # a weak split stays only if a strong one hangs below it
    return Split(feature, threshold, *sides)


def xgboost(
    X: Array,
    y: Array,
    loss: Loss,
    n_estimators: int,
    learning_rate: float,
    max_depth: int,
    penalties: Penalties,
) -> Boosted:
    """The same loop as gradient boosting, but h and the penalties also choose the splits."""
    start, trees = loss.best_constant(y), []
    F = np.full(len(y), start)
    for _ in range(n_estimators):
        g, h = loss.derivatives(y, F)
        trees.append(xgboost_tree(X, g, h, max_depth, penalties))
        F = F + learning_rate * predict(trees[-1], X)
    return Boosted(start, learning_rate, trees)


# 4. Ridge and the lasso. Each returns w and b, and predicts X @ w + b. RSS = Σ(y − Xw − b)².


def ridge(X: Array, y: Array, alpha: float) -> tuple[Array, float]:
    """The lowest RSS + α Σw². Centring the data leaves the intercept b out of the penalty."""
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    w = np.linalg.solve(Xc.T @ Xc + alpha * np.eye(X.shape[1]), Xc.T @ yc)  # (XᵀX + αI)⁻¹ Xᵀy
    return w, float(y.mean() - X.mean(axis=0) @ w)


def soft_threshold(z: float, amount: float) -> float:
    """Move z towards zero by `amount`, and stop at zero. This is why the lasso drops features."""
    return np.sign(z) * max(abs(z) - amount, 0.0)


def lasso(X: Array, y: Array, alpha: float, sweeps: int = 1000) -> tuple[Array, float]:
    """The lowest RSS / 2n + α Σ|w|: set each w in turn to its best, with the others held still."""
    Xc, yc = X - X.mean(axis=0), y - y.mean()
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, x in enumerate(Xc.T):
            if x.any():  # a constant feature explains nothing
                rest = yc - Xc @ w + x * w[j]  # what the other features leave unexplained
                w[j] = soft_threshold(np.mean(x * rest), alpha) / np.mean(x * x)
    return w, float(y.mean() - X.mean(axis=0) @ w)


if __name__ == "__main__":
    houses = np.array([[60.0, 0], [80, 0], [100, 1], [60, 0], [80, 0], [100, 0]])  # area, central
    prices = np.array([150.0, 200, 250, 130, 180, 220])
    for n in range(4):
        model = gradient_boosting(houses, prices, SquaredError(), n, learning_rate=0.5, max_depth=3)
        print(f"Mean squared error at stage {n}: {np.mean((prices - model.raw(houses)) ** 2):.2f}")
