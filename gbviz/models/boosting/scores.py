"""How good a run is at each stage, on the rows it learned from and on rows it never saw."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.weights import weighted_mean
from gbviz.models.trees.nodes import Stop

DIVERGED = 10  # times the training error of F0
LEVEL = 1e-6  # errors that differ by a smaller share count as equal
NOTICEABLE = 0.02  # and by this share, as worth a word
NO_ERROR = 1e-9  # times the error of F0
ROUNDING = 1e-12  # likewise: an error below this is given as 0

# (targets, F by stage, the rows' weights) -> a number for each stage
Measure = Callable[[Floats, Floats, Floats | None], Floats]


@dataclass(frozen=True, eq=False)
class Curves:
    training: Floats  # one score per stage, from 0
    validation: Floats
    accuracy: tuple[Floats, Floats] | None = None  # of a classifier, on the same two sets of rows
    last_split: int | None = None  # the last stage whose trees are more than single leaves
    ahead: Floats | None = None  # the validation errors after the last stage, if any are known

    @cached_property
    def best_stage(self) -> int:
        """The first at the lowest error. On a curve that has gone flat, noise would pick any."""
        errors = self.validation[: None if self.settled_at is None else self.settled_at + 1]
        return int(np.argmax(errors <= np.nanmin(errors) * (1 + LEVEL) + self.negligible))

    @property
    def negligible(self) -> float:
        return NO_ERROR * float(self.validation[0])

    @cached_property
    def settled_at(self) -> int | None:
        """The stage after which no tree splits, if the errors then stay where they are."""
        if self.last_split is None or self.last_split >= len(self.validation) - 1:
            return None
        later = self.validation[self.last_split :]
        return self.last_split if np.ptp(later) <= NOTICEABLE * later[0] else None

    @cached_property
    def diverged_at(self) -> int | None:
        """The first stage at which the fit has become far worse than the constant it began as."""
        wild = ~(self.training <= DIVERGED * self.training[0] + 1e-300)
        return int(wild.argmax()) if wild.any() else None

    def stopping_stage(self, patience: int) -> int:
        """Where `patience` stages in a row have failed to beat the best so far; 0 never stops."""
        stages = np.arange(len(self.validation))
        if not patience:
            return int(stages[-1])
        improves = np.r_[True, self.validation[1:] < np.fmin.accumulate(self.validation)[:-1]]
        exhausted = stages - np.maximum.accumulate(stages * improves) >= patience
        return int(exhausted.argmax() if exhausted.any() else stages[-1])

    def first(self, stages: int) -> "Curves":
        kept = slice(stages + 1)
        accuracy = self.accuracy and (self.accuracy[0][kept], self.accuracy[1][kept])
        ahead = self.validation[stages + 1 :] if stages + 1 < len(self.validation) else self.ahead
        return Curves(self.training[kept], self.validation[kept], accuracy, self.last_split, ahead)


def staged_scores(run: Run, X: Floats, y: Floats) -> Floats:
    loss = run.recipe.loss
    return staged_measures(run, run.data.reader.read(X), loss.targets(y), loss.score)[0]


def staged_measures(
    run: Run, features: Floats, targets: Floats, *measures: Measure, weights: Floats | None = None
) -> Floats:
    """(measures, stages + 1), from a single pass through the trees."""
    with np.errstate(all="ignore"):
        blocks = run.staged_blocks(features)
        scores = np.hstack([[m(targets, block, weights) for m in measures] for block in blocks])
        return np.where(scores < ROUNDING * scores[:, :1], 0.0, scores)


def accuracy(
    targets: Floats, raw: Floats, weights: Floats | None = None, *, border: float = 0.0
) -> Floats:
    """The share of rows given their own class. Of two, the second takes F above `border`."""
    if len(targets) == 1:
        right = (raw[..., 0, :] > border) == (targets[0] > 0)
    else:
        right = raw.argmax(axis=-2) == targets.argmax(axis=0)
    return (
        right.sum(axis=-1) / right.shape[-1] if weights is None else weighted_mean(right, weights)
    )


def learning_curves(
    run: Run,
    X_validation: Floats,
    y_validation: Floats,
    judge: Loss | None = None,
    threshold: float = 0.5,
    *,
    weigh: bool = True,
) -> Curves:
    """`judge` scores the run in place of its own loss. `threshold` divides two classes.

    As in the libraries, the training rows count by `sample_weight`, but not by `scale_pos_weight`.
    Without `weigh` each counts once, as a validation row does.
    """
    loss = judge or run.recipe.loss
    measures: list[Measure] = [loss.score]
    if loss.classifies:
        border = loss.start(np.array([[threshold]]))[0]  # the F that gives this probability
        measures.append(partial(accuracy, border=border))
    held_out = run.data.reader.read(X_validation), loss.targets(y_validation)
    weights = run.data.sample_weight if weigh else None
    training = staged_measures(run, run.data.features, run.data.targets, *measures, weights=weights)
    validation = staged_measures(run, *held_out, *measures)
    accuracies = (training[1], validation[1]) if loss.classifies else None
    splitting = np.flatnonzero((run.nodes["stop"][run.roots] == Stop.NONE).any(axis=1))
    return Curves(training[0], validation[0], accuracies, int(splitting.max(initial=-1)) + 1)
