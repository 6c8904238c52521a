"""The errors of a library's fitted trees at each stage, taken the way the script takes them."""

from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import TREE, TreeEnsemble
from gbviz.data.arrays import Floats
from gbviz.export.library import constant, estimator
from gbviz.export.measures import measure_of, xgboost_metric
from gbviz.models.ensembles.bias_variance import through_stage


def watching(model: Fit[Any]) -> dict[str, Any]:
    """The options with which XGBoost's `fit` records its errors."""
    parts = model.dataset.train, model.dataset.held_out
    return {"eval_set": [tuple(rows) for rows in parts if len(rows.y)], "verbose": False}


def _recorded(model: Fit[Any], library: Any) -> Floats:
    start = estimator(model).build().set_params(n_estimators=1, learning_rate=0, n_jobs=1)
    start.fit(*model.dataset.train, **watching(model))
    metric, power = xgboost_metric(model)
    records = [[rows[metric] for rows in each.evals_result().values()] for each in (start, library)]
    return np.hstack(records) ** power


def _predictions(model: Fit[Any], library: Any, X: Floats, method: str) -> Iterator[Floats]:
    """From stage 0."""
    is_ensemble = isinstance(model.method, TreeEnsemble)
    dummy = constant(model.dataset)
    start = dummy.build().fit(*model.dataset.train) if is_ensemble else library.init_
    later: Iterable[Floats]
    if model.method is TREE:
        later = [library.predict(X)]
    elif model.method.name != "forest":
        later = getattr(library, f"staged_{method}")(X)
    elif model.dataset.classes:
        totals = accumulate(tree.predict_proba(X) for tree in library.estimators_)
        later = ((total / count).argmax(axis=1) for count, total in enumerate(totals, 1))
    else:
        totals = accumulate(tree.predict(X) for tree in library.estimators_)
        later = (total / count for count, total in enumerate(totals, 1))
    return chain([getattr(start, method)(X)], later)


def staged_errors(model: Fit[Any], library: Any, X: Floats) -> Floats:
    """(training or held out, stages + 1). `X` is the training rows, then the held-out rows."""
    if model.method.name == "xgboost":
        return _recorded(model, library)
    measure, y, held_out_y = measure_of(model), model.dataset.train.y, model.dataset.held_out.y
    errors = [
        (measure.of(y, predicted[: len(y)]), measure.of(held_out_y, predicted[len(y) :]))
        for predicted in _predictions(model, library, X, measure.method)
    ]
    last = len(model.curves.training) - 1  # AdaBoost may have stopped before it
    return np.array([through_stage(row, last) for row in np.transpose(errors)])
