"""Opening the Ridge and lasso page, and scikit-learn's models to hold against it."""

import re

import numpy as np
from sklearn.linear_model import ElasticNet, Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from gbviz.pages import VIEWS
from tests.boards import Drawn

RIDGE_LASSO = VIEWS["ridge-lasso"]
TIGHT = {"tol": 1e-12, "max_iter": 1_000_000}

MODELS = {
    "ridge": lambda alpha: Ridge(alpha),
    "lasso": lambda alpha: Lasso(alpha, **TIGHT),
    "elastic_net": lambda alpha: ElasticNet(alpha, **TIGHT),
}


def page(query=""):
    drawn = Drawn(f"/ridge-lasso?{query}")
    assert not drawn.problems
    return drawn


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def numbers(text):
    return [float(found) for found in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]\d+)?", text)]


def value_at(drawn, panel, name, alpha):
    x, y = drawn.trace(panel, name)
    return y[np.isclose(x, alpha, rtol=1e-6)].item()
