"""The losses side by side, and how hard each lets a row pull."""

from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.language.translation import N_, _
from gbviz.models.boosting.gradient_boosting import named_losses
from gbviz.views.boosting.charts.loss_shapes import LossShapes
from gbviz.views.boosting.settings import BoostingSettings
from gbviz.views.boosting.study import BoostingStudy, loss_name

_CHARACTERS = {
    "squared_error": N_("A row pulls as hard as it is far off, so one outlier can drag a leaf."),
    "absolute_error": N_("Every row pulls equally hard: only the sign of its residual counts."),
    "huber": N_("Squared error nearby and absolute error far off, so an outlier's pull is capped."),
    "quantile": N_("Rows above the model pull with alpha, and rows below it with 1 − alpha."),
    "log_loss": N_("A row pulls with y − p, which never exceeds 1, however wrong the model is."),
    "exponential": N_("AdaBoost's loss: the pull of a wrong row grows without limit."),
}


def _open(study: BoostingStudy) -> Contents:
    name, alpha = loss_name(study.settings, study.dataset), study.settings.alpha
    family = named_losses(2 if study.dataset.classes else 0, alpha)
    labels = BoostingSettings.loss.options
    shapes = LossShapes(
        study.run, {_(labels[k]): loss for k, loss in family.items()}, _(labels[name])
    )
    note = Note("loss", markup.paragraph(_(_CHARACTERS[name])))
    return Contents(lambda stage: [note, *shapes.at(study.step(stage))])


LOSS = Tab("loss", N_("Loss"), _open)
