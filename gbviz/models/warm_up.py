"""Compile every kernel, or load it from the disk cache, by fitting a few tiny models."""

import numpy as np

from gbviz.models.boosting import grid
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.models.linear import path
from gbviz.models.loading import evidence, layout
from gbviz.models.trees.splitting import soft_threshold


def compile_kernels() -> None:
    X, y = np.arange(16.0).reshape(8, 2), np.arange(8) % 2
    for run in (
        fit_gradient_boosting(X, y, loss="huber", n_estimators=2, subsample=0.9),
        fit_gradient_boosting(X, y, loss="log_loss", n_estimators=2),
        fit_xgboost(X, y, tree_method="hist", n_estimators=2),
    ):
        run.leaves(2)
        run.tree(1).reaches(len(run.tree(1).nodes) - 1, run.data.features)
        run.contributions(X)
        run.step(2).candidates(0, 0)
    _compile_readers(run)
    soft_threshold(1.0, 0.0)  # explanations call it from Python
    grid.compile_kernels()
    path.compile_kernels()


def _compile_readers(run: Run) -> None:
    """Reading a library's model would do it too, but importing the library takes a second."""
    step, rules, no_children = run.step(1), run.recipe.rules, np.full(1, -1, np.intp)
    nodes, gradients = step.tree.records.copy(), step.derivatives[0]
    evidence.sum_rows(nodes, step.leaf_of_row, step.in_bag, gradients, step.split_weights, rules)
    evidence.set_weights(nodes, rules)
    layout.link_levels(no_children, no_children, nodes)
