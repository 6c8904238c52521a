"""The one tree grower. Every tree in gbviz comes from `grow`, fed with gradients and Hessians.

Each node owns the same slice of every row list. Splitting a node partitions that slice and keeps
its order, so the columns that were sorted once stay sorted in every node.
"""

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.compiled import kernel
from gbviz.models.trees.columns import Columns
from gbviz.models.trees.histograms import build_histogram, subtract_histogram
from gbviz.models.trees.nodes import NODE, Node, Nodes, Stop, find_leaf, goes_left
from gbviz.models.trees.search import find_split
from gbviz.models.trees.splitting import TIE_TOLERANCE, Rules, leaf_weight

EPSILON = float(np.finfo(np.float64).eps)


@kernel
def grow(
    columns: Columns,
    gradients: Floats,
    hessians: Floats,
    rules: Rules,
    in_bag: Mask,
    features: Integers,
    seed: int,
) -> tuple[Nodes, Integers]:
    """Grow a tree on the rows `in_bag` and the given `features`. Return it and every row's leaf.

    `seed` matters only when the rules draw a subset of the features for each split.
    """
    binned, width = len(columns.cuts) > 0, columns.cuts.shape[1]
    row_lists = keep_rows(columns.row_lists, in_bag)
    n_rows = row_lists.shape[1]
    nodes: Nodes = np.zeros(min(2 * n_rows, 2 << min(rules.max_depth, 30)), NODE)
    starts = np.zeros(len(nodes), np.intp)
    table = np.empty((4, width + 1 if binned else n_rows))
    is_left, spare = np.empty(len(in_bag), np.bool_), np.empty(n_rows, np.uint32)
    if rules.features_per_split:
        np.random.seed(seed)  # noqa: NPY002 (numba keeps this generator per thread)
        features = features.copy()

    histogram = np.empty((0, 0, 0))
    if binned:
        histogram = build_histogram(columns.bins, width, row_lists[0], gradients, hessians)
    nodes[0].rows, nodes[0].parent = n_rows, -1
    n_nodes, waiting = 1, [(0, histogram)]
    while waiting:
        index, histogram = waiting.pop()
        node, start = nodes[index], starts[index]
        end = start + node.rows
        rows = row_lists[0, start:end]
        tolerance = open_node(node, rows, gradients, hessians, rules)
        if node.stop != Stop.NONE:
            continue
        if rules.features_per_split:
            shuffle(features)
        node.stop = find_split(
            node, columns, row_lists, start, histogram, gradients, hessians,
            features, rules, tolerance, table,
        )  # fmt: skip
        if node.stop == Stop.NONE and binned and is_too_weak(node, rules):
            node.stop = Stop.GAMMA  # the histogram methods stop early; exact prunes afterwards
        if node.stop != Stop.NONE:
            continue

        column = columns.values[node.feature]
        for row in rows:
            is_left[row] = goes_left(node, column[row])
        last_level = node.depth + 1 == rules.max_depth  # leaves need no sorted columns
        n_left = 0
        for row_list in range(1 if last_level else len(row_lists)):
            n_left = partition(row_lists[row_list, start:end], is_left, spare)

        left, right = n_nodes, n_nodes + 1
        node.left, n_nodes = left, n_nodes + 2
        starts[left], nodes[left].rows = start, n_left
        starts[right], nodes[right].rows = start + n_left, node.rows - n_left
        smaller, larger = (left, right) if 2 * n_left <= node.rows else (right, left)
        own = histogram
        if binned and not last_level:
            few = row_lists[0, starts[smaller] : starts[smaller] + nodes[smaller].rows]
            own = build_histogram(columns.bins, width, few, gradients, hessians)
            subtract_histogram(histogram, own)
        for child, child_histogram in ((larger, histogram), (smaller, own)):
            nodes[child].parent, nodes[child].depth = index, node.depth + 1
            waiting.append((child, child_histogram))

    nodes = nodes[:n_nodes].copy()
    prune(nodes, rules)
    return nodes, leaves_of_rows(nodes, starts, row_lists[0], in_bag, columns.values)


@kernel
def open_node(
    node: Node, rows: Integers, gradients: Floats, hessians: Floats, rules: Rules
) -> float:
    """Set the node's sums and value, and stop it if no search is needed.

    Returns the difference in gain below which two of its candidates are tied.
    """
    sum_g = sum_h = magnitude = 0.0
    for row in rows:
        sum_g += gradients[row]
        sum_h += hessians[row]
        magnitude += abs(gradients[row])
    node.sum_gradients, node.sum_hessians, node.feature = sum_g, sum_h, -1
    if sum_h > 0 and sum_h >= rules.min_child_weight - TIE_TOLERANCE * sum_h:
        node.value = leaf_weight(sum_g, sum_h, rules.reg_lambda, rules.reg_alpha)
    if node.depth >= rules.max_depth:
        node.stop = Stop.MAX_DEPTH
    elif node.rows < rules.min_samples_split:
        node.stop = Stop.FEW_ROWS
    elif not rules.like_xgboost and is_pure(node, rows, gradients, hessians):
        node.stop = Stop.PURE
    return TIE_TOLERANCE * magnitude**2 / (sum_h + rules.reg_lambda)


@kernel
def is_pure(node: Node, rows: Integers, gradients: Floats, hessians: Floats) -> bool:
    """scikit-learn's test: the variance of what the rows ask for is below machine precision."""
    spread = 0.0
    for row in rows:
        spread += (gradients[row] + node.value * hessians[row]) ** 2 / hessians[row]
        if spread > EPSILON * node.sum_hessians:
            return False
    return True


@kernel
def is_too_weak(node: Node, rules: Rules) -> bool:
    """A split stays when its gain is at least gamma."""
    return rules.like_xgboost and node.gain < rules.gamma * (1 - TIE_TOLERANCE)


@kernel
def prune(nodes: Nodes, rules: Rules) -> None:
    """Undo weak splits from the bottom up. A weak split above a strong one survives."""
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if node.stop == Stop.NONE and is_too_weak(node, rules):
            left, right = nodes[node.left], nodes[node.left + 1]
            if left.stop != Stop.NONE and right.stop != Stop.NONE:
                node.stop, left.pruned, right.pruned = Stop.GAMMA, True, True


@kernel
def partition(rows: Integers, is_left: Mask, spare: Integers) -> int:
    """Move the left child's rows to the front, keeping the order on both sides."""
    n_left = n_right = np.uint32(0)
    for row in rows:  # writing to both sides is quicker than choosing one
        rows[n_left] = spare[n_right] = row
        n_left = np.uint32(n_left + is_left[row])
        n_right = np.uint32(n_right + (not is_left[row]))
    right = rows[n_left:]
    for position in range(len(right)):
        right[position] = spare[position]
    return int(np.intp(n_left))


@kernel
def keep_rows(row_lists: Integers, in_bag: Mask) -> Integers:
    """A copy of the row lists without the rows that were left out."""
    count = np.count_nonzero(in_bag)
    if count == len(in_bag):
        return row_lists.copy()
    kept, spare = np.empty((len(row_lists), count), np.uint32), np.empty(len(in_bag), np.uint32)
    for index in range(len(row_lists)):
        rows = row_lists[index].copy()
        partition(rows, in_bag, spare)
        for position in range(count):
            kept[index, position] = rows[position]
    return kept


@kernel
def shuffle(features: Integers) -> None:
    for position in range(len(features) - 1, 0, -1):
        other = int(np.random.random() * (position + 1))  # noqa: NPY002
        features[position], features[other] = features[other], features[position]


@kernel
def leaves_of_rows(
    nodes: Nodes, starts: Integers, rows: Integers, in_bag: Mask, values: Floats
) -> Integers:
    """Rows in the bag already sit in their leaf's slice; the others walk down the tree."""
    leaf_of_row = np.empty(len(in_bag), np.intp)
    for index in range(len(nodes)):
        if nodes[index].stop != Stop.NONE and not nodes[index].pruned:
            for row in rows[starts[index] : starts[index] + nodes[index].rows]:
                leaf_of_row[row] = index
    if len(rows) < len(in_bag):
        for row in range(len(in_bag)):
            if not in_bag[row]:
                leaf_of_row[row] = find_leaf(nodes, 0, values, row)
    return leaf_of_row
