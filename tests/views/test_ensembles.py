"""The Ensembles page. What it plots and prints is checked against scikit-learn."""

import re

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingRegressor, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gbviz.board import wire
from gbviz.board.effort import CannotDraw
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.memo import Memo
from gbviz.pages import VIEWS
from tests.boards import Drawn

ENSEMBLES = VIEWS["ensembles"]


def page(query=""):
    return Drawn(f"/ensembles?{query}")


def row(drawn, panel, method):
    """The numbers that follow a method's name in a table."""
    cells = re.search(rf"{method}((?: [\d.e%-]+)+)", drawn.text(panel))[1]
    return [float(cell.rstrip("%")) for cell in cells.split()]


def stumps(drawn, n):
    return AdaBoostClassifier(n_estimators=n, random_state=0).fit(*drawn.dataset.train)


def test_the_first_screen_shows_all_four_methods_and_is_light():
    drawn = page().validate()
    ids = [panel.id for panel in drawn.frame.panels]
    assert ids == ["tree", "forest", "adaboost", "boosting", "curves", "scores"]
    assert len(drawn.sent) < 50_000


@pytest.mark.parametrize(
    ("panel", "name", "model"),
    [
        ("tree", "One tree", DecisionTreeRegressor(max_depth=10)),
        ("forest", "Random forest", RandomForestRegressor(7, max_depth=10, random_state=0)),
        ("boosting", "Gradient boosting", GradientBoostingRegressor(
            n_estimators=7, max_depth=2, learning_rate=0.3)),
    ],
)  # fmt: skip
def test_pictures_curves_and_scores_at_a_stage_are_scikit_learns(panel, name, model):
    drawn = page("data=sine&stage=7")
    (X, y), (new, actual) = drawn.dataset.train, drawn.dataset.held_out
    model.fit(X, y)
    edges, levels = drawn.trace(panel, "model")
    drawn_at_rows = levels[np.searchsorted(edges, X[:, 0]) - 1]
    np.testing.assert_allclose(drawn_at_rows, model.predict(X), atol=1e-5)
    errors = [np.mean((model.predict(X) - y) ** 2), np.mean((model.predict(new) - actual) ** 2)]
    assert row(drawn, "scores", name) == pytest.approx(errors, rel=5e-3)
    assert drawn.trace("curves", name)[1][7] == pytest.approx(errors[1], rel=1e-5)


@pytest.mark.parametrize("query", ["stage=1", "stage=9", "data=sine", "data=exam", "data=xor"])
def test_the_headline_names_exactly_the_leaders_of_the_table(query):
    drawn = page(query)
    names = re.findall(
        "One tree|Random forest|AdaBoost(?= \\d)|Gradient boosting", drawn.text("scores")
    )
    errors = {name: row(drawn, "scores", name)[1] for name in names}
    leaders = [name for name in names if errors[name] == min(errors.values())]
    assert f"by {', '.join(leaders)}." in drawn.text()


def test_a_slider_refits_only_the_models_that_it_changes():
    before, after = page(), page("learning_rate=0.35")
    same = [a.model is b.model for a, b in zip(before.study.fits, after.study.fits, strict=True)]
    assert same == [True, True, True, False]


@pytest.mark.parametrize("number", [1, 17, 200])
def test_a_rows_path_is_scikit_learns_and_its_box_holds_its_leaf(number):
    drawn = page(f"max_depth=3&row={number}")
    X, y = drawn.dataset.train
    tree = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, y)
    path = tree.decision_path(X[[number - 1]]).indices
    thresholds = re.findall(r"[≤>] (\S+)", drawn.text("steps"))
    np.testing.assert_allclose(np.array(thresholds, float), tree.tree_.threshold[path[:-1]], 5e-3)
    across, up = drawn.trace("rows", "leaf")
    inside = (([across.min(), up.min()] < X) & ([across.max(), up.max()] >= X)).all(axis=1)
    np.testing.assert_array_equal(inside, tree.apply(X) == path[-1])


def test_the_forest_tab_shows_the_trees_their_average_and_the_draws():
    drawn = page("data=sine&tab=forest&stage=25")
    X, y = drawn.dataset.train
    forest = RandomForestRegressor(25, max_depth=10, random_state=0, oob_score=True).fit(X, y)
    x, average = drawn.trace("bagged", "average")
    grid = np.linspace(*drawn.panels["bagged"].layout["xaxis"]["range"], len(x))[:, None]
    np.testing.assert_allclose(average, forest.predict(grid), atol=0.006)
    assert np.isnan(drawn.trace("bagged", "fits")[0]).sum() == 25  # a gap after each tree
    counts = np.bincount(forest.estimators_samples_[-1], minlength=len(y))
    np.testing.assert_allclose(drawn.trace("sample", "left out")[0], X[counts == 0, 0], atol=0.006)
    assert row(drawn, "tally", "Rows") == np.bincount(counts.clip(max=4), minlength=5).tolist()
    assert f"{np.mean((forest.oob_prediction_ - y) ** 2):.3g}" in drawn.text("tally")


def test_the_adaboost_tab_shows_scikit_learns_votes_and_weights():
    drawn = page("tab=adaboost&boosted_depth=1&stage=2")
    (X, y), model = drawn.dataset.train, stumps(drawn, 2)
    first, second = model.estimator_weights_
    assert f"= {second:.4g}" in drawn.text("vote")
    assert drawn.trace("votes", "this tree")[1][1] == pytest.approx(second, abs=1e-4)
    weights = np.exp(first * (model.estimators_[0].predict(X) != y))
    cloud = next(trace for trace in drawn.panels["weights"].traces if trace["name"] == "class 1")
    areas = np.square(cloud["marker"]["size"])
    np.testing.assert_allclose(areas / areas.sum(), weights[y == 1] / weights[y == 1].sum(), 0.03)
    assert len(drawn.trace("weights", "ringed")[0]) == (model.estimators_[1].predict(X) != y).sum()


def test_what_adaboost_cannot_do_is_said():
    assert "this target is a number" in page("data=sine&tab=adaboost").text("remark")
    stopped = page("tab=adaboost&rows=20&boosted_depth=8")
    assert "tree 1 makes no mistake" in stopped.text("scores")
    assert "tree 1 makes no mistake" in stopped.text("vote")


def test_bias_variance_and_noise_add_up_to_the_error():
    tree = row(page("data=sine&noise=0.5&tab=variance"), "parts", "One tree")
    assert tree[2] == pytest.approx(0.5**2, rel=0.2)
    assert sum(tree[:3]) == pytest.approx(tree[3], rel=0.01)


def test_too_much_work_is_refused_with_advice_and_a_tab_refuses_alone():
    assert "Use fewer trees" in page("rows=5000&n_estimators=500&max_depth=20").text("refusal")
    drawn = page("rows=2000&n_estimators=50&tab=variance&samples=50")
    assert "Use fewer samples" in drawn.text("reason")
    assert "curves" in drawn.panels


def own_table(X, y, classes=None):
    names = tuple(f"<b>{j}%{{x}}" for j in range(X.shape[1]))
    cut = len(y) * 3 // 4
    train, held_out = Rows(X[:cut], y[:cut]), Rows(X[cut:], y[cut:])
    return Dataset(train, held_out, names, "<i>y", classes, memo=Memo(megabytes=64))


def awkward_tables():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(900, 4)), rng.normal(size=900)
    holes = np.where(rng.random(X.shape) < 0.2, np.nan, X)
    holes[:, 3] = np.nan
    for features in (holes, holes[:, :1], holes[:, :2], holes[:, 3:], 0 * X[:, :1], X + 2e7):
        yield own_table(features, 1e9 + X[:, 0] + noise)
        yield own_table(features, (X[:, 0] > noise).astype(float), ("<b>no", "yes"))
    yield own_table(X, np.ones(900))
    yield own_table(X[:4], np.array([0.0, 0, 1, 0]), ("a", "b"))


@pytest.mark.parametrize("dataset", list(awkward_tables()))
@pytest.mark.parametrize("tab", ENSEMBLES.table["tab"].options)
def test_an_awkward_table_of_ones_own_draws_and_its_names_stay_text(dataset, tab):
    given = {"data": "diabetes", "tab": tab, "n_estimators": 5, "samples": 3, "row": 650}
    settings = ENSEMBLES.settings(ENSEMBLES.table, given)
    sent = wire.frames(ENSEMBLES.board(ENSEMBLES.study.of(settings, dataset)), [0, 1, 5])
    assert b"<b>" not in wire.to_json(sent["pool"]) and b"<i>y" not in wire.to_json(sent["pool"])
    assert all(frame["tabPanels"] for frame in sent["frames"])


def test_three_classes_are_sent_to_the_boosting_page():
    dataset = own_table(np.arange(12.0)[:, None], np.arange(12.0) % 3, ("a", "b", "c"))
    with pytest.raises(CannotDraw, match="two classes, not 3"):
        ENSEMBLES.board(ENSEMBLES.study.of(ENSEMBLES.read({})[0], dataset))
