"""The XGBoost page's settings. Those of the model carry the library's names."""

from dataclasses import replace
from typing import Any

from gbviz.board.settings import Choice, Number
from gbviz.language import N_
from gbviz.models.boosting.recipe import TREE_METHODS
from gbviz.views.shared import stages
from gbviz.views.shared.stages import MAX_DEPTH

LEARNING_RATE = replace(stages.LEARNING_RATE, default=0.3)
N_ESTIMATORS = replace(stages.N_ESTIMATORS, default=30)
STAGE = replace(stages.STAGE, default=1)
REG_LAMBDA = Number(
    "reg_lambda", N_("Lambda (L2 penalty)"), 1.0, 0, 1000, smallest=0.1,
    help=N_("Added to H in every leaf, so it shrinks small leaves most."),
)  # fmt: skip
GAMMA = Number(
    "gamma", N_("Gamma (split price)"), None, 0, 1e30, smallest=1e-3,
    help=N_("The gain that a split must reach to stay. Not the leaf value γ of classic boosting."),
)  # fmt: skip
REG_ALPHA = Number(
    "reg_alpha", N_("Alpha (L1 penalty)"), 0.0, 0, 1e30, smallest=1e-3,
    help=N_("Taken off the size of G in every leaf, so weak leaves become exactly 0."),
)  # fmt: skip
MIN_CHILD_WEIGHT = Number(
    "min_child_weight", N_("Least H in a child"), 1.0, 0, 1000, smallest=0.1,
    help=N_("min_child_weight: the H that a split needs on each side. In regression, its rows."),
)  # fmt: skip
TREE_METHOD = Choice(
    "tree_method", N_("Tree method"), "exact", {method: method for method in TREE_METHODS},
    help=N_("exact tries every cut. hist makes bins once, and approx anew for each tree."),
)  # fmt: skip
MAX_BIN = Number(
    "max_bin", N_("Bins"), 256, 2, 256, whole=True,
    help=N_("The most bins that hist and approx cut a column into."),
)  # fmt: skip
SUBSAMPLE = Number(
    "subsample", N_("Share of rows"), 1.0, 0.1, 1, step=0.05,
    help=N_("Each stage learns from a new random sample of this share of the rows."),
)  # fmt: skip
COLSAMPLE = Number(
    "colsample_bytree", N_("Share of columns"), 1.0, 0.1, 1, step=0.05,
    help=N_("Each tree may use only a random sample of this share of the columns."),
)  # fmt: skip
BASE_SCORE = Number(
    "base_score", N_("Base score"), None, -1e30, 1e30, step=1,
    help=N_("The prediction before any tree. Leave it empty for the best constant."),
)  # fmt: skip

FOLDED = (
    LEARNING_RATE, N_ESTIMATORS, REG_ALPHA, MIN_CHILD_WEIGHT,
    TREE_METHOD, MAX_BIN, SUBSAMPLE, COLSAMPLE, BASE_SCORE,
)  # fmt: skip
MODEL = (REG_LAMBDA, GAMMA, MAX_DEPTH, *FOLDED)

# Settings whose meaning depends on the data, and which therefore do not carry over to other data.
TIED_TO_DATA = (
    "gamma",
    "reg_alpha",
    "base_score",
    "tree_class",
    "leaf",
    "node",
    "feature",
    "question",
)


def example(**values: Any) -> dict[str, Any]:
    """The changes that set up an example: these values, and the defaults for data and model."""
    names = ("rows", "noise", "seed", "stage", *TIED_TO_DATA, *(setting.name for setting in MODEL))
    return dict.fromkeys(names) | values
