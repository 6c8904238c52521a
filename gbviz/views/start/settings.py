"""The settings of the opening pictures."""

from gbviz.board.setting_kinds import Choice, Number
from gbviz.data.built_in.trips import FIRST_HOUR, LAST_HOUR
from gbviz.language.translation import N_
from gbviz.views.shared.data import DataSettings

STUMPS = 60
LINEAR_PICTURES = ("least-squares", "ridge", "lasso")
XGBOOST_PICTURES = ("deep-tree", "gamma", "lambda")


class StartSettings(DataSettings):
    picture = Choice(
        N_("Picture"), "line",
        {
            "line": N_("A straight line"),
            "split": N_("Your split"),
            "stump": N_("Stump"),
            "residuals": N_("Residuals"),
            "second-stump": N_("A second stump"),
            "sum": N_("Two stumps, added"),
            "rate": N_("Learning rate"),
            "boosting": N_("Boosting"),
            "least-squares": N_("Least squares"),
            "ridge": N_("Ridge"),
            "lasso": N_("Lasso"),
            "deep-tree": N_("A deep tree"),
            "gamma": N_("Gamma (split price)"),
            "lambda": N_("Lambda (L2 penalty)"),
        },
    )  # fmt: skip
    data = Choice(N_("Data"), "trips", {"trips": N_("Trips across a city")})
    split = Number(N_("Split at hour"), 10.5, FIRST_HOUR, LAST_HOUR, step=0.1)
    learning_rate = Number(N_("Learning rate"), 0.5, 0.05, 1, step=0.05)
    stage = Number(N_("Stumps"), 0, 0, STUMPS, step=1, whole=True)
    alpha = Number(N_("Alpha"), 0.0, 0, 100, smallest=0.1)
    gamma = Number(N_("Gamma (split price)"), 0.0, 0, 5000, smallest=1)
    reg_lambda = Number(N_("Lambda (L2 penalty)"), 0.0, 0, 100, smallest=0.1)
