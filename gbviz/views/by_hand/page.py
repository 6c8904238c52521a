"""The board: the table, one formula with its numbers, and a picture."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from markupsafe import Markup

from gbviz.board.board import Action, Board, Control, Download, Frame, Sheet
from gbviz.board.setting_kinds import Choice, log_ticks
from gbviz.board.view import View
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.data.dataset import Dataset
from gbviz.explain.arithmetic import in_full
from gbviz.language.translation import N_, _
from gbviz.views.by_hand.calculation import Calculation
from gbviz.views.by_hand.examples import EXAMPLES
from gbviz.views.by_hand.pictures import distance_chart
from gbviz.views.by_hand.settings import OF_THE_TABLE, HandSettings
from gbviz.views.by_hand.solution import worked_solution
from gbviz.views.by_hand.study import HandStudy, load
from gbviz.views.by_hand.table import Fault, TypedTable, read_number
from gbviz.views.by_hand.walk import Move, walk
from gbviz.views.shared.stages import TREES

MORE = N_("More settings")
MAX_FAULTS = 5  # messages; every faulty cell is marked
PICTURE_SPAN = 5


def _gamma_ticks(dataset: Dataset) -> Sequence[float]:
    """No split gains more than the first residuals' sum of g² / h, which gives gamma its scale."""
    y = dataset.train.y[np.isfinite(dataset.train.y)]
    most = len(y) * (1.0 if dataset.classes else float(y.var())) if len(y) else 0.0
    most = max(most, 1e-3)
    return (0, *log_ticks(most / 1e3, 1.2 * most))


def _base_score(study: HandStudy) -> Control:
    """Until one is chosen, it shows the best constant, which is the mean of y."""
    y = study.dataset.train.y[np.isfinite(study.dataset.train.y)]
    best = float(f"{y.mean():.6g}") if len(y) else 0.5
    between = np.linspace(y.min(), y.max(), 21) if len(y) else y
    stops = {0.0, 0.5, *(float(f"{stop:.3g}") for stop in between)}
    ticks = [n / 20 for n in range(1, 20)] if study.dataset.classes else sorted(stops)
    value = best if study.base_score is None else study.base_score
    return study.control("base_score", value=value, ticks=ticks)


def _positive_class(study: HandStudy) -> list[Control]:
    if len(classes := study.dataset.classes or ()) != 2:
        return []
    setting, labels = HandSettings.positive, {label: label for label in sorted(classes)}
    choice = Choice(setting.label, None, labels, name=setting.name, help=setting.help)
    return [Control(choice, classes[1], options=labels)]


def _controls(study: HandStudy) -> list[Control | Action]:
    settings = study.settings
    hint = _("Edited.") if settings.cells else _(EXAMPLES[settings.data].hint)
    shown: list[Control | Action] = [study.control("data", note=hint)]
    shown += [*_positive_class(study), *study.controls("method", *TREES)]
    if settings.method == "xgboost":
        shown += [
            study.control("reg_lambda"),
            study.control("gamma", ticks=_gamma_ticks(study.dataset)),
            _base_score(study),
            study.control("min_child_weight", MORE, note=_("The library's default is 1.")),
        ]
    if settings.cells:
        shown.append(Action(_("Restore the table"), dict.fromkeys(OF_THE_TABLE)))
    if not study.faults:
        label, make = _("Download the worked solution"), partial(worked_solution, study)
        shown.append(Download(label, file_name="worked-solution.html", make=make))
    return shown + study.controls("task", "decimals", place=MORE)


def _caption(table: TypedTable) -> Markup:
    if text := table.ambiguous_number:
        message = _("A comma is a decimal comma here: {text} is read as {number}.")
        if "." in text:
            message = _("A point is a decimal point here: {text} is read as {number}.")
        return markup.strong(message.format(text=text, number=in_full(read_number(text))))
    return markup.sentence(
        _("The last column is y. Edit any cell, or paste a table into the first.")
    )


def _worked_frame(calc: Calculation, sheet: Sheet, move: Move) -> Frame:
    working = move.working()
    picture: Panel
    if working.tree:
        title = _("Tree {n}. A “yes” goes left").format(n=move.tree)
        picture = Note("tree", working.tree, title, PICTURE_SPAN)
    else:
        picture = distance_chart(calc, move.stage, PICTURE_SPAN)
    return Frame(
        markup.strong(move.heading(working) + ".") + " " + working.idea,
        [
            replace(sheet, columns=move.columns, faded_rows=working.other_rows),
            Note("formula", working.html, span=12 - PICTURE_SPAN),
            picture,
        ],
    )


def _faulty_frame(sheet: Sheet, faults: Sequence[Fault]) -> Frame:
    messages = (markup.paragraph(fault.message, "warning") for fault in faults[:MAX_FAULTS])
    return Frame(
        _("This table cannot be fitted yet. Your edits are kept."),
        [
            replace(sheet, faulty_cells=[cell for fault in faults for cell in fault.cells]),
            Note("faults", Markup('<div role="alert">{}</div>').format(Markup("").join(messages))),
        ],
    )


def draw(study: HandStudy) -> Board:
    table = study.typed
    sheet = Sheet("table", _caption(table), setting=HandSettings.cells, value=table.cells)
    if study.faults:
        frames = [partial(_faulty_frame, sheet, study.faults)]
    else:
        calc = study.calculation
        frames = [partial(_worked_frame, calc, sheet, move) for move in walk(calc)]
    steps = tuple(range(1, len(frames) + 1))
    return Board(
        lead=_("Every number here can be checked on paper. Rounding may change your last digits."),
        controls=_controls(study),
        cursor=study.control("step", value=min(study.settings.step, steps[-1]), ticks=steps),
        frame=lambda step: frames[step - 1](),
        stepwise=True,
    )


PAGE = View("by-hand", N_("By hand"), HandSettings, load, HandStudy, draw)
