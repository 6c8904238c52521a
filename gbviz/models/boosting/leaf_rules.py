"""The values that classic boosting gives its leaves, after the tree is grown on -g.

Each rule overwrites `value` in the leaves of `nodes`, using the rows in the bag only.
"""

import math
from dataclasses import dataclass

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.boosting.weights import weighted_mean, weighted_quantile
from gbviz.models.compiled import kernel
from gbviz.models.trees.nodes import Nodes, Stop


@dataclass(slots=True)
class Grown:
    """A tree whose leaves await their values, and the rows that it was grown on."""

    nodes: Nodes
    leaf_of_row: Integers
    in_bag: Mask
    weights: Floats | None


def newton_leaves(tree: Grown, hessians: Floats, factor: float) -> None:
    """One Newton step, -G / H, times `factor`. The weights are in G and the Hessians already."""
    set_newton_leaves(tree.nodes, tree.leaf_of_row, tree.in_bag, hessians, factor)


def quantile_leaves(tree: Grown, residuals: Floats, level: float, delta: float) -> None:
    """The residuals' quantile m, plus Huber's correction mean(clip(d - m, -delta, delta))."""
    nodes, leaf_of_row, in_bag, weights = tree.nodes, tree.leaf_of_row, tree.in_bag, tree.weights
    if weights is None:
        set_quantile_leaves(nodes, leaf_of_row, in_bag, residuals, level, delta)
        return
    by_leaf = np.flatnonzero(in_bag)[leaf_of_row[in_bag].argsort()]
    leaves, starts = np.unique(leaf_of_row[by_leaf], return_index=True)
    for leaf, rows in zip(leaves, np.split(by_leaf, starts[1:]), strict=True):
        middle = weighted_quantile(residuals[rows], level, weights[rows])
        clipped = (residuals[rows] - middle).clip(-delta, delta)
        nodes["value"][leaf] = middle + weighted_mean(clipped, weights[rows])


@kernel
def lower_quantile(values: Floats, level: float) -> float:
    """sorted(values)[ceil(level x n) - 1], as scikit-learn takes it: never an interpolation."""
    rank = max(math.ceil(level * len(values) - 1e-9), 1) - 1  # 0.1 x 30 is not above 3
    values = values.copy()
    low, high = 0, len(values) - 1
    while low < high:  # quickselect; np.partition takes numba several seconds to compile
        pivot, left, right = values[rank], low, high
        while left <= right:
            while values[left] < pivot:
                left += 1
            while values[right] > pivot:
                right -= 1
            if left <= right:
                values[left], values[right] = values[right], values[left]
                left, right = left + 1, right - 1
        low, high = (left if right < rank else low), (right if rank < left else high)
    return values[rank]


@kernel
def set_newton_leaves(
    nodes: Nodes, leaf_of_row: Integers, in_bag: Mask, hessians: Floats, factor: float
) -> None:
    sums_h = np.zeros(len(nodes))
    for row in range(len(in_bag)):
        sums_h[leaf_of_row[row]] += hessians[row] * in_bag[row]
    for index in range(len(nodes)):
        node = nodes[index]
        if node.stop != Stop.NONE:
            has_curvature = sums_h[index] >= 1e-150 * node.rows  # scikit-learn's guard
            node.value = -factor * node.sum_gradients / sums_h[index] if has_curvature else 0.0


@kernel
def set_quantile_leaves(
    nodes: Nodes, leaf_of_row: Integers, in_bag: Mask, residuals: Floats, level: float, delta: float
) -> None:
    """`quantile_leaves` for rows of equal weight, which need no sorting."""
    ends, filled = np.empty(len(nodes), np.intp), 0
    for index in range(len(nodes)):
        ends[index] = filled
        filled += nodes[index].rows * (nodes[index].stop != Stop.NONE)
    by_leaf = np.empty(filled)
    for row in range(len(in_bag)):
        if in_bag[row]:
            by_leaf[ends[leaf_of_row[row]]] = residuals[row]
            ends[leaf_of_row[row]] += 1
    for index in range(len(nodes)):
        node = nodes[index]
        if node.stop != Stop.NONE:
            own = by_leaf[ends[index] - node.rows : ends[index]]
            middle, correction = lower_quantile(own, level), 0.0
            for residual in own:
                correction += min(max(residual - middle, -delta), delta)
            node.value = middle + correction / node.rows
