"""Each loss beside scikit-learn's, and the Boosting page with its longest run."""

from collections.abc import Iterator

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

import gbviz
from benchmarks.python.engine import regression_data
from benchmarks.report import Figure, fastest_ms
from gbviz.board import wire
from gbviz.board.board import Board
from gbviz.data.dataset import Dataset, Rows
from gbviz.models.boosting.gradient_boosting import REGRESSION_LOSSES
from gbviz.pages import VIEWS

BOOSTING = VIEWS[""]
SIZES = [(300, 2, 100), (442, 10, 100)]  # rows, columns, trees
# The loss, and its number of classes.
LOSSES = [
    *((loss, 0) for loss in REGRESSION_LOSSES),
    ("log_loss", 2),
    ("exponential", 2),
    ("log_loss", 3),
]


def _compare(loss: str, classes: int, rows: int, columns: int, trees: int) -> Figure:
    X, y = regression_data(rows, columns)
    library, name = GradientBoostingRegressor, loss
    if classes:
        y = np.digitize(y, np.quantile(y, np.arange(1, classes) / classes))
        library, name = GradientBoostingClassifier, f"{loss}, {classes} classes"
    arguments = {"loss": loss, "n_estimators": trees, "max_depth": 3}
    ours = fastest_ms(lambda: gbviz.fit_gradient_boosting(X, y, **arguments))
    theirs = fastest_ms(lambda: library(**arguments).fit(X, y))
    return Figure(f"{name}, {rows} x {columns}, {trees} trees", ours, theirs, "scikit-learn", 8)


def _longest_run() -> Iterator[Figure]:
    X, y = regression_data(1000, 12)
    names = tuple(f"x{i}" for i in range(12))
    link = {"n_estimators": "5000", "learning_rate": "0.001"}
    settings, _problems = BOOSTING.read(link)

    def first_frame() -> Board:
        # Each new Dataset has a key of its own, so nothing comes from the cache.
        dataset = Dataset(Rows(X[:500], y[:500]), Rows(X[500:], y[500:]), names, "y")
        board = BOOSTING.board(BOOSTING.study.of(settings, dataset))
        wire.to_json(wire.whole(BOOSTING, settings, board))
        return board

    yield Figure(
        "5,000 trees on 500 x 12: fit and first frame", fastest_ms(first_frame), limit=2000
    )
    board = first_frame()
    batch_ms = fastest_ms(lambda: wire.to_json(wire.batch(board, 6)))
    yield Figure(f"The same: {wire.BATCH_SIZE} late frames, for scrubbing", batch_ms, limit=300)


def measure() -> Iterator[Figure]:
    for size in SIZES:
        for loss in LOSSES:
            yield _compare(*loss, *size)
    yield from _longest_run()
