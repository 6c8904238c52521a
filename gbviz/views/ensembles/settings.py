"""The page's settings."""

from dataclasses import replace

from gbviz.board.settings import Choice, Number
from gbviz.language import N_
from gbviz.views.shared import stages
from gbviz.views.shared.data import data_settings
from gbviz.views.spoiling import SPOILING

MAX_TREES = 500

TWO_CLASSES = ("circle", "moons", "xor", "spiral", "exam", "breast_cancer")
DATA = data_settings([*TWO_CLASSES, *stages.REGRESSION_DATA], resets=("max_features", "row"))

N_ESTIMATORS = replace(
    stages.N_ESTIMATORS, default=50, high=MAX_TREES,
    help=N_("How many trees the forest and the two boosted models each grow."),
)  # fmt: skip
MAX_DEPTH = replace(
    stages.MAX_DEPTH, label=N_("Depth: tree, forest"), default=10, high=20,
    help=N_("Deep trees follow every row, noise included. A forest averages that away."),
)  # fmt: skip
BOOSTED_DEPTH = replace(
    stages.MAX_DEPTH, name="boosted_depth", label=N_("Boosted depth"), default=2,
    help=N_("The depth of each tree in AdaBoost and gradient boosting. Depth 1 is a stump."),
)  # fmt: skip
LEARNING_RATE = replace(
    stages.LEARNING_RATE, default=0.3,
    help=N_("For gradient boosting: the share of each leaf's value that is added."),
)  # fmt: skip
MAIN_SLIDERS = (N_ESTIMATORS, MAX_DEPTH, BOOSTED_DEPTH, LEARNING_RATE)

MAX_FEATURES = Number(
    "max_features", N_("Features per split"), None, 1, 5000, whole=True,
    help=N_("Each split in the forest picks among this many features, drawn at random."),
)  # fmt: skip
MIN_SAMPLES_LEAF = Number(
    "min_samples_leaf", N_("Fewest rows in a leaf"), 1, 1, 100, whole=True,
    help=N_("For the single tree and the forest. Larger leaves average more noise away."),
)  # fmt: skip
ADABOOST_RATE = Number(
    "adaboost_rate", N_("AdaBoost's rate"), 1.0, 0.01, 2,
    help=N_("Each vote in AdaBoost is multiplied by this."),
)  # fmt: skip

STAGE = replace(
    stages.STAGE, high=MAX_TREES,
    help=N_("How many of each ensemble's trees are in use. The single tree stays as it is."),
)  # fmt: skip

TAB = Choice(
    "tab", N_("Go deeper"), "tree",
    {
        "tree": N_("Inside the tree"),
        "forest": N_("Inside the forest"),
        "adaboost": N_("Inside AdaBoost"),
        "variance": N_("Bias and variance"),
    },
)  # fmt: skip
ROW = Number("row", N_("Row to follow"), 1, 1, 10**6, whole=True)
PERCENTILE = Number(
    "percentile", N_("Others' percentile"), 60, 0, 100, step=1, whole=True,
    help=N_("The lines run along one feature. All others rest at this percentile of their values."),
)  # fmt: skip
SAMPLES = Number(
    "samples", N_("Samples"), 10, 2, 50, step=1, whole=True,
    help=N_("Each method is fitted anew to this many training sets."),
)  # fmt: skip

SETTINGS = (
    *DATA,
    *SPOILING,
    *MAIN_SLIDERS,
    *(MAX_FEATURES, MIN_SAMPLES_LEAF, ADABOOST_RATE),
    *(STAGE, TAB, ROW, PERCENTILE, SAMPLES),
)
