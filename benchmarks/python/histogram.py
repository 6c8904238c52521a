"""The histogram path on one thread, beside XGBoost's and LightGBM's."""

from collections.abc import Iterator

from lightgbm import LGBMRegressor
from xgboost import XGBRegressor

import gbviz
from benchmarks.python.engine import SIZES, regression_data
from benchmarks.report import Figure, fastest_ms

LARGE = [(20_000, 10, 100, 6), (100_000, 10, 100, 4)]


def _compare(rows: int, columns: int, trees: int, depth: int) -> Iterator[Figure]:
    X, y = regression_data(rows, columns)
    shared = {"n_estimators": trees, "max_depth": depth, "learning_rate": 0.1}
    name = f"Histogram, {rows:,} x {columns}, {trees} trees, depth {depth}"
    ours = fastest_ms(lambda: gbviz.fit_xgboost(X, y, tree_method="hist", **shared))
    if rows <= 5000:
        theirs = fastest_ms(lambda: XGBRegressor(n_jobs=1, **shared).fit(X, y))
        yield Figure(name, ours, theirs, "XGBoost", 2)
    model = LGBMRegressor(n_jobs=1, verbose=-1, num_leaves=2**depth, **shared)
    yield Figure(name, ours, fastest_ms(lambda: model.fit(X, y)), "LightGBM", 0.91)


def measure() -> Iterator[Figure]:
    for size in SIZES[1:] + LARGE:
        yield from _compare(*size)
