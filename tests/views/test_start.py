"""The opening pictures, against scikit-learn and XGBoost."""

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.preprocessing import scale
from sklearn.tree import DecisionTreeRegressor
from xgboost import XGBRegressor

from tests.boards import Drawn


def stumps(n, rate):
    return GradientBoostingRegressor(n_estimators=n, learning_rate=rate, max_depth=1)


def deep_tree(**prices):
    shape = {"n_estimators": 1, "learning_rate": 1, "max_depth": 8, "tree_method": "exact"}
    return XGBRegressor(**shape, **{"reg_lambda": 0} | prices, n_jobs=1)


def at_trips(drawn, name):
    """Where a staircase stands at each trip's hour."""
    hours, minutes = drawn.trace("picture", name)
    return minutes[hours.searchsorted(drawn.dataset.train.X[:, 0], side="right") - 1]


@pytest.mark.parametrize(
    ("link", "model"),
    [
        ("stump", DecisionTreeRegressor(max_depth=1)),
        ("sum", stumps(2, 1)),
        ("rate&learning_rate=0.3", stumps(1, 0.3)),
        ("boosting&stage=25", stumps(25, 0.5)),
        ("deep-tree&gamma=100", deep_tree()),
        ("gamma&gamma=100", deep_tree(gamma=100)),
        ("lambda&reg_lambda=3", deep_tree(reg_lambda=3)),
    ],
)
def test_the_staircase_is_the_librarys(link, model):
    drawn = Drawn(f"/start?picture={link}")
    X, y = drawn.dataset.train
    assert at_trips(drawn, "model") == pytest.approx(model.fit(X, y).predict(X), abs=1e-3)


@pytest.mark.parametrize(
    ("picture", "model"),
    [("least-squares", LinearRegression()), ("ridge", Ridge(2)), ("lasso", Lasso(2, tol=1e-10))],
)
def test_the_bars_are_the_librarys_coefficients(picture, model):
    drawn = Drawn(f"/start?picture={picture}&alpha=2")
    X, y = drawn.dataset.train
    bars = np.concatenate([drawn.trace("picture", name)[0][1::3] for name in ("real", "dice")])
    assert bars == pytest.approx(model.fit(scale(X), y).coef_, abs=1e-4)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_slider_can_match_the_computers_split_and_cannot_beat_it(seed):
    study = Drawn(f"/start?picture=split&seed={seed}").study
    X, y = study.dataset.train
    best = np.std(y - DecisionTreeRegressor(max_depth=1).fit(X, y).predict(X))
    errors = [study.but(split=tenths / 10).own_error for tenths in range(50, 211)]
    assert min(errors) == pytest.approx(best) and errors[-1] == pytest.approx(y.std())


def test_each_trip_glides_to_its_residual_and_the_second_stump_is_fitted_to_those():
    drawn = Drawn("/start?picture=residuals")
    X, y = drawn.dataset.train
    left = y - DecisionTreeRegressor(max_depth=1).fit(X, y).predict(X)
    dots = next(trace for trace in drawn.panels["picture"].traces if trace["name"] == "residuals")
    assert dots["meta"]["from"] == pytest.approx(y) and dots["y"] == pytest.approx(left, abs=1e-4)
    second = DecisionTreeRegressor(max_depth=1).fit(X, left).predict(X)
    assert at_trips(Drawn("/start?picture=second-stump"), "stump") == pytest.approx(second)
