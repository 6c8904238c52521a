"""Inside the forest: every tree under their average, and the rows that the latest one drew."""

from typing import cast

import numpy as np

from gbviz.board.effort import effort
from gbviz.board.settings import Settings
from gbviz.charts import markup, palette
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language import _, ngettext
from gbviz.models.ensembles.forest import Forest
from gbviz.views.ensembles import study
from gbviz.views.ensembles.charts.plane import RowPlane
from gbviz.views.ensembles.charts.scores import error_text, percent
from gbviz.views.ensembles.tab import Tab, no_trees_yet, slice_of

MAX_THIN_TREES = 30
MOST_DRAWS = 4  # the table's last column counts this many and more


def out_of_bag_errors(settings: Settings, dataset: Dataset, forest: Forest) -> Floats:
    def compute() -> Floats:
        seconds = 1e-9 * settings.n_estimators * (30_000 + 80 * len(dataset.train.y))
        with effort(seconds, _("Use fewer trees.")):
            return forest.out_of_bag_errors()

    return dataset.remember(("out of bag", study.cache_key("forest", settings, dataset)), compute)


def forest_tab(settings: Settings, dataset: Dataset) -> Tab:
    fitted = study.fit("forest", settings, dataset)
    forest, classify = cast(Forest, fitted.model), bool(dataset.classes)
    cut, slice_controls = slice_of(settings, dataset, points=80)
    plane = RowPlane(dataset, study.telling_features(dataset))
    averages, grid = forest.staged(cut.X), forest.read(cut.X)
    out_of_bag = out_of_bag_errors(settings, dataset, forest)

    def overlay(stage: int) -> Chart:
        shown = range(max(0, stage - MAX_THIN_TREES) + 1, stage + 1)
        trees = np.array([forest.run.tree(m).predict(grid) for m in shown])
        if len(shown) < stage:
            title = _("The average of {n} trees, over the latest {shown}")
        else:
            title = ngettext("The average of {n} tree", "The average of {n} trees", stage)
        description = _("Each tree as a thin staircase, and their average as a thick one.")
        title = title.format(n=stage, shown=len(shown))
        return cut.chart("bagged", title, trees, averages[stage], description, 7)

    def sample(stage: int, counts: Floats) -> Chart:
        traces = [
            *plane.outline(forest.run.tree(stage)),
            plane.marked("left out", counts == 0, "x-thin", palette.MUTED, 5),
            *plane.weighted_rows(counts),
        ]
        title = _("Tree {n}: area = times drawn, × = left out").format(n=stage)
        return Chart("sample", title, traces, plane.layout, title, 5)

    def tally(stage: int, counts: Floats) -> Note:
        tallies = np.bincount(counts.astype(int).clip(max=MOST_DRAWS), minlength=MOST_DRAWS + 1)
        html = markup.table(
            [_("Times drawn"), *map(str, range(MOST_DRAWS)), f"≥ {MOST_DRAWS}"],
            [[_("Rows"), *tallies], [_("Share of rows"), *map(percent, tallies / len(counts))]],
        )
        message = _(
            "Out-of-bag error: {oob}. Each row is judged only by the trees that left it out, so "
            "this needs no held-out rows. Validation error: {validation}."
        )
        if not np.isnan(out_of_bag[stage]):
            oob, validation = out_of_bag[stage], fitted.curves.validation[stage]
            html += markup.paragraph(
                markup.sentence(
                    message,
                    oob=markup.strong(error_text(oob, classify)),
                    validation=markup.strong(error_text(validation, classify), palette.VALIDATION),
                )
            )
        title = _("Tree {n} drew {rows} rows with replacement").format(n=stage, rows=len(counts))
        return Note("tally", html, title)

    def panels(stage: int) -> list[Panel]:
        if stage == 0:
            return no_trees_yet()
        counts = forest.counts(stage)
        return [overlay(stage), sample(stage, counts), tally(stage, counts)]

    return Tab(slice_controls, panels)
