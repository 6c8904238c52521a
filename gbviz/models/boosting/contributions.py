"""Exact SHAP values of F (Lundberg, Erion and Lee, 2018): each feature's share in one prediction.

Hide a feature, and a row takes both branches of its splits, in the shares that the training rows
did. On the way to a leaf, each feature j so lets through either z_j, the product of those shares,
or, when it is known, o_j: 1 if the row passes all its tests, else 0. Reveal each feature with
probability t, and it lets through a_j(t) = (1 - t) z_j + t o_j. A Shapley value is the mean effect
of revealing one feature, over t from 0 to 1 (Owen, 1972), so the leaf gives feature i

    value x (o_i - z_i) x the integral of the product of a_j(t) over all j but i.

That product is a polynomial of low degree, which a few Gauss-Legendre points integrate exactly.
Leaves share most of their product, so one pass down the tree and one pass up serve them all.
"""

from typing import TYPE_CHECKING

import numpy as np
from scipy.special import roots_sh_legendre

from gbviz.data.arrays import Floats, Integers
from gbviz.models.compiled import kernel
from gbviz.models.trees.nodes import Nodes, Stop, sends_left

if TYPE_CHECKING:
    from gbviz.models.boosting.run import Run

BLOCK_VALUES = 2**15  # nodes x rows at a time: few enough to stay in the processor's cache
FEWEST_ROWS, MOST_ROWS = 16, 256


def shap_values(
    run: "Run", features: Floats, output: int, stage: int, *, every_stage: bool = False
) -> Floats:
    """(1, features + 1, rows) at `stage`, or (stage + 1, ...) for every stage up to it."""
    n_features, n_rows = features.shape
    added = np.zeros((stage + 1 if every_stage else 1, n_features + 1, n_rows))
    added[0, -1] = run.recipe.start[output]
    starts = run.roots.ravel()
    ends = np.append(starts[1:], len(run.nodes))
    spans = np.column_stack([starts, ends])[output :: run.roots.shape[1]][:stage].copy()
    most_factors = min(int(run.nodes["depth"].max()), n_features)
    points, weights = roots_sh_legendre(max(1, (most_factors + 1) // 2))
    add_contributions(
        run.nodes, run.covers, run.codes, spans, run.recipe.learning_rate,
        features, points, weights, added,
    )  # fmt: skip
    with np.errstate(all="ignore"):  # a diverged run
        return added.cumsum(axis=0, out=added)


@kernel
def add_contributions(
    nodes: Nodes,
    covers: Floats,
    codes: Integers | None,
    spans: Integers,
    rate: float,
    features: Floats,
    points: Floats,
    weights: Floats,
    added: Floats,
) -> None:
    """Write tree m's values into `added[m]`, or, with room for one stage only, their total."""
    n_rows = features.shape[1]
    for stage in range(len(spans)):
        root, end = spans[stage, 0], spans[stage, 1]
        tree, out = nodes[root:end], added[min(stage + 1, len(added) - 1)]
        earlier, share, z, mean = describe_branches(tree, covers[root:end])
        for row in range(n_rows):
            out[-1, row] += rate * mean
        block = min(n_rows, max(FEWEST_ROWS, min(MOST_ROWS, BLOCK_VALUES // len(tree))))
        o, product = np.empty((len(tree), block)), np.empty((len(tree), block))
        for first in range(0, n_rows, block):
            count = min(block, n_rows - first)
            follow_rows(tree, codes, earlier, features, first, count, o)
            for point in range(len(points)):
                t = points[point]
                multiply_down(tree, earlier, share, z, o, t, rate * weights[point], count, product)
                credit_up(tree, earlier, z, o, t, product, first, count, out)


@kernel
def describe_branches(tree: Nodes, covers: Floats) -> tuple[Integers, Floats, Floats, float]:
    """For the branch into each node: the last one above it on the same feature, its share, and z.

    Where there is no earlier branch the root stands in, with z = o = 1. Last comes the tree's mean.
    """
    earlier, share = np.zeros(len(tree), np.intp), np.ones(len(tree))
    z, reached, mean = np.ones(len(tree)), np.ones(len(tree)), 0.0
    for index in range(len(tree)):
        node = tree[index]
        if node.stop != Stop.NONE:
            mean += 0.0 if node.pruned else reached[index] * node.value
            continue
        above = index
        while above and tree[tree[above].parent].feature != node.feature:
            above = tree[above].parent
        total = covers[node.left] + covers[node.left + 1]
        for child in range(node.left, node.left + 2):
            earlier[child], share[child] = above, covers[child] / total if total > 0 else 0.5
            z[child], reached[child] = z[above] * share[child], reached[index] * share[child]
    return earlier, share, z, mean


@kernel
def follow_rows(
    tree: Nodes,
    codes: Integers | None,
    earlier: Integers,
    features: Floats,
    first: int,
    count: int,
    o: Floats,
) -> None:
    """Fill in o: whether a row takes this branch, and each one above it on the same feature."""
    for row in range(count):
        o[0, row] = 1.0
    for index in range(len(tree)):
        node = tree[index]
        if node.stop == Stop.NONE:
            column, so_far = features[node.feature, first:], o[earlier[node.left]]
            left, right = o[node.left], o[node.left + 1]
            for row in range(count):
                left[row] = so_far[row] * sends_left(node, column[row], codes)
            for row in range(count):
                right[row] = so_far[row] - left[row]


@kernel
def multiply_down(
    tree: Nodes,
    earlier: Integers,
    share: Floats,
    z: Floats,
    o: Floats,
    t: float,
    scale: float,
    count: int,
    product: Floats,
) -> None:
    """The product of all a_j(t) down to each node; in a leaf, times its value."""
    for row in range(count):
        product[0, row] = scale
    for index in range(1, len(tree)):
        node, above = tree[index], earlier[index]
        if node.pruned:
            continue
        # This branch's a(t) takes the place of the earlier one's. Their ratio has three cases.
        value = 1.0 if node.stop == Stop.NONE else node.value
        before = (1 - t) * z[above] + t
        left_earlier = value * share[index]
        leaves_here = value * (1 - t) * z[index] / before
        stays = leaves_here + value * t / before
        own, parent, o_here, o_above = product[index], product[node.parent], o[index], o[above]
        for row in range(count):
            gone = leaves_here if o_above[row] else left_earlier
            own[row] = parent[row] * (stays if o_here[row] else gone)


@kernel
def credit_up(
    tree: Nodes,
    earlier: Integers,
    z: Floats,
    o: Floats,
    t: float,
    product: Floats,
    first: int,
    count: int,
    out: Floats,
) -> None:
    """Sum the leaves upwards, and credit each branch's feature with (o - z) / a(t) of that sum.

    A branch takes back what the earlier one on its feature will credit, so each leaf counts once.
    """
    for index in range(len(tree) - 1, 0, -1):
        node, above = tree[index], earlier[index]
        if node.pruned:
            continue
        own, o_here, o_above = product[index], o[index], o[above]
        if node.stop == Stop.NONE:
            left, right = product[node.left], product[node.left + 1]
            for row in range(count):
                own[row] = left[row] + right[row]
        taken_back = (1 - z[above]) / ((1 - t) * z[above] + t)
        stays = (1 - z[index]) / ((1 - t) * z[index] + t) - taken_back
        leaves_here = -1 / (1 - t) - taken_back
        credit = out[tree[node.parent].feature, first:]
        for row in range(count):
            credit[row] += own[row] * (stays if o_here[row] else leaves_here * o_above[row])
