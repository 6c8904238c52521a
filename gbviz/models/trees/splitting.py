"""What a split is worth, and which candidate of one feature is worth the most.

G and H are the sums of the gradients and Hessians over a node. With h = 1 and no penalties the
gain below is the fall in squared error, so the same formulas also grow classic trees.
"""

from typing import NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models.compiled import kernel
from gbviz.models.trees.nodes import Node

# A table of candidates has one column per cut of a feature, from low to high, and these rows:
# G, H and the row count left of the cut, and the cut's gain.
SUM_G, SUM_H, COUNT, GAIN = range(4)

# Gains closer than this, relative to the node's scale, are a tie. Float64 noise is far smaller.
TIE_TOLERANCE = 1e-12


class Rules(NamedTuple):
    """Everything that limits a tree. Kernels are compiled for exactly these field types."""

    max_depth: int
    min_samples_split: int = 2
    min_samples_leaf: int = 1
    min_child_weight: float = 0.0
    reg_lambda: float = 0.0
    reg_alpha: float = 0.0
    gamma: float = 0.0
    features_per_split: int = 0  # a random forest's subset; 0 means all
    like_xgboost: bool = False  # its conventions for thresholds, ties and zero gains


@kernel
def soft_threshold(value: float, amount: float) -> float:
    """Move `value` towards zero by `amount`, and stop at zero."""
    return max(value - amount, 0.0) + min(value + amount, 0.0)


@kernel
def leaf_weight(sum_g: float, sum_h: float, reg_lambda: float, reg_alpha: float) -> float:
    """w = -G / (H + lambda): equation 5 of the XGBoost paper, with G thresholded by alpha."""
    return -soft_threshold(sum_g, reg_alpha) / (sum_h + reg_lambda)


@kernel
def structure_score(sum_g: float, sum_h: float, reg_lambda: float, reg_alpha: float) -> float:
    """G² / (H + lambda): one leaf's term in equation 6, without the paper's factor -1/2."""
    return soft_threshold(sum_g, reg_alpha) ** 2 / (sum_h + reg_lambda)


@kernel
def list_exact_candidates(
    column: Floats, rows: Integers, gradients: Floats, hessians: Floats, table: Floats
) -> int:
    """Put a cut after each distinct value of `rows`, which are sorted and hold no NaN."""
    sum_g = sum_h = 0.0
    count, previous = np.uint32(0), np.nan
    for position in range(len(rows)):
        row = rows[position]
        sum_g += gradients[row]
        sum_h += hessians[row]
        count = np.uint32(count + (column[row] != previous))  # a repeat overwrites the last cut
        previous = column[row]
        cut = np.uint32(count - 1)
        table[SUM_G, cut], table[SUM_H, cut], table[COUNT, cut] = sum_g, sum_h, position + 1
    return int(np.intp(count))


@kernel
def score_candidates(
    table: Floats, count: int, node: Node, missing_left: bool, rules: Rules
) -> None:
    """Fill in gain = left + right - parent, or -inf where a child would be too small."""
    total_g, total_h, total_rows = node.sum_gradients, node.sum_hessians, float(node.rows)
    extra_g = extra_h = extra_rows = 0.0
    if missing_left:  # the last cut has every present row on its left; the rest are missing
        extra_g, extra_h = total_g - table[SUM_G, count - 1], total_h - table[SUM_H, count - 1]
        extra_rows = total_rows - table[COUNT, count - 1]
    parent = structure_score(total_g, total_h, rules.reg_lambda, rules.reg_alpha)
    # Rounding must not refuse a child whose H is exactly the minimum, nor allow H = 0.
    least_h = max(rules.min_child_weight - TIE_TOLERANCE * total_h, 1e-300)
    sums_g, sums_h, counts, gains = table[SUM_G], table[SUM_H], table[COUNT], table[GAIN]
    for cut in range(count):
        left_g, left_h = sums_g[cut] + extra_g, sums_h[cut] + extra_h
        left_rows = counts[cut] + extra_rows
        right_g, right_h = total_g - left_g, total_h - left_h
        left = structure_score(left_g, left_h, rules.reg_lambda, rules.reg_alpha)
        right = structure_score(right_g, right_h, rules.reg_lambda, rules.reg_alpha)
        allowed = (min(left_h, right_h) >= least_h) & (
            min(left_rows, total_rows - left_rows) >= rules.min_samples_leaf
        )
        gains[cut] = left + right - parent if allowed else -np.inf


@kernel
def pick_candidate(
    table: Floats, count: int, at_least: float, tolerance: float, prefer_high: bool
) -> tuple[int, bool]:
    """The best cut that reaches `at_least` (or -1), and whether another one ties with it."""
    gains = table[GAIN]
    contenders = 0
    for cut in range(count):  # most features hold no contender, and counting is quickest
        contenders += gains[cut] >= at_least
    if contenders == 0:
        return -1, False
    top, winner, tied = -np.inf, -1, False
    for cut in range(count):
        if gains[cut] >= at_least:
            tied = gains[cut] <= top + tolerance
            if prefer_high or not tied:
                winner = cut
            top = max(top, gains[cut])
            at_least = top - tolerance
    return winner, tied


@kernel
def exact_threshold(low: float, high: float, like_xgboost: bool) -> float:
    """The midpoint of two neighbouring values, rounded as the library rounds it."""
    middle = low / 2 + high / 2
    if like_xgboost:
        rounded = np.float64(np.float32(middle))
        if low < rounded <= high and np.float32(low) == low and np.float32(high) == high:
            return rounded
        return middle if middle > low else high
    return middle if middle < high else low
