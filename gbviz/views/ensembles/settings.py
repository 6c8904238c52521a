"""The page's settings."""

from dataclasses import replace

from gbviz.board.setting_kinds import Number
from gbviz.board.settings import Settings
from gbviz.language.translation import N_
from gbviz.views.shared.data import WrongTargetSettings, data_setting
from gbviz.views.shared.stages import REGRESSION_DATA, StageSettings

MAX_TREES = 500

TWO_CLASSES = ("circle", "moons", "xor", "spiral", "exam", "breast_cancer")


class EnsemblesSettings(StageSettings, WrongTargetSettings):
    data = data_setting([*TWO_CLASSES, *REGRESSION_DATA], resets=("max_features", "row"))
    tab = replace(Settings.tab, default="tree")
    n_estimators = replace(
        StageSettings.n_estimators, default=50, high=MAX_TREES,
        help=N_("How many trees the forest and the two boosted models each grow."),
    )  # fmt: skip
    max_depth = replace(
        StageSettings.max_depth, label=N_("Depth: tree, forest"), default=10, high=20,
        help=N_("Deep trees follow every row, noise included. A forest averages that away."),
    )  # fmt: skip
    boosted_depth = replace(
        StageSettings.max_depth, label=N_("Boosted depth"), default=2,
        help=N_("The depth of each tree in AdaBoost and gradient boosting. Depth 1 is a stump."),
    )  # fmt: skip
    learning_rate = replace(
        StageSettings.learning_rate, default=0.3,
        help=N_("For gradient boosting: the share of each leaf's value that is added."),
    )  # fmt: skip
    stage = replace(
        StageSettings.stage, high=MAX_TREES,
        help=N_("How many of each ensemble's trees are in use. The single tree stays as it is."),
    )  # fmt: skip
    max_features = Number[int | None](
        N_("Features per split"), None, 1, 5000, whole=True,
        help=N_("Each split in the forest picks among this many features, drawn at random."),
    )  # fmt: skip
    min_samples_leaf = Number(
        N_("Fewest rows in a leaf"), 1, 1, 100, whole=True,
        help=N_("For the single tree and the forest. Larger leaves average more noise away."),
    )  # fmt: skip
    adaboost_rate = Number(
        N_("AdaBoost's rate"), 1.0, 0.01, 2,
        help=N_("Each vote in AdaBoost is multiplied by this."),
    )  # fmt: skip
    row = Number(N_("Row to follow"), 1, 1, 10**6, whole=True)
    percentile = Number(
        N_("Others' percentile"), 60, 0, 100, step=1, whole=True,
        help=N_("The lines run along one feature. All others rest at this "
                "percentile of their values."),
    )  # fmt: skip
    samples = Number(
        N_("Samples"), 10, 2, 50, step=1, whole=True,
        help=N_("Each method is fitted anew to this many training sets."),
    )  # fmt: skip
