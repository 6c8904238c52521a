"""A model of two features as a surface. player/surface.js paints it from any side."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.fit import run_predictor
from gbviz.charts.panels import Chart
from gbviz.charts.picture import followed_class, prediction_title, probability_title
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run

CELLS = 36  # along each side
LEVELS = 200  # heights travel as whole numbers, from 0 at the box's floor to this at its top
MAX_ROWS = 200
COLOURS = (palette.NEGATIVE, palette.GRID, palette.POSITIVE, palette.INK, palette.FAINT)


def has_surface(dataset: Dataset) -> bool:
    return dataset.train.X.shape[1] == 2 and not np.isnan(dataset.train.X).any()


def _bounds(values: Floats) -> marks.Range:
    return (values.min(), values.max()) if np.ptp(values) else marks.padded(values)


def _shares(values: Floats, bounds: marks.Range) -> Floats:
    return np.round((values - bounds[0]) / (bounds[1] - bounds[0]), 3)


class SurfaceChart:
    """Its height is the prediction, or the probability of one class."""

    def __init__(self, dataset: Dataset, run: Run, output: int) -> None:
        (X, y), name = dataset.train, marks.clipped(dataset.target_name, 24)
        self.output = followed_class(dataset, output) if dataset.classes else 0
        if dataset.classes:
            y, name = (y == self.output).astype(float), probability_title(dataset, self.output)
        self.up, sides = _bounds(y), [_bounds(column) for column in X.T]
        follow_grid = run_predictor(run).follow_grid
        assert follow_grid
        self.staged = follow_grid(*(np.linspace(*side, CELLS) for side in sides))
        across, along, up = map(_shares, (*X[:MAX_ROWS].T, y[:MAX_ROWS]), (*sides, self.up))
        self.rows = marks.scatter("rows", across, along, "markers", customdata=up)
        names = [*(marks.clipped(feature, 16) for feature in dataset.feature_names), name]
        texts = [
            text
            for name, (low, high) in zip(names, (*sides, self.up), strict=True)
            for text in (short(low), marks.as_text(name), short(high))
        ]
        self.labels = marks.labels("axes", [], [], texts)  # the painter places them
        surface = {"cells": CELLS, "levels": LEVELS, "colours": COLOURS}
        hidden = marks.hidden_axis((0, 1))
        self.layout = marks.layout(hidden, hidden, l=0, r=0, t=0, b=0)
        self.layout["meta"] = {"surface": surface}
        description = _("A surface over {x} and {y}, whose height is {height}.")
        self.description = description.format(x=names[0], y=names[1], height=name)

    def at(self, stage: int) -> Chart:
        with np.errstate(all="ignore"):  # a run that diverges stops just outside the box
            shares = np.nan_to_num(_shares(self.staged(stage)[self.output], self.up))
        levels = np.rint(LEVELS * shares.clip(-0.2, 1.2)).astype(int)
        traces = [{"type": "scatter", "name": "heights", "y": levels}, self.rows, self.labels]
        title, hint = prediction_title(stage), _("Drag to turn it")
        return Chart("surface", title, traces, self.layout, self.description, 12, 1.8, hint=hint)
