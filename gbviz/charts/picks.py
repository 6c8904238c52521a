"""What the visitor has clicked on, and the names of the settings that hold it."""

from typing import NamedTuple

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Trace
from gbviz.data.arrays import Floats
from gbviz.models.boosting.step import Step
from gbviz.models.trees.tree import Tree

LEAF_SETTING, NODE_SETTING, ROW_SETTING = "leaf", "node", "row"
BRANCH_SETTING = "branch"


class Picks(NamedTuple):
    leaf: str = ""  # its letter
    node: int | None = None
    row: int | None = None  # a training row's position, from 0
    branch: int | None = None  # the node that a large tree is zoomed in on

    def leaf_position(self, tree: Tree) -> int | None:
        """A letter may outlive its tree: the next one can have fewer leaves."""
        if not self.leaf:
            return None
        letters = [palette.leaf_name(position) for position in range(len(tree.leaves))]
        return letters.index(self.leaf) if self.leaf in letters else None


def lit(x: Floats, y: Floats, step: Step | None, picks: Picks) -> list[Trace]:
    """Light up the picked leaf's rows and the picked row, given where the first rows stand."""
    traces = []
    if picks.leaf:
        rows, position = np.zeros(len(x), bool), picks.leaf_position(step.tree) if step else None
        if step and position is not None:
            rows = step.rows_in(step.tree.leaves[position])[: len(x)]
        colour, size = palette.series_colour(position or 0), marks.point_size(len(x)) + 4
        traces.append(marks.rings("leaf rows", x[rows], y[rows], colour, size))
    if picks.row is not None:
        row = slice(picks.row, picks.row + 1)
        traces.append(marks.rings("row", x[row], y[row], palette.INK, 17))
    return traces
