"""The Boosting page's settings."""

from gbviz.board.settings import Choice, Number, Text
from gbviz.explain.leaf import LEAF, NODE, ROW
from gbviz.language import N_
from gbviz.views.shared import stages as boosted
from gbviz.views.shared.data import data_settings
from gbviz.views.shared.stages import LEARNING_RATE, MAX_DEPTH, N_ESTIMATORS, STAGE, TREE_CLASS
from gbviz.views.spoiling import SPOILING

LOSS = Choice(
    "loss", N_("Loss"), None,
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
ALPHA = Number(
    "alpha", N_("Level (alpha)"), 0.9, 0.01, 0.99, step=0.01,
    help=N_("Quantile: the share of rows that should lie below the model. "
            "Huber: the share of residuals that are not clipped."),
)  # fmt: skip
SUBSAMPLE = Number(
    "subsample", N_("Subsample"), 1.0, 0.05, 1, step=0.05,
    help=N_("The share of the rows that each tree sees. The others turn grey."),
)  # fmt: skip
MIN_SAMPLES_SPLIT = Number(
    "min_samples_split", N_("Rows to split"), 2, 2, 1000, whole=True,
    help=N_("A node with fewer rows stays a leaf."),
)  # fmt: skip
MIN_SAMPLES_LEAF = Number(
    "min_samples_leaf", N_("Rows per leaf"), 1, 1, 500, whole=True,
    help=N_("A split must leave at least this many rows on each side."),
)  # fmt: skip
EARLY_STOPPING = Number(
    "early_stopping_rounds", N_("Early stopping"), 0, 0, 500, whole=True, smallest=1,
    help=N_("Stop when this many trees in a row bring no better validation error. 0 is off."),
)  # fmt: skip
THRESHOLD = Number(
    "threshold", N_("Threshold"), 0.5, 0.01, 0.99, step=0.01,
    help=N_("Above this probability, a row is given the second class."),
)  # fmt: skip

# The arguments of `fit_gradient_boosting`, and with early stopping all that makes a run.
ARGUMENTS = (
    LEARNING_RATE, MAX_DEPTH, N_ESTIMATORS, LOSS, ALPHA, SUBSAMPLE, MIN_SAMPLES_SPLIT,
    MIN_SAMPLES_LEAF,
)  # fmt: skip
MODEL = (*ARGUMENTS, EARLY_STOPPING)

PIN = Text("pin", N_("Pinned run"), "", max_length=400)
SWEEP = Choice(
    "sweep", N_("Try several values of"), LEARNING_RATE.name,
    {s.name: s.label for s in (LEARNING_RATE, MAX_DEPTH, MIN_SAMPLES_LEAF, SUBSAMPLE, LOSS)},
)  # fmt: skip

# With no tab in the link, the page opens the one that explains what was clicked.
TAB = Choice(
    "tab", N_("Go deeper"), None,
    {
        "leaves": N_("Leaves"),
        "split": N_("Why this split"),
        "row": N_("One row"),
        "stages": N_("All stages"),
        "loss": N_("Loss"),
        "probability": N_("Probability"),
        "compare": N_("Compare"),
        "algorithm": N_("Algorithm"),
    },
)  # fmt: skip

DATA = data_settings(
    [*boosted.REGRESSION_DATA, *boosted.CLASSIFICATION_DATA],
    resets=[setting.name for setting in (LOSS, THRESHOLD, TREE_CLASS, LEAF, NODE, ROW)],
)
SETTINGS = (
    *DATA, *SPOILING, *MODEL, THRESHOLD, TREE_CLASS, STAGE, LEAF, NODE, ROW, PIN, SWEEP, TAB,
)  # fmt: skip
