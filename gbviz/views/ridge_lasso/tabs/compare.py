"""Ridge beside the lasso, and the order in which the lasso lets columns in."""

from dataclasses import replace

import numpy as np

from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.linear.path import Path
from gbviz.views.ridge_lasso.charts.paths import PathChart
from gbviz.views.ridge_lasso.study import LinearStudy

MAX_ENTRIES = 10


def order_of_entry(path: Path) -> dict[int, float]:
    """The first columns to leave zero as alpha falls, and the alpha at which each does."""
    used = np.flatnonzero(path.coefs.any(axis=0))
    steps = (path.coefs[:, used] != 0).argmax(axis=0)
    order = np.lexsort((-np.abs(path.coefs[steps, used]), steps))[:MAX_ENTRIES]
    return {int(used[i]): float(path.alphas[max(steps[i] - 1, 0)]) for i in order}


def _open(study: LinearStudy) -> Contents:
    sides = {name: study.but(penalty=name) for name in ("ridge", "lasso")}
    ranges = [side.cast.bounds for side in sides.values()]
    cast = replace(study.cast, bounds=(np.min(ranges), np.max(ranges)))
    by_norm = study.settings.axis == "norm"
    charts = {name: PathChart(name, sides[name].path, cast, by_norm, 6) for name in sides}
    fits = {name: study.at_same_lambda(name) for name in sides}
    entries = order_of_entry(study.fine_lasso)

    def panels(alpha: float) -> list[Panel]:
        price, shown = alpha * study.penalty.total, list[Panel]()
        for name, side in sides.items():
            own_alpha, coefs = price / side.penalty.total, fits[name].row(alpha)
            title = _("{model} at λ {price} (alpha {alpha}): {n} not zero").format(
                model=side.name,
                price=short(price),
                alpha=short(own_alpha),
                n=np.count_nonzero(coefs),
            )
            shown.append(charts[name].at(own_alpha, coefs, title))
        return [*shown, _entries(study, entries, *(fits[name].row(alpha) for name in sides))]

    return Contents(panels)


def _entries(study: LinearStudy, entries: dict[int, float], ridge: Floats, lasso: Floats) -> Note:
    headings = [_("Order"), _("Column"), _("Enters near alpha"), _("Lasso now"), _("Ridge now")]
    rows = [
        [i + 1, study.dataset.feature_names[j], short(alpha, 2), short(lasso[j]), short(ridge[j])]
        for i, (j, alpha) in enumerate(entries.items())
    ]
    title = _("The order in which the lasso lets columns in")
    return Note("entry", markup.table(headings, rows, left=2), title)


DERIVATION = Derivation(
    N_("Why alpha differs between the models"),
    (
        N_("scikit-learn's Ridge sums the squared errors, so its alpha is the λ of RSS + λ Σw²:"),
        r"\mathrm{RSS} + \alpha \sum_j w_j^2",
    ),
    (
        N_("Its Lasso averages them. This tab uses ESL's λ = n × alpha; ISL's is twice that:"),
        r"\frac{\mathrm{RSS}}{2n} + \alpha \sum_j |w_j|"
        r" = \frac1n \Big(\frac{\mathrm{RSS}}{2} + \lambda \sum_j |w_j|\Big)",
    ),
    (
        N_("So does its ElasticNet. With a mix ρ of 0, it is Ridge with n × alpha:"),
        r"\frac{\mathrm{RSS}}{2n} + \alpha \Big(\rho \sum_j |w_j|"
        r" + \frac{1 - \rho}{2} \sum_j w_j^2\Big)",
    ),
)
SIDE_BY_SIDE = Tab(
    "compare",
    N_("Side by side"),
    _open,
    [DERIVATION],
    textbook=["ridge", "soft_threshold", "lasso"],
)
