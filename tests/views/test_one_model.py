"""A table's splits, settings and explanations, alike on every page."""

import numpy as np
import pytest
from sklearn import inspection
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import KFold, cross_val_score
from xgboost import XGBRegressor

from gbviz.pages import VIEWS
from gbviz.views.shared.travel import carried
from tests.boards import Drawn
from tests.tables import homework, own

ROWS = homework()[0]
NUMBERS = ROWS.to_csv(index=False)
CLASSES = ROWS.assign(price=ROWS.price > 170).to_csv(index=False)
STUMPS = {"max_depth": 1, "n_estimators": 5}
LINK = "data=upload&max_depth=1&n_estimators=5"


@pytest.mark.parametrize("path", ["your-data", "", "ensembles"])
def test_all_rows_are_judged_as_by_cross_val_score(path):
    table = own(NUMBERS, split="all", seed=3, features=("area",))
    fits = Drawn(f"/{path}?{LINK}&learning_rate=0.1", table).study.fits
    fit = next(fit for fit in fits if fit.method.name == "boosting")
    theirs = GradientBoostingRegressor(**{name: fit.arguments[name] for name in STUMPS})
    folds, scoring = KFold(5, shuffle=True, random_state=3), "neg_mean_squared_error"
    scores = cross_val_score(theirs, ROWS[["area"]], ROWS.price, cv=folds, scoring=scoring)
    assert len(fit.dataset.train.y) == len(ROWS)
    assert fit.errors[1] == pytest.approx(-scores.mean())


def test_a_threshold_is_judged_on_the_folds_too():
    table = own(CLASSES, split="all", features=("area",))
    fit = Drawn(f"/?{LINK}&threshold=0.4", table).study.fit
    shares = []
    for fold in table.dataset.each_fold():
        theirs, (X, y) = GradientBoostingClassifier(**STUMPS).fit(*fold.train), fold.held_out
        shares.append(np.mean((theirs.predict_proba(X)[:, 1] > 0.4) == y))
    assert fit.curves.accuracy[1][-1] == pytest.approx(np.mean(shares))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "content"),
    [(path, NUMBERS) for path in ("your-data", "", "xgboost", "ensembles", "ridge-lasso")]
    + [(path, CLASSES) for path in ("your-data", "", "ensembles")],
    ids=lambda value: value if len(value) < 20 else "classes" if value is CLASSES else "numbers",
)
def test_every_tab_draws_without_held_out_rows(path, content):
    table = own(content, split="all")
    for tab in VIEWS[path].tabs:
        page = Drawn(f"/{path}?{LINK}&tab={tab.name}", table)
        assert "refusal" not in page.panels
        notes = [name for name, panel in page.panels.items() if hasattr(panel, "html")]
        assert not any("nan" in page.text(name).split() for name in notes), tab.name


def test_the_test_part_is_apart_and_any_change_seals_it_again():
    plain, table = own(NUMBERS), own(NUMBERS, test_part=True)
    dataset = table.dataset
    assert [*dataset.held_out.y, *dataset.test.y] == list(plain.dataset.held_out.y)
    sealed = Drawn(f"/?{LINK}&tab=test", table)
    digest = sealed.panels["test"].html.unescape().partition('"tested": "')[2][:8]
    theirs = GradientBoostingRegressor(**STUMPS).fit(*dataset.train)
    error = f"{mean_squared_error(dataset.test.y, theirs.predict(dataset.test.X)):.4g}"
    assert error not in sealed.text("test")
    assert error in Drawn(f"/?{LINK}&tab=test&tested={digest}", table).text("test")
    changed = Drawn(f"/?{LINK}&tab=test&tested={digest}&learning_rate=1", table)
    assert "Commit" in changed.text("test")
    assert Drawn("/ridge-lasso?data=upload", table).dataset.held_out is dataset.test


def test_xgboost_starts_from_the_librarys_defaults_on_a_table_alone():
    table = own(NUMBERS)
    X, y = table.dataset.train
    # Later trees fit residuals so small that the library's float32 decides their splits.
    expected = XGBRegressor(n_jobs=1).fit(X, y).predict(X, iteration_range=(0, 10))
    for path in ("your-data", "xgboost"):
        fit = Drawn(f"/{path}?data=upload", table).study.fits[-1]
        assert fit.position == 100
        np.testing.assert_allclose(fit.model.first(10).predict(X), expected, rtol=1e-5)
    assert VIEWS["xgboost"].read({})[0].pick(*STUMPS) == {"max_depth": 3, "n_estimators": 30}


@pytest.mark.parametrize(
    ("origin", "chosen", "path", "expected"),
    [
        ("your-data", {"max_depth": "1", "n_estimators": "1000"}, "", (0.1, 1, 1000)),
        ("your-data", {}, "", (0.1, 3, 100)),
        ("your-data", {}, "xgboost", (0.3, 6, 100)),
        ("", {"n_estimators": "50"}, "xgboost", (0.1, 3, 50)),
        ("xgboost", {"max_depth": "3"}, "your-data", (0.3, 3, 100)),
        ("xgboost", {}, "your-data", (0.1, 3, 100)),
    ],
)
def test_settings_travel_with_the_table(origin, chosen, path, expected):
    left, view = VIEWS[origin].read({"data": "upload", **chosen})[0], VIEWS[path]
    there = view.read(carried(left, view, {"data": "upload"}))[0]
    assert (there.learning_rate, there.max_depth, there.n_estimators) == expected
    assert carried(left, view, {}) == {}


def test_partial_dependence_on_bundled_data_equals_scikit_learn():
    page = Drawn("/?data=friedman&max_depth=1&n_estimators=5&tab=importance&feature=3").validate()
    X, y = page.dataset.train
    grid, curve = page.trace("dependence", "Gradient boosting")
    theirs = GradientBoostingRegressor(**STUMPS).fit(X, y)
    expected = inspection.partial_dependence(
        theirs, X[:200], [3], custom_values={3: grid}, method="brute"
    )
    np.testing.assert_allclose(curve, expected.average[0])


def test_a_text_column_is_one_feature_on_xgboost():
    page = Drawn(f"/xgboost?{LINK}&tab=importance", own(NUMBERS)).validate()
    assert list(page.control("feature").options.values()) == ["area", "town"]
