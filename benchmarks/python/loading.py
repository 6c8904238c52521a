"""Reading an XGBoost model, and its SHAP values beside the library's own. CPU time, one thread."""

import time
from collections.abc import Iterator
from functools import partial

from xgboost import DMatrix, XGBRegressor

import gbviz
from benchmarks.python.engine import regression_data
from benchmarks.report import Figure, fastest_ms

ROWS, COLUMNS, TREES, EXPLAINED_ROWS = 20_000, 10, 300, 1000

cpu_ms = partial(fastest_ms, clock=time.process_time)


def _compare(depth: int) -> Iterator[Figure]:
    X, y = regression_data(ROWS, COLUMNS)
    model = XGBRegressor(n_estimators=TREES, max_depth=depth, n_jobs=1).fit(X, y)
    run, size = gbviz.load_model(model, X, y), f"{TREES} trees of depth {depth}"
    loading = cpu_ms(lambda: gbviz.load_model(model, X, y))
    yield Figure(f"Load {size}, {ROWS:,} x {COLUMNS}", loading, limit=500)
    rows = X[:EXPLAINED_ROWS]
    ours = cpu_ms(lambda: run.contributions(rows))
    theirs = cpu_ms(lambda: model.get_booster().predict(DMatrix(rows), pred_contribs=True))
    yield Figure(f"SHAP values of {EXPLAINED_ROWS:,} rows, {size}", ours, theirs, "XGBoost", 3)


def measure() -> Iterator[Figure]:
    for depth in (4, 5, 6):
        yield from _compare(depth)
