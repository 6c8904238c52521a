"""Two choices that should not change a model: a column's unit, and where the target's zero lies."""

from itertools import product

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import Line
from gbviz.data.arrays import Floats
from gbviz.explain.arithmetic import rounded
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.linear.descent import shrink
from gbviz.views.ridge_lasso.charts.alpha_axis import AlphaChart
from gbviz.views.ridge_lasso.study import Along, LinearStudy

DISTANCE = 1  # the houses' column that is in kilometres


def slopes(study: LinearStudy, column: int) -> Along[Floats]:
    """(alphas, 4), per original unit: raw and then standardized, each in both units."""
    (X, y), factor = study.dataset.train, study.settings.factor

    def compute(alphas: Floats, progress: object) -> Floats:
        found = []
        for standardize, times in product((False, True), (1, factor)):
            converted = X * np.where(np.arange(X.shape[1]) == column, times, 1)
            path = study.fit_rows(converted, y, alphas, standardize=standardize)
            found.append(path.raw_coefs[:, column] * times)
        return np.column_stack(found)

    return study.along(("units", column, factor), 4 * study.seconds(), compute)


def _open(study: LinearStudy) -> Contents:
    houses, factor = study.settings.data == "houses", study.settings.factor
    column = DISTANCE if houses else next(iter(study.cast.named))
    fits = slopes(study, column)
    name = study.dataset.feature_names[column]
    if houses and factor == 1000:
        units, measure = (_("km"), _("metres")), _("slope per km")
    else:
        units, measure = (_("as given"), f"× {short(factor)}"), _("slope per original unit")
    curves = [
        Line("as given", fits.whole[:, 0], palette.SERIES[0], label=units[0]),
        Line("converted", fits.whole[:, 1], palette.SERIES[1], label=units[1]),
        Line("standardized", fits.whole[:, 2], palette.SERIES[2], "dash", label=_("standardized")),
    ]
    bounds = marks.padded(fits.whole[1:], [0], share=0.15)
    chart = AlphaChart("units", study.axis, study.axis.lines(curves, bounds), measure, bounds, 7)

    def panels(alpha: float) -> list[Panel]:
        now = list(map(short, fits.row(alpha)))
        rows = [[_("Raw columns"), *now[:2]], [_("Standardized"), *now[2:]]]
        why = _(
            "Larger numbers in a column need a smaller coefficient, which pays less penalty. "
            "Standardizing takes the unit out."
        )
        html = markup.table([_("Fitted on"), *units], rows) + markup.paragraph(why, "aside")
        return [
            chart.at(alpha, _("The same column, “{name}”, in two units").format(name=name)),
            Note("slopes", html, _("Its slope at alpha {alpha}").format(alpha=short(alpha)), 5),
            _intercept(study, alpha),
        ]

    return Contents(panels, study.controls("factor", place=IN_TAB))


def _intercept(study: LinearStudy, alpha: float) -> Note:
    """A column of ones is uncorrelated with centred columns, so it would be shrunk on its own."""
    shares, price = study.shares(study.settings.penalty), study.per_row(alpha)
    mean, rows = study.path.mean, []
    for shift in (-mean, 0, 100 * study.unit):
        free = denoised(mean + shift, abs(mean))
        penalized = shrink(free, price * shares.l1, price * shares.l2)
        values = shift, free, penalized, penalized - free
        # All to the decimals that the smallest needs, so that the difference can be checked.
        smallest = min((abs(value) for value in values if value), default=1.0)
        decimals = int(np.clip(3 - np.floor(np.log10(smallest)), 0, 9))
        rows.append([rounded(value, decimals) for value in values])
    headings = [
        _("Added to the target"),
        _("Free intercept"),
        _("If it were penalized"),
        _("Every prediction would be off by"),
    ]
    why = _(
        "With centred columns, the right intercept is the target's mean. "
        "A penalty would pull it towards a zero that means nothing."
    )
    html = markup.table(headings, rows, left=0) + markup.paragraph(why, "aside")
    return Note("intercept", html, _("Why the intercept is not penalized"))


DERIVATION = Derivation(
    N_("What a unit does to the penalty"),
    (
        N_("Multiply a column by c, and the same predictions cost less:"),
        r"(c\,x) \frac{w}{c} = x\,w, \qquad \Big|\frac{w}{c}\Big| = \frac{|w|}{c},"
        r" \qquad \Big(\frac{w}{c}\Big)^2 = \frac{w^2}{c^2}",
    ),
    (
        N_("The intercept is left free by centring the data, and is recovered afterwards:"),
        r"b = \bar y - \sum_j \bar x_j w_j",
    ),
)
UNITS = Tab("units", N_("Units"), _open, [DERIVATION])
