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
from gbviz.models.boosting.weights import weighted_mean
from gbviz.models.features import FeatureReader
from gbviz.models.trees.splitting import Rules

OBJECTIVES = ("reg:squarederror", "binary:logistic", "multi:softprob")


def fit_xgboost(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    objective: str = "reg:squarederror",
    n_estimators: int = 100,
    learning_rate: float = 0.3,
    max_depth: int = 6,
    reg_lambda: float = 1.0,
    reg_alpha: float = 0.0,
    gamma: float = 0.0,
    min_child_weight: float = 1.0,
    scale_pos_weight: float = 1.0,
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
    no limit. `scale_pos_weight` multiplies the weights of the second of two classes. `progress` is
    called with the share of the stages that are done.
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
    weights = checks.sample_weight(sample_weight, target, classes)
    scale = checks.number("scale_pos_weight", scale_pos_weight, 0, checks.HEAVIEST)
    if scale != 1 and not isinstance(loss, LogLoss):
        raise ValueError("scale_pos_weight needs objective='binary:logistic'; use sample_weight")
    data = Training(reader, features, loss.targets(target), classes, weights, scale)
    recipe = Recipe(
        loss=loss,
        start=_start(loss, data, base_score),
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


def _start(loss: Loss, data: Training, base_score: float | None) -> Floats:
    if base_score is None and data.scale_pos_weight != 1:
        # The library then takes one Newton step from F = 0, which stops short of the log-odds.
        g, h = loss.derivatives(data.targets, np.zeros(data.targets.shape))
        return -weighted_mean(g, data.weights) / weighted_mean(h, data.weights)
    if base_score is None:
        return loss.start(data.targets, data.weights)
    if isinstance(loss, LogLoss):  # there, base_score is a probability
        return logit([checks.number("base_score", base_score, 0, 1, exclude=(0, 1))])
    return np.full(len(data.targets), checks.number("base_score", base_score, -math.inf))
