"""One grown tree, as charts and tables read it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gbviz.data.arrays import Floats, Integers
from gbviz.models.trees.nodes import Nodes, Stop, find_leaves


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

    @property
    def splits(self) -> bool:
        return self.stop == Stop.NONE

    @property
    def is_leaf(self) -> bool:
        return not self.splits and not self.pruned


@dataclass(frozen=True, eq=False)
class Tree:
    records: Nodes

    @cached_property
    def nodes(self) -> list[TreeNode]:
        return list(map(TreeNode._make, self.records.tolist()))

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

    def leaf_of(self, features: Floats) -> Integers:
        """The leaf node of each row of `features`, which is (features, rows)."""
        return find_leaves(self.records, features)

    def predict(self, features: Floats) -> Floats:
        return self.records["value"][self.leaf_of(features)]
