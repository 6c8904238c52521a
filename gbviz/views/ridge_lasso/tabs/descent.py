"""Coordinate descent on the two coefficients of the Geometry tab, one update at a time."""

from itertools import islice

import numpy as np
from markupsafe import Markup

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.markup import strong
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import thinned
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _, ngettext
from gbviz.models.linear.descent import Pair, Update, coordinate_descent
from gbviz.views.ridge_lasso.charts.contours import Plane
from gbviz.views.ridge_lasso.settings import LinearSettings
from gbviz.views.ridge_lasso.study import LinearStudy
from gbviz.views.ridge_lasso.tabs.geometry import chosen_pair, pair_controls, solutions

TOLERANCE = 1e-3
MAX_UPDATES = int(LinearSettings.update.high)
CURRENT = palette.SERIES[1]
NAMES = ("w₁", "w₂")


def descend(pair: Pair, l1: float, l2: float, goal: Floats, tolerance: float) -> list[Update]:
    """The updates up to the first sweep that ends within `tolerance` of the exact solution."""
    updates, (a, b) = [], goal.tolist()
    for update in islice(coordinate_descent(pair, l1, l2), MAX_UPDATES):
        updates.append(update)
        if update.column and max(abs(update.w[0] - a), abs(update.w[1] - b)) < tolerance:
            break
    return updates


def _open(study: LinearStudy) -> Contents:
    pair, penalty = chosen_pair(study), study.settings.penalty
    plane, shares = Plane(pair, study.unit, centred=False), study.shares(penalty)
    solved, tolerance = solutions(study, pair, penalty), TOLERANCE * study.unit

    def prices(alpha: float) -> tuple[float, float]:
        return study.per_row(alpha) * shares.l1, study.per_row(alpha) * shares.l2

    def run(alpha: float) -> list[Update]:
        return descend(pair, *prices(alpha), solved.row(alpha), tolerance)

    def panels(alpha: float) -> list[Panel]:
        updates, (a, b) = run(alpha), solved.row(alpha)
        now = min(study.settings.update, len(updates))
        corners = np.array([(0, 0), *(update.w for update in updates)])
        traces = [
            plane.line("to come", corners[now:], palette.MUTED, 1),
            plane.line("so far", corners[:now], palette.MODEL, 2),
            plane.line("update", corners[now - 1 : now + 1], CURRENT, 4),
            marks.spot("solution", a, b, _("solution"), palette.INK, "bottom left"),
            marks.points("now", [corners[now, 0]], [corners[now, 1]], CURRENT, 10, opacity=1),
        ]
        chart = plane.chart("descent", _title(len(updates), tolerance), traces, 7)
        return [chart, _arithmetic(pair, updates, now, *prices(alpha))]

    count = len(run(study.alpha))
    ticks = (thinned(count - 1, 100) + 1).tolist()
    update = study.control("update", IN_TAB, value=min(study.settings.update, count), ticks=ticks)
    return Contents(panels, [update, *pair_controls(study, pair)])


def _title(updates: int, tolerance: float) -> str:
    sweeps = updates // 2
    if updates == MAX_UPDATES:
        return _("Still on its way after {n} sweeps").format(n=sweeps)
    return ngettext(
        "Within {tolerance} of the solution after {n} sweep",
        "Within {tolerance} of the solution after {n} sweeps",
        sweeps,
    ).format(n=sweeps, tolerance=short(tolerance))


def _factor(value: float) -> str:
    return f"({short(value, 4)})" if value < 0 else short(value, 4)


def _arithmetic(pair: Pair, updates: list[Update], now: int, l1: float, l2: float) -> Note:
    j, z, w = updates[now - 1]
    name, other, result = NAMES[j], NAMES[1 - j], strong(short(w[j], 4), CURRENT)
    hold = _("Hold {other} still. The slope of column {j} alone, less what {other} explains:")
    pull = f"{short(pair.pulls[j], 4)} − {_factor(pair.correlation)} × {_factor(w[1 - j])}"
    if l1 and abs(z) <= l1:
        rule = _("|z| is no more than the price {price}, so the column drops out:")
        formula = Markup("{} = {}").format(name, result)
    else:
        rule = _("Then shrink it towards zero:") if l1 or l2 else _("No penalty, so keep it:")
        moved = f"{short(z, 4)} {'−' if z > 0 else '+'} {short(l1, 4)}" if l1 else short(z, 4)
        shrunk = markup.fraction(moved, f"1 + {short(l2, 4)}") if l2 else moved
        formula = Markup("{} = {} = {}").format(name, shrunk if l1 or l2 else "z", result)
    back = markup.button(_("Previous"), update=max(now - 1, 1))
    if now < len(updates):
        onward = markup.button(_("Next update"), "primary", update=now + 1)
    else:
        onward = markup.button(_("Start again"), "primary", update=1)
    html = (
        markup.paragraph(hold.format(other=other, j=j + 1))
        + markup.paragraph(f"z = {pull} = {short(z, 4)}", "formula")
        + markup.paragraph(rule.format(price=short(l1, 4)))
        + markup.paragraph(formula, "formula")
        + Markup(" ").join([back, onward])
    )
    title = _("Update {n} of {all}: {name}").format(n=now, all=len(updates), name=name)
    return Note("arithmetic", html, title, 5)


DERIVATION = Derivation(
    N_("The update, and its code"),
    (
        N_("Fit column j to what the other columns leave unexplained, then shrink the result:"),
        r"z = \frac1n x_j^\top \Big(y - \sum_{k \ne j} x_k w_k\Big), \qquad w_j ="
        r" \frac{\operatorname{sign}(z) \max(|z| - \alpha\rho, \, 0)}{1 + \alpha(1 - \rho)}",
    ),
)
DESCENT = Tab(
    "descent",
    N_("Descent"),
    _open,
    [DERIVATION],
    [coordinate_descent],
    textbook=["soft_threshold", "lasso"],
)
