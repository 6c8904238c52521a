"""The XGBoost page's settings. Those of the model carry the library's names."""

from dataclasses import replace
from typing import Any

from gbviz.board.setting_kinds import Choice, Number, Preset
from gbviz.board.settings import Settings
from gbviz.data.built_in.xgboost_sets import TABLES
from gbviz.language.translation import N_
from gbviz.models.boosting.recipe import TREE_METHODS
from gbviz.views.shared.data import UPLOAD, data_setting
from gbviz.views.shared.stages import (
    ABOUT_A_ROW,
    ABOUT_TWO_CLASSES,
    CLASSIFICATION_DATA,
    MAX_TREES,
    REGRESSION_DATA,
    XGBOOST_DEFAULTS,
    BoostedSettings,
)

FOLDED = (
    "learning_rate", "n_estimators", "reg_alpha", "min_child_weight",
    "tree_method", "max_bin", "subsample", "colsample_bytree", "base_score",
)  # fmt: skip
ARGUMENTS = ("reg_lambda", "gamma", "max_depth", *FOLDED)
MODEL = (*ARGUMENTS, "scale_pos_weight")
# Settings whose meaning depends on the data, and which therefore do not carry over to other data.
TIED_TO_DATA = (
    "gamma",
    "reg_alpha",
    "base_score",
    "tree_class",
    "leaf",
    "node",
    "question",
    "pin",
    *ABOUT_A_ROW,
)
_DATA = data_setting(
    [*REGRESSION_DATA, "switches", "gaps", "border", *CLASSIFICATION_DATA, *TABLES],
    (*TIED_TO_DATA, *ABOUT_TWO_CLASSES),
)


class XGBoostSettings(BoostedSettings):
    data = Preset(
        _DATA.label, _DATA.default, _DATA.options, resets=_DATA.resets,
        supplies={UPLOAD: XGBOOST_DEFAULTS | {"stage": MAX_TREES}},
    )  # fmt: skip
    tab = replace(Settings.tab, default="leaves", resets=("node",))
    learning_rate = replace(BoostedSettings.learning_rate, default=0.3)
    n_estimators = replace(BoostedSettings.n_estimators, default=30)
    stage = replace(BoostedSettings.stage, default=1)
    reg_lambda = Number(
        N_("Lambda (L2 penalty)"), 1.0, 0, 1000, smallest=0.1,
        help=N_("Added to H in every leaf, so it shrinks small leaves most."),
    )  # fmt: skip
    gamma = Number[float | None](
        N_("Gamma (split price)"), None, 0, 1e30, smallest=1e-3,
        help=N_("The gain that a split must reach to stay. Not the leaf value γ "
                "of classic boosting."),
    )  # fmt: skip
    reg_alpha = Number(
        N_("Alpha (L1 penalty)"), 0.0, 0, 1e30, smallest=1e-3,
        help=N_("Taken off the size of G in every leaf, so weak leaves become exactly 0."),
    )  # fmt: skip
    min_child_weight = Number(
        N_("Least H in a child"), 1.0, 0, 1000, smallest=0.1,
        help=N_("min_child_weight: the H that a split needs on each side. In "
                "regression, its rows."),
    )  # fmt: skip
    tree_method = Choice(
        N_("Tree method"), "exact", {method: method for method in TREE_METHODS},
        help=N_("exact tries every cut. hist makes bins once, and approx anew for each tree."),
    )  # fmt: skip
    max_bin = Number(
        N_("Bins"), 256, 2, 256, whole=True,
        help=N_("The most bins that hist and approx cut a column into."),
    )  # fmt: skip
    subsample = Number(
        N_("Share of rows"), 1.0, 0.1, 1, step=0.05,
        help=N_("Each stage learns from a new random sample of this share of the rows."),
    )  # fmt: skip
    colsample_bytree = Number(
        N_("Share of columns"), 1.0, 0.1, 1, step=0.05,
        help=N_("Each tree may use only a random sample of this share of the columns."),
    )  # fmt: skip
    base_score = Number[float | None](
        N_("Base score"), None, -1e30, 1e30, step=1,
        help=N_("The prediction before any tree. Leave it empty for the best constant."),
    )  # fmt: skip


def example(**values: Any) -> dict[str, Any]:
    """The changes that set up an example: these values, and the defaults for data and model."""
    names = ("rows", "noise", "seed", "stage", "engine", *TIED_TO_DATA, *MODEL)
    return dict.fromkeys(names) | values
