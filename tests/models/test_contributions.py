from itertools import combinations
from math import comb

import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose

from gbviz import fit_gradient_boosting, fit_xgboost, load_model
from gbviz.models.boosting.contributions import shap_values
from tests.models.loading.fitted import estimator, random_case, table, target


def by_library(model, X, stage):
    if isinstance(model, xgboost.XGBModel):
        rows = xgboost.DMatrix(X, enable_categorical=True)
        values = model.get_booster().predict(rows, pred_contribs=True, iteration_range=(0, stage))
    else:
        values = model.predict(X, pred_contrib=True, num_iteration=stage)
    return values.reshape(len(X), -1, X.shape[1] + 1).transpose(0, 2, 1).squeeze()


@pytest.mark.parametrize("library", ["xgboost", "lightgbm"])
@pytest.mark.parametrize("seed", range(20, 32))
def test_they_are_the_librarys(library, seed):
    model, X, y, new = random_case(library, seed)
    run = load_model(model, X, y)
    for stage in (1, run.n_estimators):
        assert_allclose(run.contributions(new, stage), by_library(model, new, stage), atol=2e-5)


def test_deep_trees_on_many_features_lose_no_precision():
    rng = np.random.default_rng(0)
    X = (rng.random((1500, 40)) < 0.08).astype(float)
    y = X @ 1.3 ** np.arange(40)
    model = estimator("lightgbm", 0, 2, num_leaves=200, min_child_samples=1).fit(X, y)
    run = load_model(model, X, y)
    assert run.nodes["depth"].max() > 15
    assert_allclose(run.contributions(X[:300]), by_library(model, X[:300], 2), atol=1e-8)


def expected_value(tree, row, known, index=0):
    node = tree.nodes[index]
    if not node.splits:
        return node.value
    left, right = (expected_value(tree, row, known, node.left + side) for side in (0, 1))
    if node.feature in known:
        x = row[node.feature]
        return left if x < node.left_below or (np.isnan(x) and node.missing_left) else right
    share = tree.nodes[node.left].sum_hessians / node.sum_hessians
    return share * left + (1 - share) * right


def test_they_are_shapleys_values_by_definition_also_in_a_pruned_tree():
    X, y = table(np.random.default_rng(0), 200, missing=True)
    run = fit_xgboost(X, y, n_estimators=1, learning_rate=1, max_depth=6, gamma=1)
    assert run.nodes["pruned"].any()
    tree, features = run.tree(1), {0, 1, 2}
    for row, ours in zip(run.data.features.T[:12], run.contributions(X), strict=False):
        for i in features:
            effects = [
                (expected_value(tree, row, {*known, i}) - expected_value(tree, row, known))
                / (3 * comb(2, size))
                for size in range(3)
                for known in combinations(features - {i}, size)
            ]
            assert ours[i] == pytest.approx(sum(effects), abs=1e-12)


@pytest.mark.parametrize("n_classes", [0, 2, 3])
def test_they_sum_to_F_at_every_stage(n_classes):
    X, signal = table(np.random.default_rng(1), 300)
    loss = "log_loss" if n_classes else "huber"
    run = fit_gradient_boosting(
        X, target(signal, n_classes), loss=loss, n_estimators=4, subsample=0.8
    )
    staged = np.array([run.contributions(X, stage) for stage in range(5)])
    assert staged.shape == (5, 300, 4, 3)[: 4 if n_classes == 3 else 3]
    assert_allclose(staged.sum(axis=2), run.staged_raw(X), atol=1e-12)
    at_once = shap_values(run, run.data.features, 0, 4, every_stage=True).transpose(0, 2, 1)
    assert_allclose(at_once, staged[..., 0] if n_classes == 3 else staged, atol=1e-12)
    with pytest.raises(ValueError, match="stage"):
        run.contributions(X, 5)
