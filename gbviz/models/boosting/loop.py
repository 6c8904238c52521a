"""The boosting loop, shared by classic gradient boosting and XGBoost."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from gbviz.data.arrays import Floats, Mask
from gbviz.models.boosting.leaf_rules import Grown
from gbviz.models.boosting.recipe import Recipe, Training
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.sampling import column_samples, row_samples
from gbviz.models.boosting.weights import weighted
from gbviz.models.checkpoints import Enough, checkpoint
from gbviz.models.trees.grower import grow
from gbviz.models.trees.nodes import Nodes, end_to_end

# Called with the share of the work that is done. It may raise, to abandon the fit.
Progress = Callable[[float], None]


def boosting_stages(data: Training, recipe: Recipe) -> Iterator[tuple[list[Nodes], Mask]]:
    """Yield each stage's trees (one per output), and the rows that they were grown on."""
    y, weights, (n_features, n_rows) = data.targets, data.weights, data.features.shape
    columns, counts = recipe.prepare(data), weighted(np.ones(n_rows), weights)
    subsets = column_samples(n_features, recipe.colsample, recipe.seed)
    bags = row_samples(n_rows, recipe.subsample, len(y), recipe.seed)
    if weights is not None and not recipe.rules.like_xgboost:
        bags = without_weightless(bags, weights)

    # 1. Start from the best constant.
    F = np.repeat(recipe.start[:, None], n_rows, axis=1)

    for bag in bags:
        # 2. Ask each row which way its loss falls: -g is its pseudo-residual.
        loss = recipe.loss.for_stage(y, F, weights)
        g, h = loss.derivatives(y, F)
        if weights is not None:
            g, h = g * weights, h * weights
        trees = []
        for k in range(len(y)):
            # 3. Grow a tree on those answers. Only XGBoost lets h weigh the splits.
            split_weights = h[k] if recipe.order == "newton" else counts
            if recipe.tree_method == "approx":
                columns = recipe.prepare(data, split_weights)
            features = next(subsets)
            tree, leaf_of_row = grow(columns, g[k], split_weights, recipe.rules, bag, features, 0)

            # 4. Give each leaf the value that lowers the loss of its rows most.
            if recipe.order == "classic":
                loss.set_leaves(Grown(tree, leaf_of_row, bag, weights), y[k], F[k], h[k])

            # 5. Take a small step.
            F[k] += (recipe.learning_rate * tree["value"]).take(leaf_of_row)
            trees.append(tree)
            checkpoint()  # a long fit can be paused here
        yield trees, bag


def without_weightless(bags: Iterator[Mask], weights: Floats) -> Iterator[Mask]:
    """scikit-learn leaves rows of weight 0 out of its trees. XGBoost still cuts beside them."""
    for bag in bags:
        if not weights[bag].any():
            raise ValueError("subsample drew only rows whose sample_weight is 0: raise it")
        yield bag & (weights > 0)


def boost(data: Training, recipe: Recipe, progress: Progress | None = None) -> Run:
    """Run the loop for `recipe.n_estimators` stages and keep what it made."""
    trees: list[Nodes] = []
    packed_bags = []
    leaves_rows_out = recipe.subsample < 1 or (data.weights is not None and 0 in data.weights)
    stages = islice(boosting_stages(data, recipe), recipe.n_estimators)
    try:
        with np.errstate(all="ignore"):  # a rate above 2 diverges, which is a lesson, not an error
            for stage_trees, bag in stages:
                trees += stage_trees
                if leaves_rows_out:
                    packed_bags.append(np.packbits(bag))
                if progress:
                    progress(len(trees) / len(stage_trees) / recipe.n_estimators)
    except Enough:
        if not trees:
            raise
        recipe = replace(recipe, n_estimators=len(trees) // len(data.targets))
    roots = np.cumsum([0, *map(len, trees)])[:-1].reshape(recipe.n_estimators, -1)
    return Run(data, recipe, end_to_end(trees), roots, tuple(packed_bags))
