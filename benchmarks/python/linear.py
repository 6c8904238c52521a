"""Cross-validated paths beside GridSearchCV, and the Ridge and lasso page on fresh data."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

import gbviz
from benchmarks.report import Figure, fastest_ms
from gbviz.board import wire
from gbviz.data.built_in import catalogue
from gbviz.pages import VIEWS, draw

RIDGE_LASSO = VIEWS["ridge-lasso"]
MODELS = {"ridge": Ridge(), "lasso": Lasso(), "elastic_net": ElasticNet()}
_seeds = count(2)


def _compare(penalty: str) -> Figure:
    """GridSearchCV keeps scikit-learn's loose default tolerance, in its favour."""
    X, y = catalogue.load("houses", 40, 0.4, 1, junk=30).train
    alphas = np.logspace(-2, 1, 100)
    pipeline = Pipeline([("scale", StandardScaler()), ("model", MODELS[penalty])])
    search = GridSearchCV(pipeline, {"model__alpha": alphas}, cv=5)
    ours = fastest_ms(lambda: gbviz.fit_path(X, y, penalty, alphas, scoring="r2"))
    theirs = fastest_ms(lambda: search.fit(X, y))
    return Figure(f"{penalty}, 40 x 32, 100 alphas, 5 folds", ours, theirs, "GridSearchCV", 30)


def _drawing(**link: str) -> Callable[[], bytes]:
    """From a link to the bytes that are sent. A new seed each time keeps the cache out of it."""

    def drawn() -> bytes:
        settings, _problems = RIDGE_LASSO.read(link | {"seed": str(next(_seeds))})
        board = draw(RIDGE_LASSO, settings)
        return wire.to_json(wire.whole(RIDGE_LASSO, settings, board))

    return drawn


def measure() -> Iterator[Figure]:
    yield from map(_compare, MODELS)
    for penalty in MODELS:
        wide = _drawing(penalty=penalty, rows="60", junk="1998")
        yield Figure(f"The page, {penalty}, 60 x 2,000", fastest_ms(wide), limit=2000)
