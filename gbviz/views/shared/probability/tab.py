"""From log-odds to a probability, and from a probability to a verdict."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from markupsafe import Markup

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.curves import accuracy_chart
from gbviz.charts.panels import Note, Panel
from gbviz.charts.picture import class_name
from gbviz.data.arrays import Floats, Integers
from gbviz.data.dataset import Dataset
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Replay
from gbviz.models.thresholds import Ranking, calibration
from gbviz.views.shared.probability.log_odds import LogOddsChart
from gbviz.views.shared.probability.threshold_curves import threshold_charts
from gbviz.views.shared.stages import BoostedStudy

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
            _share(matrix[k, k], int(matrix[k].sum())),
        )
        for k in listed
    ]
    precision = (
        _("Precision"),
        *(_share(matrix[k, k], int(matrix[:, k].sum())) for k in listed),
        "",
    )
    headings = ["", *(_("Called {name}").format(name=name) for name in names), _("Recall")]
    text = _("{right} of {all} are right. Always naming the majority class gets {majority} right.")
    majority = round(dataset.majority_accuracy * len(true))
    text = text.format(right=matrix.trace(), all=len(true), majority=majority)
    if count > MAX_CLASSES_LISTED:
        text += " " + _("The first {n} classes are listed.").format(n=MAX_CLASSES_LISTED)
    return markup.table(headings, [*rows, precision]) + markup.paragraph(text, "aside")


def _open(study: BoostedStudy[Any]) -> Contents:
    run, dataset, threshold = study.run, study.dataset, study.settings.threshold
    log_odds = LogOddsChart(dataset, run, study.output, threshold)
    assert study.fit.curves.accuracy
    accuracy = accuracy_chart(*study.fit.curves.accuracy, dataset.majority_accuracy)
    trials, has_two = study.fit.trials, dataset.has_two_classes
    replays = [Replay(t.run, t.run.data.reader.read(t.dataset.held_out.X)) for t in trials]
    true = np.concatenate([trial.dataset.held_out.y for trial in trials]).astype(int)

    def curves(p: Floats) -> Sequence[Panel]:
        if not has_two or np.isnan(p).any():  # the run may have diverged
            return []
        if not np.ptp(true):
            reason = _("ROC and precision-recall curves need validation rows of both classes.")
            return [Note("one class", markup.paragraph(reason, "aside"), span=8)]
        return threshold_charts(true == 1, p[1], threshold, class_name(dataset, 1))

    def panels(stage: int) -> list[Panel]:
        p = np.hstack([replay.prediction(stage) for replay in replays])
        given = (p[1] > threshold).astype(int) if has_two else p.argmax(axis=0)
        title = _("Confusion matrix of the validation rows")
        matrix = Note("confusion", _confusion_matrix(true, given, dataset), title)
        if not (shown := curves(p)):
            return [log_odds.at(stage), accuracy(stage), matrix]
        below = replace(log_odds.at(stage), span=8), replace(accuracy(stage), span=12)
        return [replace(matrix, span=4), *shown, *below]

    if not has_two:
        return Contents(panels)
    note = _("Above it, a row is called “{name}”.").format(name=class_name(dataset, 1))
    controls = study.control("threshold", IN_TAB, note=note), *study.weight_controls(IN_TAB)
    return Contents(panels, controls)


DERIVATION = Derivation(
    N_("What the curves measure"),
    (
        N_(
            "At one threshold, TP rows of the second class are found and FN are missed. Of the "
            "others, FP are false alarms and TN are left alone:"
        ),
        r"\text{recall} = \frac{TP}{TP + FN} \qquad \text{precision} = \frac{TP}{TP + FP}"
        r" \qquad \text{false alarms} = \frac{FP}{FP + TN}",
    ),
    (
        N_(
            "The threshold moves the dot along each curve, and leaves the model as it is. A weight "
            "c changes the model: it aims at c times the true odds, so its probabilities are no "
            "longer calibrated."
        ),
        r"\frac{p_c}{1 - p_c} = c\,\frac{p}{1 - p}",
    ),
)
PROBABILITY = Tab(
    "probability", N_("Probability"), _open, [DERIVATION], [Ranking.of, calibration],
    suits=lambda study: bool(study.dataset.classes),
)  # fmt: skip
