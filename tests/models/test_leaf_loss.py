"""A leaf's loss against its value, checked with scikit-learn's metrics and by brute force."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.metrics import log_loss

import gbviz
from gbviz.data.built_in import catalogue
from gbviz.models.boosting.leaf_loss import LeafLoss


def test_the_best_constant_for_three_prices_is_their_mean():
    run = gbviz.fit_gradient_boosting([[0], [1], [2]], [150, 200, 250], n_estimators=1)
    curve, c = LeafLoss.of_start(run), np.array([0.0, 120.0, 200.0])
    np.testing.assert_allclose(curve.true(c), 62500 - 600 * c + 1.5 * c**2)
    assert curve.minimum == 200


@pytest.mark.parametrize(("p", "newton", "exact"), [(2 / 3, -0.75, -0.693), (0.01, 49.495, 4.595)])
def test_newtons_step_misses_the_exact_minimum(p, newton, exact):
    run = gbviz.fit_gradient_boosting([[0], [1]], [1, 0], loss="log_loss", n_estimators=1)
    curve = replace(LeafLoss.of_start(run), raw=np.full((1, 2), logit(p)), chosen=newton)
    assert curve.minimum == pytest.approx(exact, abs=1e-3)
    values = newton + np.array([-0.01, 0, 0.01])
    assert curve.taylor(values).argmin() == 1
    expected = log_loss([1, 0], expit(np.full(2, logit(p) + 1.5)), normalize=False)
    assert curve.true(np.array([1.5]))[0] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("data", "fit", "arguments"),
    [
        ("sine", gbviz.fit_gradient_boosting, {"loss": "absolute_error"}),
        ("sine", gbviz.fit_gradient_boosting, {"loss": "huber", "alpha": 0.6}),
        ("sine", gbviz.fit_gradient_boosting, {"loss": "quantile", "subsample": 0.5}),
        ("exam", gbviz.fit_gradient_boosting, {"loss": "exponential"}),
        ("blobs", gbviz.fit_gradient_boosting, {"loss": "log_loss"}),
        ("exam", gbviz.fit_xgboost, {"objective": "binary:logistic", "reg_alpha": 0.7}),
    ],
)
def test_no_value_beats_the_minimum(data, fit, arguments):
    step = fit(*catalogue.load(data, 90, 1.0, 0).train, n_estimators=3, **arguments).step(3)
    values = np.linspace(-9, 9, 1801)
    for leaf in step.leaves:
        curve = LeafLoss.of_leaf(step, leaf.node)
        heights = curve.true(values) + curve.penalty(values)
        if np.isinf(curve.minimum):
            assert (np.diff(heights) * np.sign(curve.minimum) < 0).all()
        else:
            best = np.array([curve.minimum])
            assert (curve.true(best) + curve.penalty(best))[0] <= heights.min() + 1e-7
