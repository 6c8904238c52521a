"""Send the training rows through a loaded model, and compare them with what it recorded.

A saved tree has no sums of gradients, so they are counted here. Where the counts disagree with the
library's covers, or the sums with its leaves, the fit had inputs that the model does not record.
"""

from dataclasses import replace

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.boosting.leaf_rules import Grown
from gbviz.models.boosting.origin import Origin, Unknown
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step
from gbviz.models.compiled import kernel
from gbviz.models.loading.saved import SavedModel
from gbviz.models.trees.nodes import Nodes, Stop
from gbviz.models.trees.splitting import Rules, leaf_weight

AGREEMENT = 1e-4  # the histogram libraries keep each gradient in float32
ROUNDINGS = 30  # how far a library's running F may have drifted, in units of its precision


def with_evidence(run: Run, saved: SavedModel) -> Run:
    """Fill in each node's rows, G and H, and complete the list of what is unknown."""
    with np.errstate(all="ignore"):
        run = replace(run, packed_bags=tuple(saved.redraw_bags(run.data)))
        found = _count(run, saved)
        if Unknown.ROWS in found and run.packed_bags:
            run = replace(run, packed_bags=())
            _count(run, saved)
    unknown = found | saved.unknown
    if run.recipe.rules.gamma or Unknown.SETTINGS in unknown:
        unknown.add(Unknown.PRUNED)
    if unknown & {Unknown.ROWS, Unknown.SETTINGS}:
        unknown.add(Unknown.LEAF_FORMULA)
    if Unknown.LEAF_FORMULA in unknown:
        unknown |= {Unknown.CANDIDATES, *([Unknown.START] if saved.hidden_start else [])}
    return replace(run, origin=Origin(saved.library, frozenset(unknown), run.covers))


def _count(run: Run, saved: SavedModel) -> set[Unknown]:
    raw, unknown = run.start(run.data.features), set()
    for stage, roots in enumerate(run.roots, 1):
        before = raw.copy()
        drift = ROUNDINGS * saved.precision * np.abs(before).max()
        for output, root in enumerate(roots):
            step = run.step(stage, output, before)
            nodes, g = step.tree.records, step.derivatives[0]
            sum_rows(nodes, step.leaf_of_row, step.in_bag, g, step.split_weights, run.recipe.rules)
            if not _covers_agree(nodes, run.covers[root : root + len(nodes)], saved):
                unknown.add(Unknown.ROWS)
            if not unknown and not _leaves_agree(step, drift):
                unknown.add(Unknown.LEAF_FORMULA)
            raw[output] += (run.recipe.learning_rate * nodes["value"])[step.leaf_of_row]
    return unknown


def _covers_agree(nodes: Nodes, covers: Floats, saved: SavedModel) -> bool:
    if saved.covers_are_rows:
        return bool((nodes["rows"] == covers).all())
    allowed = AGREEMENT * covers + ROUNDINGS * saved.precision * nodes["rows"]
    return not (np.abs(nodes["sum_hessians"] - covers) > allowed).any()


def _leaves_agree(step: Step, drift: float) -> bool:
    nodes, rules = step.tree.records, step.recipe.rules
    expected, (g, h) = nodes.copy(), step.derivatives
    set_weights(expected, rules)
    if step.recipe.order == "classic":
        if not nodes["sum_hessians"].all():
            return False
        y, raw = step.data.targets[step.output], step.raw_before[step.output]
        step.loss.set_leaves(
            Grown(expected, step.leaf_of_row, step.in_bag, step.data.weights), y, raw, h
        )
    # Rounding in each row's g moves G, and so the leaf.
    per_row = AGREEMENT * np.abs(g).mean() + drift
    allowed = per_row * nodes["rows"] / (nodes["sum_hessians"] + rules.reg_lambda)
    allowed += AGREEMENT * np.abs(nodes["value"])
    return not (np.abs(expected["value"] - nodes["value"]) > allowed).any()


@kernel
def sum_rows(
    nodes: Nodes, leaf_of_row: Integers, in_bag: Mask, g: Floats, h: Floats, rules: Rules
) -> None:
    """Set each node's rows, G and H, and the value that each split node would have as a leaf."""
    for index in range(len(nodes)):
        node = nodes[index]
        node.rows, node.sum_gradients, node.sum_hessians = 0, 0.0, 0.0
    for row in range(len(in_bag)):
        if in_bag[row]:
            leaf = nodes[leaf_of_row[row]]
            leaf.rows += 1
            leaf.sum_gradients += g[row]
            leaf.sum_hessians += h[row]
    for index in range(len(nodes) - 1, -1, -1):
        node = nodes[index]
        if node.stop == Stop.NONE:
            left, right = nodes[node.left], nodes[node.left + 1]
            node.rows = left.rows + right.rows
            node.sum_gradients = left.sum_gradients + right.sum_gradients
            node.sum_hessians = left.sum_hessians + right.sum_hessians
            node.value = weight_of(node.sum_gradients, node.sum_hessians, rules)


@kernel
def set_weights(nodes: Nodes, rules: Rules) -> None:
    for index in range(len(nodes)):
        node = nodes[index]
        node.value = weight_of(node.sum_gradients, node.sum_hessians, rules)


@kernel
def weight_of(sum_g: float, sum_h: float, rules: Rules) -> float:
    if sum_h <= 0 or sum_h < rules.min_child_weight * (1 - AGREEMENT):
        return 0.0
    return leaf_weight(sum_g, sum_h, rules.reg_lambda, rules.reg_alpha)
