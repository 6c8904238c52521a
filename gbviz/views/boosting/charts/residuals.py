"""What is still wrong, and this stage's tree drawn over it."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Range
from gbviz.charts.panels import Chart, Trace
from gbviz.charts.picks import LEAF_SETTING, Picks, lit
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language.translation import _
from gbviz.models.boosting.losses import Exponential, LogLoss, Loss, Softmax, SquaredError
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step
from gbviz.models.trees.tree import Tree

MAX_NAMED_LEAVES = 24


def leaf_intervals(tree: Tree, bounds: Range) -> list[Range]:
    """The stretch of a single feature that each leaf covers, from left to right."""
    intervals = {0: bounds}
    for index, node in enumerate(tree.nodes):
        if node.splits:
            low, high = intervals[index]
            cut = min(max(node.threshold, low), high)
            intervals[node.left], intervals[node.left + 1] = (low, cut), (cut, high)
    return [intervals[leaf] for leaf in tree.leaves]


def residual_name(loss: Loss) -> str:
    if isinstance(loss, LogLoss | Softmax):
        return _("residual y − p")
    return _("residual") if isinstance(loss, SquaredError) else _("pseudo-residual")


def residual_bounds(loss: Loss, first: Floats) -> Range:
    """A scale for all stages, from the first stage's residuals."""
    reach = 1.2 if isinstance(loss, LogLoss | Softmax) else max(map(abs, marks.padded(first)))
    if isinstance(loss, Exponential):  # the rows that stay wrong weigh more and more
        reach *= 2.5
    return -reach, reach


class ResidualsChart:
    """With one feature the rows stand at their x. With more, they are gathered by leaf.

    A click on a leaf's letter or on one of its rows picks that leaf.
    """

    def __init__(self, dataset: Dataset, run: Run, output: int, picks: Picks) -> None:
        self.picks, self.loss = picks, run.recipe.loss
        self.by_leaf = len(dataset.feature_names) > 1 or np.isnan(dataset.train.X).any()
        self.first = -run.step(1, output).unweighted_derivatives[0]
        self.bounds = residual_bounds(self.loss, self.first)
        self.x = dataset.train.X[:MAX_POINTS, 0]
        if self.by_leaf:
            self.x = 0.15 + 0.7 * marks.jitter(len(self.x))  # a row's place within its leaf
            self.across = (0.0, 1.0)
            xaxis = marks.axis(
                _("rows, gathered by leaf"), self.across, showticklabels=False, showgrid=False
            )
        else:
            drawn_on = dataset.plane and dataset.plane[0]
            self.across = drawn_on or marks.padded(dataset.train.X, share=0.02)
            xaxis = marks.axis(dataset.feature_names[0], self.across)
        yaxis = marks.axis(residual_name(self.loss), self.bounds)
        self.layout = marks.layout(xaxis | {"zeroline": False}, yaxis)

    def at(self, stage: int, step: Step | None) -> Chart:
        x, intervals, levels = self.x, [], []
        used = np.ones(len(x), bool)
        if step is None:
            title, residuals = _("Residuals of the constant F₀"), self.first
        else:
            title = _("Residuals, and tree {n} fitted to them").format(n=stage)
            residuals, leaves = -step.unweighted_derivatives[0], step.tree.leaves
            levels, used = self._leaf_levels(step), step.in_bag[: len(x)]
            if step.recipe.subsample < 1:
                title = _("Residuals, and tree {n} fitted to the blue ones").format(n=stage)
            if self.by_leaf:
                position = np.zeros(len(step.tree.nodes))
                position[leaves] = np.arange(len(leaves))
                x = ((position[step.leaf_of_row[: len(x)]] + x) / len(leaves)).round(3)
                edges = np.arange(len(leaves)) / len(leaves)
                intervals = [(a + 0.06 / len(leaves), a + 0.94 / len(leaves)) for a in edges]
            else:
                intervals = leaf_intervals(step.tree, self.across)
        shown, size = marks.in_view(residuals[: len(x)], self.bounds), marks.point_size(len(x))
        cloud = marks.points(
            "residuals", x[used], shown[used], palette.TRAINING, size, opacity=0.45
        )
        if step:
            letters = {leaf: palette.leaf_name(i) for i, leaf in enumerate(step.tree.leaves)}
            own = [letters[leaf] for leaf in step.leaf_of_row[: len(x)][used].tolist()]
            cloud = marks.clickable(cloud, LEAF_SETTING, own)
        traces = [
            marks.points("unused", x[~used], shown[~used], palette.FAINT, size),
            cloud,
            *lit(x, shown, step, self.picks),
            *self._levels(intervals, levels),
        ]
        description = _("Each row's residual, with its leaf as a level line.")
        return Chart("residuals", title, traces, self.layout, description)

    def _leaf_levels(self, step: Step) -> list[float]:
        """Only squared error has leaf values on the residuals' scale; otherwise show their mean."""
        leaves = step.tree.records[step.tree.leaves]
        means = -leaves["sum_gradients"] / leaves["rows"]
        levels = leaves["value"] if isinstance(self.loss, SquaredError) else means
        return list(marks.in_view(levels, self.bounds).tolist())

    def _levels(self, intervals: list[Range], values: list[float]) -> list[Trace]:
        """A line at each leaf's value, and its letter. Leaves of one colour share a trace."""
        traces, every = [], len(palette.SERIES)
        for first, colour in enumerate(palette.SERIES):
            x = [end for ends in intervals[first::every] for end in (*ends, np.nan)]
            y = [end for value in values[first::every] for end in (value, value, np.nan)]
            traces.append(marks.line("leaf values", x, y, colour, 4))
        named = range(len(values) if len(values) <= MAX_NAMED_LEAVES else 0)
        low, high = self.bounds
        lift, width = 0.065 * (high - low), self.across[1] - self.across[0]
        letters = marks.badges(
            "leaves",
            marks.spread([sum(intervals[i]) / 2 for i in named], width / 23, self.across),
            [min(values[i] + lift, high) if low < values[i] < high else np.nan for i in named],
            [palette.leaf_name(i) for i in named],
            [palette.series_colour(i) for i in named],
            17,
        )
        return [*traces, marks.clickable(letters, LEAF_SETTING, letters["text"])]
