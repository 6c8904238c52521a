"""Predictions for a second file: a look at the first rows, and all of them to download."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

import numpy as np
from markupsafe import Markup

from gbviz.board.board import IN_TAB, Control, Download
from gbviz.board.effort import CannotDraw
from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, Penalized, predictor, tuning
from gbviz.board.setting_kinds import Flag
from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.dataset import Dataset
from gbviz.data.preparing.encoding import Feature
from gbviz.data.remarks import DataError, clipped, distinct, listed
from gbviz.data.second_file import NewRows
from gbviz.data.spreadsheet import to_csv
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.run import Run
from gbviz.views.shared.chosen_model import CHOSEN, chosen_fit, main_settings, model_controls
from gbviz.views.shared.data import UPLOAD, required

FILE_NAME = "predictions.csv"
SHOWN_ROWS, SHOWN_NOTES = 8, 20
BLOCK_CELLS = 1_000_000  # are encoded at a time
REFIT = Flag(
    N_("Refit on all labelled rows"), True, name="refit",
    help=N_("Once the settings are chosen, the held-out rows can teach the model too."),
)  # fmt: skip


def _refitted(fit: Fit[Any], dataset: Dataset) -> Fit[Any]:
    """With the number of trees, or the alpha, that is on the screen."""
    arguments = dict(fit.arguments)
    if isinstance(fit.method, Penalized):
        arguments |= {"alphas": (tuning(fit)["alpha"],), "cv": None}
        return fit.method(dataset, **arguments)
    if fit.method is BOOSTING:
        arguments["allow_missing"] = True
    again = fit.method(dataset, **arguments)
    return again.at(fit.position) if isinstance(fit.model, Run) else again


def _table(study: Study[Any], fit: Fit[Any], new: NewRows) -> Iterator[Sequence[object]]:
    """Headings, then each row's id, its prediction and each class's probability."""
    choices, classes = required(study.table).upload.choices, fit.dataset.classes or ()
    yield distinct([new.ids.name, str(choices.target), *(f"P({name})" for name in classes)])
    predict, size = predictor(fit), max(1, BLOCK_CELLS // len(fit.dataset.feature_names))
    for start in range(0, len(new.ids), size):
        rows, ids = new.frame.iloc[start : start + size], new.ids.iloc[start : start + size]
        with np.errstate(all="ignore"):
            values = predict(np.hstack([f.encode(rows[f.name]) for f in fit.dataset.features]))
            values = np.exp(values) if choices.log_target else values
        if not classes:
            yield from zip(ids.tolist(), values.tolist(), strict=True)
            continue
        threshold = study.settings.get("threshold", 0.5)
        named = values[:, 1] > threshold if len(classes) == 2 else values.argmax(axis=1)
        for own_id, label, shares in zip(ids.tolist(), named, values.tolist(), strict=True):
            yield [own_id, classes[int(label)], *shares]


def _notes(features: Sequence[Feature], new: NewRows) -> Iterator[str]:
    unseen = _("In {names}, the model has no column for {labels}, so all are 0. Rows: {n}.")
    for feature in features:
        column, names = new.frame[feature.name].dropna(), listed([feature.name])
        if gaps := len(new.frame) - len(column):
            yield _("Values that are missing in {names}: {n}.").format(names=names, n=gaps)
        if feature.labels and len(others := column[~column.isin(feature.labels)]):
            yield unseen.format(names=names, labels=listed(others.unique()), n=len(others))
    yield from (remark.text() for remark in new.remarks)


def _new_rows(study: Study[Any]) -> NewRows:
    try:
        new = required(study.table).new_rows if study.settings.data == UPLOAD else None
    except DataError as error:
        raise CannotDraw(str(error)) from None
    if new is None:
        message = _("Upload a second file under “Rows to predict”, on the Your data page.")
        raise CannotDraw(message)
    return new


def _open(study: Study[Any]) -> Contents:
    new, table, fit = _new_rows(study), required(study.table), chosen_fit(study)
    controls = model_controls(study)
    if not table.dataset.folds:  # else all rows have trained already
        controls.insert(0, Control(REFIT, study.settings[REFIT], IN_TAB))
        if study.settings[REFIT]:
            try:
                fit = _refitted(fit, table.whole)
            except (CannotDraw, DataError) as reason:
                refusal = Note("reason", markup.paragraph(str(reason), "warning"))
                return still(refusal, controls=controls)

    if fit.method is BOOSTING and new.frame.isna().any(axis=None):
        fit = _refitted(fit, fit.dataset)  # the same trees, which now accept missing values

    said = _("{model} ({settings}), fitted on {rows} rows. Rows predicted: {n}.").format(
        model=fit.title, settings=main_settings(fit), rows=len(fit.dataset.train.y), n=len(new.ids)
    )
    if fit.dataset.has_two_classes and (threshold := study.settings.get("threshold", 0.5)) != 0.5:
        rule = _("A row is called “{name}” if its probability is above {threshold}.")
        said += " " + rule.format(name=clipped((fit.dataset.classes or ())[1]), threshold=threshold)
    if table.upload.choices.log_target:
        said += " " + _("The logarithm is turned back, so they are in the target's own units.")
    first = islice(_table(study, fit, new), 1 + SHOWN_ROWS)
    headings, *rows = ([_cell(cell) for cell in row] for row in first)
    remarks = islice(_notes(fit.dataset.features, new), SHOWN_NOTES)
    notes = (markup.paragraph(remark, "aside") for remark in remarks)
    html = markup.paragraph(said) + Markup().join(notes) + markup.table(headings, rows)
    download = Download(
        _("Predictions (CSV)"), place=IN_TAB, file_name=FILE_NAME,
        make=lambda: to_csv(_table(study, fit, new)),
    )  # fmt: skip
    return still(Note("predictions", html), controls=[*controls, download])


def _cell(value: object) -> str:
    return short(value, 5) if isinstance(value, float) else clipped(str(value))


PREDICTIONS: Tab[Any] = Tab(
    "predictions", N_("Predictions"), _open, settings=[CHOSEN, REFIT],
    suits=lambda study: study.settings.data == UPLOAD,
)  # fmt: skip
