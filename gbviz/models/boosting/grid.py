"""F on a grid over two features. A leaf is a rectangle there, so no row has to walk a tree."""

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models.boosting.run import Replay, Run
from gbviz.models.compiled import kernel
from gbviz.models.trees.nodes import NODE, Nodes, Stop


@kernel
def add_rectangles(
    nodes: Nodes, roots: Integers, rate: float, xs: Floats, ys: Floats, raw: Floats
) -> None:
    """Add the trees in `roots` (stages, outputs) to `raw` (outputs, len(ys), len(xs))."""
    # The nodes still to visit: each one's index, its first and last x, its first and last y.
    waiting = [(0, 0, 0, 0, 0)][:0]  # empty, but with a type that numba can see
    for stage in range(roots.shape[0]):
        for output in range(roots.shape[1]):
            root = roots[stage, output]
            waiting.append((root, 0, len(xs), 0, len(ys)))
            while waiting:
                index, x0, x1, y0, y1 = waiting.pop()
                node = nodes[index]
                left, step = root + node.left, rate * node.value
                if node.stop != Stop.NONE:
                    for y in range(y0, y1):
                        line = raw[output, y, x0:x1]
                        for x in range(len(line)):
                            line[x] += step
                elif node.feature == 0:
                    cut = x0 + _count_below(xs[x0:x1], node.left_below)
                    waiting.append((left, x0, cut, y0, y1))
                    waiting.append((left + 1, cut, x1, y0, y1))
                else:
                    cut = y0 + _count_below(ys[y0:y1], node.left_below)
                    waiting.append((left, x0, x1, y0, cut))
                    waiting.append((left + 1, x0, x1, cut, y1))


@kernel
def _count_below(values: Floats, limit: float) -> int:
    count = 0
    for index in range(len(values)):
        count += values[index] < limit
    return count


class GridReplay(Replay):
    """F at each pair of ascending `xs` and `ys`, as (outputs, pairs), x varying fastest."""

    def __init__(self, run: Run, xs: Floats, ys: Floats) -> None:
        super().__init__(run, np.empty((0, len(xs) * len(ys))))
        self.xs, self.ys = xs, ys

    def _raw_at(self, stage: int, known: tuple[int, Floats] | None) -> Floats:
        run = self.run
        if run.categories:  # a set of categories is no rectangle
            pairs = np.reshape(np.meshgrid(self.xs, self.ys), (2, -1))
            return run.raw_at(pairs, stage, known)
        done, before = known or (0, run.start(self.features))
        raw = before.reshape(-1, len(self.ys), len(self.xs)).copy()
        roots = run.roots[done:stage]
        add_rectangles(run.nodes, roots, run.recipe.learning_rate, self.xs, self.ys, raw)
        return raw.reshape(before.shape)


def compile_kernels() -> None:
    no_trees, axis = np.empty((0, 1), np.intp), np.zeros(1)
    add_rectangles(np.empty(0, NODE), no_trees, 1.0, axis, axis, np.zeros((1, 1, 1)))
