"""The textbook is the specification: the engine must equal it, through ties as well."""

import shutil
import subprocess
import sys

import grimp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gbviz import fit_gradient_boosting, fit_path, fit_xgboost, textbook
from gbviz.models.ensembles.forest import fit_tree
from tests.models.oracles import problem

LOSSES = [
    (textbook.SquaredError(), "squared_error", "reg:squarederror", 0),
    (textbook.LogLoss(), "log_loss", "binary:logistic", 2),
]
SHARED = st.fixed_dictionaries(
    {
        "n_estimators": st.just(4),
        "learning_rate": st.floats(0.05, 0.8),
        "max_depth": st.integers(1, 3),
    }
)
PENALTIES = st.builds(
    textbook.Penalties,
    st.sampled_from([0, 0.3, 1, 10]),
    st.sampled_from([0, 0.31, 1.1]),
    st.sampled_from([0, 0.43, 1.7]),
)


def problems(classes=0, levels=(None, 6)):
    """Small, and often with few distinct values, so that ties are common."""
    sizes = st.integers(8, 30), st.integers(1, 3)
    options = {"classes": st.just(classes), "levels": st.sampled_from(levels)}
    return st.builds(problem, st.integers(0, 10**6), *sizes, **options)


def with_new_rows(X):
    """Only new rows tell apart two splits that divide the training rows alike."""
    return np.vstack([X, problem(1, 50, X.shape[1])[0]])


@settings(max_examples=40)
@given(problems(), st.integers(1, 6))
def test_one_tree(data, max_depth):
    X, y = data
    expected = textbook.predict(textbook.regression_tree(X, y, max_depth), with_new_rows(X))
    assert_allclose(fit_tree(X, y, max_depth=max_depth).staged(with_new_rows(X))[-1], expected)


@pytest.mark.parametrize(("loss", "name", "_objective", "classes"), LOSSES)
@settings(max_examples=30)
@given(data=st.data(), arguments=SHARED)
def test_gradient_boosting(loss, name, _objective, classes, data, arguments):
    X, y = data.draw(problems(classes))
    expected = textbook.gradient_boosting(X, y, loss, **arguments).raw(with_new_rows(X))
    run = fit_gradient_boosting(X, y, loss=name, **arguments)
    assert_allclose(run.staged_raw(with_new_rows(X))[-1], expected, atol=1e-10)


@pytest.mark.parametrize(("loss", "_name", "objective", "classes"), LOSSES)
@settings(max_examples=40)
@given(data=st.data(), arguments=SHARED, penalties=PENALTIES)
def test_xgboost(loss, _name, objective, classes, data, arguments, penalties):
    X, y = data.draw(problems(classes))
    expected = textbook.xgboost(X, y, loss, penalties=penalties, **arguments).raw(with_new_rows(X))
    run = fit_xgboost(X, y, objective=objective, **vars(penalties), **arguments)
    assert_allclose(run.staged_raw(with_new_rows(X))[-1], expected, atol=1e-10)


def test_a_weak_split_above_strong_ones_survives_pruning():
    X, y = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]]), np.array([0.0, 10, 11, 2])
    for gamma, n_leaves in [(10, 4), (45, 3), (51, 1)]:  # the gains are 2.25, then 50 and 40.5
        tree = textbook.xgboost_tree(X, y.mean() - y, np.ones(4), 2, textbook.Penalties(0, gamma))
        assert len(list(textbook.leaves(tree, X))) == n_leaves


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@settings(max_examples=12)
@given(data=problems(levels=(None,)), alpha=st.floats(1e-3, 1))
def test_ridge_and_the_lasso(penalty, data, alpha):
    X, y = np.column_stack([3 * data[0] + 5, np.ones(len(data[1]))]), data[1]
    w, b = getattr(textbook, penalty)(X, y, alpha)
    path = fit_path(X, y, penalty, [alpha], standardize=False, cv=None)
    assert_allclose([*path.coefs[0], path.intercepts[0]], [*w, b], atol=1e-8)
    assert ((path.coefs[0] == 0) == (w == 0)).all()


def test_it_runs_as_a_file_of_its_own(tmp_path):
    copy = shutil.copy(textbook.__file__, tmp_path)
    printed = subprocess.check_output([sys.executable, copy], text=True).splitlines()
    assert [line.split()[-1] for line in printed[:2]] == ["1647.22", "461.81"]


def test_it_imports_nothing_of_gbviz_and_nothing_computes_with_it():
    """The app reads it as text, to show it and to offer it."""
    graph = grimp.build_graph("gbviz", cache_dir=None)
    assert graph.find_modules_directly_imported_by("gbviz.textbook") == set()
    assert graph.find_modules_that_directly_import("gbviz.textbook") == set()
