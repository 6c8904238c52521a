"""The tab itself: one row's prediction by feature, in this stage's tree, and tree by tree."""

from typing import Any

import numpy as np

from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup
from gbviz.charts.panels import Note, Panel
from gbviz.charts.picture import followed_class, probability_title
from gbviz.data.arrays import Floats
from gbviz.language.translation import N_
from gbviz.models.boosting.contributions import shap_values
from gbviz.views.shared.one_row import choosing, path, sentences, what_if
from gbviz.views.shared.one_row.by_feature import FeatureWaterfall
from gbviz.views.shared.one_row.by_tree import Journey, Waterfall
from gbviz.views.shared.one_row.columns import Column, columns_of
from gbviz.views.shared.stages import BoostedStudy

SECONDS_PER_NODE = 3e-7  # for one row's contributions


def _as_features(study: BoostedStudy[Any], x: Floats) -> Floats:
    return study.run.data.reader.read(x[None])


def _staged(study: BoostedStudy[Any], x: Floats) -> Floats:
    """F, as (stages + 1, outputs, 1)."""
    return study.run.data.tidy(np.concatenate([*study.run.staged_blocks(_as_features(study, x))]))


def _contributions(study: BoostedStudy[Any], x: Floats, columns: list[Column]) -> Floats:
    """(stages + 1, features + 1), the base value last. A feature's columns are added up."""
    run, output = study.run, study.output

    def compute(progress: object) -> Floats:
        values = shap_values(
            run, _as_features(study, x), output, run.n_estimators, every_stage=True
        )
        starts = [*(column.places.start for column in columns), len(x)]
        return np.add.reduceat(values[..., 0], starts, axis=1)

    seconds = SECONDS_PER_NODE * len(run.nodes) / run.roots.shape[1]
    return study.fit.remember(("contributions", output, x.tobytes()), seconds, compute)


def _prediction(study: BoostedStudy[Any], staged: Floats) -> Floats:
    """At each stage: the number, or the probability of the class that is followed."""
    if not study.dataset.classes:
        return staged[:, 0, 0]
    followed = followed_class(study.dataset, study.output)
    return study.run.recipe.loss.probabilities(staged)[:, followed, 0]


def _journey(study: BoostedStudy[Any], prediction: Floats, y: float, tame: slice) -> Journey:
    dataset = study.dataset
    if not dataset.classes:
        return Journey(prediction, y, dataset.target_name, marks.padded(prediction[tame], [y]))
    followed = followed_class(dataset, study.output)
    title = probability_title(dataset, followed)
    return Journey(prediction, float(y == followed), title, (-0.05, 1.05))


@np.errstate(all="ignore")  # a run may diverge
def _open(study: BoostedStudy[Any]) -> Contents:
    row = choosing.chosen_row(study)
    columns = columns_of(study.dataset, study.run)
    tame = slice(study.fit.curves.diverged_at)  # what a diverged run does later has no scale
    # The order is that of the row as it is, so that a changed value moves only the bars' ends.
    by_size = np.argsort(
        -np.abs(_contributions(study, row.x, columns)[tame][-1, :-1]), kind="stable"
    )
    allows_missing = study.run.data.reader.allow_missing and study.has_missing.any()
    asked = what_if.WhatIf(study.settings, columns, row.x, int(by_size[0]), bool(allows_missing))
    order = FeatureWaterfall.including(by_size.tolist(), {asked.feature, *asked.changes})

    shares, staged = _contributions(study, asked.row, columns), _staged(study, asked.row)
    raw, prediction = staged[:, study.output, 0], _prediction(study, staged)
    unchanged = _prediction(study, _staged(study, row.x))
    names = [sentences.fact(column, asked.row, 13, 11) for column in columns]
    by_feature = FeatureWaterfall(shares[:, :-1], shares[:, -1], names, order, tame)
    journey = _journey(study, prediction, row.y, tame)
    by_tree = Waterfall(study.run.data.tidy(raw), marks.padded(raw[tame], share=0.15))
    introduction = sentences.introduction(study.dataset, row, columns)
    about_base = markup.paragraph(sentences.about_base(study), "aside")
    features = _as_features(study, asked.row)

    @np.errstate(all="ignore")
    def panels(stage: int) -> list[Panel]:
        html = markup.paragraph(introduction)
        if asked.changes:
            html += sentences.outcome(study, asked, unchanged[stage], prediction[stage])
        html += sentences.sum_of_steps(study, raw[: stage + 1])
        if study.dataset.classes:
            html += sentences.probability(study, staged[stage], int(row.y))
        return [
            Note("row", html),
            by_feature.at(stage),
            path.tree_with_path(study, stage, features),
            Note("path", path.told(study, stage, features) + about_base),
            journey.at(stage),
            by_tree.at(stage),
        ]

    controls = [*choosing.row_controls(study, row), *asked.controls(study.dataset.train.X)]
    return Contents(panels, controls)


DERIVATION = Derivation(
    N_("How F is shared out among the features"),
    (
        N_(
            "Hide some features. At a split on a hidden one, the row takes both branches, in the "
            "shares that the training rows did. Call the result v(S), where S are the features "
            "still known. With none known, it is the base value; with all, it is F."
        ),
        r"v(\varnothing) = \text{base} \qquad v(\text{all}) = F",
    ),
    (
        N_(
            "Reveal the d features one by one. A feature's SHAP value is the change that it "
            "brings, averaged over all orders. In each order the changes add up to F − base, so "
            "their averages do too."
        ),
        r"\phi_j = \frac{1}{d!} \sum_{\text{orders}} \big[v(S_{\text{before } j} \cup \{j\})"
        r" - v(S_{\text{before } j})\big] \qquad F = \text{base} + \sum_j \phi_j",
    ),
)
ONE_ROW = Tab(
    "row", N_("One row"), _open, [DERIVATION], [shap_values],
    settings=[choosing.ROW, choosing.VALIDATION_ROW, *what_if.SETTINGS],
    searches={choosing.FIND_LINE.name: choosing.find_line, choosing.FIND_ID.name: choosing.find_id},
)  # fmt: skip
