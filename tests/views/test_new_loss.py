"""A loss that is added as docs/architecture.md says is drawn, and not explained as another."""

import numpy as np
import pytest

from gbviz.models.boosting import gradient_boosting
from gbviz.models.boosting.losses import Loss
from gbviz.views.boosting.settings import BoostingSettings
from gbviz.views.boosting.tabs import loss as loss_tab
from tests.boards import Drawn


class LogCosh(Loss):
    def start(self, targets, weights=None):
        return np.median(targets, axis=1)

    def value(self, targets, raw):
        return np.log(np.cosh(targets - raw))[..., 0, :]

    def derivatives(self, targets, raw):
        g = np.tanh(raw - targets)
        return g, 1 - g**2


@pytest.fixture(autouse=True)
def added(monkeypatch):
    named_losses = gradient_boosting.named_losses

    def with_it(*arguments):
        return named_losses(*arguments) | {"log_cosh": LogCosh()}

    for module in (gradient_boosting, loss_tab):
        monkeypatch.setattr(module, "named_losses", with_it)
    monkeypatch.setattr("gbviz.views.boosting.study.named_losses", with_it)
    monkeypatch.setattr(gradient_boosting, "REGRESSION_LOSSES", tuple(with_it(0)))
    monkeypatch.setitem(BoostingSettings.loss.options, "log_cosh", "Log cosh")
    monkeypatch.setitem(loss_tab._CHARACTERS, "log_cosh", "Smooth.")


def test_it_has_a_curve_among_the_others():
    x, y = Drawn("/?loss=log_cosh&tab=loss").trace("loss shape", "Log cosh")
    assert y == pytest.approx(np.log(np.cosh(x)), abs=1e-5)


def test_its_leaves_are_newton_steps_and_its_start_is_no_mean():
    drawn = Drawn("/?loss=log_cosh&leaf=A")
    assert "Σ r / Σ h" in drawn.text("leaf") and "sum / rows" not in drawn.text("leaves")
    assert "mean" not in drawn.changed({"stage": 0}).text("leaf")
    assert drawn.study.measure == "loss"
