"""Classic gradient boosting (Friedman, 2001), with scikit-learn's names and conventions."""

from typing import Any

from gbviz.models import checks
from gbviz.models.boosting.loop import Progress, boost
from gbviz.models.boosting.losses import (
    AbsoluteError,
    Exponential,
    Huber,
    LogLoss,
    Loss,
    Quantile,
    Softmax,
    SquaredError,
)
from gbviz.models.boosting.recipe import Recipe, Training, depth_limit
from gbviz.models.boosting.run import Run
from gbviz.models.features import FeatureReader
from gbviz.models.trees.splitting import Rules


def named_losses(n_classes: int, alpha: float = 0.9) -> dict[str, Loss]:
    """Those for so many classes, or with 0 for a number. The default comes first."""
    if n_classes > 2:
        return {"log_loss": Softmax(n_classes)}
    if n_classes:
        return {"log_loss": LogLoss(), "exponential": Exponential()}
    return {
        "squared_error": SquaredError(),
        "absolute_error": AbsoluteError(),
        "huber": Huber(alpha),
        "quantile": Quantile(alpha),
    }


REGRESSION_LOSSES, CLASSIFICATION_LOSSES = tuple(named_losses(0)), tuple(named_losses(2))


def fit_gradient_boosting(
    X: Any,
    y: Any,
    sample_weight: Any = None,
    *,
    loss: str = "squared_error",
    n_estimators: int = 100,
    learning_rate: float = 0.1,
    max_depth: int | None = 3,
    min_samples_split: int = 2,
    min_samples_leaf: int = 1,
    subsample: float = 1.0,
    alpha: float = 0.9,
    random_state: int | None = 0,
    tree_method: str = "exact",
    allow_missing: bool = False,
    progress: Progress | None = None,
) -> Run:
    """Fit what `GradientBoostingRegressor` or `GradientBoostingClassifier` would.

    `loss="log_loss"` and `"exponential"` classify. `alpha` is the level of the quantile and Huber
    losses. Three arguments go beyond scikit-learn: `tree_method="hist"` bins a large table,
    `allow_missing` sends NaN to the better side of each split, and `progress` is called with the
    share of the stages that are done.
    """
    checks.one_of("loss", loss, REGRESSION_LOSSES + CLASSIFICATION_LOSSES)
    alpha = checks.number("alpha", alpha, 0, 1, exclude=(0, 1))
    reader, features = FeatureReader.learn(X, allow_missing=allow_missing)
    if loss in CLASSIFICATION_LOSSES:
        classes, target = checks.class_target(y, features.shape[1])
    else:
        classes, target = None, checks.numeric_target(y, features.shape[1])
    n_classes = 0 if classes is None else len(classes)
    if not (chosen := named_losses(n_classes, alpha).get(loss)):
        raise ValueError(f"loss={loss!r} needs 2 classes, but y holds {n_classes}")
    weights = checks.sample_weight(sample_weight, target, classes)
    data = Training(reader, features, chosen.targets(target), classes, weights)
    recipe = Recipe(
        loss=chosen,
        start=chosen.start(data.targets, weights),
        order="classic",
        rules=Rules(
            max_depth=depth_limit(max_depth),
            min_samples_split=checks.whole_number("min_samples_split", min_samples_split, 2),
            min_samples_leaf=checks.whole_number("min_samples_leaf", min_samples_leaf, 1),
        ),
        n_estimators=checks.whole_number("n_estimators", n_estimators, 1),
        learning_rate=checks.number("learning_rate", learning_rate, 0),
        tree_method=checks.one_of("tree_method", tree_method, ("exact", "hist")),
        subsample=checks.number("subsample", subsample, 0, 1, exclude=(0,)),
        seed=checks.seed(random_state),
    )
    return boost(data, recipe, progress)
