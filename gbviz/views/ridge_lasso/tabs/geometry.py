"""Two coefficients, so that the loss and the penalty can be seen to touch."""

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.derivation import Derivation
from gbviz.board.methods import PENALTIES
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.linear.descent import Pair
from gbviz.views.ridge_lasso.charts.contours import Plane
from gbviz.views.ridge_lasso.study import Along, LinearStudy


def chosen_pair(study: LinearStudy) -> Pair:
    settings = study.settings
    w1 = 2 * study.unit if settings.w1 is None else settings.w1
    w2 = study.unit if settings.w2 is None else settings.w2
    return Pair((w1, w2), settings.correlation)


def pair_controls(study: LinearStudy, pair: Pair) -> list[Control]:
    ticks = [float(f"{tenths * study.unit / 10:.2g}") for tenths in range(-30, 31)]
    values = zip(("w1", "w2"), pair.least_squares, strict=True)
    sliders = [study.control(name, IN_TAB, value=w, ticks=ticks) for name, w in values]
    return [study.control("correlation", IN_TAB), *sliders]


def solutions(study: LinearStudy, pair: Pair, penalty: str) -> Along[Floats]:
    shares = study.shares(penalty)
    return study.along(
        (pair, shares), 0, lambda alphas, _: pair.problem.solve(shares, study.per_row(alphas))
    )


def _open(study: LinearStudy) -> Contents:
    pair = chosen_pair(study)
    plane = Plane(pair, study.unit, centred=True)
    penalties = dict.fromkeys(["ridge", "lasso", study.settings.penalty])
    solved = {name: solutions(study, pair, name) for name in penalties}
    trails = {
        name: plane.line("trail", solved[name].whole, palette.MUTED, 1.5, dash="dot")
        for name in penalties
    }

    def panels(alpha: float) -> list[Panel]:
        shown = list[Panel]()
        for name in penalties:
            w = solved[name].row(alpha)
            w1, w2 = (short(denoised(value, np.abs(w).max())) for value in w)
            title = f"{_(PENALTIES[name].title)}: w = ({w1}, {w2})"
            traces = [trails[name], *plane.touching(study.shares(name), w)]
            shown.append(plane.chart(f"plane {name}", title, traces, 12 // len(penalties)))
        return [*shown, _explanation(study, alpha, solved["lasso"].row(alpha))]

    return Contents(panels, pair_controls(study, pair))


def _explanation(study: LinearStudy, alpha: float, lasso: Floats) -> Note:
    if not alpha:
        outcome = _("With no penalty, the solution is least squares itself.")
    elif not lasso.any():
        outcome = _("The lasso's diamond has shrunk to a point: both coefficients are zero.")
    elif not lasso.all():
        outcome = _("The ring meets the diamond at a corner, so one coefficient is exactly zero.")
    else:
        outcome = _("The ring meets the diamond on a side, so both columns stay. Raise alpha.")
    key = _(
        "Two made-up standardized columns, at λ/n = {price}. Points on a ring have the same error, "
        "and points on the shaded shape the same penalty. The solution is where the two touch."
    ).format(price=short(study.per_row(alpha)))
    return Note("touch", markup.paragraph(outcome) + markup.paragraph(key, "aside"))


DERIVATION = Derivation(
    N_("Why a penalty is a budget"),
    (
        N_("Each λ has a budget t for which these two problems have the same solution:"),
        r"\min_w \tfrac12 \mathrm{RSS} + \lambda \sum_j |w_j| \iff"
        r" \min_w \mathrm{RSS} \;\; \text{s.t.} \; \sum_j |w_j| \le t",
    ),
    (
        N_("The error is a bowl around least squares, so its rings are ellipses:"),
        r"\mathrm{RSS}(w) = \mathrm{RSS}(\hat w) + (w - \hat w)^\top X^\top X (w - \hat w)",
    ),
)
GEOMETRY = Tab("geometry", N_("Geometry"), _open, [DERIVATION])
