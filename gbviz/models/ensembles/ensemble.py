"""What a tree, a forest, AdaBoost and gradient boosting have in common: they add up trees.

Each predicts one number for a row: the target, or its support for the second of two classes, from
0 to 1. `features` is (features, rows), as `Ensemble.read` gives it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models import checks
from gbviz.models.boosting.losses import SquaredError
from gbviz.models.boosting.recipe import Recipe, Training
from gbviz.models.boosting.run import Run
from gbviz.models.features import FeatureReader
from gbviz.models.trees.nodes import Nodes, end_to_end
from gbviz.models.trees.splitting import TIE_TOLERANCE, Rules


def picks_second(support: Floats) -> Mask:
    """An even vote goes to the first class, as in scikit-learn, whatever rounding made of it."""
    return support > 0.5 + TIE_TOLERANCE


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Gradient boosting as it is: the sum of its trees, or the probability that follows from it."""

    run: Run

    def from_sum(self, total: Floats, stage: int | Integers) -> Floats:
        """The prediction, given the sum of the first `stage` trees as (..., 1, rows)."""
        if self.run.classes is None:
            return total[..., 0, :]
        return self.run.recipe.loss.probabilities(total)[..., 1, :]

    @property
    def nbytes(self) -> int:
        return self.run.nbytes + self.run.roots.nbytes

    def read(self, X: Any) -> Floats:
        return self.run.data.reader.read(X)

    def staged_blocks(self, X: Any) -> Iterator[Floats]:
        """The predictions at every stage from 0, as (stages, rows), a few stages at a time."""
        done = 0
        for block in self.run.staged_blocks(self.read(X)):
            yield self.from_sum(block, done + np.arange(len(block))[:, None])
            done += len(block)

    def staged(self, X: Any) -> Floats:
        return np.concatenate(list(self.staged_blocks(X)))

    def answers(self, predictions: Floats) -> Floats:
        """The number itself, or the class as 0 or 1: its squared error is then 1 if it is wrong."""
        return predictions if self.run.classes is None else picks_second(predictions).astype(float)

    def staged_errors(self, X: Any, y: Floats) -> Floats:
        """At each stage: the mean squared error, or the share of rows in the wrong class."""
        with np.errstate(all="ignore"):  # boosting may diverge
            blocks = map(self.answers, self.staged_blocks(X))
            return np.concatenate([((block - y) ** 2).mean(axis=1) for block in blocks])


@dataclass(frozen=True, eq=False)
class Committee(Ensemble):
    """A weighted average of trees. Each tree's leaves are stored multiplied by its vote."""

    votes: Floats

    @cached_property
    def votes_cast(self) -> Floats:
        return np.concatenate([[0.0], self.votes.cumsum()])

    @cached_property
    def mean_target(self) -> float:
        """The prediction while no tree has voted."""
        return float(self.run.data.targets.mean())

    def from_sum(self, total: Floats, stage: int | Integers) -> Floats:
        cast, total = self.votes_cast[stage], total[..., 0, :]
        return np.divide(total, cast, out=np.full(total.shape, self.mean_target), where=cast > 0)


def read_training(X: Any, y: Any, *, classify: bool) -> Training:
    """Two classes become 0 and 1. NaN in X goes to the better side of each split."""
    reader, features = FeatureReader.learn(X, allow_missing=True)
    if not classify:
        return Training(reader, features, checks.numeric_target(y, features.shape[1])[None], None)
    classes, target = checks.class_target(y, features.shape[1])
    if len(classes) > 2:
        raise ValueError(f"y must hold 2 classes, not {len(classes)}")
    return Training(reader, features, target[None], classes)


def sum_of(trees: Sequence[Nodes], data: Training, rules: Rules, tree_method: str) -> Run:
    """A run that only adds these trees up: it starts at 0 and takes each at full size."""
    recipe = Recipe(SquaredError(), np.zeros(1), "gradient", rules, len(trees), 1.0, tree_method)
    roots = np.cumsum([0, *map(len, trees)])[:-1].reshape(-1, 1)
    return Run(data, recipe, end_to_end(trees), roots, ())
