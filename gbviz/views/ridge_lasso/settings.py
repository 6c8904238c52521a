"""The settings of the Ridge and lasso page."""

from dataclasses import replace

from gbviz.board.methods import PENALTIES
from gbviz.board.setting_kinds import Choice, Flag, Number, Text
from gbviz.board.settings import Settings
from gbviz.data.built_in.linear_sets import USUAL_JUNK
from gbviz.language.translation import N_
from gbviz.views.shared.data import DataSettings, data_setting

MAX_ALPHA = 1e120
ON_ALPHAS_SCALE = (
    "alpha",
    "committed",
    "committed_on",
)  # these lose their meaning when the scale changes
SEAL = ("committed",)  # other rows, or another model, seal the test score again


class LinearSettings(DataSettings):
    data = data_setting(
        ["houses", "twins", "polynomial", "diabetes"], [*ON_ALPHAS_SCALE, "w1", "w2"]
    )
    rows = replace(DataSettings.rows, resets=SEAL)
    noise = replace(DataSettings.noise, resets=SEAL)
    seed = replace(DataSettings.seed, resets=SEAL)
    tab = replace(Settings.tab, default="choose")
    junk = Number(
        N_("Junk columns"), USUAL_JUNK, 0, 2000, whole=True, smallest=1,
        help=N_("Columns of random numbers that have nothing to do with the target."),
        resets=SEAL,
    )  # fmt: skip
    degree = Number(
        N_("Degree"), 12, 1, 20, step=1, whole=True,
        help=N_("The highest power of x. Each power is one column."),
        resets=SEAL,
    )  # fmt: skip
    penalty = Choice(
        N_("Penalty"), "lasso",
        {name: method.title for name, method in PENALTIES.items()},
        help=N_("Ridge charges for Σw², the lasso for Σ|w|, and the elastic net "
                "for a mix of both."),
        resets=ON_ALPHAS_SCALE,
    )  # fmt: skip
    l1_ratio = Number(
        N_("Mix"), 0.5, 0, 1, step=0.01,
        help=N_("The lasso's share of the penalty, l1_ratio. 0 is ridge and 1 is the lasso."),
        resets=SEAL,
    )  # fmt: skip
    alpha = Number[float | None](
        N_("Alpha"), None, 0, MAX_ALPHA, smallest=1e-3,
        help=N_("The price of large coefficients, as in scikit-learn. 0 is least squares."),
    )  # fmt: skip
    axis = Choice(N_("Path against"), "alpha", {"alpha": N_("Alpha"), "norm": N_("L1 norm Σ|w|")})
    standardize = Flag(
        N_("Standardize"), True,
        help=N_("Divide each column by its standard deviation, so that its unit does not matter."),
        resets=(*ON_ALPHAS_SCALE, "w1", "w2"),
    )  # fmt: skip
    cv = Number(
        N_("Folds"), 5, 2, 10, step=1, whole=True,
        help=N_("The training rows are cut into folds. Each is predicted by a fit on the others."),
    )  # fmt: skip
    scoring = Choice(
        N_("Score the folds by"), "neg_mean_squared_error",
        {"neg_mean_squared_error": N_("Mean squared error"), "r2": N_("R²")},
    )  # fmt: skip
    committed = Number[float | None](N_("Chosen alpha"), None, 0, MAX_ALPHA, smallest=1e-3)
    committed_on = Text(N_("Chosen alpha"), "", max_length=8)  # which upload it was chosen for
    correlation = Number(
        N_("Correlation"), 0.5, -0.99, 0.99, step=0.01,
        help=N_("How alike the two columns are. The more alike, the narrower the valley."),
    )  # fmt: skip
    w1 = Number[float | None](N_("Least squares w₁"), None, -1e30, 1e30, step=0.1)
    w2 = Number[float | None](N_("Least squares w₂"), None, -1e30, 1e30, step=0.1)
    update = Number(
        N_("Update"), 3, 1, 2000, whole=True,
        help=N_("Each update changes one coefficient. Two updates make a sweep."),
    )  # fmt: skip
    factor = Number(
        N_("Unit factor"), 1000.0, 0.001, 1000,
        help=N_("One column is multiplied by this. 1000 turns kilometres into metres."),
    )  # fmt: skip
    learning_rate = Number(
        N_("Learning rate"), 0.01, 0.001, 1,
        help=N_("The share of the best column's slope that each step adds."),
    )  # fmt: skip
    n_estimators = Number(N_("Steps"), 1000, 1, 5000, whole=True)
