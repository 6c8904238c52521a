import json

import numpy as np
import pytest
import xgboost
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gbviz import fit_xgboost
from tests.models import oracles
from tests.models.oracles import Fork, problem, problems

OBJECTIVES = [("reg:squarederror", 0), ("binary:logistic", 2), ("multi:softprob", 3)]
ARGUMENTS = st.fixed_dictionaries(
    {
        "n_estimators": st.just(8),
        "learning_rate": st.floats(0.05, 0.8),
        "max_depth": st.integers(1, 5),
        "reg_lambda": st.sampled_from([0, 0.3, 1, 10]),
        "reg_alpha": st.sampled_from([0, 0, 0.4, 2.1]),
        "gamma": st.sampled_from([0, 0, 0.31, 2.1]),
        "min_child_weight": st.sampled_from([0, 0.9, 3.3]),
    }
)
FLOAT32 = 2e-5  # what a few stages of float32 sums may be off by


def library(X, y, objective, n_estimators, tree_method="exact", sample_weight=None, **arguments):
    """The booster and its margin from stage 1."""
    arguments |= {"objective": objective, "tree_method": tree_method, "nthread": 1}
    arguments |= {"num_class": y.max() + 1} if objective == "multi:softprob" else {}
    matrix = xgboost.DMatrix(X, y, weight=sample_weight, nthread=1)
    booster = xgboost.train(arguments, matrix, n_estimators)
    ranges = [(0, stage + 1) for stage in range(n_estimators)]
    staged = [booster.predict(matrix, output_margin=True, iteration_range=r) for r in ranges]
    return booster, np.array(staged)


def library_forks(node, X):
    if "leaf" in node:
        return None
    x, threshold = X[:, int(node["split"][1:])], np.float32(node["split_condition"])
    goes_left = np.where(np.isnan(x), node["missing"] == node["yes"], x < threshold)
    return Fork(goes_left, *(library_forks(child, X) for child in node["children"]))


def assert_equal_up_to_the_first_tie(X, y, objective, arguments):
    run = fit_xgboost(X, y, objective=objective, **arguments)
    booster, theirs = library(X, y, objective, **arguments)
    stage = oracles.first_difference(run.staged_raw(X)[1:], theirs, FLOAT32 * (1 + np.abs(theirs)))
    if stage is None:
        return
    penalties, ties = (arguments["reg_lambda"], arguments["reg_alpha"]), 0
    for output, dump in enumerate(booster[stage - 1].get_dump(dump_format="json")):
        step = run.step(stage, output)
        g, h = step.derivatives
        forks = oracles.our_forks(step.tree, X), library_forks(json.loads(dump), X)
        for rows, *sides in oracles.disagreements(*forks, np.ones(len(y), bool)):
            ours, library_gain = (oracles.gain(g, h, rows, side, *penalties) for side in sides)
            noise = FLOAT32 * (ours + oracles.score(g[rows], h[rows], *penalties))
            assert ours == pytest.approx(library_gain, abs=noise + 1e-6)
            ties += 1
    assert ties, f"stage {stage} differs although its trees split alike"


@pytest.mark.slow
@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES)
@settings(max_examples=100)
@given(data=st.data(), arguments=ARGUMENTS)
def test_exact_equals_xgboost_up_to_the_first_tie(objective, classes, data, arguments):
    X, y = data.draw(problems(classes, missing=(0, 0.05, 0.4)))
    assert_equal_up_to_the_first_tie(X, y, objective, arguments)


@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES)
@given(data=st.data(), arguments=ARGUMENTS)
def test_hist_equals_xgboost_where_every_value_has_a_bin(objective, classes, data, arguments):
    X, y = data.draw(problems(classes, missing=(0, 0.2), levels=(4, 12, 40)))
    assert_equal_up_to_the_first_tie(X, y, objective, arguments | {"tree_method": "hist"})


@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES)
@pytest.mark.parametrize("tree_method", ["exact", "hist"])
@settings(max_examples=20)
@given(data=st.data(), arguments=ARGUMENTS)
def test_weighted_fits_equal_xgboost(objective, classes, tree_method, data, arguments):
    levels = (None, 12) if tree_method == "exact" else (4, 12)
    X, y = data.draw(problems(classes, missing=(0, 0.2), levels=levels))
    weights = oracles.weights(data.draw(st.integers(0, 999)), len(y))
    weighing = {"sample_weight": weights, "tree_method": tree_method}
    if classes == 2:
        weighing["scale_pos_weight"] = data.draw(st.sampled_from([1, 0.5, 6]))
        weighing["sample_weight"] = data.draw(st.sampled_from([weights, None]))
    assert_equal_up_to_the_first_tie(X, y, objective, arguments | weighing)


@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES)
@pytest.mark.parametrize("tree_method", ["exact", "hist", "approx"])
def test_with_large_leaves_whole_weighted_runs_equal_xgboost(objective, classes, tree_method):
    X, y = problem(3, 1500, 3, classes, 0.1, levels=12)
    arguments = {"n_estimators": 15, "max_depth": 2, "min_child_weight": 25, "gamma": 0.5}
    arguments |= {"objective": objective, "tree_method": tree_method}
    arguments |= {"sample_weight": oracles.weights(0, 1500) + 0.25}
    arguments |= {"scale_pos_weight": 3} if classes == 2 else {}
    ours = fit_xgboost(X, y, **arguments).staged_raw(X)[1:]
    assert_allclose(ours, library(X, y, **arguments)[1], atol=FLOAT32)


@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES)
@pytest.mark.parametrize("missing", [0, 0.2])
@pytest.mark.parametrize("tree_method", ["exact", "hist"])
def test_with_large_leaves_new_rows_get_xgboost_s_prediction(
    objective, classes, missing, tree_method
):
    """Also guards the tests above against passing only because every run meets an early tie."""
    X, y = problem(3, 1500, 3, classes, missing, levels=30)
    new, _ = problem(4, 300, 3, classes, 0.2, levels=30)
    arguments = {"n_estimators": 15, "max_depth": 2, "min_child_weight": 15, "gamma": 0.5}
    arguments |= {"objective": objective, "tree_method": tree_method}
    expected = library(X, y, **arguments)[0].predict(xgboost.DMatrix(new), output_margin=True)
    assert_allclose(fit_xgboost(X, y, **arguments).staged_raw(new)[-1], expected, atol=FLOAT32)


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        {"tree_method": "hist"},
        {"tree_method": "hist", "max_bin": 32},
        {"tree_method": "approx", "max_bin": 32},
        {"tree_method": "exact", "subsample": 0.6, "colsample_bytree": 0.8},
    ],
)
@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES[:2])
def test_bins_and_samples_come_within_3_percent_of_xgboost_s_error(objective, classes, arguments):
    arguments = arguments | {"objective": objective, "n_estimators": 40, "max_depth": 4}
    errors = []
    for seed in range(4):
        X, y = problem(seed, 6000, 5, classes)
        run = fit_xgboost(X[:3000], y[:3000], **arguments)
        booster, _ = library(X[:3000], y[:3000], **arguments)
        ours = run.predict_proba(X[3000:])[:, 1] if classes else run.predict(X[3000:])
        both = np.array([ours, booster.predict(xgboost.DMatrix(X[3000:]))])
        errors.append(((both - y[3000:]) ** 2).mean(axis=1))
    ours, theirs = np.mean(errors, axis=0)
    assert ours == pytest.approx(theirs, rel=0.03)


@pytest.mark.parametrize(("objective", "classes"), OBJECTIVES)
def test_base_score_means_what_it_does_in_xgboost(objective, classes):
    X, y = problem(0, 200, 1, classes)
    arguments = {"objective": objective, "n_estimators": 1, "max_depth": 1, "base_score": 0.2}
    ours = fit_xgboost(X, y, **arguments).staged_raw(X)[1:]
    assert_allclose(ours, library(X, y, **arguments)[1], atol=FLOAT32)


@given(problems(missing=(0, 0.3)), st.sampled_from(["exact", "hist", "approx"]))
def test_the_candidates_on_show_hold_the_split_that_was_made(data, tree_method):
    run = fit_xgboost(*data, n_estimators=2, max_depth=2, max_bin=16, tree_method=tree_method)
    step = run.step(2)
    for index, node in enumerate(step.tree.nodes):
        if node.splits:
            scan = step.candidates(index, node.feature, missing_left=node.missing_left)
            assert scan.gains.max() == pytest.approx(node.gain)
            assert scan.gains[scan.thresholds == node.threshold] == pytest.approx([node.gain])
