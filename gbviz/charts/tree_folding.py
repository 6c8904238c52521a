"""Which part of a large tree is drawn: all of it in outline, or one branch with room for labels."""

from typing import NamedTuple

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Trace
from gbviz.charts.picks import BRANCH_SETTING
from gbviz.models.trees.tree import Tree

OUTLINE_TIPS = 128  # a tree with more is folded at the depth that has no more
LEGIBLE_TIPS, LEGIBLE_LEVELS = 16, 5
BRANCH_TIPS = 8
BUTTONS = "buttons"  # the name of the trace that zooms and pans


class Window(NamedTuple):
    root: int
    zoomed: bool
    x: dict[int, float]  # of each drawn node, in tips
    width: dict[int, int]  # its number of tips
    levels: int  # that are drawn below the root
    folded: dict[int, int]  # the tips that hide a branch, with its number of leaves


def _branch(tree: Tree, root: int) -> list[int]:
    order, nodes = tree.in_order, tree.nodes
    start = order.index(root)
    ends = (k for k in range(start + 1, len(order)) if nodes[order[k]].depth <= nodes[root].depth)
    return order[start : next(ends, None)]


def is_large(tree: Tree) -> bool:
    tips = (len(tree.nodes) + 1) // 2
    return tips > LEGIBLE_TIPS or tree.records["depth"].max() > LEGIBLE_LEVELS


def window(tree: Tree, branch: int | None) -> Window:
    """A branch may outlive its tree: where this one has no such fork, the view is of its top."""
    nodes, zoomed = tree.nodes, branch is not None and is_large(tree)
    root = branch if zoomed and branch and branch < len(nodes) and nodes[branch].splits else 0
    below, top = _branch(tree, root), nodes[root].depth
    splits_by_level = np.bincount([nodes[i].depth - top for i in below if nodes[i].left] or [0])
    most = BRANCH_TIPS if zoomed else OUTLINE_TIPS
    levels = int(np.searchsorted(1 + splits_by_level.cumsum(), most, side="right"))
    last = top + (min(levels, LEGIBLE_LEVELS) if zoomed else levels)
    drawn = [i for i in below if nodes[i].depth <= last]
    tips = [i for i in drawn if not nodes[i].left or nodes[i].depth == last]
    x, width = {i: place + 0.5 for place, i in enumerate(tips)}, dict.fromkeys(tips, 1)
    for i in reversed(drawn):
        if i not in x:
            left = nodes[i].left
            x[i], width[i] = (x[left] + x[left + 1]) / 2, width[left] + width[left + 1]
    folded = {i: sum(nodes[j].is_leaf for j in _branch(tree, i)) for i in tips if nodes[i].splits}
    return Window(root, zoomed, x, width, max(nodes[i].depth for i in tips) - top, folded)


def _ways(tree: Tree, view: Window, branch: int | None) -> dict[str, int]:
    """Each button's sign, and the branch that it leads to. A second click on a value clears it."""
    if not view.zoomed:
        return {"+": 0}
    nodes, root = tree.nodes, view.root
    level = [i for i in tree.in_order if nodes[i].depth == nodes[root].depth and nodes[i].splits]
    place = level.index(root) if root in level else 0
    ways = {"−": nodes[root].parent if root else branch or 0}
    if place:
        ways["‹"] = level[place - 1]
    if place + 1 < len(level):
        ways["›"] = level[place + 1]
    return ways


def buttons(tree: Tree, view: Window, branch: int | None, height: float) -> Trace:
    """In the upper corners: zoom at the left, and at the right the branches to either side."""
    ways = _ways(tree, view, branch)
    xs = [{"‹": 0.905, "›": 0.97}.get(sign, 0.03) for sign in ways]
    trace = marks.badges(BUTTONS, xs, [height] * len(xs), list(ways), [palette.MUTED] * len(xs), 22)
    trace["marker"]["symbol"], trace["textfont"]["size"] = "square", 17
    return marks.clickable(trace, BRANCH_SETTING, list(ways.values()))
