"""Thresholds, their curves and class weights, on both boosting pages."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.ensemble import GradientBoostingClassifier
from xgboost import XGBClassifier

from gbviz.models.thresholds import Ranking, calibration
from tests.boards import Drawn
from tests.tables import own

PAGES = ["/", "/xgboost"]
STUMPS = "data=rare&max_depth=1&n_estimators=10&stage=10&learning_rate=0.3"


def library_model(page, dataset, weight):
    X, y = dataset.train
    shared = {"max_depth": 1, "n_estimators": 10, "learning_rate": 0.3}
    if page == "/":
        return GradientBoostingClassifier(**shared).fit(X, y, np.where(y == 1, weight, 1))
    return XGBClassifier(**shared, tree_method="exact", scale_pos_weight=weight, n_jobs=1).fit(X, y)


def stumps(page, more):
    drawn = Drawn(f"{page}?{STUMPS}&{more}" + "&gamma=0" * (page != "/"))
    assert not drawn.problems
    return drawn


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 20)), max_size=40))
def test_the_curves_equal_scikit_learns_ties_and_bin_edges_included(rows):
    y, twentieths = map(np.array, zip(*[(True, 7), (False, 7), *rows], strict=True))
    p = twentieths / 20
    ranking = Ranking.of(y, p)
    roc = metrics.roc_curve(y, p, drop_intermediate=False)
    np.testing.assert_allclose([ranking.false_alarm_rate, ranking.recall], roc[:2])
    precision, recall, _thresholds = metrics.precision_recall_curve(y, p)
    np.testing.assert_allclose(ranking.precision[:0:-1], precision[:-1])
    np.testing.assert_allclose(ranking.recall[::-1], recall)
    assert ranking.area_under_roc == pytest.approx(metrics.roc_auc_score(y, p))
    assert ranking.average_precision == pytest.approx(metrics.average_precision_score(y, p))
    np.testing.assert_allclose(calibration(y, p)[1::-1], calibration_curve(y, p, n_bins=10))
    assert ranking.found[ranking.place(0.35)] == np.sum(y & (p > 0.35))


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(("weight", "threshold"), [(1, 0.1), (10, 0.5), (0.5, 0.05)])
def test_the_tab_shows_what_the_library_gives_at_that_weight_and_threshold(page, weight, threshold):
    drawn = stumps(page, f"tab=probability&scale_pos_weight={weight}&threshold={threshold}")
    drawn.validate()
    model, (X, y) = library_model(page, drawn.dataset, weight), drawn.dataset.held_out
    p = model.predict_proba(X)[:, 1]
    (tn, fp), (fn, tp) = metrics.confusion_matrix(y, p > threshold)
    assert re.search(f"healthy {tn} {fp} .* ill {fn} {tp} ", drawn.text("confusion"))
    dots = [np.ravel(drawn.trace(chart, "threshold")) for chart in ("roc", "precision-recall")]
    np.testing.assert_allclose(dots, [[fp / 940, tp / 60], [tp / 60, tp / (tp + fp)]])
    assert f"{metrics.roc_auc_score(y, p):.3f}" in drawn.panels["roc"].title
    assert f"{metrics.average_precision_score(y, p):.3f}" in drawn.panels["precision-recall"].title
    bins = drawn.trace("calibration", "bins")
    np.testing.assert_allclose(bins[::-1], calibration_curve(y, p, n_bins=10), atol=1e-5)
    assert f"Accuracy {(tp + tn) / len(y):.0%} (majority class: 94%)" in drawn.text()
    training = metrics.log_loss(drawn.dataset.train.y, model.predict_proba(drawn.dataset.train.X))
    assert f"training {training:.3g}," in drawn.text()


@pytest.mark.parametrize(("page", "sign"), [("/", -1), ("/xgboost", 1)])
def test_a_leaf_shows_each_classs_part_of_its_sums(page, sign):
    drawn = Drawn(f"{page}?data=rare&max_depth=1&stage=1&leaf=B&scale_pos_weight=10")
    (X, y), root = drawn.dataset.train, drawn.study.run.tree(1).nodes[0]
    y = y[X[:, root.feature] > root.threshold]
    ill, healthy, p = y.sum(), (1 - y).sum(), 1 / (1 + np.exp(-drawn.study.run.recipe.start[0]))
    text = drawn.text("leaf").replace("− ", "+ -")
    assert f"has {ill:.0f} of the one and {healthy:.0f} of the other" in text
    sums = np.array(re.findall(r"= 10 × \(?([-\d.]+)\)? \+ ([-\d.]+) = (-?\d+\.?\d*)", text), float)
    by_class = sign * np.array([ill * (p - 1), healthy * p]), p * (1 - p) * np.array([ill, healthy])
    np.testing.assert_allclose(sums[:, :2], by_class, rtol=1e-3)
    np.testing.assert_allclose(sums[:, 2], sums[:, :2] @ [10, 1], rtol=2e-3)


def test_the_start_is_the_log_of_the_weighted_odds():
    text = Drawn("/?data=rare&stage=0&scale_pos_weight=10&tab=leaves").text("leaf")
    assert f"ln 10 × 36 / 564 = {np.log(360 / 564):.5g}" in text


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("data", ["sine", "wine"])
def test_a_weight_is_offered_and_used_only_for_two_classes(page, data):
    plain, weighed = (Drawn(f"{page}?data={data}&scale_pos_weight={w}") for w in (1, 9))
    assert plain.text() == weighed.text()
    assert "scale_pos_weight" not in [control.name for control in weighed.board.controls]


def test_a_run_that_calls_nobody_or_diverges_is_still_drawn():
    assert (
        "No row is above"
        in Drawn("/?data=rare&tab=probability&stage=0").panels["precision-recall"].description
    )
    Drawn("/?data=rare&tab=probability&learning_rate=2.5&n_estimators=200&max_depth=6").validate()


def test_validation_rows_of_one_class_have_no_curves():
    train = "x,y\n" + "\n".join(f"{i % 23}.5,{'yes' if i % 3 else 'no'}" for i in range(60))
    test = "x,y\n" + "\n".join(f"{i}.5,no" for i in range(12))
    drawn = Drawn("/?data=upload&tab=probability", own(train, test, split="file"))
    assert "both classes" in drawn.text("one class") and "roc" not in drawn.panels


@pytest.mark.parametrize("page", PAGES)
def test_the_library_itself_is_given_the_weight(page):
    ours, theirs = (
        stumps(page, f"scale_pos_weight=10&leaf=A&engine={e}") for e in ("gbviz", "library")
    )
    assert theirs.study.fit.errors == pytest.approx(ours.study.fit.errors, rel=1e-5)
    assert "counts c = 10 times" in theirs.text("leaf")
