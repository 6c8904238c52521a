"""LightGBM's estimators and boosters, read from the text that the library saves."""

import re
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.boosting.losses import (
    AbsoluteError,
    LogLoss,
    Loss,
    Quantile,
    Softmax,
    SquaredError,
)
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import NO_DEPTH_LIMIT, Recipe, Training
from gbviz.models.boosting.weights import weighted_mean
from gbviz.models.loading.inputs import ModelReader, category_columns
from gbviz.models.loading.saved import (
    SavedModel,
    SavedTree,
    listed_in,
    refusal,
    require_fitted,
    supported,
)
from gbviz.models.trees.splitting import Rules

# The bits of a split's `decision_type`.
BY_CATEGORY, DEFAULT_LEFT, ZERO_OR_NAN_IS_MISSING = 1, 2, 4 | 8
ABOVE_ALL = 1e300  # the threshold of "present against missing"


def read_estimator(model: Any, table: Any) -> SavedModel:
    require_fitted(model.__sklearn_is_fitted__())
    saved = read_booster(model.booster_, table)
    if saved.classes is None:
        return saved
    return replace(
        saved, classes=getattr(model, "classes_", saved.classes), class_weight=model.class_weight
    )


def read_booster(booster: Any, table: Any) -> SavedModel:
    """Like its `predict`, the saved text stops at the best iteration."""
    text, _end, tail = booster.model_to_string().partition("\nend of trees")
    header, *trees = text.split("\nTree=")
    shape, settings = _fields(header), dict(re.findall(r"^\[(\w+): (.*)\]$", tail, re.MULTILINE))
    supported("boosting type", settings["boosting"], {"gbdt": None})
    if settings.get("linear_tree") == "1":
        raise refusal("its leaves are linear models (linear_tree)")
    if settings["reg_sqrt"] == "1" or float(settings["sigmoid"]) != 1:
        raise refusal("it transforms its sum of trees (reg_sqrt or sigmoid)")
    n_outputs, rate = int(shape["num_tree_per_iteration"]), float(settings["learning_rate"])
    loss = _loss(settings, n_outputs)
    max_depth, samples_rows = int(settings["max_depth"]), int(settings["bagging_freq"]) > 0
    recipe = Recipe(
        loss=loss,
        start=np.zeros(n_outputs),
        order="classic" if isinstance(loss, Quantile) else "newton",
        rules=Rules(
            max_depth=max_depth if max_depth > 0 else NO_DEPTH_LIMIT,
            min_samples_leaf=int(settings["min_data_in_leaf"]),
            min_child_weight=float(settings["min_sum_hessian_in_leaf"]),
            reg_lambda=float(settings["lambda_l2"]),
            reg_alpha=float(settings["lambda_l1"]),
            gamma=float(settings["min_gain_to_split"]),
        ),
        n_estimators=len(trees) // n_outputs,
        learning_rate=rate,
        tree_method="hist",
        max_bin=int(settings["max_bin"]),
        subsample=float(settings["bagging_fraction"]) if samples_rows else 1.0,
    )
    zero_is_missing = settings["zero_as_missing"] == settings["use_missing"] == "1"
    is_number = np.char.startswith(shape["feature_infos"].split(), "[")  # a range, not a list
    reader = ModelReader.of(
        table,
        int(shape["max_feature_idx"]) + 1,
        # The library converts an array of whole numbers to float32.
        float32=isinstance(table, np.ndarray) and table.dtype != float,
        labels=_labels(booster, table),
        missing=np.where(is_number & zero_is_missing, 0.0, np.nan),
    )
    names = [str(name).replace(" ", "_") for name in reader.names or ()]
    if names != booster.feature_name() and sorted(names) == sorted(booster.feature_name()):
        raise ValueError(
            f"X must have the training columns {booster.feature_name()}, in that order"
        )
    return SavedModel(
        library="LightGBM",
        recipe=recipe,
        reader=reader,
        classes=np.arange(max(2, n_outputs)) if loss.classifies else None,
        trees=[_tree(_fields(tree), rate) for tree in trees],
        predict_raw=partial(booster.predict, raw_score=True),
        unknown=frozenset([Unknown.CANDIDATES]),
        scale_pos_weight=float(settings["scale_pos_weight"]) if isinstance(loss, LogLoss) else 1.0,
        covers_are_rows=True,
        hidden_start=partial(_start, loss) if settings["boost_from_average"] == "1" else None,
    )


def _fields(text: str) -> dict[str, str]:
    return dict(line.split("=", 1) for line in text.splitlines() if "=" in line)


def _loss(settings: Mapping[str, str], n_outputs: int) -> Loss:
    losses = {
        "regression": SquaredError(),
        "regression_l1": AbsoluteError(),
        "quantile": Quantile(float(settings["alpha"])),
        "binary": LogLoss(),
        "multiclass": Softmax(n_outputs, n_outputs / max(1, n_outputs - 1)),
    }
    return supported("objective", settings["objective"], losses)


def _labels(booster: Any, table: Any) -> dict[int, list[Any]]:
    """The model lists the labels of its category columns, but not which columns those are."""
    columns, lists = category_columns(table), booster.pandas_categorical or []
    if hasattr(table, "columns") and len(columns) != len(lists):
        raise ValueError(f"X must have {len(lists)} columns of type category, as in training")
    return dict(zip(columns, lists, strict=False))


def _start(loss: Loss, data: Training) -> Floats:
    if isinstance(loss, Softmax):  # not centred, unlike in the other libraries
        return np.log(np.maximum(weighted_mean(data.targets, data.sample_weight), 1e-15))
    return loss.start(data.targets, data.sample_weight)


def _tree(fields: Mapping[str, str], rate: float) -> SavedTree:
    """The library numbers splits and leaves apart. Here the leaves follow the splits."""
    n_leaves = int(fields["num_leaves"])

    def numbers(name: str, kind: type = float) -> Any:
        return np.array(fields.get(name, "").split(), kind)

    def of_splits(values: Any, in_leaves: int = 0) -> Any:
        return np.concatenate([values, np.full(n_leaves, in_leaves, values.dtype)])

    def children(name: str) -> Any:
        child = numbers(name, int)
        return of_splits(np.where(child < 0, n_leaves - 1 + ~child, child), -1)

    kind, threshold = numbers("decision_type", int), numbers("threshold")
    by_category = kind & BY_CATEGORY > 0
    # A feature that had no missing value in training reads one as 0.
    missing_left = np.where(kind & ZERO_OR_NAN_IS_MISSING, kind & DEFAULT_LEFT > 0, threshold >= 0)
    bounds, bits = numbers("cat_boundaries", int), numbers("cat_threshold", np.uint32)
    sets = {int(node): int(threshold[node]) for node in np.flatnonzero(by_category)}
    return SavedTree(
        left=children("left_child"),
        right=children("right_child"),
        feature=of_splits(numbers("split_feature", int)),
        threshold=of_splits(np.where(threshold >= ABOVE_ALL, np.inf, threshold)),
        missing_left=of_splits(missing_left & ~by_category),
        value=np.concatenate([np.zeros(n_leaves - 1), numbers("leaf_value") / rate]),
        gain=of_splits(numbers("split_gain")),
        cover=np.concatenate(
            [numbers("internal_count"), np.resize(numbers("leaf_count"), n_leaves)]
        ),
        codes={node: listed_in(bits[bounds[i] : bounds[i + 1]]) for node, i in sets.items()},
    )
