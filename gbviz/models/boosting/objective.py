"""XGBoost's objective for one tree: training loss + gamma/2 T + lambda/2 Σw² + alpha Σ|w|.

Gamma is the library's, which is twice the paper's.
"""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gbviz.data.arrays import Floats
from gbviz.models.boosting.pruning import with_splits
from gbviz.models.boosting.step import Step
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import Tree, TreeNode


class Objective(NamedTuple):
    loss: float
    leaf_price: float
    l2: float
    l1: float


def node_score(node: TreeNode, rules: Rules) -> float:
    """G² / (H + lambda). Half of it is what the node, as a leaf, takes off the objective."""
    return node.value * node.value * (node.sum_hessians + rules.reg_lambda)


def leaf_values(
    leaves: list[TreeNode], reg_lambda: ArrayLike, reg_alpha: ArrayLike, least_h: float
) -> Floats:
    """w for each leaf (rows) at each of several penalties (columns)."""
    G = np.array([leaf.sum_gradients for leaf in leaves])[:, None]
    H = np.array([leaf.sum_hessians for leaf in leaves])[:, None]
    with np.errstate(all="ignore"):
        shrunk = np.sign(G) * np.maximum(np.abs(G) - np.asarray(reg_alpha), 0)
        # XGBoost gives no value to a root that is lighter than min_child_weight.
        return np.where(least_h * (1 - 1e-9) < H, -shrunk / (H + np.asarray(reg_lambda)), 0.0)


def row_losses(step: Step, added: Floats | float) -> Floats:
    """Each training row's weighted loss once `added` is added to its F; 0 outside the bag."""
    raw = step.raw_before.copy()
    with np.errstate(all="ignore"):
        raw[step.output] += added
        return np.where(step.in_bag, step.weights * step.loss.value(step.data.targets, raw), 0.0)


def _terms_as_leaf(step: Step, tree: Tree) -> Floats:
    """Each node's share of the four terms, if it were a leaf: (nodes, 4)."""
    w, depth, rules = tree.records["value"], tree.records["depth"], step.recipe.rules
    losses, node_of_row = np.zeros(len(w)), tree.leaf_of(step.data.features)
    for level in range(depth.max(), -1, -1):  # the rows climb from their leaves to the root
        here = depth[node_of_row] == level
        losses += np.bincount(node_of_row[here], row_losses(step, w[node_of_row])[here], len(w))
        node_of_row = np.where(here, tree.records["parent"][node_of_row], node_of_row)
    price = np.full(len(w), rules.gamma / 2)
    return np.column_stack([losses, price, rules.reg_lambda / 2 * w**2, rules.reg_alpha * abs(w)])


def objectives(step: Step, tree: Tree, splits: Collection[int]) -> list[Objective]:
    """The objective of the root alone, and after each of these splits of `tree` in turn."""
    with np.errstate(all="ignore"):
        terms = _terms_as_leaf(step, with_splits(tree, splits))
        children = ((index, tree.nodes[index].left) for index in splits)
        changes = [terms[left] + terms[left + 1] - terms[index] for index, left in children]
        return list(map(Objective._make, np.cumsum([terms[0], *changes], axis=0).tolist()))
