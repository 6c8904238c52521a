"""The best split of one node, over all features."""

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models.compiled import kernel
from gbviz.models.trees.columns import Columns
from gbviz.models.trees.histograms import binned_threshold, list_binned_candidates
from gbviz.models.trees.nodes import Node, Stop
from gbviz.models.trees.splitting import (
    COUNT,
    GAIN,
    Rules,
    exact_threshold,
    list_exact_candidates,
    pick_candidate,
    score_candidates,
)

MIN_XGBOOST_GAIN = 1e-6
LOWEST_FLOAT = float(np.finfo(np.float64).min)


@kernel
def find_split(
    node: Node,
    columns: Columns,
    row_lists: Integers,
    start: int,
    histogram: Floats,
    gradients: Floats,
    hessians: Floats,
    features: Integers,
    rules: Rules,
    tolerance: float,
    table: Floats,
) -> Stop:
    """Write the best split into `node`, whose rows begin at `start` in each row list.

    A tie goes to the first feature, then to missing values on the right. Within a feature it goes
    to the lowest threshold, except where XGBoost's exact scan runs from the top.
    """
    binned = len(histogram) > 0
    from_top = rules.like_xgboost and not binned
    values, has_missing = columns.values, columns.has_missing
    best, best_rows_left, has_cuts, is_last_cut = LOWEST_FLOAT, 0, False, False
    for visited, feature in enumerate(features):
        if 0 < rules.features_per_split <= visited and has_cuts:
            break
        if binned:
            count = list_binned_candidates(histogram, feature, table)
        else:
            end = start + node.rows
            while end > start and np.isnan(values[feature, row_lists[feature, end - 1]]):
                end -= 1
            present = row_lists[feature, start:end]
            count = list_exact_candidates(values[feature], present, gradients, hessians, table)
        any_missing = count > 0 and table[COUNT, count - 1] < node.rows
        if count + any_missing < 2:
            continue
        has_cuts = True
        for side in range(1 + any_missing):
            score_candidates(table, count, node, side == 1, rules)
            missing_left = side == 1 or (from_top and not has_missing[feature])
            prefer_high = missing_left and from_top
            cut, tied = pick_candidate(table, count, best - tolerance, tolerance, prefer_high)
            if cut >= 0 and table[GAIN, cut] <= best + tolerance:
                node.tied = True
            elif cut >= 0:
                best, best_rows_left = table[GAIN, cut], int(table[COUNT, cut])
                is_last_cut = cut == count - 1
                node.feature, node.gain = feature, best
                node.missing_left, node.tied = missing_left, tied

    if node.feature < 0:
        return Stop.SMALL_CHILD if has_cuts else Stop.CONSTANT
    if is_last_cut:  # present against missing
        node.threshold = np.inf
    elif binned:
        node.threshold = binned_threshold(histogram, columns.cuts, node.feature, best_rows_left)
    else:
        low = values[node.feature, row_lists[node.feature, start + best_rows_left - 1]]
        high = values[node.feature, row_lists[node.feature, start + best_rows_left]]
        node.threshold = exact_threshold(low, high, rules.like_xgboost)
    strict = rules.like_xgboost or binned  # scikit-learn goes left on x <= threshold
    node.left_below = node.threshold if strict else np.nextafter(node.threshold, np.inf)

    if rules.like_xgboost and best <= max(MIN_XGBOOST_GAIN, tolerance):
        return Stop.NO_GAIN
    return Stop.NONE
