"""scikit-learn's GradientBoostingRegressor and GradientBoostingClassifier."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gbviz.data.arrays import Integers
from gbviz.models.boosting.gradient_boosting import named_losses
from gbviz.models.boosting.losses import (
    Loss,
)
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import NO_DEPTH_LIMIT, Recipe, Training
from gbviz.models.boosting.sampling import row_samples
from gbviz.models.loading.inputs import ModelReader
from gbviz.models.loading.saved import SavedModel, SavedTree, refusal, require_fitted, supported
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import Rules


def read(model: Any, table: Any) -> SavedModel:
    require_fitted(hasattr(model, "estimators_"))
    if not _starts_from_a_constant(model.init_):
        raise refusal("it starts from another model's predictions (init), not from a constant")
    classes = getattr(model, "classes_", None)
    n_features, n_rows = model.n_features_in_, table.shape[0]
    if model.n_iter_no_change is not None:
        n_rows -= math.ceil(model.validation_fraction * n_rows)
    rules = Rules(
        max_depth=int(model.max_depth or NO_DEPTH_LIMIT),
        min_samples_split=max(2, _rows(model.min_samples_split, n_rows)),
        min_samples_leaf=_rows(model.min_samples_leaf, n_rows),
    )
    recipe = Recipe(
        loss=loss_of(model.loss, getattr(model, "alpha", None), classes),
        start=model._raw_predict_init(np.zeros((1, n_features), np.float32))[0],
        order="classic",
        rules=rules,
        n_estimators=len(model.estimators_),
        learning_rate=float(model.learning_rate),
        subsample=float(model.subsample),
    )
    searched_all = model.max_features_ == n_features and not model.min_weight_fraction_leaf
    return SavedModel(
        library="scikit-learn",
        recipe=recipe,
        reader=ModelReader.of(table, n_features, float32=True),
        classes=classes,
        trees=[read_tree(estimator.tree_, rules) for estimator in model.estimators_.ravel()],
        predict_raw=model.predict if classes is None else model.decision_function,
        unknown=frozenset(() if searched_all else [Unknown.CANDIDATES]),
        redraw_bags=partial(_bags, model),
    )


def loss_of(name: Any, level: Any, classes: NDArray[Any] | None) -> Loss:
    return supported("loss", name, named_losses(0 if classes is None else len(classes), level))


def rows_kept_for_training(data: Training, held_out: float, seed: int) -> Integers:
    """In the order in which scikit-learn keeps them, when it sets rows aside to stop early."""
    from sklearn.model_selection import train_test_split

    strata = None
    if data.classes is not None:
        strata = data.targets[0] if len(data.targets) == 1 else data.targets.argmax(axis=0)
    rows = np.arange(data.features.shape[1])
    return train_test_split(rows, test_size=held_out, stratify=strata, random_state=seed)[0]


def _starts_from_a_constant(init: Any) -> bool:
    is_dummy = type(init).__name__ in ("DummyRegressor", "DummyClassifier")
    return init == "zero" or (is_dummy and init.strategy not in ("stratified", "uniform"))


def _rows(limit: float, n_rows: int) -> int:
    """A limit may be given as a share of the rows."""
    return int(limit) if isinstance(limit, Integral) else math.ceil(limit * n_rows)


def read_tree(tree: Any, rules: Rules) -> SavedTree:
    left, right, cover = tree.children_left, tree.children_right, tree.weighted_n_node_samples
    stop = np.where(tree.impurity <= np.finfo(float).eps, Stop.PURE, Stop.UNKNOWN)
    stop[tree.n_node_samples < 2 * rules.min_samples_leaf] = Stop.SMALL_CHILD
    stop[tree.n_node_samples < rules.min_samples_split] = Stop.FEW_ROWS
    with np.errstate(all="ignore"):
        squares = cover * tree.impurity
        gain = squares - squares[np.maximum(left, 0)] - squares[np.maximum(right, 0)]
    return SavedTree(
        left, right, tree.feature, tree.threshold, tree.missing_go_to_left,
        tree.value[:, 0, -1], gain, cover, stop=stop,
    )  # fmt: skip


def _bags(model: Any, data: Training) -> Sequence[NDArray[np.uint8]]:
    stops_early, seed = model.n_iter_no_change is not None, model.random_state
    if not isinstance(seed, Integral) or (model.subsample == 1 and not stops_early):
        return ()
    n_rows = data.features.shape[1]
    rows: Integers = np.arange(n_rows)
    if stops_early:
        rows = rows_kept_for_training(data, model.validation_fraction, int(seed))
    bags = []
    samples = row_samples(len(rows), model.subsample, len(data.targets), int(seed))
    for sample in islice(samples, len(model.estimators_)):
        bag = np.zeros(n_rows, bool)
        bag[rows] = sample
        bags.append(np.packbits(bag))
    return bags
