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
from gbviz.views.your_data import features, notes
from gbviz.views.your_data.charts.comparison import errors_chart
from gbviz.views.your_data.settings import MODEL, TableSettings
from gbviz.views.your_data.study import TableStudy, load, within
from gbviz.views.your_data.tabs.features import FEATURES
from gbviz.views.your_data.tabs.scores import SCORES
from gbviz.views.your_data.tabs.table import TABLE

LISTED_FEATURES = 200


FEW_ROWS = 30


CLOSE = 1.04  # errors within this ratio are about the same


def _verdict(study: TableStudy) -> Markup:
    constant, *linear, boosting = study.fits
    rival = min(linear, key=lambda fit: fit.errors[1])
    first, second = sorted((rival, boosting), key=lambda e: np.nan_to_num(e.errors[1], nan=np.inf))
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
    if len(study.dataset.held_out.y) < FEW_ROWS:
        judged += " " + _("So few rows are held out that luck may decide.")
    return judged


@np.errstate(all="ignore")  # boosting at a rate above 2 may overflow, and the page says so
def draw(study: TableStudy) -> Board:
    table, dataset, measure = study.shown, study.dataset, study.measure
    explained = [study.boosting, study.linear[-1]]
    found = features.importance(table, explained)
    position = within(study.settings.feature, len(table.features), found.positions[0])
    bars = [(fit.title, fit.errors) for fit in study.fits]
    panels: list[Panel] = [
        errors_chart(bars, measure, len(dataset.train.y), len(dataset.held_out.y)),
        notes.steps_note(table, bool(binning(dataset)) and not by_library(study.settings)),
        features.importance_panel(table, found, explained, position),
        features.dependence_panel(table, explained, position, study.shown_class),
    ]
    listed = {*range(min(len(table.features), LISTED_FEATURES)), *found.positions, position}
    names = {i: clipped(table.features[i].name) for i in sorted(listed)}
    classes = dict(enumerate(map(clipped, dataset.classes or ())))
    frame, diverged = Frame(_verdict(study), panels), study.boosting.curves.diverged_at is not None
    return Board(
        lead=_("Does boosting beat a straight line on your table, and which columns matter?"),
        controls=[
            *study.controls(*MODEL),
            study.menu("feature", position, names),
            *([study.menu("shown_class", study.shown_class, classes)] if classes else []),
        ],
        frame=lambda position: frame,
        notices=[_("Boosting diverged. Lower the learning rate.")] if diverged else [],
    )


TABS = (TABLE, SCORES, FEATURES)
PAGE = View("your-data", N_("Your data"), TableSettings, load, TableStudy, draw, TABS)
