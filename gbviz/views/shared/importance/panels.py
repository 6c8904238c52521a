"""Which features matter, and how: the importance and partial dependence panels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gbviz.board.board import MAIN, Control
from gbviz.board.fit import Fit
from gbviz.board.methods import coefficients, predictor
from gbviz.board.setting_kinds import Number
from gbviz.board.study import Study
from gbviz.charts.panels import Chart
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Rows
from gbviz.data.limits import MAX_CLASSES, MAX_COLUMNS
from gbviz.data.preparing.encoding import Feature
from gbviz.data.remarks import clipped
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Run
from gbviz.models.explanation import gain_shares, partial_dependence, permutation_importance
from gbviz.views.shared.importance.bars import Series
from gbviz.views.shared.importance.charts import dependence_chart, importance_chart

# Features and classes go by their position, so that no link holds a word of anyone's table.
FEATURE = Number[int | None](
    N_("Effect of"), None, 0, MAX_COLUMNS - 1, step=1, whole=True, name="feature",
    help=N_("Partial dependence: the mean prediction if all rows had one "
            "value of this feature."),
)  # fmt: skip
SHOWN_CLASS = Number[int | None](
    N_("On class"), None, 0, MAX_CLASSES - 1, step=1, whole=True, name="shown_class"
)

LISTED_FEATURES = 200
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


def within(position: int | None, count: int, default: int) -> int:
    """A link may have been made for a table with more features or classes."""
    return position if position is not None and position < count else default


def shown_class(study: Study[Any]) -> int:
    count = len(study.dataset.classes or ())
    return within(study.settings[SHOWN_CLASS], count, count - 1)


@np.errstate(all="ignore")  # a run may have diverged
def explained(
    study: Study[Any], fits: list[Fit[Any]], place: str = MAIN
) -> tuple[list[Chart], list[Control]]:
    """Both charts and their menus, for a boosted model and perhaps a linear one."""
    plain = [Feature(name, "number", j) for j, name in enumerate(study.dataset.feature_names)]
    features = study.dataset.features or plain
    found = _importance(features, fits)
    position = within(study.settings[FEATURE], len(features), found.positions[0])
    listed = {*range(min(len(features), LISTED_FEATURES)), *found.positions, position}
    menus = [
        study.menu(FEATURE.name, position, {i: clipped(features[i].name) for i in sorted(listed)})
    ]
    if classes := dict(enumerate(map(clipped, study.dataset.classes or ()))):
        menus.append(study.menu(SHOWN_CLASS.name, shown_class(study), classes))
    charts = [
        _importance_panel(features, found, fits, position),
        _dependence_panel(features[position], fits, shown_class(study)),
    ]
    return charts, [replace(menu, place=place) for menu in menus]


def _importance(features: Sequence[Feature], fits: list[Fit[Any]]) -> Importance:
    """Shuffles the features that gained most, and those with the largest coefficients."""
    (boosting, *linear), (X, y) = fits, fits[0].dataset.judged
    count = min(SHUFFLED_ROWS, MAX_COPIED_CELLS // X.shape[1], len(y))

    def shuffled(fit: Fit[Any], groups: list[slice]) -> Floats:
        X, y = fit.dataset.judged
        return permutation_importance(predictor(fit), Rows(X[:count], y[:count]), groups)

    def compute(progress: object) -> Importance:
        sizes = gain_shares(boosting.run), *(np.abs(coefficients(f)).sum(axis=0) for f in linear)
        # The labels of a text column count together.
        totals = np.add.reduceat(sizes, [feature.start for feature in features], axis=1)
        positions = np.unique(np.argsort(-totals)[:, :CANDIDATES])
        groups = [features[i].columns for i in positions]
        rises = np.array([np.mean([shuffled(t, groups) for t in f.trials], axis=0) for f in fits])
        order = np.argsort(-rises[0], kind="stable")
        return Importance(positions[order].tolist(), rises[:, order])

    predicted = min(len(fits) * CANDIDATES, len(features)) * min(5 * count, max(count, 1000))
    what = "importance", len(fits), boosting.position
    return boosting.remember(what, _seconds(boosting.run, predicted), compute)


def _seconds(run: Run, rows: int) -> float:
    """What predicting takes: a few nanoseconds for each level of each tree, and for each cell."""
    levels = run.roots.size * run.recipe.rules.max_depth
    return 1e-9 * rows * (3 * levels + 20 * len(run.data.features))


def _importance_panel(
    features: Sequence[Feature], found: Importance, fits: list[Fit[Any]], chosen: int
) -> Chart:
    shown = np.argsort(-np.fmax.reduce(found.rises), kind="stable")[:SHOWN_FEATURES]
    positions = [found.positions[i] for i in np.sort(shown)]
    series = [
        Series(fit.title, fit.method.colour, rises[np.sort(shown)])
        for fit, rises in zip(fits, found.rises, strict=True)
    ]
    names = [features[position].name for position in positions]
    measure = _("log loss") if fits[0].dataset.classes else _("mean squared error")
    return importance_chart(names, positions, chosen, series, measure)


def _dependence_panel(feature: Feature, fits: list[Fit[Any]], shown_class: int) -> Chart:
    dataset = fits[0].dataset
    X = dataset.train.X
    settings = _grid(feature, X[:, feature.start])
    sample = X[: max(10, min(AVERAGED_ROWS, MAX_COPIED_CELLS // (len(settings) * X.shape[1])))]

    def compute(progress: object) -> Floats:
        models = map(predictor, fits)
        return np.array([partial_dependence(m, sample, feature.columns, settings) for m in models])

    seconds = _seconds(fits[0].run, len(sample) * len(settings))
    means = fits[0].remember(
        ("dependence", feature.start, len(fits), fits[0].position), seconds, compute
    )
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
    return values[:, None] if len(values) else np.zeros((1, 1))  # a column of gaps alone
