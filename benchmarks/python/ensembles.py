"""The random forest and AdaBoost, beside scikit-learn's."""

from collections.abc import Iterator

from sklearn.ensemble import AdaBoostClassifier, RandomForestRegressor

from benchmarks.python.engine import regression_data
from benchmarks.report import Figure, fastest_ms
from gbviz.models.ensembles.adaboost import fit_adaboost
from gbviz.models.ensembles.forest import fit_forest

SIZES = [(200, 2), (442, 10), (5000, 8)]  # rows, columns
TREES = 50


def _compare(rows: int, columns: int) -> Iterator[Figure]:
    X, y = regression_data(rows, columns)
    size = f"{rows:,} x {columns}, {TREES} trees"
    ours = fastest_ms(lambda: fit_forest(X, y, n_estimators=TREES, max_depth=10))
    theirs = fastest_ms(lambda: RandomForestRegressor(TREES, max_depth=10).fit(X, y))
    yield Figure(f"Random forest, {size}", ours, theirs, "scikit-learn")
    ours = fastest_ms(lambda: fit_adaboost(X, y > 0, n_estimators=TREES))
    theirs = fastest_ms(lambda: AdaBoostClassifier(n_estimators=TREES).fit(X, y > 0))
    yield Figure(f"AdaBoost, {size}", ours, theirs, "scikit-learn")


def measure() -> Iterator[Figure]:
    for size in SIZES:
        yield from _compare(*size)
