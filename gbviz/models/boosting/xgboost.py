"""XGBoost (Chen and Guestrin, 2016), with that library's names and conventions."""

import math
from typing import Any

import numpy as np
from scipy.special import logit

from gbviz.data.arrays import Floats
from gbviz.models import checks
from gbviz.models.boosting.loop import Progress, boost
from gbviz.models.boosting.losses import LogLoss, Loss, Softmax, SquaredError
from gbviz.models.boosting.recipe import NO_DEPTH_LIMIT, TREE_METHODS, Recipe, Training
from gbviz.models.boosting.run import Run
from gbviz.models.features import FeatureReader
from gbviz.models.trees.splitting import Rules

OBJECTIVES = ("reg:squarederror", "binary:logistic", "multi:softprob")


def fit_xgboost(
    X: Any,
    y: Any,
    *,
    objective: str = "reg:squarederror",
    n_estimators: int = 100,
    learning_rate: float = 0.3,
    max_depth: int = 6,
    reg_lambda: float = 1.0,
    reg_alpha: float = 0.0,
    gamma: float = 0.0,
    min_child_weight: float = 1.0,
    base_score: float | None = None,
    tree_method: str = "exact",
    max_bin: int = 256,
    subsample: float = 1.0,
    colsample_bytree: float = 1.0,
    random_state: int | None = 0,
    progress: Progress | None = None,
) -> Run:
    """Fit what `XGBRegressor` or `XGBClassifier` would. X may hold NaN.

    The default `tree_method` here is "exact", where the library's is "hist". `max_depth=0` means
    no limit. `progress` is called with the share of the stages that are done.
    """
    checks.one_of("objective", objective, OBJECTIVES)
    reader, features = FeatureReader.learn(X, allow_missing=True)
    loss: Loss
    if objective == "reg:squarederror":
        classes, target, loss = None, checks.numeric_target(y, features.shape[1]), SquaredError()
    else:
        classes, target = checks.class_target(y, features.shape[1])
        if objective == "binary:logistic" and len(classes) > 2:
            raise ValueError(
                f"objective='binary:logistic' needs 2 classes, but y holds {len(classes)}; "
                "use 'multi:softprob'"
            )
        loss = LogLoss() if objective == "binary:logistic" else Softmax(len(classes), 2.0)
    data = Training(reader, features, loss.targets(target), classes)
    recipe = Recipe(
        loss=loss,
        start=_start(loss, data.targets, base_score),
        order="newton",
        rules=Rules(
            max_depth=checks.whole_number("max_depth", max_depth, 0) or NO_DEPTH_LIMIT,
            min_child_weight=checks.number("min_child_weight", min_child_weight, 0),
            reg_lambda=checks.number("reg_lambda", reg_lambda, 0),
            reg_alpha=checks.number("reg_alpha", reg_alpha, 0),
            gamma=checks.number("gamma", gamma, 0),
            like_xgboost=True,
        ),
        n_estimators=checks.whole_number("n_estimators", n_estimators, 1),
        learning_rate=checks.number("learning_rate", learning_rate, 0),
        tree_method=checks.one_of("tree_method", tree_method, TREE_METHODS),
        max_bin=checks.whole_number("max_bin", max_bin, 2, 2**16 - 1),
        subsample=checks.number("subsample", subsample, 0, 1, exclude=(0,)),
        colsample=checks.number("colsample_bytree", colsample_bytree, 0, 1, exclude=(0,)),
        seed=checks.seed(random_state),
    )
    return boost(data, recipe, progress)


def _start(loss: Loss, targets: Floats, base_score: float | None) -> Floats:
    if base_score is None:
        return loss.start(targets)
    if isinstance(loss, LogLoss):  # there, base_score is a probability
        return logit([checks.number("base_score", base_score, 0, 1, exclude=(0, 1))])
    return np.full(len(targets), checks.number("base_score", base_score, -math.inf))
