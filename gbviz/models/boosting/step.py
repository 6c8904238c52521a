"""One tree of a run, with everything that the loop knew when it grew that tree."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.origin import Origin, Unknown
from gbviz.models.boosting.recipe import Recipe, Training
from gbviz.models.boosting.weights import weighted
from gbviz.models.trees.columns import Columns
from gbviz.models.trees.histograms import binned_threshold, build_histogram, list_binned_candidates
from gbviz.models.trees.splitting import (
    COUNT,
    GAIN,
    SUM_G,
    SUM_H,
    exact_threshold,
    list_exact_candidates,
    score_candidates,
)
from gbviz.models.trees.tree import Tree


class Leaf(NamedTuple):
    node: int
    rows: int
    G: float
    H: float
    value: float  # before the learning rate
    step: float  # after it
    weight: float  # of its rows together, each of which counts in G and H by its own


class Candidates(NamedTuple):
    """Every cut of one feature in one node. The sums cover the present rows left of each cut."""

    thresholds: Floats  # infinity stands for "present against missing"
    gains: Floats  # -inf where a child would be too small
    left_g: Floats  # weighted
    left_h: Floats  # of `Step.split_weights`
    left_rows: Floats


@dataclass(frozen=True, eq=False)
class Step:
    data: Training
    recipe: Recipe
    output: int  # the class, where each has its own tree
    tree: Tree
    raw_before: Floats  # (outputs, training rows)
    in_bag: Mask
    origin: Origin | None = None  # if a library grew the tree

    @property
    def unknown(self) -> frozenset[Unknown]:
        return self.origin.unknown if self.origin else frozenset()

    @cached_property
    def loss(self) -> Loss:
        return self.recipe.loss.for_stage(self.data.targets, self.raw_before, self.data.weights)

    @cached_property
    def weights(self) -> Floats:
        """How many times each training row counts."""
        return weighted(np.ones(len(self.in_bag)), self.data.weights)

    @cached_property
    def unweighted_derivatives(self) -> tuple[Floats, Floats]:
        """g and h of each training row, for this tree's output, as if it counted once."""
        with np.errstate(all="ignore"):
            g, h = self.loss.derivatives(self.data.targets, self.raw_before)
        return g[self.output], h[self.output]

    @cached_property
    def derivatives(self) -> tuple[Floats, Floats]:
        """The same times each row's weight: what G and H add up."""
        g, h = self.unweighted_derivatives
        with np.errstate(all="ignore"):
            return weighted(g, self.data.weights), weighted(h, self.data.weights)

    @property
    def split_weights(self) -> Floats:
        """What the grower took for h."""
        return self.derivatives[1] if self.recipe.order == "newton" else self.weights

    @cached_property
    def leaf_of_row(self) -> Integers:
        return self.tree.leaf_of(self.data.features)

    @cached_property
    def leaves(self) -> list[Leaf]:
        """From left to right. H is the loss's own, also where the splits did not use it."""
        nodes, rate = self.tree.nodes, self.recipe.learning_rate
        H, weight = (
            np.bincount(self.leaf_of_row, per_row * self.in_bag, len(nodes)).tolist()
            for per_row in (self.derivatives[1], self.weights)
        )
        return [
            Leaf(i, node.rows, node.sum_gradients, H[i], node.value, rate * node.value, weight[i])
            for i, node in ((i, nodes[i]) for i in self.tree.leaves)
        ]

    def rows_in(self, node: int) -> Mask:
        """The rows of the bag that reach this node, even a pruned one."""
        return self.in_bag & self.tree.reaches(node, self.data.features)

    @cached_property
    def columns(self) -> Columns:
        return self.recipe.prepare(self.data, self.split_weights)

    def candidates(self, node: int, feature: int, *, missing_left: bool = False) -> Candidates:
        """Repeat the grower's scan of one feature, with the grower's own kernels."""
        inside, rules = self.rows_in(node), self.recipe.rules
        g, h, column = self.derivatives[0], self.split_weights, self.data.features[feature]
        table = np.empty((4, max(len(inside), self.recipe.max_bin) + 2))
        if self.recipe.tree_method == "exact":
            rows = np.flatnonzero(inside & ~np.isnan(column)).astype(np.uint32)
            rows = rows[column[rows].argsort(kind="stable")]
            count = list_exact_candidates(column, rows, g, h, table)
            distinct = np.unique(column[rows]).tolist()
            pairs = zip(distinct, distinct[1:], strict=False)  # noqa: RUF007
            thresholds = [exact_threshold(low, high, rules.like_xgboost) for low, high in pairs]
        else:
            rows = np.flatnonzero(inside).astype(np.uint32)
            bins, cuts = self.columns.bins[:, [feature]].copy(), self.columns.cuts[[feature]]
            histogram = build_histogram(bins, cuts.shape[1], rows, g, h)
            count = list_binned_candidates(histogram, 0, table)
            counts = table[COUNT, :count].astype(int).tolist()[:-1]
            thresholds = [binned_threshold(histogram, cuts, 0, left) for left in counts]
        if count:
            score_candidates(table, count, self.tree.records[node], missing_left, rules)
            if table[COUNT, count - 1] < self.tree.nodes[node].rows and not missing_left:
                thresholds.append(np.inf)
        found = table[:, : len(thresholds)]
        return Candidates(
            np.array(thresholds), found[GAIN], found[SUM_G], found[SUM_H], found[COUNT]
        )
