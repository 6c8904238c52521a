"""The values that classic boosting gives its leaves, after the tree is grown on -g.

Each kernel overwrites `value` in the leaves of `nodes`, using the rows in the bag only.
"""

import math

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.compiled import kernel
from gbviz.models.trees.nodes import Nodes, Stop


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
    """One Newton step, -G / H, times `factor`."""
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
    """The residuals' quantile m, plus Huber's correction mean(clip(d - m, -delta, delta))."""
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
