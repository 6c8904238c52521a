"""Random problems, and what "equal to the library up to the first tie" means.

Equal gains are common in small nodes. scikit-learn breaks such ties at random and XGBoost by
float32 rounding, and after one different split two correct runs have nothing left in common. So a
run must equal the library's at every stage before the first difference, and that difference must
be a split of the same gain.
"""

from typing import NamedTuple

import numpy as np
from hypothesis import strategies as st


def problem(seed, rows, columns, classes=0, missing=0.0, levels=None):
    """X is exact in float32, which is what both libraries compute with."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns))
    if levels:
        X = np.round(X * levels / 4)
    X = X.astype(np.float32).astype(float)
    y = np.sin(2 * X[:, 0]) + X[:, -1] * X[:, columns // 2] / 2 + rng.normal(0, 0.5, rows)
    if classes:
        y = np.searchsorted(np.quantile(y, np.linspace(0.1, 1, classes + 1)[1:-1]), y)
    X[rng.random(X.shape) < missing] = np.nan
    return X, y


def problems(classes=0, missing=(0.0,), levels=(None, None, 12)):
    sizes = st.integers(30, 300), st.integers(1, 5)
    options = st.just(classes), st.sampled_from(missing), st.sampled_from(levels)
    return st.builds(problem, st.integers(0, 10**6), *sizes, *options)


def weights(seed, rows):
    """Exact in float32, and a tenth of them 0."""
    rng = np.random.default_rng(seed)
    return (rng.lognormal(size=rows) * (rng.random(rows) > 0.1)).astype(np.float32).astype(float)


def maybe_weights(rows):
    return st.none() | st.builds(weights, st.integers(0, 10**6), st.just(rows))


class Fork(NamedTuple):
    """A split of any tree. A leaf is None."""

    goes_left: np.ndarray  # for every row of X
    left: "Fork | None"
    right: "Fork | None"


def our_forks(tree, X, index=0):
    node = tree.nodes[index]
    if not node.splits:
        return None
    x = X[:, node.feature]
    left = np.where(np.isnan(x), node.missing_left, x < node.left_below)
    return Fork(left, our_forks(tree, X, node.left), our_forks(tree, X, node.left + 1))


def disagreements(ours, theirs, rows):
    """(rows, our left side, their left side) at each highest node where two trees differ."""
    if ours and theirs and (ours.goes_left == theirs.goes_left)[rows].all():
        yield from disagreements(ours.left, theirs.left, rows & ours.goes_left)
        yield from disagreements(ours.right, theirs.right, rows & ~ours.goes_left)
    elif ours and theirs and (ours.goes_left != theirs.goes_left)[rows].all():  # mirrored
        yield from disagreements(ours.left, theirs.right, rows & ours.goes_left)
        yield from disagreements(ours.right, theirs.left, rows & ~ours.goes_left)
    elif ours or theirs:
        yield rows, ours.goes_left if ours else None, theirs.goes_left if theirs else None


def score(g, h, reg_lambda=0.0, reg_alpha=0.0):
    return max(abs(g.sum()) - reg_alpha, 0) ** 2 / (h.sum() + reg_lambda)


def gain(g, h, rows, left, *penalties):
    """Straight from the definition. No split gains nothing."""
    if left is None:
        return 0.0
    children = sum(score(g[side], h[side], *penalties) for side in (rows & left, rows & ~left))
    return children - score(g[rows], h[rows], *penalties)


def first_difference(ours, theirs, tolerance):
    """The first stage (from 1) at which two staged predictions differ, or None."""
    differs = ~(np.abs(ours - theirs) <= tolerance).reshape(len(ours), -1).all(axis=1)
    return int(differs.argmax()) + 1 if differs.any() else None
