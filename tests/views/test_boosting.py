"""The Boosting page shows scikit-learn's numbers."""

import re
from base64 import b64decode
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from sklearn import metrics
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from xgboost import XGBRegressor

from gbviz.language.numbers import short
from gbviz.views.boosting import study
from tests.boards import Drawn


def library(drawn, **changes):
    kind = GradientBoostingClassifier if drawn.dataset.classes else GradientBoostingRegressor
    arguments = study.fit_arguments(drawn.settings, drawn.dataset) | changes
    return kind(**arguments, random_state=0).fit(*drawn.dataset.train)


def validation_errors(drawn, metric=metrics.mean_squared_error, **changes):
    X, y = drawn.dataset.held_out
    return [metric(y, p) for p in library(drawn, **changes).staged_predict(X)]


def pixels(drawn, panel):
    """A backdrop's RGBA values, with the first row at the bottom, and where its cells stand."""
    (image,) = drawn.panels[panel].layout["images"]
    picture = Image.open(BytesIO(b64decode(image["source"].partition(",")[2])))
    xs = image["x"] + image["sizex"] * (np.arange(picture.width) + 0.5) / picture.width
    ys = image["y"] - image["sizey"] * (np.arange(picture.height) + 0.5) / picture.height
    return np.asarray(picture.convert("RGBA"), int)[::-1], xs, ys[::-1]


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*(?:e-?\d+)?", text)]


def test_the_quadratic_demo_has_its_known_error():
    drawn = Drawn("/?data=quadratic&learning_rate=0.2&max_depth=2")
    assert drawn.trace("curves", "training")[1][-1] == pytest.approx(0.7215, abs=5e-5)


@pytest.mark.parametrize(
    "link",
    [
        "loss=huber&alpha=0.7&outliers=5&min_samples_leaf=8",
        "loss=quantile&alpha=0.2&n_estimators=2&max_depth=1",
        "subsample=0.5&min_samples_split=30&min_samples_leaf=5",
    ],
)
def test_the_staircase_is_the_librarys(link):
    drawn = Drawn(f"/?{link}")
    X, (edges, levels) = drawn.dataset.held_out.X, drawn.trace("fit", "model")
    X = X[(X[:, 0] > edges[0]) & (X[:, 0] < edges[-1])]
    shown = levels[np.searchsorted(edges, X[:, 0]) - 1]
    np.testing.assert_allclose(shown, library(drawn).predict(X), atol=1e-5)


def test_rows_outside_the_subsample_are_grey():
    drawn = Drawn("/?subsample=0.25")
    used, unused = (drawn.trace("residuals", name)[0] for name in ("residuals", "unused"))
    assert len(used) == 30
    np.testing.assert_allclose(
        np.sort([*used, *unused]), np.sort(drawn.dataset.train.X[:, 0]), 1e-6
    )


@pytest.mark.parametrize("loss", ["log_loss", "exponential"])
def test_map_accuracy_and_confusion_follow_the_threshold(loss):
    drawn = Drawn(f"/?data=moons&loss={loss}&max_depth=1&threshold=0.7&tab=probability")
    theirs, (X, y) = library(drawn), drawn.dataset.held_out
    rgba, xs, ys = pixels(drawn, "fit")
    p = theirs.predict_proba(np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2))[:, 1]
    np.testing.assert_array_equal((rgba[..., 0] > rgba[..., 2]).ravel(), p > 0.7)
    assert np.corrcoef(rgba[..., 3].ravel(), np.abs(p - 0.5))[0, 1] > 0.99

    p = theirs.predict_proba(X)[:, 1]
    (a, b), (c, d) = metrics.confusion_matrix(y, p > 0.7)
    assert f"Truly class 0 {a} {b} " in drawn.text("confusion")
    assert f"Truly class 1 {c} {d} " in drawn.text("confusion")
    assert drawn.trace("accuracy", "validation")[1][-1] == pytest.approx((a + d) / len(y))
    assert f"validation {short(metrics.log_loss(y, p))}." in drawn.text()
    assert f"Accuracy {(a + d) / len(y):.0%}" in drawn.text()


def test_each_class_has_its_own_residuals_and_tree():
    drawn = Drawn("/?data=penguins&tree_class=2&max_depth=1&stage=4&tab=leaves")
    theirs, (X, y) = library(drawn), drawn.dataset.train
    p = list(theirs.staged_predict_proba(X))[2][:, 2]
    np.testing.assert_allclose(drawn.trace("residuals", "residuals")[1], (y == 2) - p, atol=1e-6)
    assert "Gentoo" in drawn.panels["tree"].title
    for value in theirs.estimators_[3, 2].tree_.value[1:, 0, 0]:
        assert short(value, 5) in drawn.text("leaves")


@pytest.mark.parametrize(
    "link",
    [
        "loss=squared_error",
        "loss=absolute_error",
        "loss=huber&outliers=6",
        "loss=quantile",
        "data=exam",
        "data=exam&loss=exponential",
    ],
)
def test_a_picked_leaf_is_lit_and_explained(link):
    drawn = Drawn(f"/?{link}&leaf=B&max_depth=1&stage=1").validate()
    X, tree = drawn.dataset.train.X, library(drawn).estimators_[0, 0]
    value, rows = tree.tree_.value[2, 0, 0], tree.apply(X.astype(np.float32)) == 2
    for panel in ("fit", "residuals"):
        np.testing.assert_allclose(drawn.trace(panel, "leaf rows")[0], X[rows, 0], rtol=1e-6)
    assert drawn.trace("leaf loss", "chosen")[0] == pytest.approx(value)
    assert drawn.trace("leaf loss", "step")[0] == pytest.approx(0.1 * value)
    assert drawn.trace("leaf loss", "minimum")[1] == pytest.approx(
        np.nanmin(drawn.trace("leaf loss", "loss")[1]), rel=1e-6
    )
    assert f"holds {rows.sum()} rows" in drawn.text("leaf")
    assert f"= {short(value, 4)}" in drawn.text("leaf") and short(value, 4) in drawn.text()


@pytest.mark.parametrize("data", ["sine", "exam", "blobs"])
def test_a_leafs_arithmetic_adds_up(data):
    line = Drawn(f"/?data={data}&leaf=A&stage=3").text().partition("γ =")[2]
    *factor, above, below, value, rate, _value, step = numbers(line)
    share = factor[0] / factor[1] if factor else 1
    assert (share * above / below, rate * value) == pytest.approx((value, step), rel=2e-3)


@pytest.mark.parametrize(
    ("link", "start"),
    [
        ("", np.mean),
        ("loss=huber&outliers=6", np.median),
        ("loss=quantile&alpha=0.2", lambda y: np.quantile(y, 0.2)),
        ("data=exam", lambda y: np.log(y.sum() / (1 - y).sum())),
    ],
)
def test_stage_zero_explains_the_constant(link, start):
    drawn = Drawn(f"/?{link}&stage=0&tab=leaves")
    value = start(drawn.dataset.train.y)
    assert drawn.trace("leaf loss", "chosen")[0] == pytest.approx(value)
    assert short(value, 5) in drawn.text("leaf") and "overshoots" not in drawn.text("leaf")


def test_a_letter_beyond_the_tree_is_said_to_be_absent():
    assert "no leaf C" in Drawn("/?leaf=C&max_depth=1").text()


def test_the_split_tab_finds_the_librarys_split():
    drawn = Drawn("/?data=diabetes&node=0&stage=2")
    tree = library(drawn).estimators_[1, 0].tree_
    squares = tree.impurity * tree.n_node_samples
    gain = squares[0] - squares[tree.children_left[0]] - squares[tree.children_right[0]]
    assert drawn.trace("gains", "winner")[1] == pytest.approx(gain)
    assert f"{drawn.dataset.feature_names[tree.feature[0]]} ≤" in drawn.text("split")
    a, n, b, m, c, k, shown = numbers(drawn.text("split").partition("gain =")[2])
    assert a**2 / n + b**2 / m - c**2 / k == pytest.approx(shown, rel=2e-3)


def test_a_tie_and_an_unsplit_node_say_so():
    assert "It is a tie" in Drawn("/?data=breast_cancer&node=3&stage=2").text("split")
    assert "at depth 1, the limit" in Drawn("/?max_depth=1&node=2").text("split")


def test_a_row_is_followed_from_the_constant_to_its_prediction():
    drawn = Drawn("/?row=7&n_estimators=12&learning_rate=1")
    X, y = drawn.dataset.train
    staged = np.r_[y.mean(), *library(drawn).staged_predict(X[6:7])]
    np.testing.assert_allclose(drawn.trace("journey", "prediction")[1], staged, atol=1e-6)
    bars = np.hstack([drawn.trace("waterfall", name) for name in ("up", "down")]).reshape(2, -1, 6)
    np.testing.assert_allclose(bars[1, bars[0, :, 0].argsort(), 2], staged[1:], atol=1e-6)
    assert drawn.text("row").endswith(short(staged[-1], 4))


def test_all_stages_at_once():
    drawn = Drawn("/?tab=stages&n_estimators=10&stage=6")
    theirs, (X, y) = library(drawn), drawn.dataset.train
    residuals = (y - [np.full(120, y.mean()), *theirs.staged_predict(X)]).T[X[:, 0].argsort()]
    rgba = pixels(drawn, "residual history")[0]
    np.testing.assert_array_equal(rgba[..., 0] > rgba[..., 2], residuals > 0)

    trees = [estimator.tree_ for estimator in theirs.estimators_[:, 0]]
    values = np.concatenate([tree.value[tree.children_left < 0, 0, 0] for tree in trees])
    dashes = drawn.trace("leaf history", "leaf values")[1][::3]
    np.testing.assert_allclose(np.sort(dashes), np.sort(values), atol=1e-6)

    terms = [trace for trace in drawn.panels["sum"].traces if trace["name"] == "term"]
    across = np.arange(0.0205, 0.8, 0.001)
    start, *first, rest, total = (t["y"][(t["x"] % 1).searchsorted(across) - 1] for t in terms)
    np.testing.assert_allclose(start + 0.1 * sum(first) + rest, total, atol=1e-6)
    assert np.ptp(total) > 0.3


def test_the_drawn_gradient_is_the_slope_of_the_drawn_loss():
    drawn = Drawn("/?tab=loss&loss=huber")
    for name in ("Squared error", "Absolute error", "Huber", "Quantile"):
        x, loss = drawn.trace("loss shape", name)
        smooth = np.abs(x) > 0.1
        slope, pull = np.gradient(loss, x)[smooth], drawn.trace("gradient", name)[1][smooth]
        np.testing.assert_allclose(slope, pull, atol=0.03)


def test_early_stopping_stops_where_xgboost_does():
    drawn = Drawn("/?rows=80&noise=0.5&max_depth=2&n_estimators=300&early_stopping_rounds=10")
    theirs = XGBRegressor(
        n_estimators=300, learning_rate=0.1, max_depth=2, reg_lambda=0, tree_method="exact",
        early_stopping_rounds=10, n_jobs=1,
    )  # fmt: skip
    theirs.fit(*drawn.dataset.train, eval_set=[tuple(drawn.dataset.held_out)], verbose=False)
    assert drawn.board.cursor.value == theirs.best_iteration + 1
    assert drawn.board.cursor.ticks[-1] == theirs.get_booster().num_boosted_rounds() < 300
    assert "Stopped after" in drawn.control("early_stopping_rounds").note


def test_a_pin_keeps_its_run_and_is_scored_like_the_current_one():
    first = Drawn("/?learning_rate=0.5&max_depth=1&n_estimators=30")
    pin = next(c for c in first.board.controls if getattr(c, "label", "") == "Pin this run")
    drawn = Drawn(f"/?pin={pin.changes['pin']}&loss=huber&tab=compare").validate()
    errors = validation_errors(first, metrics.mean_absolute_error)
    np.testing.assert_allclose(drawn.trace("curves", "pinned validation")[1][1:], errors, 1e-5)
    np.testing.assert_array_equal(drawn.trace("fit", "pinned"), first.trace("fit", "model"))
    assert "Learning rate 0.5 0.1 Depth 1 3 Trees 30 20 Loss Squared error Huber" in drawn.text(
        "pin"
    )


@pytest.mark.parametrize("pin", ["max_depth:99", "data:wine", "nonsense"])
def test_a_bad_pin_is_left_out_with_a_word(pin):
    drawn = Drawn(f"/?pin={pin}")
    assert "pinned run" in drawn.board.notices[0]
    assert not any("pinned" in trace["name"] for trace in drawn.panels["curves"].traces)


def test_a_sweep_holds_a_run_for_each_value():
    drawn = Drawn("/?tab=compare&sweep=learning_rate&max_depth=2")
    for rate in (0.01, 0.3, 1):
        errors = validation_errors(drawn, learning_rate=rate)
        np.testing.assert_allclose(drawn.trace("sweep", str(rate))[1][1:], errors, rtol=1e-5)


def test_a_loss_that_does_not_suit_the_data_gives_way():
    control = Drawn("/?data=wine&loss=exponential").control("loss")
    assert control.value == "log_loss" and "does not suit" in control.note


def test_five_thousand_trees_have_a_bounded_number_of_frames():
    drawn = Drawn("/?n_estimators=5000&learning_rate=0.001&tab=stages").validate()
    ticks = drawn.board.cursor.ticks
    assert ticks[:3] == [0, 1, 2] and ticks[-1] == 5000 and len(ticks) <= 202


@pytest.mark.parametrize("link", ["/", "/?data=moons&rows=300&n_estimators=100", "/?data=blobs"])
def test_a_commit_stays_small(link):
    assert len(Drawn(link).sent) < 50_000


def test_the_error_of_an_overshooting_run_is_seen_to_rise():
    drawn = Drawn("/?learning_rate=2.1&n_estimators=30")
    errors = drawn.trace("curves", "training")[1]
    assert 2 * errors[0] < errors[6] < drawn.panels["curves"].layout["yaxis"]["range"][1]
