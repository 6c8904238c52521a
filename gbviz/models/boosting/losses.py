"""Losses: each knows its best constant, its derivatives, its leaf rule and how to score a fit.

`raw` is F, shaped (outputs, rows): one output, or one per class from three classes up. `targets`
has the same shape. `value`, `score` and `probabilities` also accept a leading axis of stages.
`value` and `derivatives` are a row's own, before any weight.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np
from scipy.special import expit, logit

from gbviz.data.arrays import Floats
from gbviz.models.boosting.leaf_rules import Grown, lower_quantile, newton_leaves, quantile_leaves
from gbviz.models.boosting.weights import weighted_mean, weighted_quantile

# As scikit-learn's `log_loss`, a score takes no probability to be below machine precision.
WORST_LOG_LOSS = -np.log(np.finfo(float).eps)


class Loss(ABC):
    classifies: ClassVar[bool] = False

    def targets(self, y: Floats) -> Floats:
        return y[None]

    @abstractmethod
    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        """F0 for each output: the constant with the lowest loss."""

    @abstractmethod
    def value(self, targets: Floats, raw: Floats) -> Floats:
        """Each row's loss."""

    @abstractmethod
    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        """g and h: the loss's first and second derivatives with respect to F."""

    def for_stage(self, targets: Floats, raw: Floats, weights: Floats | None = None) -> "Loss":
        """The loss that the next tree lowers. Only Huber's changes as the fit improves."""
        return self

    def set_leaves(self, tree: Grown, y: Floats, raw: Floats, h: Floats) -> None:
        """Classic boosting's leaf values, for the tree of one output. `h` is weighted."""
        newton_leaves(tree, h, 1.0)

    def score(self, targets: Floats, raw: Floats, weights: Floats | None = None) -> Floats:
        """The error that learning curves show."""
        losses = self.value(targets, raw)
        return weighted_mean(
            losses.clip(max=WORST_LOG_LOSS) if self.classifies else losses, weights
        )

    def probabilities(self, raw: Floats) -> Floats:
        """One row of probabilities per class."""
        raise ValueError("probabilities need a classification loss or objective")


@dataclass(frozen=True)
class SquaredError(Loss):
    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        return weighted_mean(targets, weights)

    def value(self, targets: Floats, raw: Floats) -> Floats:
        return 0.5 * (targets - raw)[..., 0, :] ** 2

    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        hessians = np.empty(raw.shape)
        hessians.fill(1.0)
        return raw - targets, hessians

    def set_leaves(self, tree: Grown, y: Floats, raw: Floats, h: Floats) -> None:
        """Nothing to replace: the tree's own leaves, the mean residuals, are the minimum."""

    def score(self, targets: Floats, raw: Floats, weights: Floats | None = None) -> Floats:
        """Mean squared error, without the half that tidies the derivative."""
        return 2 * super().score(targets, raw, weights)


@dataclass(frozen=True)
class Quantile(Loss):
    level: float
    slope: ClassVar[float] = 1.0

    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        if weights is None:  # scikit-learn interpolates here, and nowhere else
            return np.quantile(targets, self.level, axis=1)
        return np.array([weighted_quantile(targets[0], self.level, weights)])

    def value(self, targets: Floats, raw: Floats) -> Floats:
        residuals = (targets - raw)[..., 0, :]
        return self.slope * residuals * (self.level - (residuals < 0))

    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        above, below = -self.slope * self.level, self.slope * (1 - self.level)
        return np.where(targets >= raw, above, below), np.zeros(raw.shape)

    def set_leaves(self, tree: Grown, y: Floats, raw: Floats, h: Floats) -> None:
        quantile_leaves(tree, y - raw, self.level, 0.0)


@dataclass(frozen=True)
class AbsoluteError(Quantile):
    """|y - F| is twice the quantile loss of the median."""

    level: float = 0.5
    slope: ClassVar[float] = 2.0


@dataclass(frozen=True)
class Huber(Loss):
    """Squared error within `delta`, absolute beyond. `level` of the residuals lie within."""

    level: float
    delta: float = np.inf

    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        return (
            np.median(targets, axis=1)
            if weights is None
            else AbsoluteError().start(targets, weights)
        )

    def value(self, targets: Floats, raw: Floats) -> Floats:
        distance = np.abs(targets - raw)[..., 0, :]
        within = np.minimum(distance, self.delta)
        return within * (distance - within / 2)

    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        errors = raw - targets
        gradients = np.minimum(np.maximum(errors, -self.delta), self.delta)
        return gradients, (gradients == errors).astype(float)

    def for_stage(self, targets: Floats, raw: Floats, weights: Floats | None = None) -> Loss:
        distances = np.abs(targets - raw)[0]
        if weights is None:
            return replace(self, delta=lower_quantile(distances, self.level))
        return replace(self, delta=weighted_quantile(distances, self.level, weights))

    def set_leaves(self, tree: Grown, y: Floats, raw: Floats, h: Floats) -> None:
        quantile_leaves(tree, y - raw, 0.5, self.delta)

    def score(self, targets: Floats, raw: Floats, weights: Floats | None = None) -> Floats:
        """Mean absolute error: delta moves with each tree, so Huber's own values do not compare."""
        return AbsoluteError().score(targets, raw, weights)


class LogLoss(Loss):
    """Two classes; F is the log-odds of the second."""

    classifies = True

    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        return logit(weighted_mean(targets, weights))

    def value(self, targets: Floats, raw: Floats) -> Floats:
        wrongness = ((1 - 2 * targets) * raw)[..., 0, :]
        # ln(1 + e^wrongness), arranged so that nothing overflows
        return np.maximum(wrongness, 0) + np.log1p(np.exp(-np.abs(wrongness)))

    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        p = expit(raw)
        return p - targets, p * (1 - p)

    def probabilities(self, raw: Floats) -> Floats:
        p = expit(raw)
        return np.concatenate([1 - p, p], axis=-2)


class Exponential(Loss):
    """AdaBoost's loss; F is half the log-odds."""

    classifies = True

    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        return LogLoss().start(targets, weights) / 2

    def value(self, targets: Floats, raw: Floats) -> Floats:
        return np.exp((1 - 2 * targets) * raw)[..., 0, :]

    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        against = 1 - 2 * targets
        losses = np.exp(against * raw)
        return against * losses, losses

    def probabilities(self, raw: Floats) -> Floats:
        return LogLoss().probabilities(2 * raw)

    def score(self, targets: Floats, raw: Floats, weights: Floats | None = None) -> Floats:
        """Log loss, so that the two classification losses share one scale."""
        return LogLoss().score(targets, 2 * raw, weights)


@dataclass(frozen=True)
class Softmax(Loss):
    """Log loss for three classes or more, with one tree per class at each stage."""

    n_classes: int
    hessian_factor: float = 1.0  # XGBoost doubles h, to bound the full Hessian matrix
    classifies: ClassVar[bool] = True

    def targets(self, y: Floats) -> Floats:
        return (y == np.arange(self.n_classes)[:, None]).astype(float)

    def start(self, targets: Floats, weights: Floats | None = None) -> Floats:
        log_priors = np.log(weighted_mean(targets, weights))
        return log_priors - log_priors.mean()

    def value(self, targets: Floats, raw: Floats) -> Floats:
        shifted = raw - raw.max(axis=-2, keepdims=True)
        return np.log(np.exp(shifted).sum(axis=-2)) - (targets * shifted).sum(axis=-2)

    def derivatives(self, targets: Floats, raw: Floats) -> tuple[Floats, Floats]:
        p = self.probabilities(raw)
        return p - targets, self.hessian_factor * p * (1 - p)

    def set_leaves(self, tree: Grown, y: Floats, raw: Floats, h: Floats) -> None:
        newton_leaves(tree, h, (self.n_classes - 1) / self.n_classes)

    def probabilities(self, raw: Floats) -> Floats:
        odds = np.exp(raw - raw.max(axis=-2, keepdims=True))
        return odds / odds.sum(axis=-2, keepdims=True)
