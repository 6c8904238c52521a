"""Numbers that students check on paper, and the questions that they ask in public."""

import numpy as np
import pytest
from pytest import approx

from gbviz import fit_gradient_boosting, fit_xgboost
from gbviz.models.trees.nodes import Stop


def column(count):
    return np.arange(1.0, count + 1)[:, None]


A = column(4), np.array([0, 0, 10, 10])
B = column(6), [1, 1, 1, 1, 0, 0]


def stump(X, y, **changes):
    return fit_xgboost(X, y, **{"n_estimators": 1, "max_depth": 1, "learning_rate": 1} | changes)


def test_six_houses():
    X = np.transpose([[60, 80, 100, 60, 80, 100], [0, 0, 1, 0, 0, 0]])
    prices = np.array([150, 200, 250, 130, 180, 220])
    run = fit_gradient_boosting(X, prices, n_estimators=1, learning_rate=0.5)
    staged, leaves = run.staged_raw(X), run.leaves(1)
    assert staged[0] == approx([188.33] * 6, abs=0.005)
    assert list(leaves.columns) == ["rows", "G", "H", "value", "step", "rule"]
    assert list(leaves.rows) == [2, 2, 1, 1]
    assert list(leaves.value) == approx([-48.33, 1.67, 31.67, 61.67], abs=0.005)
    assert list(leaves.step) == approx(list(leaves.value / 2))
    assert ((staged - prices) ** 2).mean(axis=1) == approx([1647.22, 461.81], abs=0.005)


def test_six_people():
    X = [(1, 22), (0, 36), (0, 36), (0, 20), (0, 25), (0, 28)]
    y = ["No", "Yes", "No", "Yes", "Yes", "Yes"]
    run = fit_gradient_boosting(X, y, loss="log_loss", n_estimators=1, max_depth=2)
    leaves, rows = run.leaves(1), [0, 1, 3]
    assert run.staged_raw(X)[0] == approx([0.693147] * 6, abs=1e-6)
    assert list(leaves.value) == approx([1.5, -0.75, -3])
    assert list(-leaves.G / leaves.H) == approx([1.5, -0.75, -3])
    assert run.staged_raw(X)[1, rows] == approx([0.393147, 0.618147, 0.843147], abs=1e-6)
    assert run.predict_proba(X)[rows, 1] == approx([0.597040, 0.649797, 0.699128], abs=1e-6)


def test_quadratic_demo():
    generator = np.random.RandomState(42)
    X = generator.uniform(0, 10, (80, 2))
    y = 0.5 * X[:, 0] ** 2 - 2 * X[:, 0] + X[:, 1] + generator.normal(0, 1, 80)
    run = fit_gradient_boosting(X, y, n_estimators=20, learning_rate=0.2, max_depth=2)
    error = ((run.predict(X) - y) ** 2).mean()
    assert (error, 1 - error / y.var()) == approx((0.7215, 0.9930), abs=5e-5)


def test_the_library_s_gain_has_no_half_and_no_gamma():
    run = stump(*A, gamma=10)
    assert (list(run.leaves(1).G), list(run.leaves(1).H)) == ([10, -10], [2, 2])
    assert run.tree(1).nodes[0].gain == approx(66.667, abs=5e-4)


@pytest.mark.parametrize(("rate", "fall"), [(1, 100), (0.3, 51), (0.1, 19)])
def test_gain_is_not_the_fall_in_loss(rate, fall):
    run = stump(*A, reg_lambda=0, learning_rate=rate)
    before, after = ((run.staged_raw(A[0]) - A[1]) ** 2).sum(axis=1)
    assert (run.tree(1).nodes[0].gain, before - after) == approx((100, fall))


def test_a_split_below_gamma_survives_above_strong_ones_unless_growth_stops_early():
    data = [(0, 0), (0, 1), (1, 0), (1, 1)], [0, 10, 11, 2]
    exact = stump(*data, max_depth=2, reg_lambda=0, gamma=10).tree(1)
    hist = stump(*data, max_depth=2, reg_lambda=0, gamma=10, tree_method="hist").tree(1)
    assert [node.gain for node in exact.nodes[:3]] == approx([2.25, 50, 40.5])
    assert (len(exact.leaves), len(hist.leaves), hist.nodes[0].stop) == (4, 1, Stop.GAMMA)


def test_a_gain_equal_to_gamma_is_enough():
    assert [len(stump(*A, reg_lambda=0, gamma=g).leaves(1)) for g in (100, 100.001)] == [2, 1]


def test_leaves_add_up_to_log_odds_and_not_to_p():
    run = stump(*B, objective="binary:logistic", learning_rate=0.3, min_child_weight=0)
    assert run.staged_raw([[1]])[:, 0] == approx([0.693147, 0.693147 + 0.211765], abs=1e-6)
    assert run.predict_proba([[1]])[0, 1] == approx(0.711958, abs=1e-6)


def test_trees_add_up_with_the_start():
    run = stump(*A, reg_lambda=0, learning_rate=0.5, n_estimators=2)
    assert run.staged_raw([[4]])[:, 0] == approx([5, 5 + 2.5, 5 + 2.5 + 1.25])


def test_every_prediction_is_the_same_when_no_child_is_heavy_enough():
    (root,) = stump(*B, objective="binary:logistic").tree(1).nodes
    assert (root.stop, root.sum_hessians) == (Stop.SMALL_CHILD, approx(4 / 3))


def test_three_answers_for_one_leaf():
    X, y = column(6), [0, 0, 1, 1, 2, 2]
    classic = fit_gradient_boosting(X, y, loss="log_loss", n_estimators=1, max_depth=1).leaves(1)
    newer = stump(X, y, objective="multi:softprob", reg_lambda=0, min_child_weight=0).leaves(1)
    assert (-classic.G[0] / classic.H[0], classic.value[0], newer.value[0]) == approx((3, 2, 1.5))


def test_a_repeated_column_is_a_tie():
    twice = stump(np.hstack([A[0], A[0]]), A[1], reg_lambda=0).tree(1).nodes[0]
    assert (twice.feature, twice.gain, twice.tied) == (0, approx(100), True)
    assert not stump(*A, reg_lambda=0).tree(1).nodes[0].tied
