"""With uncorrelated columns, each penalty is a simple rule applied to least squares."""

import numpy as np

from gbviz.board.derivation import Derivation
from gbviz.board.methods import PENALTIES
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.marks import Label
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.linear.descent import shrink
from gbviz.views.ridge_lasso.study import LinearStudy

EXAMPLES = (3.0, 0.5, -1.2)
COLOURS = {"ridge": palette.SERIES[2], "lasso": palette.MODEL, "elastic_net": palette.SERIES[1]}


def _open(study: LinearStudy) -> Contents:
    shares = {name: study.shares(name) for name in ("ridge", "lasso", study.settings.penalty)}
    names = {name: _(PENALTIES[name].title) for name in shares}
    examples, edge = study.unit * np.array(EXAMPLES), 3.5 * study.unit
    bounds = (-edge, edge)
    axes = marks.axis(_("least-squares coefficient z"), bounds), marks.axis("w", bounds)
    layout = marks.layout(*axes, r=100)
    unchanged = marks.line("least squares", bounds, bounds, palette.MUTED, 1.5, dash="dash")

    def panels(alpha: float) -> list[Panel]:
        price, traces, columns = study.per_row(alpha), [unchanged], []
        ends = [Label(edge, _("least squares"), palette.MUTED)]
        for name, share in shares.items():
            l1, l2 = price * share.l1, price * share.l2
            corners = np.clip([-edge, -l1, l1, edge], *bounds)
            rule, shrunk = ([shrink(z, l1, l2) for z in zs] for zs in (corners, examples))
            traces.append(marks.line(name, corners, rule, COLOURS[name]))
            traces.append(marks.points(f"{name} w", examples, shrunk, COLOURS[name], 9, opacity=1))
            ends.append(Label(rule[-1], names[name], COLOURS[name]))
            columns.append(shrunk)
        traces.append(marks.side_labels(edge, ends, bounds, gap=0.07))
        title = _("Orthonormal columns, at λ/n = {price}").format(price=short(price))
        rules = _(
            "Ridge divides every z by {divisor}, and never reaches zero. "
            "The lasso moves every z by {price} towards zero, and stops there."
        ).format(divisor=short(1 + price, 4), price=short(price))
        rows = [list(map(short, row)) for row in zip(examples, *columns, strict=True)]
        html = markup.paragraph(rules) + markup.table(["z", *names.values()], rows, left=0)
        return [
            Chart("rules", title, traces, layout, rules, span=7, height=1.25),
            Note("shrunk", html, _("Shrinking against soft-thresholding"), 5),
        ]

    return Contents(panels)


DERIVATION = Derivation(
    N_("Where the two rules come from"),
    (
        N_("With XᵀX = nI, each coefficient has a problem of its own. Write t for λ/n:"),
        r"\min_w \tfrac12 (w - z)^2 + t \, P(w)",
    ),
    (
        N_("The pull of ridge fades as w nears zero:"),
        r"P = \tfrac12 w^2 \implies w = \frac{z}{1 + t}",
    ),
    (
        N_("The pull of the lasso stays t, and holds at zero any z that is weaker:"),
        r"P = |w| \implies w = \operatorname{sign}(z) \max(|z| - t, \, 0)",
    ),
)
SHRINKAGE = Tab("shrinkage", N_("Shrinkage"), _open, [DERIVATION], [shrink])
