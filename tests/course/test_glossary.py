import numpy as np
import pytest
from lightgbm import LGBMRegressor
from lightgbm.basic import _ConfigAliases
from sklearn.ensemble import GradientBoostingRegressor, HistGradientBoostingRegressor
from sklearn.linear_model import Lasso
from sklearn.preprocessing import StandardScaler
from xgboost import XGBRegressor

from gbviz.course.glossary import NAMES
from gbviz.pages import VIEWS
from tests.boards import Drawn


def listed(library):
    return {getattr(names, library) for names in NAMES} - {""}


def test_scikit_learn_has_each_name_and_the_starred_ones_only_with_histograms():
    starred = {name for name in listed("scikit_learn") if name.endswith("*")}
    classic, binned = GradientBoostingRegressor(), HistGradientBoostingRegressor()
    assert listed("scikit_learn") - starred <= classic.get_params().keys()
    assert {name[:-1] for name in starred} <= binned.get_params().keys() - classic.get_params()


def test_xgboost_has_each_name():
    assert listed("xgboost") <= XGBRegressor().get_params().keys()


def test_lightgbm_has_each_name():
    known = {name for names in _ConfigAliases._get_all_param_aliases().values() for name in names}
    assert listed("lightgbm") <= known


def test_lightgbm_samples_rows_only_with_a_frequency():
    X = np.random.default_rng(0).normal(size=(200, 2))

    def predict(**sampling):
        model = LGBMRegressor(n_estimators=3, n_jobs=1, verbose=-1, **sampling)
        return model.fit(X, X[:, 0]).booster_.predict(X).tolist()

    assert predict() == predict(subsample=0.5) != predict(subsample=0.5, subsample_freq=1)


@pytest.mark.parametrize("path", VIEWS)
def test_every_page_has_the_glossary_under_its_own_panels(path):
    plain, drawn = Drawn(f"/{path}"), Drawn(f"/{path}?tab=glossary")
    assert "glossary" in plain.control("tab").options and "glossary names" not in plain.panels
    assert "l2_leaf_reg" in drawn.text("glossary names")
    assert [p.id for p in drawn.frame.panels] == [p.id for p in plain.frame.panels]


def test_each_books_lambda_gives_the_lasso_that_is_on_screen():
    """At a minimum, the error's slope along each kept coefficient cancels λ."""
    drawn = Drawn("/ridge-lasso?alpha=0.1&tab=glossary")
    X, y = drawn.dataset.train
    X = StandardScaler().fit_transform(X)
    model = Lasso(0.1, tol=1e-10).fit(X, y)
    slope_of_rss = np.abs(2 * X.T @ (y - model.predict(X))).max()
    text = drawn.text("objective")
    assert f"{slope_of_rss:.3g} in RSS + λ Σ|w| (ISL)" in text
    assert f"{slope_of_rss / 2:.3g} in RSS/2 + λ Σ|w| (ESL)" in text
    assert f"{slope_of_rss / (2 * len(y)):.3g}, and so is glmnet's λ" in text
    assert "alpha itself in glmnet" in drawn.text("glossary meanings")
