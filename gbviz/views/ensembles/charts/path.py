"""One row's way from the root of a tree to its leaf. The tree may be too large to label in full."""

from collections.abc import Sequence

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart
from gbviz.data.dataset import Dataset
from gbviz.explain.question import question
from gbviz.language.translation import _, ngettext
from gbviz.models.trees.tree import Tree

MAX_FORKS = 150


def _across(tree: Tree) -> list[float]:
    """Leaves stand evenly from 0 to 1, and each fork midway between its children."""
    x = [0.0] * len(tree.nodes)
    for position, leaf in enumerate(tree.leaves):
        x[leaf] = round((position + 0.5) / len(tree.leaves), 4)
    for index in reversed(range(len(x))):
        if left := tree.nodes[index].left:
            x[index] = round((x[left] + x[left + 1]) / 2, 4)
    return x


def path_chart(tree: Tree, path: Sequence[int], dataset: Dataset, title: str, end: str) -> Chart:
    """`end` is written beside the leaf."""
    nodes, x = tree.nodes, _across(tree)
    forks = sorted((i for i, n in enumerate(nodes) if n.splits), key=lambda i: -nodes[i].rows)
    xs, ys = [], []
    for index in forks[:MAX_FORKS]:
        left, depth = nodes[index].left, nodes[index].depth
        xs += [x[left], x[index], x[left + 1], np.nan]
        ys += [depth + 1, depth, depth + 1, np.nan]
    deepest = max(*(nodes[i].depth + 1 for i in forks[:MAX_FORKS]), len(path) - 1, 1)
    depths, way = range(len(path)), [x[index] for index in path]
    turns = tree.turns_to(path[-1])
    steps = [*(question(fork, dataset, left=left, letters=12) for fork, left in turns), end]
    guides = [[x[index], 1.0, np.nan] for index in path]
    traces = [
        marks.line("guides", np.ravel(guides), np.repeat(depths, 3), palette.FAINT, 1, dash="dot"),
        marks.line("branches", xs, ys, palette.MUTED, 1),
        marks.line("path", way, depths, palette.MODEL, 3.5),
        marks.points("stops", way, depths, palette.MODEL, 9, opacity=1),
        marks.labels(
            "answers",
            [1.01] * len(path),
            depths,
            [marks.as_text(text) for text in steps],
            [palette.INK] * (len(path) - 1) + [palette.MODEL],
            "middle right",
            13 if deepest <= 13 else 10,
        ),
    ]
    layout = marks.layout(
        marks.hidden_axis((-0.02, 1.01)),
        marks.axis(_("depth"), (deepest + 0.5, -0.5), showgrid=False, zeroline=False, dtick=1),
        r=150,
        b=8,
    )
    count = len(tree.leaves)
    size = ngettext("A tree with {n} leaf.", "A tree with {n} leaves.", count).format(n=count)
    return Chart("path", title, traces, layout, f"{size} {', '.join(steps)}", 7)
