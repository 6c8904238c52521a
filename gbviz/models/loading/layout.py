"""A library's trees, stored as the grower stores ours."""

from dataclasses import replace

import numpy as np

from gbviz.data.arrays import Integers
from gbviz.models.boosting.origin import Origin
from gbviz.models.boosting.recipe import Training
from gbviz.models.boosting.run import Run
from gbviz.models.compiled import kernel
from gbviz.models.loading.saved import SavedModel, SavedTree, refusal
from gbviz.models.trees.nodes import NODE, Nodes, Stop, end_to_end
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import Categories


def laid_out(saved: SavedModel, data: Training) -> Run:
    """A run that predicts. Its nodes do not know their rows yet."""
    if not saved.trees:
        raise refusal("it has no trees")
    recipe, codes = saved.recipe, list[int]()
    trees, covers = [], []
    for saved_tree in saved.trees:
        nodes, order = records(saved_tree, recipe.rules, codes)
        trees.append(nodes)
        covers.append(saved_tree.cover[order])
    if saved.hidden_start:
        recipe = replace(recipe, start=saved.hidden_start(data))
        for tree, start in zip(trees, recipe.start, strict=False):
            tree["value"] -= start / recipe.learning_rate
    roots = np.cumsum([0, *map(len, trees)])[:-1].reshape(recipe.n_estimators, -1)
    categories = Categories(np.array(codes, np.intp), saved.reader.labels) if codes else None
    origin = Origin(saved.library, saved.unknown, np.concatenate(covers, dtype=float))
    return Run(data, recipe, end_to_end(trees), roots, (), categories, origin)


def records(tree: SavedTree, rules: Rules, codes: list[int]) -> tuple[Nodes, Integers]:
    """The tree's nodes, and the library's number for each. Its categories are added to `codes`."""
    nodes = np.zeros(len(tree.left), NODE)
    order = link_levels(tree.left.astype(np.intp), tree.right.astype(np.intp), nodes)
    nodes = nodes[: len(order)]
    splits = nodes["left"] > 0
    threshold = np.where(splits, tree.threshold[order], 0.0)
    nodes["threshold"] = threshold
    nodes["left_below"] = threshold if rules.like_xgboost else np.nextafter(threshold, np.inf)
    nodes["feature"] = np.where(splits, tree.feature[order], -1)
    nodes["missing_left"] = tree.missing_left[order]
    nodes["value"] = tree.value[order]
    stop = np.broadcast_to(tree.stop, len(tree.left))[order]
    stop = np.where(nodes["depth"] == rules.max_depth, Stop.MAX_DEPTH, stop)
    nodes["stop"] = np.where(splits, Stop.NONE, stop)
    nodes["gain"] = np.where(splits | (stop == Stop.GAMMA), tree.gain[order], 0.0)
    if tree.codes:
        for index in np.flatnonzero(splits).tolist():
            if (listed := tree.codes.get(order[index])) is not None:
                nodes["codes_start"][index] = len(codes)
                codes += listed.tolist()
                nodes["codes_end"][index] = len(codes)
    return nodes, order


@kernel
def link_levels(left: Integers, right: Integers, nodes: Nodes) -> Integers:
    """Link `nodes` level by level, siblings together. Return the library's number for each.

    Nodes that the root does not lead to, such as those that XGBoost pruned, are left out.
    """
    order, count = np.zeros(len(left), np.intp), 1
    nodes[0].parent = -1
    for index in range(len(left)):
        if index < count and left[order[index]] >= 0:
            nodes[index].left = count
            for child in (left[order[index]], right[order[index]]):
                order[count] = child
                nodes[count].parent, nodes[count].depth = index, nodes[index].depth + 1
                count += 1
    return order[:count]
