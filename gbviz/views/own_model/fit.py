"""A Run that was fitted elsewhere, as the Fit that charts and tabs read."""

from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, XGBOOST
from gbviz.charts.fit_clouds import MAX_VALIDATION_POINTS
from gbviz.charts.marks import MAX_POINTS
from gbviz.data.arrays import Integers
from gbviz.data.dataset import Dataset, Rows
from gbviz.explain.leaf_value import is_newton
from gbviz.models import checks
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import learning_curves


def target_name(y: Any) -> str:
    name = getattr(y, "name", None)
    return "y" if name is None else str(name)


def _order(count: int, most_drawn: int) -> Integers | None:
    """Charts draw only the first rows, and a table is often sorted."""
    return np.random.default_rng(0).permutation(count) if count > most_drawn else None


def _reordered(run: Run, order: Integers) -> Run:
    data, weights = run.data, run.data.sample_weight
    features, targets = (values.take(order, axis=1) for values in (data.features, data.targets))
    weights = None if weights is None else weights[order]
    data = replace(data, features=features, targets=targets, sample_weight=weights)
    bags = tuple(np.packbits(run.bag(n + 1)[order]) for n in range(len(run.packed_bags)))
    return replace(run, data=data, packed_bags=bags)


def _training_rows(run: Run) -> Rows:
    targets = run.data.targets
    y = targets[0] if len(targets) == 1 else targets.argmax(axis=0).astype(float)
    return Rows(run.data.features.T, y)


def _validation_rows(run: Run, X: Any, y: Any) -> Rows:
    try:
        features = run.data.reader.read(X)
        return Rows(features.T, checks.known_target(y, run.classes, features.shape[1]))
    except ValueError as error:
        raise ValueError(f"validation: {error}") from None


def fit_of(run: Run, target: str, validation: tuple[Any, Any] | None) -> Fit[Run]:
    """Without validation rows, the curves repeat the training error, and must not be judged."""
    order = _order(run.data.features.shape[1], MAX_POINTS)
    run = run if order is None else _reordered(run, order)
    train = _training_rows(run)
    held_out = _validation_rows(run, *validation) if validation else Rows(train.X[:0], train.y[:0])
    other_order = _order(len(held_out.y), MAX_VALIDATION_POINTS)
    if other_order is not None:
        held_out = Rows(held_out.X[other_order], held_out.y[other_order])
    classes = None if run.classes is None else tuple(map(str, run.classes.tolist()))
    names, features, run = tuple(run.feature_names), run.data.reader.table.features, run.encoded()
    orders = order, other_order
    dataset = Dataset(train, held_out, names, target, classes, orders=orders, features=features)
    curves = learning_curves(run, *(held_out if validation else (train.X[:1], train.y[:1])))
    if not validation:
        accuracy = curves.accuracy and (curves.accuracy[0], curves.accuracy[0])
        curves = replace(curves, validation=curves.training, accuracy=accuracy)
    # These only say what further work will cost: nothing here is ever fitted again.
    depth = int(np.max(run.nodes["depth"], initial=0))
    size = {"n_estimators": run.n_estimators, "max_depth": depth, "tree_method": "hist"}
    method = XGBOOST if is_newton(run.recipe) else BOOSTING
    return Fit(method, dataset, size, run, curves, run.n_estimators)
