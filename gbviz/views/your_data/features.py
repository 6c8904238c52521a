"""Which features matter, and how: the importance and partial dependence panels."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import coefficients, predictor
from gbviz.charts.panels import Chart
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Rows
from gbviz.data.preparing.encoding import Feature
from gbviz.data.remarks import clipped
from gbviz.data.upload import OwnTable
from gbviz.models.boosting.run import Run
from gbviz.models.explanation import gain_shares, partial_dependence, permutation_importance
from gbviz.views.shared.stages import measure_name
from gbviz.views.your_data.charts.comparison import Series, dependence_chart, importance_chart

CANDIDATES = 12  # of each model's features are shuffled
SHOWN_FEATURES = 8
SHUFFLED_ROWS = 2000
AVERAGED_ROWS = 200
GRID_POINTS = 30
MAX_COPIED_CELLS = 1_000_000  # a wide table gets by with fewer rows


@dataclass(frozen=True, eq=False)
class Importance:
    positions: list[int]  # among the table's features, the most important to boosting first
    rises: Floats  # (models, positions)

    @property
    def nbytes(self) -> int:
        return self.rises.nbytes


def feature_gains(table: OwnTable, run: Run) -> Floats:
    """Each feature's share of the gain; the labels of a text column count together."""
    return np.add.reduceat(gain_shares(run), [feature.start for feature in table.features])


def importance(table: OwnTable, fits: list[Fit[Any]]) -> Importance:
    """Shuffles the features that gained most, and those with the largest coefficients."""
    (boosting, linear), (X, y) = fits, table.dataset.held_out
    count = min(SHUFFLED_ROWS, MAX_COPIED_CELLS // X.shape[1], len(y))

    def compute(progress: object) -> Importance:
        starts = [feature.start for feature in table.features]
        weights = np.add.reduceat(np.abs(coefficients(linear)).sum(axis=0), starts)
        sizes = feature_gains(table, boosting.run), weights
        positions = np.union1d(*(np.argsort(-size)[:CANDIDATES] for size in sizes))
        rows, groups = Rows(X[:count], y[:count]), [table.features[i].columns for i in positions]
        rises = np.array([permutation_importance(predictor(fit), rows, groups) for fit in fits])
        order = np.argsort(-rises[0], kind="stable")
        return Importance(positions[order].tolist(), rises[:, order])

    predicted = min(2 * CANDIDATES, len(table.features)) * min(5 * count, max(count, 1000))
    return boosting.remember("importance", _seconds(boosting.run, predicted), compute)


def _seconds(run: Run, rows: int) -> float:
    """What predicting takes: a few nanoseconds for each level of each tree, and for each cell."""
    levels = run.roots.size * run.recipe.rules.max_depth
    return 1e-9 * rows * (3 * levels + 20 * len(run.data.features))


def importance_panel(
    table: OwnTable, found: Importance, fits: list[Fit[Any]], chosen: int
) -> Chart:
    shown = np.argsort(-np.fmax(*found.rises), kind="stable")[:SHOWN_FEATURES]
    positions = [found.positions[i] for i in np.sort(shown)]
    series = [
        Series(fit.title, fit.method.colour, rises[np.sort(shown)])
        for fit, rises in zip(fits, found.rises, strict=True)
    ]
    names = [table.features[position].name for position in positions]
    return importance_chart(names, positions, chosen, series, measure_name(fits[0].run))


def dependence_panel(
    table: OwnTable, fits: list[Fit[Any]], position: int, shown_class: int
) -> Chart:
    dataset, feature = table.dataset, table.features[position]
    X = dataset.train.X
    settings = _grid(feature, X[:, feature.start])
    sample = X[: max(10, min(AVERAGED_ROWS, MAX_COPIED_CELLS // (len(settings) * X.shape[1])))]

    def compute(progress: object) -> Floats:
        models = map(predictor, fits)
        return np.array([partial_dependence(m, sample, feature.columns, settings) for m in models])

    seconds = _seconds(fits[0].run, len(sample) * len(settings))
    means = fits[0].remember(("dependence", position), seconds, compute)
    predicted = clipped(dataset.target_name, 24)
    if dataset.classes:
        means = means[..., shown_class]
        predicted = f"P({clipped(dataset.classes[shown_class], 20)})"
    series = [Series(f.title, f.method.colour, line) for f, line in zip(fits, means, strict=True)]
    least_span = 0.2 if dataset.classes else 0.5 * float(dataset.train.y.std())
    seen = sample[:, feature.start]
    return dependence_chart(feature, settings[:, 0], seen, series, predicted, least_span)


def _grid(feature: Feature, column: Floats) -> Floats:
    """The values to try, (settings, the feature's columns): each label, or the middle 90%."""
    if feature.labels:
        return np.eye(len(feature.labels))[:, -len(feature.names) :]
    values = np.unique(column[~np.isnan(column)])
    if len(values) > GRID_POINTS:
        middle = np.nanquantile(column, [0.05, 0.95])
        ends = middle if np.ptp(middle) else values
        values = np.linspace(ends[0], ends[-1], GRID_POINTS)
    return values[:, None]
