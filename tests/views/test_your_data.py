"""The Your data board against scikit-learn, and an own table on every page."""

from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import inspection, metrics
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, LogisticRegression, Ridge
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from benchmarks.upload import mixed_table
from gbviz import DataError, fit_path
from gbviz.data.memo import SHARED
from gbviz.data.sample_table import sample_file
from gbviz.models.explanation import gain_shares, permutation_importance
from gbviz.models.linear import logistic
from gbviz.pages import VIEWS
from tests.boards import Drawn, holding
from tests.tables import TABLES, own, saved

FLATS = sample_file().content
PAGES = [
    path
    for path, view in VIEWS.items()
    if "upload" in getattr(view.table.get("data"), "options", ())
]


def drawn(table, path="your-data", **link):
    with holding(table):
        return Drawn(f"/{path}?{urlencode({'data': 'upload', **link})}")


def filled(model):
    return make_pipeline(SimpleImputer(), StandardScaler(), model)


def held_out_errors(page):
    return page.panels["errors"].traces[1]["x"]


def test_the_page_opens_on_a_sample_with_what_was_done():
    page = Drawn("/your-data").validate()
    assert page.text().startswith("Gradient boosting does best")
    assert "identifier" in page.text("steps") and "district" in page.text("table")


def test_the_constant_ridge_and_lasso_equal_scikit_learn():
    table = own(FLATS)
    train, (X, y) = table.dataset.train, table.dataset.held_out
    models = [DummyRegressor()]
    for name, model in (("ridge", Ridge()), ("lasso", Lasso(tol=1e-12, max_iter=10**6))):
        alpha = fit_path(*train, name, fill_missing=True).best_alpha
        models.append(filled(model.set_params(alpha=alpha)))
    expected = [metrics.mean_squared_error(y, m.fit(*train).predict(X)) for m in models]
    np.testing.assert_allclose(held_out_errors(drawn(table))[:3], expected, rtol=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("target", ["garden", "district"])
def test_the_constant_and_logistic_regression_equal_scikit_learn(target):
    table = own(FLATS, target=target)
    train, (X, y) = table.dataset.train, table.dataset.held_out
    folds = [np.sum(train.y[:i] == label) % 5 for i, label in enumerate(train.y)]
    search = GridSearchCV(
        filled(LogisticRegression(tol=1e-8)),
        {"logisticregression__C": logistic.STRENGTHS},
        scoring="neg_log_loss",
        cv=PredefinedSplit(folds),
    )
    models = DummyClassifier(), search
    expected = [metrics.log_loss(y, model.fit(*train).predict_proba(X)) for model in models]
    page = drawn(table, tab="scores")
    np.testing.assert_allclose(held_out_errors(page)[:2], expected, rtol=1e-3)
    assert f"C = {search.best_estimator_[-1].C:g}" in page.text("scores")


def test_boosting_its_importance_and_its_partial_dependence_equal_scikit_learn():
    table = own(FLATS, features=("area", "distance", "floor"))
    train, (X, y) = table.dataset.train, table.dataset.held_out
    chosen = {"learning_rate": 0.1, "max_depth": 1, "n_estimators": 60}
    theirs = GradientBoostingRegressor(**chosen).fit(*train)
    page = drawn(table, **chosen, feature=1, tab="scores")
    error = metrics.mean_squared_error(y, theirs.predict(X))
    assert held_out_errors(page)[-2] == pytest.approx(error)
    assert f"{theirs.score(X, y):.3f}" in page.text("scores")

    run = page.study.boosting.run
    np.testing.assert_allclose(gain_shares(run), theirs.feature_importances_, atol=1e-9)
    grid, curve = page.trace("dependence", "Gradient boosting")
    expected = inspection.partial_dependence(
        theirs, train.X[:200], [1], custom_values={1: grid}, method="brute"
    )
    np.testing.assert_allclose(curve, expected.average[0])
    shuffled = inspection.permutation_importance(
        theirs, X, y, scoring="neg_mean_squared_error", n_repeats=20, random_state=0
    )
    ours = permutation_importance(
        run.predict, table.dataset.held_out, [slice(j, j + 1) for j in range(3)]
    )
    assert (abs(ours - shuffled.importances_mean) <= 2 * shuffled.importances_std + 1e-9).all()


@pytest.mark.slow
def test_a_large_table_uses_histograms_and_says_so_and_has_a_budget():
    table = own(mixed_table(80_000))
    assert "tree_method hist" in drawn(table, n_estimators=5).text("steps")
    run = drawn(table, n_estimators=5).study.boosting.run
    assert run.recipe.tree_method == "hist"
    assert "fewer trees" in drawn(table, n_estimators=5000, max_depth=8).text("refusal")


def test_odd_names_stay_text():
    page = drawn(own(saved("odd-names.csv")), feature=1).validate()
    assert "<b>rooms</b>" in page.text("table") and "=1+1" in page.text("steps")
    assert "<b>rooms" not in page.panels["table"].html
    assert page.panels["dependence"].layout["xaxis"]["title"]["text"] == "&lt;b&gt;rooms&lt;/b&gt;"


def test_a_diverging_run_is_said_and_does_not_win():
    page = Drawn("/your-data?learning_rate=2.5&n_estimators=2000").validate()
    assert "diverged" in page.board.notices[0] and not page.text().startswith("Boosting")


UNUSABLE = {"mixed-units.csv", "short-utf8.csv", "uncalculated.xlsx"}  # each gets a message


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted({path.name for path in TABLES.iterdir()} - UNUSABLE))
def test_each_sample_file_draws_every_tab(name):
    table = own(saved(name))
    for tab in ("table", "scores", "features"):
        assert tab in drawn(table, tab=tab).validate().panels


COLUMNS = st.sampled_from(
    [["1", "2", ""], ["0", "1"], ["a", "b", "c", ""], ["a", ""], ["7"], ["7", ""], [""],
     ["1e99", "-1e99", "1e-300"], ["2024-01-01", "1890-05-06", ""], list("123456789")]
)  # fmt: skip


@pytest.mark.slow
@given(st.data(), st.lists(COLUMNS, min_size=2, max_size=4), st.integers(4, 12))
def test_any_small_table_draws_or_is_refused(data, columns, rows):
    lines = [[data.draw(st.sampled_from(cells)) for cells in columns] for _ in range(rows)]
    text = "\n".join(map(",".join, ["wxyz"[: len(columns)], *lines]))
    wishes = {
        "task": data.draw(st.sampled_from([None, "classification"])),
        "split": data.draw(st.sampled_from([None, "first", "column"])),
    }
    try:
        table = own(text, **wishes)
    except DataError as error:
        assert str(error)
    else:
        page = drawn(table, tab="features", n_estimators=5, feature=data.draw(st.integers(0, 2)))
        assert "dependence" in page.panels


@pytest.mark.parametrize("path", PAGES)
def test_a_link_says_that_it_cannot_carry_the_table_and_offers_other_data(path):
    page = drawn(None, path)
    assert "cannot carry" in page.text("refusal") and len(page.control("data").setting.options) > 1


@pytest.mark.parametrize("path", [path for path in PAGES if path != "your-data"])
def test_the_table_is_listed_only_when_there_is_one(path):
    assert "upload" not in Drawn(f"/{path}").control("data").options
    with holding(own(FLATS)):
        assert "upload" in Drawn(f"/{path}").control("data").options


@pytest.mark.parametrize("path", PAGES)
def test_a_mixed_table_draws_on_each_page_and_leaves_nothing_in_the_shared_cache(path, monkeypatch):
    monkeypatch.delattr(SHARED, "_results")
    assert "refusal" not in drawn(own(FLATS), path).validate().panels
