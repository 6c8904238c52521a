"""A row of weight 3 is that row three times, in the fit and in all that explains the fit.

The tests of each method hold weighted fits against the libraries.
"""

import numpy as np
import pytest
import xgboost
from numpy.testing import assert_allclose
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import accuracy_score

from gbviz import fit_gradient_boosting, fit_xgboost
from gbviz.models.boosting.leaf_loss import LeafLoss
from gbviz.models.boosting.objective import objectives
from gbviz.models.boosting.scores import learning_curves
from tests.models.oracles import problem, weights

COUNTS = np.random.default_rng(0).integers(1, 5, 120)  # their sum is odd: one median
HIST = {"tree_method": "hist", "max_bin": 8}
METHODS = [
    (fit_gradient_boosting, 0, {}),
    (fit_gradient_boosting, 0, {"loss": "absolute_error"}),
    (fit_gradient_boosting, 0, {"loss": "huber", "tree_method": "hist"}),
    (fit_gradient_boosting, 2, {"loss": "exponential"}),
    (fit_gradient_boosting, 3, {"loss": "log_loss"}),
    (fit_xgboost, 0, HIST),
    (fit_xgboost, 2, HIST | {"objective": "binary:logistic", "scale_pos_weight": 3}),
    (fit_xgboost, 3, HIST | {"objective": "multi:softprob", "tree_method": "approx"}),
]


@pytest.mark.parametrize(("fit", "classes", "arguments"), METHODS)
def test_whole_weights_explain_a_fit_as_repeated_rows_do(fit, classes, arguments):
    X, y = problem(1, 120, 2, classes)
    arguments = arguments | {"n_estimators": 3, "max_depth": 2}
    runs = (
        fit(X, y, sample_weight=COUNTS, **arguments),
        fit(X.repeat(COUNTS, axis=0), y.repeat(COUNTS), **arguments),
    )

    def explanation(run):
        step, values = run.step(3), np.linspace(-1, 1, 5)
        yield run.staged_raw(X)
        yield [(leaf.G, leaf.H, leaf.weight, leaf.value) for leaf in step.leaves]
        yield step.candidates(1, 0)[:4]
        yield objectives(step, step.tree, [0])
        yield learning_curves(run, X, y).training
        for curve in LeafLoss.of_start(run), LeafLoss.of_leaf(step, step.leaves[0].node):
            yield [*curve.true(values), *curve.taylor(values), curve.minimum]

    for weighted, repeated in zip(*map(explanation, runs), strict=True):
        assert_allclose(weighted, repeated, atol=1e-8)


def test_a_step_keeps_each_row_s_own_residual_beside_the_weighted_one():
    run = fit_gradient_boosting([[1], [2], [3]], [0, 4, 10], sample_weight=[3, 1, 1], max_depth=1)
    step = run.step(1)  # F0 = 14 / 5
    assert_allclose(step.unweighted_derivatives[0], [2.8, -1.2, -7.2])
    assert_allclose(step.derivatives[0], [8.4, -1.2, -7.2])
    sums = [(leaf.rows, leaf.weight, leaf.G) for leaf in step.leaves]
    assert_allclose(sums, [(2, 4, 7.2), (1, 1, -7.2)])


def test_the_training_curves_are_the_libraries():
    (X, y), w = problem(0, 200, 1), weights(0, 200)
    curves = learning_curves(fit_gradient_boosting(X, y, w, n_estimators=5), X, y)
    model = GradientBoostingRegressor(n_estimators=5).fit(X, y, w)
    assert_allclose(curves.training[1:], model.train_score_)

    y = (y > 1).astype(int)
    arguments = {"n_estimators": 5, "max_depth": 2, "scale_pos_weight": 4, "tree_method": "exact"}
    curves = learning_curves(fit_xgboost(X, y, w, objective="binary:logistic", **arguments), X, y)
    model = xgboost.XGBClassifier(n_jobs=1, **arguments)
    model.fit(X, y, sample_weight=w, eval_set=[(X, y)], sample_weight_eval_set=[w], verbose=False)
    assert_allclose(curves.training[1:], model.evals_result()["validation_0"]["logloss"], rtol=1e-5)
    assert_allclose(curves.accuracy[0][-1], accuracy_score(y, model.predict(X), sample_weight=w))


def test_weights_that_leave_nothing_to_learn_from_are_refused():
    X, y = np.arange(20.0)[:, None], list("ab" * 10)
    with pytest.raises(ValueError, match=r"^sample_weight is 0 for every row of \['b'\]"):
        fit_gradient_boosting(X, y, [1, 0] * 10, loss="log_loss")
    with pytest.raises(ValueError, match=r"^subsample drew only rows whose sample_weight is 0"):
        fit_gradient_boosting(X, X, [1] + [0] * 19, subsample=0.2)
    assert np.isfinite(
        fit_xgboost(X, X, [1] + [0] * 19, subsample=0.2, reg_lambda=0).predict(X)
    ).all()
