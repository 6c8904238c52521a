"""One grown tree, as charts and tables read it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.trees.nodes import Nodes, Stop, find_leaves, rows_sent_left


class Categories(NamedTuple):
    """What the splits by category of one model refer to."""

    codes: Integers  # each such split owns a slice
    labels: Mapping[int, Sequence[Any]]  # by feature, then by code; absent if codes were given

    def going_left(self, node: "TreeNode") -> tuple[Any, ...]:
        codes = self.codes[node.codes_start : node.codes_end].tolist()
        labels = self.labels.get(node.feature)
        return tuple(codes if labels is None else (labels[code] for code in codes))


class TreeNode(NamedTuple):
    """A `NODE` record in plain Python numbers; the fields are described there."""

    left_below: float
    value: float
    feature: int
    left: int
    stop: int
    missing_left: bool
    tied: bool
    pruned: bool
    depth: int
    parent: int
    rows: int
    threshold: float
    gain: float
    sum_gradients: float
    sum_hessians: float
    codes_start: int = 0
    codes_end: int = 0
    categories: tuple[Any, ...] = ()  # the labels of those codes

    @property
    def splits(self) -> bool:
        return self.stop == Stop.NONE

    @property
    def is_strict(self) -> bool:
        """Whether rows go left on x < threshold, and not on x <= threshold."""
        return self.left_below == self.threshold

    @property
    def is_leaf(self) -> bool:
        return not self.splits and not self.pruned


@dataclass(frozen=True, eq=False)
class Tree:
    records: Nodes
    categories: Categories | None = None

    @property
    def codes(self) -> Integers | None:
        return self.categories.codes if self.categories else None

    @cached_property
    def nodes(self) -> list[TreeNode]:
        nodes = [TreeNode(*record) for record in self.records.tolist()]
        if self.categories:
            return [node._replace(categories=self.categories.going_left(node)) for node in nodes]
        return nodes

    @cached_property
    def in_order(self) -> list[int]:
        """Every node, pruned ones too: each parent, then its left branch, then its right."""
        order, waiting = [], [0]
        while waiting:
            order.append(waiting.pop())
            if left := self.nodes[order[-1]].left:
                waiting += [left + 1, left]
        return order

    @cached_property
    def leaves(self) -> list[int]:
        """The leaves from left to right."""
        return [index for index in self.in_order if self.nodes[index].is_leaf]

    def path_to(self, index: int) -> list[int]:
        """The nodes from the root down to this one."""
        path = [index]
        while path[-1]:
            path.append(self.nodes[path[-1]].parent)
        return path[::-1]

    def turns_to(self, index: int) -> list[tuple[TreeNode, bool]]:
        """Each split above this node, from the root down, and whether the way leads left."""
        forks = ((self.nodes[self.nodes[child].parent], child) for child in self.path_to(index)[1:])
        return [(fork, child == fork.left) for fork, child in forks]

    def reaches(self, index: int, features: Floats) -> Mask:
        """The rows of `features` that come to this node, even a pruned one."""
        inside = np.ones(features.shape[1], bool)
        for child in self.path_to(index)[1:]:
            fork = self.records[self.nodes[child].parent]
            left = rows_sent_left(fork, features[fork["feature"]], self.codes)
            inside &= left == (child == fork["left"])
        return inside

    def leaf_of(self, features: Floats) -> Integers:
        """The leaf node of each row of `features`, which is (features, rows)."""
        return find_leaves(self.records, features, self.codes)

    def predict(self, features: Floats) -> Floats:
        return self.records["value"][self.leaf_of(features)]
