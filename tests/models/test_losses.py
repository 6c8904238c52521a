"""Each loss's derivatives and starting value, checked against the loss itself."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from gbviz.models.boosting import losses

SMOOTH = [losses.SquaredError(), losses.LogLoss(), losses.Exponential(), losses.Softmax(3)]
KINKED = [losses.AbsoluteError(), losses.Quantile(0.8), losses.Huber(0.9, delta=0.7)]


def targets_for(loss, rng):
    classes = getattr(loss, "n_classes", 2)
    y = rng.permutation(np.arange(41) % 7 % classes) if loss.classifies else rng.normal(size=41)
    return loss.targets(y.astype(float))


@pytest.mark.parametrize("loss", SMOOTH + KINKED, ids=lambda loss: type(loss).__name__)
@settings(max_examples=15)
@given(seed=st.integers(0, 999))
def test_derivatives_equal_finite_differences(loss, seed):
    rng, tiny = np.random.default_rng(seed), 1e-4
    targets = targets_for(loss, rng)
    raw = rng.normal(0, 1.5, targets.shape)
    distance = np.abs(targets - raw)[0]
    smooth = (distance > 2 * tiny) & (np.abs(distance - 0.7) > 2 * tiny)  # away from any kink
    g, h = loss.derivatives(targets, raw)
    for output, nudge in enumerate(tiny * np.eye(len(raw))[:, :, None]):
        below, here, above = (loss.value(targets, raw + side * nudge) for side in (-1, 0, 1))
        assert_allclose(g[output][smooth], ((above - below) / (2 * tiny))[smooth], 1e-6, 1e-6)
        curvature = (above - 2 * here + below) / tiny**2
        assert_allclose(h[output][smooth], curvature[smooth], 1e-5, 1e-5)


@pytest.mark.parametrize("loss", SMOOTH + KINKED[:2], ids=lambda loss: type(loss).__name__)
def test_no_constant_beats_the_start(loss):
    rng = np.random.default_rng(0)
    targets = targets_for(loss, rng)
    start = loss.start(targets)[:, None] + np.zeros(targets.shape)
    others = start + rng.normal(0, 0.05, (100, len(start), 1))
    assert loss.score(targets, start) <= loss.score(targets, others).min()
