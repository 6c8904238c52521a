"""The settings of the Ridge and lasso page."""

from gbviz.board.settings import Choice, Flag, Number
from gbviz.data.built_in.linear_sets import USUAL_JUNK
from gbviz.language import N_
from gbviz.views.shared.data import data_settings

MAX_ALPHA = 1e120
ON_ALPHAS_SCALE = ("alpha", "committed")  # these lose their meaning when the scale changes

DATA = data_settings(
    ["houses", "twins", "polynomial", "diabetes"], resets=[*ON_ALPHAS_SCALE, "w1", "w2"]
)
JUNK = Number(
    "junk", N_("Junk columns"), USUAL_JUNK, 0, 2000, whole=True, smallest=1,
    help=N_("Columns of random numbers that have nothing to do with the target."),
)  # fmt: skip
DEGREE = Number(
    "degree", N_("Degree"), 12, 1, 20, step=1, whole=True,
    help=N_("The highest power of x. Each power is one column."),
)  # fmt: skip

PENALTY = Choice(
    "penalty", N_("Penalty"), "lasso",
    {"ridge": N_("Ridge"), "lasso": N_("Lasso"), "elastic_net": N_("Elastic net")},
    help=N_("Ridge charges for Σw², the lasso for Σ|w|, and the elastic net for a mix of both."),
    resets=ON_ALPHAS_SCALE,
)  # fmt: skip
L1_RATIO = Number(
    "l1_ratio", N_("Mix"), 0.5, 0, 1, step=0.01,
    help=N_("The lasso's share of the penalty, l1_ratio. 0 is ridge and 1 is the lasso."),
)  # fmt: skip
ALPHA = Number(
    "alpha", N_("Alpha"), None, 0, MAX_ALPHA, smallest=1e-3,
    help=N_("The price of large coefficients, as in scikit-learn. 0 is least squares."),
)  # fmt: skip
AXIS = Choice(
    "axis", N_("Path against"), "alpha", {"alpha": N_("Alpha"), "norm": N_("L1 norm Σ|w|")}
)
STANDARDIZE = Flag(
    "standardize", N_("Standardize"), True,
    help=N_("Divide each column by its standard deviation, so that its unit does not matter."),
    resets=(*ON_ALPHAS_SCALE, "w1", "w2"),
)  # fmt: skip
CV = Number(
    "cv", N_("Folds"), 5, 2, 10, step=1, whole=True,
    help=N_("The training rows are cut into folds. Each is predicted by a fit on the others."),
)  # fmt: skip
SCORING = Choice(
    "scoring", N_("Score the folds by"), "neg_mean_squared_error",
    {"neg_mean_squared_error": N_("Mean squared error"), "r2": N_("R²")},
)  # fmt: skip

COMMITTED = Number("committed", N_("Chosen alpha"), None, 0, MAX_ALPHA, smallest=1e-3)
CORRELATION = Number(
    "correlation", N_("Correlation"), 0.5, -0.99, 0.99, step=0.01,
    help=N_("How alike the two columns are. The more alike, the narrower the valley."),
)  # fmt: skip
W1 = Number("w1", N_("Least squares w₁"), None, -1e30, 1e30, step=0.1)
W2 = Number("w2", N_("Least squares w₂"), None, -1e30, 1e30, step=0.1)
UPDATE = Number(
    "update", N_("Update"), 3, 1, 2000, whole=True,
    help=N_("Each update changes one coefficient. Two updates make a sweep."),
)  # fmt: skip
FACTOR = Number(
    "factor", N_("Unit factor"), 1000, 0.001, 1000,
    help=N_("One column is multiplied by this. 1000 turns kilometres into metres."),
)  # fmt: skip
LEARNING_RATE = Number(
    "learning_rate", N_("Learning rate"), 0.01, 0.001, 1,
    help=N_("The share of the best column's slope that each step adds."),
)  # fmt: skip
N_ESTIMATORS = Number("n_estimators", N_("Steps"), 1000, 1, 5000, whole=True)

TAB = Choice(
    "tab", N_("Go deeper"), "choose",
    {
        "choose": N_("Choosing"),
        "compare": N_("Side by side"),
        "bias": N_("Bias, variance"),
        "geometry": N_("Geometry"),
        "shrinkage": N_("Shrinkage"),
        "descent": N_("Descent"),
        "eigenvalues": N_("Eigenvalues"),
        "units": N_("Units"),
        "twins": N_("Twins"),
        "boosting": N_("Boosting"),
    },
)  # fmt: skip

SETTINGS = (
    *(*DATA, JUNK, DEGREE),
    *(PENALTY, L1_RATIO, ALPHA, AXIS, STANDARDIZE, CV, SCORING, TAB),
    *(COMMITTED, CORRELATION, W1, W2, UPDATE, FACTOR, LEARNING_RATE, N_ESTIMATORS),
)
