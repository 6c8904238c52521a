"""The errors that a script prints: by their names in scikit-learn, and as plain formulas."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import TreeEnsemble
from gbviz.data.arrays import Floats
from gbviz.export.library import has_trees
from gbviz.models.boosting.losses import Quantile, SquaredError


class Measure(NamedTuple):
    """A function of `sklearn.metrics`. Its checks would cost more than a stage of a small fit."""

    function: str
    name: str  # in a CSV's headings
    per_row: Callable[[Floats, Floats], Any]  # from y and the predictions
    extra: str = ""  # further arguments, as source
    method: str = "predict"

    @property
    def path(self) -> str:
        return f"sklearn.metrics.{self.function}"

    def source(self, y: str, predicted: str) -> str:
        return f"{self.function}({y}, {predicted}{self.extra})"

    def of(self, y: Floats, predicted: Floats) -> float:
        return float(np.mean(self.per_row(y, predicted))) if len(y) else np.nan


def _log_losses(y: Floats, probabilities: Floats) -> Floats:
    least = np.finfo(float).eps
    return -np.log(np.clip(probabilities[np.arange(len(y)), y.astype(int)], least, 1 - least))


MSE = Measure("mean_squared_error", "mse", lambda y, p: (y - p) ** 2)
MAE = Measure("mean_absolute_error", "mae", lambda y, p: np.abs(y - p))
SHARE_WRONG = Measure("zero_one_loss", "share_wrong", np.not_equal)
LOG_LOSS = Measure(
    "log_loss", "log_loss", _log_losses, ", labels=range(len(classes))", "predict_proba"
)


def _pinball(level: float) -> Measure:
    def losses(y: Floats, predicted: Floats) -> Floats:
        return (y - predicted) * (level - (y < predicted))

    return Measure("mean_pinball_loss", "quantile_loss", losses, f", alpha={level}")


def measure_of(model: Fit[Any]) -> Measure:
    """What this fit's curves show."""
    if isinstance(model.method, TreeEnsemble):
        return SHARE_WRONG if model.dataset.classes else MSE
    if model.dataset.classes:
        return LOG_LOSS
    if not has_trees(model) or isinstance(loss := model.run.recipe.loss, SquaredError):
        return MSE
    return _pinball(loss.level) if type(loss) is Quantile else MAE


def xgboost_metric(model: Fit[Any]) -> tuple[str, int]:
    """The name under which XGBoost records the error, and the power that makes it ours."""
    metric = {0: "rmse", 2: "logloss"}.get(len(model.dataset.classes or ()), "mlogloss")
    return metric, 2 if metric == "rmse" else 1
