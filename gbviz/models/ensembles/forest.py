"""One tree, and a random forest (Breiman, 2001), with scikit-learn's names and conventions.

Fed g = -w y and h = w, the grower makes each leaf the weighted mean of y, and each gain the fall
in weighted squared error. For classes 0 and 1 that is half the fall in Gini impurity.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models import checks
from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.recipe import depth_limit
from gbviz.models.ensembles.ensemble import Committee, read_training, sum_of
from gbviz.models.trees.columns import Columns, prepared_columns
from gbviz.models.trees.grower import grow
from gbviz.models.trees.nodes import Nodes
from gbviz.models.trees.splitting import Rules


def weighted_tree(
    columns: Columns, y: Floats, weights: Floats, rules: Rules, seed: int = 0
) -> tuple[Nodes, Integers]:
    """A tree in which each row counts as much as its weight, and every row's leaf."""
    # Around its mean, a target such as 1e9 ± 1 keeps the digits that the gains are made of.
    centre = y.mean()
    features = np.arange(len(columns.values))
    g, in_bag = weights * (centre - y), weights > 0
    tree, leaf_of_row = grow(columns, g, weights, rules, in_bag, features, seed)
    tree["value"] += centre
    return tree, leaf_of_row


def bootstrap_counts(n_rows: int, seeds: Integers) -> Iterator[Floats]:
    """For each seed, how often each row comes up in `n_rows` draws with replacement."""
    generator = np.random.RandomState(0)
    for seed in seeds.tolist():
        generator.seed(seed)
        yield np.bincount(generator.randint(0, n_rows, n_rows), minlength=n_rows).astype(float)


def bagged_trees(columns: Columns, y: Floats, rules: Rules, seeds: Integers) -> Iterator[Nodes]:
    """No tree depends on another, and the forest is their plain average."""
    for seed, counts in zip(seeds.tolist(), bootstrap_counts(len(y), seeds), strict=True):
        # A row that was drawn twice weighs twice. `seed` also picks each split's features.
        tree, _leaves = weighted_tree(columns, y, counts, rules, seed)
        yield tree


@dataclass(frozen=True, eq=False)
class Forest(Committee):
    seeds: Integers  # one for each tree

    def counts(self, stage: int) -> Floats:
        """How often each training row was drawn for tree `stage` (from 1)."""
        return next(bootstrap_counts(self.run.data.features.shape[1], self.seeds[stage - 1 :]))

    def out_of_bag_errors(self) -> Floats:
        """The error at each stage, with each row judged only by trees that never drew it."""
        features, y = self.run.data.features, self.run.data.targets[0]
        total, judges = np.zeros(len(y)), np.zeros(len(y))
        errors = np.full(len(self.seeds) + 1, np.nan)
        for stage, counts in enumerate(bootstrap_counts(len(y), self.seeds), start=1):
            total += (counts == 0) * self.run.tree(stage).predict(features)
            judges += counts == 0
            if (judged := judges > 0).any():
                answers = self.answers(total[judged] / judges[judged])
                errors[stage] = ((answers - y[judged]) ** 2).mean()
        return errors


def default_max_features(n_features: int, *, classify: bool) -> int:
    return math.isqrt(n_features) if classify else n_features


def _rules(max_depth: int | None, min_samples_leaf: int) -> Rules:
    smallest_leaf = checks.whole_number("min_samples_leaf", min_samples_leaf, 1)
    return Rules(depth_limit(max_depth), min_samples_leaf=smallest_leaf)


def fit_tree(
    X: Any,
    y: Any,
    *,
    classify: bool = False,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    tree_method: str = "exact",
) -> Committee:
    """Fit what `DecisionTreeRegressor` or `DecisionTreeClassifier` would: a committee of one."""
    data, rules = read_training(X, y, classify=classify), _rules(max_depth, min_samples_leaf)
    columns, target = prepared_columns(data.features, tree_method), data.targets[0]
    tree, _leaves = weighted_tree(columns, target, np.ones_like(target), rules)
    return Committee(sum_of([tree], data, rules, tree_method), votes=np.ones(1))


def fit_forest(
    X: Any,
    y: Any,
    *,
    classify: bool = False,
    n_estimators: int = 100,
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
    max_features: int | None = None,
    random_state: int | None = 0,
    tree_method: str = "exact",
    progress: Progress | None = None,
) -> Forest:
    """Fit what `RandomForestRegressor` or `RandomForestClassifier` would.

    The bootstrap samples are the very ones that scikit-learn draws from the same seed; the feature
    subsets are not. `max_features=None` is its default: all, or the square root to classify.
    """
    data, rules = read_training(X, y, classify=classify), _rules(max_depth, min_samples_leaf)
    n_features = len(data.features)
    if max_features is None:
        max_features = default_max_features(n_features, classify=classify)
    max_features = checks.whole_number("max_features", max_features, 1, n_features)
    rules = rules._replace(features_per_split=max_features if n_features > 1 else 0)
    n_estimators = checks.whole_number("n_estimators", n_estimators, 1)
    seeds = np.random.RandomState(checks.seed(random_state)).randint(2**31 - 1, size=n_estimators)

    columns, trees = prepared_columns(data.features, tree_method), []
    for tree in bagged_trees(columns, data.targets[0], rules, seeds):
        trees.append(tree)
        if progress:
            progress(len(trees) / n_estimators)
    return Forest(sum_of(trees, data, rules, tree_method), np.ones(n_estimators), seeds)
