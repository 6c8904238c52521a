"""The Boosting page's settings."""

from gbviz.board.setting_kinds import Choice, Number
from gbviz.language.translation import N_
from gbviz.views.shared.data import WrongTargetSettings, data_setting
from gbviz.views.shared.stages import (
    ABOUT_A_ROW,
    ABOUT_TWO_CLASSES,
    CLASSIFICATION_DATA,
    REGRESSION_DATA,
    BoostedSettings,
)

# The arguments of `fit_gradient_boosting`, and then all that makes a run.
ARGUMENTS = (
    "learning_rate", "max_depth", "n_estimators", "loss", "alpha", "subsample",
    "min_samples_split", "min_samples_leaf",
)  # fmt: skip
MODEL = (*ARGUMENTS, "scale_pos_weight", "early_stopping_rounds")


class BoostingSettings(BoostedSettings, WrongTargetSettings):
    data = data_setting(
        [*REGRESSION_DATA, *CLASSIFICATION_DATA],
        resets=("loss", *ABOUT_TWO_CLASSES, "tree_class", "leaf", "node", *ABOUT_A_ROW, "pin"),
    )
    loss = Choice[str | None](
        N_("Loss"), None,
        {
            "squared_error": N_("Squared error"),
            "absolute_error": N_("Absolute error"),
            "huber": N_("Huber"),
            "quantile": N_("Quantile"),
            "log_loss": N_("Log loss"),
            "exponential": N_("Exponential"),
        },
        help=N_("How a mistake is priced. It decides F₀, the residuals and the leaf values."),
    )  # fmt: skip
    alpha = Number(
        N_("Level (alpha)"), 0.9, 0.01, 0.99, step=0.01,
        help=N_("Quantile: the share of rows that should lie below the model. "
                "Huber: the share of residuals that are not clipped."),
    )  # fmt: skip
    subsample = Number(
        N_("Subsample"), 1.0, 0.05, 1, step=0.05,
        help=N_("The share of the rows that each tree sees. The others turn grey."),
    )  # fmt: skip
    min_samples_split = Number(
        N_("Rows to split"), 2, 2, 1000, whole=True,
        help=N_("A node with fewer rows stays a leaf."),
    )  # fmt: skip
    min_samples_leaf = Number(
        N_("Rows per leaf"), 1, 1, 500, whole=True,
        help=N_("A split must leave at least this many rows on each side."),
    )  # fmt: skip
    early_stopping_rounds = Number(
        N_("Early stopping"), 0, 0, 500, whole=True, smallest=1,
        help=N_("Stop when this many trees in a row bring no better validation error. 0 is off."),
    )  # fmt: skip
