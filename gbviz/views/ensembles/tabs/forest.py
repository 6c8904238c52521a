"""Inside the forest: every tree under their average, and the rows that the latest one drew."""

from typing import cast

import numpy as np

from gbviz.board.derivation import Derivation
from gbviz.board.methods import FOREST
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language.translation import N_, _, ngettext
from gbviz.models.ensembles.forest import Forest, bagged_trees
from gbviz.views.ensembles.charts.scores import error_text, percent
from gbviz.views.ensembles.study import EnsemblesStudy, from_first_tree

MAX_THIN_TREES = 30
MOST_DRAWS = 4  # the table's last column counts this many and more


def _open(study: EnsemblesStudy) -> Contents:
    settings, dataset = study.settings, study.dataset
    fitted, plane = study.fit(FOREST), study.plane
    forest, classify = cast(Forest, fitted.model), bool(dataset.classes)
    cut, slice_controls = study.slice(points=80)
    averages, grid = forest.staged(cut.X), forest.read(cut.X)
    seconds = 1e-9 * settings.n_estimators * (30_000 + 80 * len(dataset.train.y))
    out_of_bag = fitted.remember("out of bag", seconds, lambda progress: forest.out_of_bag_errors())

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
        counts = forest.counts(stage)
        return [overlay(stage), sample(stage, counts), tally(stage, counts)]

    return Contents(from_first_tree(panels), slice_controls)


DERIVATION = Derivation(
    N_("The mathematics"),
    (
        N_(
            "Each tree draws n rows with replacement, so it misses about 37% of them. The average "
            "of M trees, each with variance σ² and correlation ρ to the others, varies less:"
        ),
        r"\left(1 - \tfrac1n\right)^n \approx \tfrac1e \approx 0.37 \qquad "
        r"\operatorname{Var}\Big(\frac1M \sum_m T_m(x)\Big) = \rho\,\sigma^2 + "
        r"\frac{1 - \rho}{M}\,\sigma^2",
    ),
    (
        N_(
            "More trees shrink only the second term. Random feature subsets lower ρ, but make each "
            "tree worse, so they do not always help."
        ),
        "",
    ),
)
INSIDE_FOREST = Tab("forest", N_("Inside the forest"), _open, [DERIVATION], [bagged_trees])
