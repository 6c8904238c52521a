"""The labs of An Introduction to Statistical Learning, in the app and in scikit-learn."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.linear_model import Lasso
from sklearn.metrics import confusion_matrix, mean_squared_error
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.boards import Drawn
from tests.install_tools import islp_data
from tests.tables import own

pytestmark = pytest.mark.slow

BOSTON = "Boston", {"target": "medv", "percent": 70}
HITTERS = "Hitters", {"target": "Salary", "log_target": True, "split": "first", "first_rows": 200}
CARAVAN = "Caravan", {"target": "Purchase", "split": "first", "first_rows": 1000}


def table(name, wishes):
    return own((islp_data() / f"{name}.csv").read_bytes(), **wishes)


def read(name, target):
    """In the file's order of columns, by which the library breaks ties."""
    frame = pd.read_csv(islp_data() / f"{name}.csv").dropna()
    columns = (pd.get_dummies(frame[[name]], drop_first=True) for name in frame if name != target)
    return pd.concat(columns, axis=1), frame[target]


def boosted(lab, rate, trees, more="&engine=library"):
    return Drawn(f"/?data=upload&learning_rate={rate}&n_estimators={trees}{more}", table(*lab))


@pytest.mark.slow
def test_boston_gives_the_books_error():
    assert round(boosted(BOSTON, 0.001, 5000).study.fit.errors[1], 2) == 14.48


@pytest.mark.slow
def test_the_log_salary_of_hitters():
    X, y = read("Hitters", "Salary")
    theirs = GradientBoostingRegressor(n_estimators=1000, learning_rate=0.01, random_state=0)
    error = mean_squared_error(
        np.log(y[200:]), theirs.fit(X[:200], np.log(y[:200])).predict(X[200:])
    )
    assert boosted(HITTERS, 0.01, 1000).study.fit.errors[1] == pytest.approx(error)


def test_the_lasso_on_all_of_hitters():
    X, y = read("Hitters", "Salary")
    hitters = table("Hitters", {"target": "Salary", "split": "all"})
    fit = Drawn("/ridge-lasso?data=upload&alpha=3", hitters).study.fits[0]
    theirs = make_pipeline(StandardScaler(), Lasso(3, tol=1e-12, max_iter=10**6)).fit(X, y)
    names = [name.replace(" = ", "_") for name in fit.dataset.feature_names]
    expected = pd.Series(theirs[-1].coef_, X.columns)[names]
    np.testing.assert_allclose(fit.model.coefs[fit.position], expected, atol=1e-5)
    folds = KFold(5, shuffle=True, random_state=0)
    scores = cross_val_score(theirs, X, y, cv=folds, scoring="neg_mean_squared_error")
    assert fit.errors[1] == pytest.approx(-scores.mean())


@pytest.mark.slow
def test_caravans_confusion_matrix():
    page = boosted(CARAVAN, 0.01, 1000, "&engine=library&tab=probability&threshold=0.2")
    X, y = read("Caravan", "Purchase")
    theirs = GradientBoostingClassifier(n_estimators=1000, learning_rate=0.01, random_state=0)
    buys = theirs.fit(X[:1000], y[:1000]).predict_proba(X[1000:])[:, 1] > 0.2
    counts = re.findall(r"\b\d+\b(?!%)", page.text("confusion"))[:4]
    assert list(map(int, counts)) == confusion_matrix(y[1000:] == "Yes", buys).ravel().tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lab", "rate", "trees"),
    [(BOSTON, 0.001, 500), (HITTERS, 0.01, 1000), (CARAVAN, 0.01, 100)],
    ids=["Boston", "Hitters", "Caravan"],
)
def test_our_engine_first_parts_from_the_library_at_a_tie(lab, rate, trees):
    page = boosted(lab, rate, trees, "&tab=export")
    if button := re.search(r'"check": "(\w+)"', page.panels["check"].html.unescape()):
        page = boosted(lab, rate, trees, f"&tab=export&check={button[1]}")
    assert re.search(r"\btie", page.text("check"))
