"""Every model's settings and scores."""

from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import CONSTANT
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup
from gbviz.charts.curves import CurvesChart
from gbviz.charts.panels import Note
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.linear.logistic import tuning_rows
from gbviz.views.shared.chosen_model import main_settings
from gbviz.views.your_data.study import TableStudy


def _goodness(fit: Fit[Any]) -> list[float]:
    """Accuracy or R², on the training rows and on the held-out rows."""
    if fit.curves.accuracy:
        return [shares[fit.position] for shares in fit.curves.accuracy]
    targets = fit.dataset.train.y, fit.dataset.judged.y
    pairs = zip(fit.errors, targets, strict=True)
    return [1 - float(error) / float(y.var()) if np.ptp(y) else np.nan for error, y in pairs]


def _open(study: TableStudy) -> Contents:
    dataset, measure = study.dataset, study.measure
    goodness = _("accuracy") if dataset.classes else "R²"
    headings = [
        template.format(measure=name)
        for name in (measure, goodness)
        for template in (_("Training {measure}"), _("Validation {measure}"))
    ]
    headings += [] if dataset.classes else [_("Validation {measure}").format(measure="RMSE")]
    rows = [
        [
            markup.strong(fit.title, fit.method.colour),
            "–" if fit.method is CONSTANT else main_settings(fit),
            *(short(error, 4) for error in fit.errors),
            *map(_share, _goodness(fit)),
            *([] if dataset.classes else [short(np.sqrt(fit.errors[1]), 4)]),
        ]
        for fit in study.fits
    ]
    rows_used, columns = dataset.train.X.shape
    method = _(
        "Linear models are fitted to standardized columns, and cross-validation on {n} training "
        "rows chooses their penalty. If you tune the sliders by the validation error, it flatters "
        "boosting a little."
    ).format(n=tuning_rows(rows_used, columns) if dataset.classes else rows_used)
    method += " " + _("XGBoost has the library's defaults until you move a slider.")
    if dataset.classes:
        method = _("The constant always names the majority class.") + " " + method
    scores = markup.table([_("Model"), _("Settings"), *headings], rows, left=2)
    curves = CurvesChart(study.boosting.curves, measure, span=12).at(study.boosting.position)
    return still(Note("scores", scores + markup.paragraph(method, "aside")), curves)


def _share(score: float) -> str:
    return f"{score + 0.0:.3f}".replace("-0.000", "0.000") if abs(score) < 100 else short(score)


SCORES = Tab("scores", N_("Scores"), _open)
