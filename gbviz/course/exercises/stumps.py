"""Small random tables, and the one split that the engine makes in them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.random import Generator

from gbviz.board.setting_kinds import join_cells
from gbviz.data.arrays import Floats
from gbviz.explain.arithmetic import added, rounded
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Leaf


def draw_numbers(rng: Generator) -> Floats:
    """Five rows, so that their mean has one decimal at most."""
    return rng.integers(2, 31, 5).astype(float)


def draw_labels(rng: Generator, rows: int = 10) -> Floats:
    """Both classes, and never in equal shares."""
    ones = rng.choice([k for k in range(2, rows - 1) if 2 * k != rows])
    return rng.permutation(np.arange(rows) < ones).astype(float)


def as_table(y: Floats) -> dict[str, list[float]]:
    """The one feature numbers the rows."""
    return {"x": list(range(1, len(y) + 1)), "y": y.tolist()}


def as_column(y: Floats) -> Floats:
    return np.arange(1.0, len(y) + 1)[:, None]


def summed(values: Floats) -> str:
    return added(rounded(value, 3) for value in values)


@dataclass(frozen=True)
class Stump:
    """The first tree of a run, one level deep. Exercises ask about its left leaf."""

    y: Floats
    run: Run
    arguments: Mapping[str, Any]

    @classmethod
    def grow(cls, fit: Callable[..., Run], y: Floats, **arguments: Any) -> "Stump | None":
        """None unless one split is the best, and leaves several rows on the left."""
        arguments |= {"n_estimators": 1, "max_depth": 1}
        stump = cls(y, fit(as_column(y), y, **arguments), arguments)
        root = stump.run.tree(1).nodes[0]
        return stump if root.splits and not root.tied and stump.left.rows > 1 else None

    @property
    def start(self) -> float:
        return float(self.run.recipe.start[0])

    @property
    def left(self) -> Leaf:
        return self.run.step(1).leaves[0]

    @property
    def cut(self) -> float:
        return self.left.rows + 0.5

    @property
    def left_y(self) -> Floats:
        return self.y[: self.left.rows]

    @property
    def left_g(self) -> Floats:
        return self.run.step(1).derivatives[0][: self.left.rows]

    @property
    def left_prediction(self) -> float:
        """F₁."""
        return float(self.run.staged_raw([[1.0]])[1, 0])

    @property
    def link(self) -> dict[str, Any]:
        """To this classic run on the By hand page, which tells the loss from the table."""
        rows = [("x", "y"), *enumerate(self.y.astype(int), 1)]
        sizes = {name: value for name, value in self.arguments.items() if name != "loss"}
        return {"cells": join_cells(rows), **sizes}
