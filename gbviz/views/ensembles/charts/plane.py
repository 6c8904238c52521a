"""The training rows in a plane: two features for classes, or one feature against the target."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Trace
from gbviz.charts.picks import ROW_SETTING
from gbviz.charts.picture import class_colours, class_key, class_names
from gbviz.data.arrays import Floats, Mask
from gbviz.data.dataset import Dataset
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.tree import Tree, TreeNode

CLASS_SYMBOLS = ("circle", "diamond")
MAX_CUTS = 200
Box = Sequence[marks.Range]  # along each axis


rounded = partial(marks.rounded, steps=400)  # the panels of this page are small


class RowPlane:
    """`features` are the data's most telling ones, best first."""

    def __init__(self, dataset: Dataset, features: Sequence[int]) -> None:
        X, y = dataset.train.X[:MAX_POINTS], dataset.train.y[:MAX_POINTS]
        self.features = list(features[: 2 if dataset.classes else 1])
        self.is_complete = len(self.features) == X.shape[1]  # no feature is out of sight
        names = [*(dataset.feature_names[j] for j in self.features), dataset.target_name]
        across, up = [*X[:, self.features].T, y][:2]
        in_strips = dataset.classes and len(self.features) == 1
        if in_strips:
            up = y + 0.6 * (marks.jitter(len(y)) - 0.5)
        self.bounds = marks.padded(across), marks.padded(up)
        self.x, self.y = rounded(across, self.bounds[0]), rounded(up, self.bounds[1])
        self.groups = [("training", palette.TRAINING, "circle", np.ones(len(y), bool))]
        if dataset.classes:
            self.groups = [
                (f"class {k}", class_colours(dataset)[k], CLASS_SYMBOLS[k], y == k)
                for k in range(2)
            ]
        self.layout = marks.layout(
            marks.axis(names[0], self.bounds[0], zeroline=False, showgrid=False),
            marks.axis(names[1], self.bounds[1], zeroline=False, showgrid=False),
        )
        if in_strips:
            self.layout["yaxis"] |= {"tickvals": [0, 1], "ticktext": class_names(dataset)}
        # With more features the pictures above use other colours, so these need a key of their own.
        self.key = []
        if dataset.classes and not self.is_complete:
            key = class_key(dataset, self.bounds[1])
            self.key.append(marks.side_labels(self.bounds[0][1], key, self.bounds[1]))
            self.layout["margin"]["r"] = 80

    def clickable_rows(self) -> list[Trace]:
        """Clicking a row sets `row` to its number, from 1."""
        return [
            marks.clickable(
                marks.points(name, self.x[own], self.y[own], colour, marker={"symbol": symbol}),
                ROW_SETTING,
                (np.flatnonzero(own) + 1).tolist(),
            )
            for name, colour, symbol, own in self.groups
        ] + self.key

    def weighted_rows(self, weights: Floats, ringed: Mask | None = None) -> list[Trace]:
        """A marker's area is its row's weight, where 1 is the average."""
        weights = weights[: len(self.x)]
        sizes = np.clip(6.5 * np.sqrt(weights), 2, 60).round(1)

        def sized(name: str, colour: str, symbol: str, rows: Mask, halo: float = 0) -> Trace:
            style = {"symbol": symbol, "line": {"width": 1 if halo else 0}, "opacity": 1}
            size = (sizes[rows] + halo).round(1).tolist() or [0]
            return marks.points(name, self.x[rows], self.y[rows], colour, size, marker=style)

        traces = [sized(*group[:3], group[3] & (weights > 0)) for group in self.groups]
        if ringed is not None:
            traces.append(sized("ringed", palette.INK, "circle-open", ringed, halo=4))
        return traces + self.key

    def marked(self, name: str, rows: Mask, symbol: str, colour: str, size: float) -> Trace:
        own, style = rows[: len(self.x)], {"symbol": symbol, "line": {"width": 1, "color": colour}}
        return marks.points(name, self.x[own], self.y[own], colour, size, marker=style, opacity=1)

    def halves(self, box: Box, fork: TreeNode) -> tuple[Box, Box]:
        """Where a fork's left rows lie, and its right ones, as far as this plane can tell."""
        left, right = list(box), list(box)
        if fork.feature in self.features:
            axis = self.features.index(fork.feature)
            low, high = box[axis]
            cut = min(max(low, fork.threshold), high)
            left[axis], right[axis] = (low, cut), (cut, high)
        return left, right

    def leaf_box(self, tree: Tree, path: Sequence[int]) -> Trace:
        box: Box = self.bounds
        for fork, child in pairwise(path):
            box = self.halves(box, tree.nodes[fork])[child != tree.nodes[fork].left]
        (left, right), (bottom, top) = box
        x, y = [left, right, right, left, left], [bottom, bottom, top, top, bottom]
        return marks.line("leaf", x, y, palette.MODEL, 2, fill="toself", opacity=0.4)

    def outline(self, tree: Tree) -> list[Trace]:
        """The tree's staircase or its cuts, where the plane can show them truly."""
        if not self.is_complete:
            return []
        return [self._staircase(tree) if len(self.groups) == 1 else self._cuts(tree)]

    def _staircase(self, tree: Tree) -> Trace:
        cuts = np.sort(tree.records["left_below"][tree.records["stop"] == Stop.NONE])
        if len(cuts) > MAX_CUTS:
            cuts = np.linspace(*self.bounds[0], MAX_CUTS)
        x = np.r_[self.bounds[0][0], cuts[np.isfinite(cuts)], self.bounds[0][1]]
        x, y = rounded(x, self.bounds[0]), rounded(tree.predict(x[None]), self.bounds[1])
        return marks.line("tree", x, y, palette.MODEL, 1.5, shape="hv")

    def _cuts(self, tree: Tree) -> Trace:
        """Level by level, so that a very large tree loses only its finest cuts."""
        ends: list[list[tuple[float, ...]]] = []
        waiting: deque[tuple[int, Box]] = deque([(0, self.bounds)])
        while waiting and len(ends) < MAX_CUTS:
            index, box = waiting.popleft()
            if (fork := tree.nodes[index]).splits:
                left, right = self.halves(box, fork)
                waiting += [(fork.left, left), (fork.left + 1, right)]
                # The cut is the side that the two halves share.
                ends.append([(b[0], a[1], np.nan) for a, b in zip(left, right, strict=True)])
        x, y = (rounded([cut[axis] for cut in ends], self.bounds[axis]).ravel() for axis in (0, 1))
        return marks.line("tree", x, y, palette.MUTED, 1)
