"""The By hand page's settings."""

from dataclasses import replace
from typing import Any

from gbviz.board.setting_kinds import Choice, Number, Text
from gbviz.board.settings import Settings
from gbviz.language.translation import N_
from gbviz.views.by_hand.examples import EXAMPLES
from gbviz.views.by_hand.pasting import PastableCells
from gbviz.views.shared.stages import TREES
from gbviz.views.xgboost.settings import XGBoostSettings

MAX_DECIMALS = 10


PENALTIES = ("reg_lambda", "gamma", "min_child_weight")
OF_THE_TABLE = ("cells", "task", "positive", "base_score")


def _open_ended(setting: Number[Any], **changes: Any) -> Number[float | None]:
    return replace(setting, default=None, **changes)


class HandSettings(Settings):
    data = Choice(
        N_("Example"), "houses", {name: example.title for name, example in EXAMPLES.items()},
        resets=(*OF_THE_TABLE, "method", *TREES, *PENALTIES, "decimals", "step"),
    )  # fmt: skip
    cells = PastableCells(
        N_("Table"), "", max_length=3000, put_aside=N_("Your table was put aside.")
    )
    task = Choice(
        N_("The last column holds"), "auto",
        {
            "auto": N_("Whatever it looks like"),
            "regression": N_("Numbers"),
            "classification": N_("Two classes"),
        },
        help=N_("Words, or only 0 and 1, look like classes."),
    )  # fmt: skip
    positive = Text(
        N_("Positive class"), "",
        help=N_("The class that counts as 1. The model gives its probability."),
    )  # fmt: skip
    decimals = Number[int | None](
        N_("Decimals"), None, 0, MAX_DECIMALS, step=1, whole=True,
        help=N_("Only what is shown is rounded. If you work from it, your last digits may differ."),
    )  # fmt: skip
    step = Number(
        N_("Step"), 1, 1, 1000, step=1, whole=True,
        help=N_("One formula at a time. The arrow keys step too."),
    )  # fmt: skip
    # The model's defaults come from the example.
    method = Choice[str | None](
        N_("Method"), None, {"classic": N_("Gradient boosting"), "xgboost": N_("XGBoost")},
        resets=("step",),
    )  # fmt: skip
    learning_rate = _open_ended(XGBoostSettings.learning_rate)
    max_depth = _open_ended(XGBoostSettings.max_depth, high=4)
    n_estimators = _open_ended(XGBoostSettings.n_estimators, high=10, step=1)
    reg_lambda = _open_ended(XGBoostSettings.reg_lambda)
    gamma = _open_ended(XGBoostSettings.gamma)
    min_child_weight = _open_ended(XGBoostSettings.min_child_weight)
    base_score = replace(
        XGBoostSettings.base_score,
        help=N_("The prediction before any tree. Many exercises use 0.5, as XGBoost once did. "
                "Leave it empty for the best constant."),
    )  # fmt: skip
