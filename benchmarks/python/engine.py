"""A fit with all its stages, on one thread, beside scikit-learn and XGBoost."""

from collections.abc import Iterator

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from xgboost import XGBRegressor

import gbviz
from benchmarks.report import Figure, fastest_ms
from gbviz.data.arrays import Floats

# rows, columns, trees, depth
SIZES = [(80, 1, 100, 3), (300, 1, 100, 3), (442, 10, 200, 3), (1500, 3, 50, 6), (5000, 8, 200, 4)]


def regression_data(rows: int, columns: int) -> tuple[Floats, Floats]:
    rng = np.random.default_rng(rows)
    X = rng.normal(size=(rows, columns))
    return X, np.sin(2 * X[:, 0]) + X[:, -1] * X[:, columns // 2] + rng.normal(0, 0.3, rows)


def _compare(rows: int, columns: int, trees: int, depth: int) -> Iterator[Figure]:
    X, y = regression_data(rows, columns)
    shared = {"n_estimators": trees, "max_depth": depth, "learning_rate": 0.1}
    size = f"{rows:,} x {columns}, {trees} trees, depth {depth}"
    ours = fastest_ms(lambda: gbviz.fit_gradient_boosting(X, y, **shared).staged_raw(X))
    theirs = fastest_ms(
        lambda: list(GradientBoostingRegressor(**shared).fit(X, y).staged_predict(X))
    )
    yield Figure(f"Boosting, {size}", ours, theirs, "scikit-learn", 10)
    # XGBoost has no staged prediction, so it is timed for the fit alone, in its favour.
    ours = fastest_ms(lambda: gbviz.fit_xgboost(X, y, **shared).staged_raw(X))
    theirs = fastest_ms(lambda: XGBRegressor(tree_method="exact", n_jobs=1, **shared).fit(X, y))
    yield Figure(f"XGBoost exact, {size}", ours, theirs, "XGBoost", 3)


def measure() -> Iterator[Figure]:
    for size in SIZES:
        yield from _compare(*size)
