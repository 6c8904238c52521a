"""From log-odds to a probability, and from a probability to a verdict."""

import numpy as np
from markupsafe import Markup

from gbviz.board.board import IN_TAB
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.curves import accuracy_chart
from gbviz.charts.panels import Note, Panel
from gbviz.charts.picture import class_name
from gbviz.data.arrays import Integers
from gbviz.data.dataset import Dataset
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Replay
from gbviz.views.boosting.charts.log_odds import LogOddsChart
from gbviz.views.boosting.study import BoostingStudy

MAX_CLASSES_LISTED = 12


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else "–"


def _confusion_matrix(true: Integers, given: Integers, dataset: Dataset) -> Markup:
    count = len(dataset.classes or ())
    matrix = np.bincount(true * count + given, minlength=count**2).reshape(count, count)
    listed = range(min(count, MAX_CLASSES_LISTED))
    names = [class_name(dataset, k) for k in listed]
    rows = [
        (
            _("Truly {name}").format(name=names[k]),
            *(
                markup.strong(matrix[k, j], palette.TRUTH if j == k else palette.POSITIVE)
                for j in listed
            ),
            _share(matrix[k, k], matrix[k].sum()),
        )
        for k in listed
    ]
    precision = (_("Precision"), *(_share(matrix[k, k], matrix[:, k].sum()) for k in listed), "")
    headings = ["", *(_("Called {name}").format(name=name) for name in names), _("Recall")]
    text = _("{right} of {all} are right. Always naming the majority class gets {majority} right.")
    majority = round(dataset.majority_accuracy * len(true))
    text = text.format(right=matrix.trace(), all=len(true), majority=majority)
    if count > MAX_CLASSES_LISTED:
        text += " " + _("The first {n} classes are listed.").format(n=MAX_CLASSES_LISTED)
    return markup.table(headings, [*rows, precision]) + markup.paragraph(text, "aside")


def _open(study: BoostingStudy) -> Contents:
    run, dataset, threshold = study.run, study.dataset, study.settings.threshold
    log_odds = LogOddsChart(dataset, run, study.output, threshold)
    assert study.fit.curves.accuracy
    accuracy = accuracy_chart(*study.fit.curves.accuracy, dataset.majority_accuracy)
    held_out = Replay(run, run.data.reader.read(dataset.held_out.X))
    true = dataset.held_out.y.astype(int)

    def panels(stage: int) -> list[Panel]:
        p = held_out.prediction(stage)
        given = (p[1] > threshold).astype(int) if len(p) == 2 else p.argmax(axis=0)
        title = _("Confusion matrix of the validation rows")
        matrix = Note("confusion", _confusion_matrix(true, given, dataset), title)
        return [log_odds.at(stage), accuracy(stage), matrix]

    has_two = len(dataset.classes or ()) == 2
    return Contents(panels, study.controls("threshold", place=IN_TAB) if has_two else [])


PROBABILITY = Tab("probability", N_("Probability"), _open, suits=lambda s: bool(s.dataset.classes))
