"""One tree and the forest, against scikit-learn.

Small nodes often have several best splits, and scikit-learn picks one at random. So a tree is
compared node by node, down to each first tie, where the two gains must still be equal.
"""

import numpy as np
import pytest
from sklearn.datasets import make_friedman1, make_moons
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gbviz.models.ensembles.forest import fit_forest, fit_tree


def sample(seed, rows=150, columns=3, classify=False):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, columns)).astype(np.float32).astype(float)
    y = np.sin(2 * X[:, 0]) + X[:, -1] + rng.normal(0, 0.5, rows)
    return X, (y > 0).astype(float) if classify else y


def equal_splits(tree, theirs, ours=0, other=0):
    """Assert equality from this node down to the first ties, and count the equal splits."""
    node, left, right = tree.nodes[ours], theirs.children_left[other], theirs.children_right[other]
    assert node.value == pytest.approx(theirs.value[other, 0, -1], abs=1e-12)
    assert node.sum_hessians == theirs.weighted_n_node_samples[other]
    assert node.splits == (left >= 0)
    if not node.splits:
        return 0
    loss = theirs.impurity * theirs.weighted_n_node_samples / theirs.value.shape[2]  # Gini / 2
    assert node.gain == pytest.approx(loss[other] - loss[left] - loss[right], abs=1e-9)
    if (node.feature, node.threshold) != (theirs.feature[other], theirs.threshold[other]):
        assert node.tied
        return 0
    below = equal_splits(tree, theirs, node.left, left)
    return 1 + below + equal_splits(tree, theirs, node.left + 1, right)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("limits", [{}, {"max_depth": 4}, {"min_samples_leaf": 7}])
@pytest.mark.parametrize("library", [DecisionTreeRegressor, DecisionTreeClassifier])
def test_a_tree_equals_scikit_learns_up_to_ties(library, limits, seed):
    classify = library is DecisionTreeClassifier
    X, y = sample(seed, classify=classify)
    ours = fit_tree(X, y, classify=classify, **limits).run.tree(1)
    assert equal_splits(ours, library(random_state=0, **limits).fit(X, y).tree_) >= 3


@pytest.mark.parametrize("library", [RandomForestRegressor, RandomForestClassifier])
def test_each_bagged_tree_has_scikit_learns_rows_and_splits(library):
    classify = library is RandomForestClassifier
    X, y = sample(1, classify=classify)
    shared = {"n_estimators": 8, "max_features": 3, "random_state": 5}
    ours, theirs = fit_forest(X, y, classify=classify, **shared), library(**shared).fit(X, y)
    for stage, drawn in enumerate(theirs.estimators_samples_, start=1):
        np.testing.assert_array_equal(ours.counts(stage), np.bincount(drawn, minlength=len(y)))
        assert equal_splits(ours.run.tree(stage), theirs.estimators_[stage - 1].tree_) >= 3


def test_on_one_feature_every_stage_and_the_out_of_bag_error_equal_scikit_learns():
    (X, y), (new, _) = sample(2, columns=1), sample(3, columns=1)
    ours = fit_forest(X, y, n_estimators=40)
    theirs = RandomForestRegressor(40, random_state=0, oob_score=True).fit(X, y)
    each = np.array([tree.predict(new) for tree in theirs.estimators_])
    staged = ours.staged(new)
    np.testing.assert_allclose(staged[0], y.mean())
    np.testing.assert_allclose(staged[1:], each.cumsum(axis=0) / np.arange(1, 41)[:, None])
    np.testing.assert_allclose(staged[-1], theirs.predict(new))
    assert ours.out_of_bag_errors()[-1] == pytest.approx(np.mean((theirs.oob_prediction_ - y) ** 2))


@pytest.mark.parametrize(
    ("library", "make", "max_features"),
    [
        (RandomForestRegressor, lambda seed: make_friedman1(700, noise=1, random_state=seed), 1),
        (RandomForestRegressor, lambda seed: make_friedman1(700, noise=1, random_state=seed), 4),
        (RandomForestClassifier, lambda seed: make_moons(700, noise=0.3, random_state=seed), None),
    ],
)
def test_with_feature_subsets_the_error_matches_over_seeds(library, make, max_features):
    ours, theirs = [], []
    for seed in range(12):
        X, y = make(seed)
        shared = {"n_estimators": 30, "random_state": seed}
        shared |= {"max_features": max_features} if max_features else {}
        forest = fit_forest(X[:200], y[:200], classify=library is RandomForestClassifier, **shared)
        ours.append(forest.staged_errors(X[200:], y[200:])[-1])
        predicted = library(**shared).fit(X[:200], y[:200]).predict(X[200:])
        theirs.append(np.mean((predicted - y[200:]) ** 2))
    assert np.mean(ours) == pytest.approx(np.mean(theirs), rel=0.04)


def test_a_target_far_from_zero_gives_the_same_tree():
    X, y = sample(4)
    near, far = (fit_tree(X, y + shift, max_depth=4).staged(X)[1] for shift in (0, 1e8))
    np.testing.assert_allclose(far - 1e8, near, atol=1e-6)


def test_missing_values_take_the_side_that_scikit_learn_gives_them():
    X, y = sample(5)
    X[y > 1, 0] = np.nan
    theirs = DecisionTreeRegressor(max_depth=2).fit(X, y)
    np.testing.assert_allclose(fit_tree(X, y, max_depth=2).staged(X)[1], theirs.predict(X))


@pytest.mark.parametrize(
    "bad", [{"max_features": 4}, {"max_depth": 0}, {"n_estimators": 0}, {"min_samples_leaf": 0}]
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=next(iter(bad))):
        fit_forest(*sample(0), **bad)
