"""How a tree is stored, and how a row finds its leaf.

A tree is one array of `NODE` records. The root comes first, children come after their parent,
and a right child directly follows its left sibling.
"""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.compiled import kernel

Nodes = Any  # an array of NODE records; kernels read the fields as attributes
Node = Any  # one such record


class Stop(IntEnum):
    """The rule that kept a node from splitting."""

    NONE = 0  # it did split
    MAX_DEPTH = 1
    FEW_ROWS = 2  # fewer than min_samples_split
    PURE = 3  # every row asks for the same value
    CONSTANT = 4  # no feature tells its rows apart
    SMALL_CHILD = 5  # every candidate breaks min_samples_leaf or min_child_weight
    NO_GAIN = 6
    GAMMA = 7  # the best gain is below gamma: refused at once, or grown and then pruned
    UNKNOWN = 8  # a library grew the tree, and did not record why


_FIELDS = np.dtype(
    [
        ("left_below", np.float64),  # rows go left on x < left_below; see `threshold`
        ("value", np.float64),  # what the node predicts as a leaf, before the learning rate
        ("feature", np.int32),  # of the best split found, made or not; -1 if there was none
        ("left", np.int32),  # 0 if no children were grown
        ("stop", np.uint8),
        ("missing_left", np.bool_),
        ("tied", np.bool_),  # another candidate had the same gain
        ("pruned", np.bool_),  # it hangs below a split that gamma removed
        ("depth", np.int32),
        ("parent", np.int32),
        ("rows", np.int32),
        ("threshold", np.float64),  # as the library prints it, with its own <= or <
        ("gain", np.float64),
        ("sum_gradients", np.float64),
        ("sum_hessians", np.float64),
        # A library may split by category instead. The codes of the categories that go left are
        # then this slice of a list that all trees share.
        ("codes_start", np.int32),
        ("codes_end", np.int32),
    ],
    align=True,
)
NODE = np.dtype((np.record, _FIELDS))  # so that `node.rows` works in plain Python too


def end_to_end(trees: Sequence[Nodes]) -> Nodes:
    """`np.concatenate`, which would copy records field by field."""
    joined = bytearray()
    for tree in trees:
        joined += tree.tobytes()
    return np.frombuffer(joined, NODE)


@kernel
def goes_left(node: Node, x: float) -> bool:
    # | and & evaluate both sides, which spares the processor a branch that it cannot predict.
    return (x < node.left_below) | (node.missing_left & (x != x))


@kernel
def sends_left(node: Node, x: float, codes: Integers | None) -> bool:
    """`goes_left`, for a tree that may split by category. Without `codes` it costs no more."""
    if codes is not None and node.codes_end and x == x:
        listed = False
        for position in range(node.codes_start, node.codes_end):
            listed |= codes[position] <= x < codes[position] + 1
        return listed
    return goes_left(node, x)


@kernel
def rows_sent_left(node: Node, column: Floats, codes: Integers | None) -> Mask:
    left = np.empty(len(column), np.bool_)
    for row in range(len(column)):
        left[row] = sends_left(node, column[row], codes)
    return left


@kernel
def find_leaf(nodes: Nodes, root: int, features: Floats, row: int) -> int:
    """Walk one row down the tree that starts at `nodes[root]`. `features` is (features, rows)."""
    index = np.uint32(root)
    while nodes[index].stop == Stop.NONE:
        node = nodes[index]
        x = features[np.uint32(node.feature), np.uint32(row)]
        index = np.uint32(root + node.left + 1 - goes_left(node, x))
    return int(np.intp(index))


@kernel
def find_leaves(nodes: Nodes, features: Floats, codes: Integers | None) -> Integers:
    """The leaf of every row. Dealing all rows out node by node is quicker than walking each."""
    n_rows = features.shape[1]
    leaves, spare = np.empty(n_rows, np.intp), np.empty(n_rows, np.uint32)
    all_rows, waiting = np.arange(n_rows, dtype=np.uint32), [(0, 0, n_rows)]
    while waiting:
        index, start, end = waiting.pop()
        node, rows = nodes[index], all_rows[start:end]
        if node.stop != Stop.NONE or start == end:
            for row in rows:
                leaves[row] = index
            continue
        column, n_left, n_right = features[node.feature], np.uint32(0), np.uint32(0)
        for row in rows:  # writing to both sides is quicker than choosing one
            left = sends_left(node, column[row], codes)
            rows[n_left] = spare[n_right] = row
            n_left, n_right = np.uint32(n_left + left), np.uint32(n_right + (not left))
        right = rows[n_left:]
        for position in range(len(right)):
            right[position] = spare[position]
        waiting.append((int(np.intp(node.left)), start, end - len(right)))
        waiting.append((int(np.intp(node.left + 1)), end - len(right), end))
    return leaves


@kernel
def add_trees(
    nodes: Nodes,
    roots: Integers,
    rate: float,
    features: Floats,
    raw: Floats,
    codes: Integers | None,
) -> None:
    """F_m = F_(m-1) + rate x leaf value, for each stage in `roots` (stages, outputs).

    `raw[0]` holds the starting values and `raw[m]` receives stage m. With room for one stage
    only, `raw` keeps just the running total.
    """
    last = len(raw) - 1
    for stage in range(roots.shape[0]):
        for output in range(roots.shape[1]):
            tree = nodes[roots[stage, output] :]
            leaves = find_leaves(tree, features, codes)
            before, after = raw[min(stage, last), output], raw[min(stage + 1, last), output]
            for row in range(len(after)):
                after[row] = before[row] + rate * tree[np.uint32(leaves[row])].value
