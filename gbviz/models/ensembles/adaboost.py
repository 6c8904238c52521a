"""AdaBoost (Freund and Schapire, 1997) for two classes, with scikit-learn's conventions."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats, Mask
from gbviz.models import checks
from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.recipe import depth_limit
from gbviz.models.ensembles.ensemble import (
    Committee,
    picks_second,
    read_training,
    sum_of,
)
from gbviz.models.ensembles.forest import weighted_tree
from gbviz.models.trees.columns import Columns, prepared_columns
from gbviz.models.trees.grower import EPSILON
from gbviz.models.trees.nodes import Nodes
from gbviz.models.trees.splitting import TIE_TOLERANCE, Rules

COIN = 0.5 - TIE_TOLERANCE  # the error of a tree that is no better than tossing one


def adaboost_rounds(
    columns: Columns, y: Floats, rules: Rules, rate: float
) -> Iterator[tuple[Nodes, float, float]]:
    """Yield each round's tree, its weighted error and its vote."""
    # 1. All rows weigh the same.
    weights = np.full(len(y), 1 / len(y))
    while True:
        # 2. Grow a small tree. Each leaf answers with the class that weighs more in it.
        tree, leaf_of_row = weighted_tree(columns, y, weights, rules)
        tree["value"] = picks_second(tree["value"])
        wrong = tree["value"][leaf_of_row] != y
        error = float(weights @ wrong / weights.sum())

        # A perfect tree, or one no better than a coin, leaves the next one nothing to learn.
        if error == 0 or error >= COIN:
            yield tree, error, 1.0 if error == 0 else 0.0
            return

        # 3. The less weight it gets wrong, the larger its vote.
        vote = rate * math.log((1 - error) / error)
        yield tree, error, vote

        # 4. The rows that it got wrong weigh more in the next round.
        weights = reweigh(weights, wrong, vote)


def reweigh(weights: Floats, wrong: Mask, vote: float) -> Floats:
    """Multiply the wrong rows by exp(vote), and scale all to add up to 1."""
    weights = np.where(wrong, weights * math.exp(vote), weights)
    return np.maximum(weights / weights.sum(), EPSILON)  # scikit-learn lets no row drop out


@dataclass(frozen=True, eq=False)
class AdaBoost(Committee):
    errors: Floats  # each tree's, weighted

    def rounds(self) -> Iterator[tuple[Floats, Mask]]:
        """For each tree, the weights that it was grown on and the rows that it got wrong."""
        features, y = self.run.data.features, self.run.data.targets[0]
        weights = np.full(len(y), 1 / len(y))
        for stage, vote in enumerate(self.votes, start=1):
            wrong = (self.run.tree(stage).predict(features) > 0) != y
            yield weights, wrong
            weights = reweigh(weights, wrong, vote)


def fit_adaboost(
    X: Any,
    y: Any,
    *,
    n_estimators: int = 50,
    learning_rate: float = 1.0,
    max_depth: int | None = 1,
    tree_method: str = "exact",
    progress: Progress | None = None,
) -> AdaBoost:
    """Fit what `AdaBoostClassifier` would with trees of `max_depth`. It may stop early.

    A last tree that is no better than a coin stays, with no vote; scikit-learn drops it.
    """
    data, rules = read_training(X, y, classify=True), Rules(depth_limit(max_depth))
    n_estimators = checks.whole_number("n_estimators", n_estimators, 1)
    rate = checks.number("learning_rate", learning_rate, 0, 10, exclude=(0,))
    columns = prepared_columns(data.features, tree_method)
    rounds = adaboost_rounds(columns, data.targets[0], rules, rate)
    trees, errors, votes = [], [], []
    for tree, error, vote in islice(rounds, n_estimators):
        tree["value"] *= vote
        trees.append(tree)
        errors.append(error)
        votes.append(vote)
        if progress:
            progress(len(trees) / n_estimators)
    return AdaBoost(sum_of(trees, data, rules, tree_method), np.array(votes), np.array(errors))
