"""One XGBoost tree at other sizes: as it grew, and as any other gamma would have left it."""

from collections.abc import Collection
from functools import cached_property

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step
from gbviz.models.trees.columns import Columns
from gbviz.models.trees.grower import grow
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.tree import Tree


def level_order(tree: Tree) -> list[int]:
    """Every node in the order in which XGBoost reaches it: level by level, left to right."""
    return sorted(tree.in_order, key=lambda index: tree.nodes[index].depth)


def with_splits(tree: Tree, made: Collection[int]) -> Tree:
    """The tree with only these splits, which must hang together from the root."""
    records = tree.records.copy()
    splits = np.isin(np.arange(len(records)), list(made))
    records["stop"] = np.where(splits, Stop.NONE, Stop.MAX_DEPTH)
    records["left"] *= splits
    records["pruned"] = False
    return Tree(records)


def breaking_prices(tree: Tree, *, stops_early: bool) -> dict[int, float]:
    """For each grown split, the highest gamma at which it stays. The toughest come first.

    Pruning from the bottom keeps a split as long as any split below it pays. Stopping early
    reaches a split only if every split above it pays.
    """
    nodes = tree.nodes
    prices = {index: node.gain for index, node in enumerate(nodes) if node.left}
    below_root = list(prices)[1:]  # parents come before their children
    for index in below_root if stops_early else reversed(below_root):
        parent = nodes[index].parent
        if stops_early:
            prices[index] = min(prices[index], prices[parent])
        else:
            prices[parent] = max(prices[parent], prices[index])
    return dict(sorted(prices.items(), key=lambda item: -item[1]))


class Unpruned:
    """The trees of a run with all the splits that gamma removed or prevented."""

    def __init__(self, run: Run) -> None:
        self.run, self.stops_early = run, run.recipe.tree_method != "exact"

    @cached_property
    def _bins(self) -> Columns:
        return self.run.recipe.prepare(self.run.data)

    def tree(self, stage: int, step: Step) -> Tree:
        """Its `left` fields lead to every node, whether its split was kept or not."""
        recipe = self.run.recipe
        # A library's tree is never grown further: that would make up what it might have done.
        if step.origin or not self.stops_early or Stop.GAMMA not in step.tree.records["stop"]:
            return step.tree
        columns = self._bins if recipe.tree_method == "hist" else step.columns
        rules, features = recipe.rules._replace(gamma=0.0), self.run.features_of(stage, step.output)
        return Tree(grow(columns, *step.derivatives, rules, step.in_bag, features, 0)[0])

    def prices(self, tree: Tree) -> dict[int, float]:
        return breaking_prices(tree, stops_early=self.stops_early)


def leaf_counts(run: Run) -> Floats:
    """The mean number of leaves in the trees so far, at each stage from 1."""
    is_leaf = (run.nodes["stop"] != Stop.NONE) & ~run.nodes["pruned"]
    per_stage = np.add.reduceat(is_leaf, run.roots[:, 0], dtype=int) / run.roots.shape[1]
    return per_stage.cumsum() / np.arange(1, run.n_estimators + 1)
