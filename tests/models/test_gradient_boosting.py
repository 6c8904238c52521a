import numpy as np
import pandas as pd
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor

from gbviz import fit_gradient_boosting
from tests.models import oracles
from tests.models.oracles import Fork, problem, problems

LOSSES = [
    ("squared_error", 0),
    ("absolute_error", 0),
    ("huber", 0),
    ("quantile", 0),
    ("log_loss", 2),
    ("log_loss", 4),
    ("exponential", 2),
]
ARGUMENTS = st.fixed_dictionaries(
    {
        "n_estimators": st.just(12),
        "learning_rate": st.floats(0.01, 0.9),
        "max_depth": st.integers(1, 4),
        "min_samples_split": st.integers(2, 20),
        "min_samples_leaf": st.integers(1, 10),
        "subsample": st.sampled_from([1.0, 1.0, 0.8, 0.5]),
        "random_state": st.integers(0, 99),
    }
)


def library(X, y, loss, sample_weight=None, **arguments):
    """The fitted model and its raw prediction from stage 1."""
    if loss in ("log_loss", "exponential"):
        model = GradientBoostingClassifier(loss=loss, **arguments).fit(X, y, sample_weight)
        return model, np.squeeze(list(model.staged_decision_function(X)))
    model = GradientBoostingRegressor(loss=loss, **arguments).fit(X, y, sample_weight)
    return model, np.array(list(model.staged_predict(X)))


def library_forks(tree, X, index=0):
    left, right = tree.children_left[index], tree.children_right[index]
    if left < 0:
        return None
    goes_left = X[:, tree.feature[index]] <= tree.threshold[index]
    return Fork(goes_left, library_forks(tree, X, left), library_forks(tree, X, right))


@pytest.mark.slow
@pytest.mark.parametrize(("loss", "classes"), LOSSES)
@settings(max_examples=80)
@given(data=st.data(), arguments=ARGUMENTS, alpha=st.sampled_from([0.1, 0.3, 0.75, 0.9]))
def test_equals_scikit_learn_up_to_the_first_tie(loss, classes, data, arguments, alpha):
    X, y = data.draw(problems(classes))
    arguments = arguments | {"sample_weight": data.draw(oracles.maybe_weights(len(y)))}
    arguments = arguments | ({} if classes else {"alpha": alpha})
    run = fit_gradient_boosting(X, y, loss=loss, **arguments)
    model, theirs = library(X, y, loss, **arguments)
    stage = oracles.first_difference(run.staged_raw(X)[1:], theirs, 1e-9)
    if stage and classes and np.abs(theirs[:stage]).max() > 10:
        # Newton steps have pushed p so near 1 that 1 - p has few digits left, here and there alike.
        reject()
    if stage is None:
        return
    ties = 0
    for output, tree in enumerate(model.estimators_[stage - 1]):
        step = run.step(stage, output)
        g, h = step.derivatives[0], step.weights
        forks = oracles.our_forks(step.tree, X), library_forks(tree.tree_, X)
        for rows, *sides in oracles.disagreements(*forks, np.ones(len(y), bool)):
            ours, library_gain = (oracles.gain(g, h, rows & step.in_bag, side) for side in sides)
            assert ours == pytest.approx(library_gain, rel=1e-9, abs=1e-12)
            ties += 1
    assert ties, f"stage {stage} differs although its trees split alike"


@pytest.mark.slow
@pytest.mark.parametrize(("loss", "classes"), LOSSES)
@pytest.mark.parametrize("weights", [None, oracles.weights(0, 600)], ids=["plain", "weighted"])
def test_with_large_leaves_whole_runs_equal_scikit_learn(loss, classes, weights):
    """Guards the test above against passing only because every run meets an early tie."""
    arguments = {
        "n_estimators": 25,
        "max_depth": 2,
        "min_samples_leaf": 40,
        "sample_weight": weights,
    }
    equal = 0
    for seed in range(5):
        X, y = problem(seed, 600, 1, classes)
        ours = fit_gradient_boosting(X, y, loss=loss, **arguments).staged_raw(X)[1:]
        equal += oracles.first_difference(ours, library(X, y, loss, **arguments)[1], 1e-9) is None
    assert equal >= 3


def lower_quantile(values, level):
    return np.quantile(values, level, method="inverted_cdf")


def expected_leaf(loss, classes, y, raw, output, rows):
    """The textbook's leaf value, written without the engine."""
    if classes > 2:
        p = (np.exp(raw) / np.exp(raw).sum(axis=1, keepdims=True))[rows, output]
        return (classes - 1) / classes * ((y[rows] == output) - p).sum() / (p * (1 - p)).sum()
    if loss == "log_loss":
        p = 1 / (1 + np.exp(-raw[rows]))
        return (y[rows] - p).sum() / (p * (1 - p)).sum()
    if loss == "exponential":
        r = ((2 * y - 1) * np.exp(-(2 * y - 1) * raw))[rows]
        return r.sum() / np.abs(r).sum()
    d = (y - raw)[rows]
    middle, delta = lower_quantile(d, 0.5), lower_quantile(np.abs(y - raw), 0.75)
    return {
        "squared_error": d.mean(),
        "absolute_error": middle,
        "quantile": lower_quantile(d, 0.75),
        "huber": middle + np.clip(d - middle, -delta, delta).mean(),
    }[loss]


@pytest.mark.parametrize(("loss", "classes"), LOSSES)
@settings(max_examples=6)
@given(seed=st.integers(0, 999), least=st.integers(1, 5), subsample=st.sampled_from([1, 0.7]))
def test_past_any_tie_each_split_is_the_best_and_each_leaf_its_formula(
    loss, classes, seed, least, subsample
):
    X, y = problem(seed, 30, 2, classes)
    run = fit_gradient_boosting(
        X, y, loss=loss, n_estimators=6, min_samples_leaf=least, subsample=subsample, alpha=0.75
    )
    staged, ones = run.staged_raw(X), np.ones(len(y))
    for stage, output in np.ndindex(run.roots.shape):
        step = run.step(stage + 1, output)
        for index, node in enumerate(step.tree.nodes):
            rows = step.rows_in(index)
            assert rows.sum() == node.rows
            if node.is_leaf:
                expected = expected_leaf(loss, classes, y, staged[stage], output, rows)
                assert node.value == pytest.approx(expected, abs=1e-9)
                continue
            sides = [column <= cut for column in X.T for cut in column[rows]]
            allowed = [s for s in sides if least <= (s & rows).sum() <= rows.sum() - least]
            best = max(oracles.gain(step.derivatives[0], ones, rows, side) for side in allowed)
            assert node.gain == pytest.approx(best, abs=1e-9)


def test_held_out_rows_on_a_threshold_go_where_scikit_learn_sends_them():
    x = np.arange(1, 60) / 10  # not exact in float32, and every other value is a midpoint
    X, y = x[::2, None], np.random.default_rng(0).normal(size=30)
    expected = GradientBoostingRegressor(n_estimators=20).fit(X, y).predict(x[:, None])
    assert_allclose(fit_gradient_boosting(X, y, n_estimators=20).predict(x[:, None]), expected)


def test_dates_that_float32_would_merge_stay_apart():
    days = 20240101.0 + np.arange(6)[:, None]
    run = fit_gradient_boosting(days, [3, 3, 3, 9, 9, 9], n_estimators=1, learning_rate=1)
    assert run.predict(days).tolist() == [3, 3, 3, 9, 9, 9]


def test_text_labels_and_reordered_columns():
    X, y = problem(1, 400, 2, classes=3)
    frame, labels = pd.DataFrame(X, columns=["a", "b"]), np.array(["no", "maybe", "yes"])[y]
    arguments = {"n_estimators": 5, "max_depth": 1}
    run = fit_gradient_boosting(frame, pd.Series(labels), loss="log_loss", **arguments)
    model = GradientBoostingClassifier(**arguments).fit(frame, labels)
    assert list(run.predict(frame[["b", "a"]])) == list(model.predict(frame))
    assert_allclose(run.predict_proba(frame), model.predict_proba(frame))
    assert run.staged_raw(frame).shape == (6, 400, 3)
    assert run.leaves(1).groupby("class").rows.sum().to_dict() == dict.fromkeys(labels, 400)


def test_a_diverging_run_ends_without_an_error():
    X, y = problem(0, 50, 1)
    run = fit_gradient_boosting(X, y, learning_rate=2.5, n_estimators=3000)
    assert not np.abs(run.predict(X)).max() < 1e6
