"""The Tune tab's default grid, from link to finished board, beside `GridSearchCV`. CPU time."""

import time
from collections.abc import Iterator
from dataclasses import replace

from sklearn.ensemble import GradientBoostingRegressor
from sklearn.model_selection import GridSearchCV

from benchmarks.python.engine import regression_data
from benchmarks.report import Figure, fastest_ms
from gbviz.board import wire
from gbviz.data.dataset import Dataset, Rows
from gbviz.pages import VIEWS

GRID = {"learning_rate": [0.01, 0.03, 0.1, 0.3, 1], "max_depth": [1, 2, 3, 5]}


def _draw(dataset: Dataset) -> None:
    """With every board that is sent on the way."""
    view, dataset = VIEWS[""], replace(dataset, key=object())  # so that nothing is cached
    settings, _problems = view.read({"tab": "tune"})
    while True:
        board = view.board(view.study.of(settings, dataset))
        wire.to_json(wire.whole(view, settings, board))
        if not board.unfinished:
            return


def measure() -> Iterator[Figure]:
    X, y = regression_data(625, 12)
    train, names = Rows(X[:500], y[:500]), tuple(f"x{n}" for n in range(12))
    dataset = Dataset(train, Rows(X[500:], y[500:]), names, "y")
    ours = fastest_ms(lambda: _draw(dataset), clock=time.process_time)
    name = "5 x 4 cells, 5 folds, up to 300 trees, 500 x 12"
    yield Figure(name, ours, limit=3000)
    model = GradientBoostingRegressor(n_estimators=300)
    began = time.process_time()
    GridSearchCV(model, GRID, cv=5, scoring="neg_mean_squared_error", refit=False).fit(*train)
    yield Figure(name, ours, 1000 * (time.process_time() - began), "GridSearchCV", 20)
