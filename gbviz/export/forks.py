"""Our trees and a library's, read in one form, so that they can be walked side by side."""

import json
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.trees.tree import Tree


class Fork(NamedTuple):
    """A split of any tree. A leaf is None."""

    goes_left: Callable[[Integers], Mask]  # for these rows
    left: "Fork | None"
    right: "Fork | None"


def _below(column: Floats, limit: float, missing_left: bool) -> Callable[[Integers], Mask]:
    return lambda rows: np.where(np.isnan(column[rows]), missing_left, column[rows] < limit)


def our_forks(tree: Tree, X: Floats, index: int = 0) -> Fork | None:
    node = tree.nodes[index]
    if not node.splits:
        return None
    children = (our_forks(tree, X, node.left + side) for side in (0, 1))
    return Fork(_below(X[:, node.feature], node.left_below, node.missing_left), *children)


def scikit_learn_forks(tree: Any, X: Floats, index: int = 0) -> Fork | None:
    """`tree` is an estimator's `tree_`. It goes left on x <= threshold."""
    children = tree.children_left[index], tree.children_right[index]
    if children[0] < 0:
        return None
    limit = np.nextafter(tree.threshold[index], np.inf)
    goes_left = _below(X[:, tree.feature[index]], limit, bool(tree.missing_go_to_left[index]))
    return Fork(goes_left, *(scikit_learn_forks(tree, X, child) for child in children))


def xgboost_forks(dump: str, X: Floats) -> Fork | None:
    """`dump` is one tree of a booster's JSON dump."""

    def read(node: dict[str, Any]) -> Fork | None:
        if "leaf" in node:
            return None
        column, limit = X[:, int(node["split"][1:])], float(np.float32(node["split_condition"]))
        goes_left = _below(column, limit, node["missing"] == node["yes"])
        return Fork(goes_left, *map(read, node["children"]))

    return read(json.loads(dump))


def disagreements(
    ours: Fork | None, theirs: Fork | None, rows: Integers
) -> Iterator[tuple[Integers, Mask, Mask]]:
    """Each highest node where two trees differ: its rows, and which of them each sends left.

    A leaf keeps all its rows together, on the left.
    """
    together = np.ones(len(rows), bool)
    left, their_left = (fork.goes_left(rows) if fork else together for fork in (ours, theirs))
    mirrored = bool((left != their_left).all())
    if ours and theirs and (mirrored or (left == their_left).all()):
        yield from disagreements(ours.left, theirs.right if mirrored else theirs.left, rows[left])
        yield from disagreements(ours.right, theirs.left if mirrored else theirs.right, rows[~left])
    elif ours or theirs:
        yield rows, left, their_left
