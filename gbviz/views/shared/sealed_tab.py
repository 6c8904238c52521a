"""The test rows, which stay sealed until a model is chosen."""

from typing import Any
from zlib import crc32

from gbviz.board.methods import predictor
from gbviz.board.setting_kinds import Text
from gbviz.board.study import Study
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.explanation import error, goodness
from gbviz.views.shared.chosen_model import CHOSEN, chosen_fit, main_settings, model_controls

# It holds a digest of the model and the rows, so any change seals the test again.
TESTED = Text(N_("Test"), "", max_length=8, name="tested")


def _open(study: Study[Any]) -> Contents:
    fit, dataset = chosen_fit(study), study.dataset
    assert dataset.test is not None
    model = repr([fit.method.name, fit.position, *sorted(fit.arguments.items())])
    digest = (
        f"{crc32(model.encode() + dataset.test.X[0].tobytes() + dataset.train.y.tobytes()):08x}"
    )
    html = markup.paragraph(f"{fit.title} ({main_settings(fit)})")
    if study.settings[TESTED] != digest:
        html += markup.paragraph(_("A test score is honest only if no choice was made on it."))
        html += markup.button(_("Commit to this model"), "primary", tested=digest)
        title = _("The test rows are sealed until you commit")
        return still(Note("test", html, title), controls=model_controls(study))
    parts = {_("training"): dataset.train, _("validation"): dataset.held_out}
    rows = []
    for name, (X, y) in (parts | {_("test"): dataset.test}).items():
        predicted = predictor(fit)(X)
        rows.append([name, len(y), *(short(score(y, predicted), 4) for score in (error, goodness))])
    measures = (
        [_("log loss"), _("accuracy")] if dataset.classes else [_("mean squared error"), "R²"]
    )
    html += markup.table([_("Part"), _("Rows"), *measures], rows)
    html += markup.paragraph(_("If you choose again now, these rows are no longer a test."))
    html += markup.button(_("Hide the test score"), tested=None)
    return still(Note("test", html), controls=model_controls(study))


SEALED: Tab[Study[Any]] = Tab(
    "test", N_("Test"), _open, settings=[CHOSEN, TESTED],
    suits=lambda study: study.dataset.test is not None,
)  # fmt: skip
