"""scikit-learn's HistGradientBoostingRegressor and HistGradientBoostingClassifier.

Their trees have no public form, so this reads private attributes. `load_model` then checks the
result against the model's own predictions.
"""

from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gbviz.data.arrays import Integers
from gbviz.models.boosting.losses import Quantile
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import NO_DEPTH_LIMIT, Recipe, Training
from gbviz.models.loading.inputs import ModelReader
from gbviz.models.loading.saved import SavedModel, SavedTree, listed_in, require_fitted
from gbviz.models.loading.scikit_learn import loss_of, rows_kept_for_training
from gbviz.models.trees.splitting import Rules


def read(model: Any, table: Any) -> SavedModel:
    require_fitted(hasattr(model, "_predictors"))
    classes, rate = getattr(model, "classes_", None), float(model.learning_rate)
    loss = loss_of(model.loss, getattr(model, "quantile", None), classes)
    recipe = Recipe(
        loss=loss,
        start=model._baseline_prediction.ravel().astype(float),
        order="classic" if isinstance(loss, Quantile) else "newton",
        rules=Rules(
            max_depth=int(model.max_depth or NO_DEPTH_LIMIT),
            min_samples_leaf=int(model.min_samples_leaf),
            reg_lambda=float(model.l2_regularization),
        ),
        n_estimators=len(model._predictors),
        learning_rate=rate,
        tree_method="hist",
        max_bin=int(model.max_bins),
    )
    labels, n_features = _labels(model), model.n_features_in_
    # The model moves the columns that hold categories to the front.
    columns = np.array([*labels, *(i for i in range(n_features) if i not in labels)])
    return SavedModel(
        library="scikit-learn",
        recipe=recipe,
        reader=ModelReader.of(
            table, n_features, float32=False, labels=labels, arrays_hold_codes=False
        ),
        classes=classes,
        trees=[_tree(tree, columns, rate) for stage in model._predictors for tree in stage],
        predict_raw=model.predict if classes is None else model.decision_function,
        unknown=frozenset([Unknown.CANDIDATES]),
        class_weight=getattr(model, "class_weight", None),
        covers_are_rows=True,
        redraw_bags=partial(_bags, model),
    )


def _labels(model: Any) -> dict[int, list[Any]]:
    if model.is_categorical_ is None:
        return {}
    lists = model._preprocessor.named_transformers_["encoder"].categories_
    features = np.flatnonzero(model.is_categorical_).tolist()
    return {i: own[~pd.isna(own)].tolist() for i, own in zip(features, lists, strict=True)}


def _tree(predictor: Any, columns: Integers, rate: float) -> SavedTree:
    nodes = predictor.nodes
    is_leaf = nodes["is_leaf"].astype(bool)
    by_category = np.flatnonzero(nodes["is_categorical"] & ~is_leaf).tolist()
    bitsets = predictor.raw_left_cat_bitsets
    return SavedTree(
        left=np.where(is_leaf, -1, nodes["left"].astype(np.intp)),
        right=nodes["right"],
        feature=columns[nodes["feature_idx"]],
        threshold=nodes["num_threshold"],
        missing_left=nodes["missing_go_to_left"],
        value=nodes["value"] / rate,
        gain=nodes["gain"],
        cover=nodes["count"],
        codes={i: listed_in(bitsets[nodes["bitset_idx"][i]]) for i in by_category},
    )


def _bags(model: Any, data: Training) -> Sequence[NDArray[np.uint8]]:
    n_rows = data.features.shape[1]
    held_out = n_rows - int(model._predictors[0][0].nodes["count"][0])
    if not model.do_early_stopping_ or held_out <= 0:
        return ()
    bag = np.zeros(n_rows, bool)
    bag[rows_kept_for_training(data, held_out, model._random_seed)] = True
    return [np.packbits(bag)] * len(model._predictors)
