"""The board: which model does best, what was done to the table, and which columns matter."""

import numpy as np
from markupsafe import Markup

from gbviz.board.board import Board, Frame
from gbviz.board.engines import by_library
from gbviz.board.methods import binning
from gbviz.board.view import View
from gbviz.charts import markup
from gbviz.charts.panels import Panel
from gbviz.data.remarks import clipped
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.views.shared.chosen_model import validation_error
from gbviz.views.shared.importance.panels import explained
from gbviz.views.shared.predictions_tab import PREDICTIONS
from gbviz.views.shared.sealed_tab import SEALED
from gbviz.views.shared.stages import TREES
from gbviz.views.your_data import notes
from gbviz.views.your_data.errors_chart import errors_chart
from gbviz.views.your_data.settings import TableSettings
from gbviz.views.your_data.study import TableStudy, load
from gbviz.views.your_data.tabs.features import FEATURES
from gbviz.views.your_data.tabs.scores import SCORES
from gbviz.views.your_data.tabs.table import TABLE

FEW_ROWS = 30
CLOSE = 1.04  # errors within this ratio are about the same


def _verdict(study: TableStudy) -> Markup:
    """The better kind of boosting, against the better linear model."""
    constant, kinds = study.fits[0], (study.linear, [study.boosting, study.xgboost])
    first, second = sorted(
        (min(fits, key=validation_error) for fits in kinds), key=validation_error
    )
    if constant.errors[1] <= CLOSE * first.errors[1]:
        message = _(
            "No model clearly beats the constant, whose validation {measure} is {constant}."
        )
    elif second.errors[1] <= CLOSE * first.errors[1]:
        message = _("{first} and {second} do about as well: validation {measure} {a} and {b}.")
    else:
        message = _("{first} does best: validation {measure} {a}, against {b} for {second}.")
    judged = markup.sentence(
        message,
        first=markup.strong(first.title, first.method.colour),
        second=markup.strong(second.title, second.method.colour),
        a=markup.strong(short(first.errors[1])),
        b=short(second.errors[1]),
        constant=short(constant.errors[1]),
        measure=study.measure,
    )
    if not study.dataset.classes:
        best = min(constant.errors[1], first.errors[1])
        typical = _("The lowest error's square root (RMSE), in the units of {target}, is {root}.")
        judged += " " + typical.format(
            target=clipped(study.dataset.target_name), root=short(best**0.5)
        )
    if len(study.dataset.judged.y) < FEW_ROWS:
        judged += " " + _("So few rows are held out that luck may decide.")
    return judged


@np.errstate(all="ignore")  # boosting at a rate above 2 may overflow, and the page says so
def draw(study: TableStudy) -> Board:
    table, dataset, measure = study.shown, study.dataset, study.measure
    charts, menus = explained(study, [study.boosting, study.linear[-1]])
    bars = [(fit.title, fit.errors) for fit in study.fits]
    panels: list[Panel] = [
        errors_chart(bars, measure, len(dataset.train.y), len(dataset.judged.y)),
        notes.steps_note(table, bool(binning(dataset)) and not by_library(study.settings)),
        *charts,
    ]
    frame, diverged = Frame(_verdict(study), panels), study.boosting.curves.diverged_at is not None
    return Board(
        lead=_("Does boosting beat a straight line on your table, and which columns matter?"),
        controls=[*study.controls(*TREES), *menus],
        frame=lambda position: frame,
        notices=[_("Boosting diverged. Lower the learning rate.")] if diverged else [],
    )


TABS = (TABLE, SCORES, FEATURES, SEALED, PREDICTIONS)
PAGE = View("your-data", N_("Your data"), TableSettings, load, TableStudy, draw, TABS)
