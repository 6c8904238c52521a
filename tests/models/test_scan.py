"""The scan that explains a split, against brute force and against the split itself."""

import numpy as np
import pytest

import gbviz
from gbviz.data.built_in import catalogue
from gbviz.models.boosting.scan import scan_node


def test_each_gain_is_the_fall_in_squared_error():
    X, y = catalogue.load("friedman", 60, 1.0, 0).train
    run = gbviz.fit_gradient_boosting(X, y, n_estimators=3, subsample=0.8)
    step = run.step(3)
    rows = step.rows_in(1)
    residuals = (y - run.staged_raw(X)[2])[rows]
    for scan in scan_node(step, 1, range(10)):
        for threshold, gain in zip(*scan.candidates[:2], strict=True):
            left = X[rows, scan.feature] <= threshold
            after = sum(part.var() * len(part) for part in (residuals[left], residuals[~left]))
            assert gain == pytest.approx(residuals.var() * len(residuals) - after)


def test_a_column_given_twice_ties_with_itself():
    X = np.repeat(np.arange(1.0, 5)[:, None], 2, axis=1)
    step = gbviz.fit_gradient_boosting(X, [0, 0, 10, 10], n_estimators=1).step(1)
    first, second = scan_node(step, 0, range(2))
    assert (first.winner, first.ties.tolist(), first.best_gain) == (1, [], 100)
    assert (second.winner, second.ties.tolist(), second.best_gain) == (None, [1], 100)


@pytest.mark.parametrize("tree_method", ["exact", "hist", "approx"])
def test_the_winner_is_the_split_that_was_made(tree_method):
    X, y = catalogue.load("wine", 100, 0.0, 0).train
    X = np.where(np.random.default_rng(0).random(X.shape) < 0.2, np.nan, X)
    run = gbviz.fit_xgboost(
        X, y, objective="multi:softprob", n_estimators=2, tree_method=tree_method,
        colsample_bytree=0.5, min_child_weight=0.1,
    )  # fmt: skip
    step = run.step(2, 1)
    for index, node in enumerate(step.tree.nodes):
        if node.splits:
            best, *others = scan_node(step, index, run.features_of(2, 1))
            assert best.candidates.thresholds[best.winner] == node.threshold
            assert best.best_gain == pytest.approx(node.gain)
            assert all(other.best_gain <= node.gain + 1e-9 for other in others)
            assert node.tied == any(len(scan.ties) for scan in (best, *others))
