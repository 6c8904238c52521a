"""Painting leaves as rectangles gives what walking each point down each tree gives."""

import numpy as np
import pytest

import gbviz
from gbviz.data.built_in import catalogue
from gbviz.models.boosting.grid import GridReplay


@pytest.mark.parametrize(
    ("data", "fit", "arguments"),
    [
        ("blobs", gbviz.fit_gradient_boosting, {"loss": "log_loss", "max_depth": 5}),
        ("moons", gbviz.fit_xgboost, {"objective": "binary:logistic", "gamma": 2.0}),
    ],
)
def test_the_grid_equals_its_points(data, fit, arguments):
    run = fit(*catalogue.load(data, 150, 0.5, 0).train, n_estimators=12, **arguments)
    xs, ys = np.linspace(-3, 3, 31), np.linspace(-2, 3, 17)
    points, replay = np.reshape(np.meshgrid(xs, ys), (2, -1)), GridReplay(run, xs, ys)
    for stage in (0, 5, 12, 3):
        np.testing.assert_allclose(replay.at(stage), run.raw_at(points, stage), atol=1e-12)
