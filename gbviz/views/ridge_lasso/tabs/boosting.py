"""Boosting one column at a time, with a small rate, nearly retraces the lasso path."""

from itertools import islice

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.marks import Label, Range, rounded
from gbviz.charts.markup import sentence, strong
from gbviz.charts.panels import Chart, Note, Panel, Trace
from gbviz.charts.stage_lines import thinned
from gbviz.data.arrays import Floats, Integers
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.linear.stagewise import at_norms, boost_columns
from gbviz.views.ridge_lasso.charts.alpha_axis import NAME_MARGIN
from gbviz.views.ridge_lasso.study import LinearStudy

KEPT_STEPS = 200
DOTS = 36
LINE_POINTS = 48
GREY_COLUMNS = 5


def boosted_coefs(study: LinearStudy, steps: Integers) -> Floats:
    rate, wanted = study.settings.learning_rate, set(steps.tolist())

    def compute(progress: object) -> Floats:
        problem = study.problem()
        stages = islice(boost_columns(problem.X, problem.y, rate), steps[-1] + 1)
        return np.array([w for step, w in enumerate(stages) if step in wanted])

    return study.remember(("boosting", rate, steps[-1]), study.seconds("lasso"), compute)


def _open(study: LinearStudy) -> Contents:
    steps = thinned(study.settings.n_estimators, KEPT_STEPS)
    boosted, fine = boosted_coefs(study, steps), study.fine_lasso.coefs
    norms, lasso_now = np.abs(boosted).sum(axis=1), study.at_same_lambda("lasso")
    gap = np.abs(boosted - at_norms(fine, norms)).max()
    reach = 0.0, 1.15 * norms.max() or 1.0
    lasso = at_norms(fine, np.linspace(*reach, LINE_POINTS))
    bounds = marks.padded(boosted, lasso, [0], share=0.1)
    still = _traces(study, boosted, fine, reach, bounds)
    axes = marks.axis(_("L1 norm Σ|w|"), reach), marks.axis(_("coefficient"), bounds)
    layout = marks.layout(*axes, r=NAME_MARGIN)
    title = _("Boosting (dots) over the lasso path (lines)")
    verdict = sentence(
        _("At equal Σ|w|, the two differ by up to {gap}. The largest coefficient is {largest}."),
        gap=strong(short(gap, 2)),
        largest=strong(short(np.abs(boosted).max())),
    )

    def panels(alpha: float) -> list[Panel]:
        norm = np.abs(lasso_now.row(alpha)).sum()
        if norm > norms.max():
            match = _("Boosting has not yet come as far as the lasso at alpha {alpha}.")
        else:
            match = _("Stopping near step {step} acts like the lasso at alpha {alpha}.")
        step = round(np.interp(norm, np.maximum.accumulate(norms), steps))
        match = match.format(step=step, alpha=short(study.per_row(alpha)))
        how = _("Each step adds a small share of the one column that fits the residual best.")
        html = markup.paragraph(how, "aside") + markup.paragraph(verdict) + markup.paragraph(match)
        traces = [*still, marks.cursor_line(min(norm, reach[1]), bounds)]
        return [
            Chart("bridge", title, traces, layout, verdict.striptags(), span=8, height=1.35),
            Note("stopping", html, _("Stopping early is a penalty"), 4),
        ]

    return Contents(panels, study.controls("learning_rate", "n_estimators", place=IN_TAB))


def _traces(
    study: LinearStudy, boosted: Floats, fine: Floats, reach: Range, bounds: Range
) -> list[Trace]:
    named, norms = study.cast.named, np.abs(boosted).sum(axis=1)
    x = np.linspace(0, min(reach[1], np.abs(fine[-1]).sum()), LINE_POINTS)
    lasso = at_norms(fine, x)
    dots = np.unique(np.abs(norms[:, None] - np.linspace(0, norms.max(), DOTS)).argmin(axis=0))
    largest = [j for j in np.argsort(-np.abs(boosted[-1])) if j not in named][:GREY_COLUMNS]
    colours = dict.fromkeys(largest, palette.FAINT) | {j: named[j].colour for j in named}
    x, dots_x, traces = rounded(x, reach), rounded(norms[dots], reach), []
    for j, colour in colours.items():
        y = rounded(boosted[dots, j], bounds)
        traces.append(marks.line(f"lasso {j}", x, rounded(lasso[:, j], bounds), colour, 1.5))
        traces.append(marks.points(f"boosting {j}", dots_x, y, colour, 6, opacity=0.9))
    names = [Label(lasso[-1, j], *named[j]) for j in named]
    return [*traces, marks.side_labels(reach[1], names, bounds, gap=0.06)]


DERIVATION = Derivation(
    N_("The boosting step, and its code"),
    (
        N_("The lasso, too, only moves the columns that the residual r pulls on most:"),
        r"j = \operatorname{arg}\,\max_k |x_k^\top r|, \qquad"
        r" w_j \leftarrow w_j + \nu \, \frac{x_j^\top r}{x_j^\top x_j}",
    ),
    (
        N_("As the rate shrinks the paths agree, for as long as no coefficient turns back:"),
        r"\nu \to 0, \;\; \text{sign}(dw_j) = \text{sign}(w_j)"
        r" \implies w_{\text{boosting}} = w_{\text{lasso}}",
    ),
)
STAGEWISE = Tab("boosting", N_("Boosting"), _open, [DERIVATION], [boost_columns])
