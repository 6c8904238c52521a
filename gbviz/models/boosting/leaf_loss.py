"""The loss of one leaf's rows, as a function of the value that the leaf might be given."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq

from gbviz.data.arrays import Floats, Mask
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.recipe import Training
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step
from gbviz.models.boosting.weights import weighted

CERTAIN = 40.0  # log-odds beyond this give a probability of 0 or 1 in float64


@dataclass(frozen=True, eq=False)
class LeafLoss:
    loss: Loss
    data: Training
    rows: Mask | slice  # those of the leaf
    raw: Floats  # their F without the leaf
    output: int
    chosen: float  # the value that the method gave it
    by_library: bool  # which may have rounded the value to float32
    reg_lambda: float = 0.0
    reg_alpha: float = 0.0

    @classmethod
    def of_leaf(cls, step: Step, node: int) -> "LeafLoss":
        rows, rules = step.rows_in(node), step.recipe.rules
        raw, value = step.raw_before[:, rows], step.tree.nodes[node].value
        prices = rules.reg_lambda, rules.reg_alpha
        return cls(step.loss, step.data, rows, raw, step.output, value, bool(step.origin), *prices)

    @classmethod
    def of_start(cls, run: Run, output: int = 0) -> "LeafLoss":
        """F0 is a leaf too: it holds every row, and is added to nothing."""
        raw, value = run.start(run.data.features), float(run.recipe.start[output])
        loss = run.recipe.loss.for_stage(run.data.targets, raw, run.data.weights)
        raw[output] = 0
        return cls(loss, run.data, slice(None), raw, output, value, bool(run.origin))

    @cached_property
    def targets(self) -> Floats:
        return self.data.targets[:, self.rows]

    @cached_property
    def weights(self) -> Floats | None:
        return None if self.data.weights is None else self.data.weights[self.rows]

    def _moved(self, values: Floats) -> Floats:
        moved = np.repeat(self.raw[None], len(values), axis=0)
        moved[:, self.output] += values[:, None]
        return moved

    def _sums(self, value: float) -> tuple[float, float]:
        g, h = self.loss.derivatives(self.targets, self._moved(np.array([value]))[0])
        g, h = weighted(g[self.output], self.weights), weighted(h[self.output], self.weights)
        return float(g.sum()), float(h.sum())

    @property
    def is_penalized(self) -> bool:
        return self.reg_lambda > 0 or self.reg_alpha > 0

    def penalty(self, values: Floats) -> Floats:
        return self.reg_lambda / 2 * values**2 + self.reg_alpha * np.abs(values)

    def true(self, values: Floats) -> Floats:
        """The rows' total loss at each value, without the penalty."""
        return weighted(self.loss.value(self.targets, self._moved(values)), self.weights).sum(
            axis=-1
        )

    def taylor(self, values: Floats) -> Floats:
        """The parabola with the true loss's height, slope G and curvature H at 0."""
        sum_g, sum_h = self._sums(0.0)
        return self.true(np.zeros(1)) + sum_g * values + sum_h / 2 * values**2

    def _slope(self, value: float) -> float:
        return self._sums(value)[0] + self.reg_lambda * value + self.reg_alpha * np.sign(value)

    @cached_property
    def minimum(self) -> float:
        """Where loss plus penalty is lowest: infinite if it falls for ever, NaN after divergence.

        Every loss here is convex, so that is where the slope changes sign.
        """
        own = self.targets[self.output]
        if self.weights is not None and self.weights.any():
            own = own[self.weights > 0]
        if self.loss.classifies and own.min() == own.max() and not self.is_penalized:
            return np.inf if own[0] else -np.inf
        reach = 2 * np.abs(self.raw).max() + CERTAIN
        if not self.loss.classifies:
            reach = 2 * np.abs(self.targets - self.raw).max() + 1e-300
        nudge = max((1e-5 if self.by_library else 1e-11) * reach, self.data.noise)
        if self._slope(self.chosen - nudge) <= 0 <= self._slope(self.chosen + nudge):
            return self.chosen  # of all the values along a flat bottom, prefer this one
        if not -np.inf < self._slope(-reach) <= 0 <= self._slope(reach) < np.inf:
            return np.nan
        return float(brentq(self._slope, -reach, reach, xtol=nudge, disp=False))
