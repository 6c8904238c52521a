"""XGBoost's estimators and boosters, read from the JSON that the library saves."""

import json
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy.special import logit

from gbviz.data.arrays import Floats, Mask
from gbviz.models.boosting.losses import (
    AbsoluteError,
    LogLoss,
    Loss,
    Quantile,
    Softmax,
    SquaredError,
)
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import NO_DEPTH_LIMIT, Recipe
from gbviz.models.loading.inputs import ModelReader, category_columns
from gbviz.models.loading.saved import SavedModel, SavedTree, refusal, require_fitted, supported
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import Rules

Arrays = Mapping[str, Any]  # one saved tree

_METHODS = {"grow_colmaker": "exact", "grow_histmaker": "approx"}
_SHARES_OF_COLUMNS = ("colsample_bytree", "colsample_bylevel", "colsample_bynode")
# A booster that was saved to a file comes back with these, whatever it was trained with.
_DEFAULTS = {"eta": 0.3, "lambda": 1, "alpha": 0, "gamma": 0, "max_depth": 6, "subsample": 1}


def read_estimator(model: Any, table: Any) -> SavedModel:
    """An estimator predicts with the trees up to its best iteration; a booster with all."""
    require_fitted(model.__sklearn_is_fitted__())
    if callable(model.objective):
        raise refusal("its objective is a function of your own")
    booster = model.get_booster()
    if (best := booster.attr("best_iteration")) is not None and model.booster != "gblinear":
        booster = booster[: int(best) + 1]
    return read_booster(booster, table, np.nan if model.missing is None else model.missing)


def read_booster(booster: Any, table: Any, missing: float = np.nan) -> SavedModel:
    config = json.loads(booster.save_config())["learner"]["gradient_booster"]
    supported("booster", config["name"], {"gbtree": None})
    learner = json.loads(booster.save_raw("json"), object_hook=_compact)["learner"]
    model, shape = learner["gradient_booster"]["model"], learner["learner_model_param"]
    if int(model["gbtree_model_param"]["num_parallel_tree"]) > 1:
        raise refusal("it is a forest (num_parallel_tree is above 1)")
    if int(shape["num_target"]) > 1 or any(tree["outputs"] > 1 for tree in model["trees"]):
        raise refusal("it predicts several targets, or several classes with one tree")
    if "weight_drop" in learner["gradient_booster"] or "weight_drop" in model:
        raise refusal("it drops trees (dart)")
    n_outputs, n_features = max(1, int(shape["num_class"])), int(shape["num_feature"])
    loss = _loss(learner["objective"], n_outputs)
    settings = _numbers(config["tree_train_param"])
    known = not _were_reset(settings, model["trees"], loss)
    recipe = Recipe(
        loss=loss,
        start=_start(shape["base_score"], learner["objective"]["name"], n_outputs),
        order="classic" if isinstance(loss, Quantile) else "newton",
        rules=_rules(settings) if known else Rules(NO_DEPTH_LIMIT, like_xgboost=True),
        n_estimators=len(model["trees"]) // n_outputs,
        learning_rate=settings["eta"] if known else 1.0,
        tree_method=_METHODS.get(config["updater"][0]["name"] if config["updater"] else "", "hist"),
        max_bin=int(settings["max_bin"]),
        subsample=settings["subsample"],
    )
    labels = _labels(booster, model, table)
    reader = ModelReader.of(
        table, n_features, float32=True, labels=labels, missing=missing, absent=np.nan
    )
    if (
        booster.feature_names
        and reader.names
        and list(map(str, reader.names)) != booster.feature_names
    ):
        raise ValueError(f"X must have the training columns {booster.feature_names}, in that order")

    scale = learner["objective"].get("reg_loss_param", {}).get("scale_pos_weight", 1)
    unknown = set() if known else {Unknown.SETTINGS}
    if recipe.tree_method != "exact" or not _searched_everything(config["tree_train_param"]):
        unknown.add(Unknown.CANDIDATES)
    return SavedModel(
        library="XGBoost",
        recipe=recipe,
        reader=reader,
        classes=np.arange(max(2, n_outputs)) if loss.classifies else None,
        trees=[_tree(tree, recipe.learning_rate) for tree in model["trees"]],
        predict_raw=partial(
            booster.inplace_predict, predict_type="margin", missing=missing, validate_features=False
        ),
        unknown=frozenset(unknown),
        scale_pos_weight=float(scale) if isinstance(loss, LogLoss) else 1.0,
        precision=float(np.finfo(np.float32).eps),
    )


def _compact(saved: dict[str, Any]) -> dict[str, Any]:
    """Turn each tree's lists into arrays as it is parsed, which keeps a large model small."""
    if "left_children" not in saved:
        return saved
    arrays = {name: np.array(value) for name, value in saved.items() if isinstance(value, list)}
    for name in ("split_conditions", "base_weights", "loss_changes", "sum_hessian"):
        arrays[name] = arrays[name].astype(np.float32).astype(float)
    return arrays | {"outputs": int(saved["tree_param"]["size_leaf_vector"])}


def _numbers(settings: Mapping[str, str]) -> dict[str, float]:
    """As they were typed: 0.3, where the library holds the float32 0.300000012."""
    names = (*_DEFAULTS, "min_child_weight", "max_bin")
    return {name: float(str(np.float32(settings[name]))) for name in names}


def _rules(settings: Mapping[str, float]) -> Rules:
    return Rules(
        max_depth=int(settings["max_depth"]) or NO_DEPTH_LIMIT,
        min_child_weight=settings["min_child_weight"],
        reg_lambda=settings["lambda"],
        reg_alpha=settings["alpha"],
        gamma=settings["gamma"],
        like_xgboost=True,
    )


def _searched_everything(settings: Mapping[str, str]) -> bool:
    is_free = (
        not settings["interaction_constraints"] and "1" not in settings["monotone_constraints"]
    )
    return is_free and all(float(settings[name]) == 1 for name in _SHARES_OF_COLUMNS)


def _were_reset(settings: Mapping[str, float], trees: Sequence[Arrays], loss: Loss) -> bool:
    """Whether the settings are the defaults, although the trees were grown with others.

    A split's gain is the sum of w²(H + lambda) over its children, less its own. With w read from
    the leaves, that holds only for the true learning rate and lambda.
    """
    if any(settings[name] != value for name, value in _DEFAULTS.items()):
        return False
    if isinstance(loss, Quantile):  # its leaves are replaced after growing, so nothing can be told
        return True
    for tree in trees[:10]:
        left, right = tree["left_children"], tree["right_children"]
        w = np.where(left < 0, tree["split_conditions"] / settings["eta"], tree["base_weights"])
        score, forks = w**2 * (tree["sum_hessian"] + settings["lambda"]), left >= 0
        children = score[left[forks]] + score[right[forks]]
        if not np.allclose(children, score[forks] + tree["loss_changes"][forks], rtol=1e-4):
            return True
        depth, level = 0, np.array([0])
        while len(level := level[forks[level]]):
            depth, level = depth + 1, np.concatenate([left[level], right[level]])
        if depth > settings["max_depth"]:
            return True
    return False


def _loss(objective: Mapping[str, Any], n_outputs: int) -> Loss:
    level = objective.get("quantile_loss_param", {}).get("quantile_alpha", "0.5")
    losses = {
        "reg:squarederror": SquaredError(),
        "reg:absoluteerror": AbsoluteError(),
        "reg:quantileerror": Quantile(float(str(np.float32(level.strip("[()],"))))),
        "binary:logistic": LogLoss(),
        "binary:logitraw": LogLoss(),
        "multi:softprob": Softmax(n_outputs, 2.0),
        "multi:softmax": Softmax(n_outputs, 2.0),
    }
    return supported("objective", objective["name"], losses)


def _start(base_score: str, objective: str, n_outputs: int) -> Floats:
    score = np.array(base_score.strip("[]").split(","), np.float32).astype(float)
    return np.resize(logit(score) if objective == "binary:logistic" else score, n_outputs)


def _labels(booster: Any, model: Mapping[str, Any], table: Any) -> dict[int, list[Any]]:
    """From version 3.1 the model keeps its categories. Before, it trusts the table's."""
    labels = category_columns(table)
    # It cuts labels short by counting characters as bytes, so it keeps only ASCII ones whole.
    are_whole = all(str(label).isascii() for own in labels.values() for label in own)
    if not (labels and are_whole and model.get("cats", {}).get("enc")):
        return labels
    saved = booster.get_categories(export_to_arrow=True).to_arrow()
    return {i: own.to_pylist() for i, (_name, own) in enumerate(saved) if own is not None}


def _tree(tree: Arrays, rate: float) -> SavedTree:
    left, right = tree["left_children"], tree["right_children"]
    missing_left = tree["default_left"].astype(bool)
    slices = zip(tree["categories_segments"], tree["categories_sizes"], strict=True)
    lists = (tree["categories"][start : start + size] for start, size in slices)
    codes = dict(zip(tree["categories_nodes"].tolist(), lists, strict=True))
    # The library sends the listed categories right, and we send them left.
    mirrored: Mask = tree["split_type"].astype(bool) & (left >= 0)
    # Pruning leaves the children in the file, although nothing leads to them any more.
    was_pruned = np.zeros(len(left), bool)
    was_pruned[tree["parents"][1:]] = True
    left[mirrored], right[mirrored] = right[mirrored], left[mirrored]
    return SavedTree(
        left=left,
        right=right,
        feature=tree["split_indices"],
        threshold=np.where(mirrored, 0.0, tree["split_conditions"]),
        missing_left=missing_left ^ mirrored,
        value=tree["split_conditions"] / (rate or 1.0),
        gain=tree["loss_changes"],
        cover=tree["sum_hessian"],
        codes=codes,
        stop=np.where(was_pruned, Stop.GAMMA, Stop.UNKNOWN),
    )
