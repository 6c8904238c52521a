"""The Your data page's settings."""

from dataclasses import replace

from gbviz.board.setting_kinds import Choice, Number
from gbviz.board.settings import Settings
from gbviz.data.limits import MAX_CLASSES, MAX_COLUMNS
from gbviz.data.sample_table import COLUMNS
from gbviz.language.translation import N_
from gbviz.views.shared.data import UPLOAD
from gbviz.views.shared.stages import TreeSettings

MODEL = ("learning_rate", "max_depth", "n_estimators")


class TableSettings(TreeSettings):
    data = Choice(N_("Data"), "sample", {"sample": N_("Sample table"), UPLOAD: N_("Your table")})
    tab = replace(Settings.tab, default="table")
    n_estimators = replace(TreeSettings.n_estimators, default=100)
    # Features and classes go by their position, so that no link holds a word of anyone's table.
    feature = Number[int | None](
        N_("Effect of"), None, 0, MAX_COLUMNS - 1, step=1, whole=True,
        help=N_("Partial dependence: the mean prediction if all rows had one "
                "value of this feature."),
    )  # fmt: skip
    # Only the sample's. An upload's target stays in its session.
    target = Number[int | None](N_("Target"), None, 0, COLUMNS - 1, step=1, whole=True)
    shown_class = Number[int | None](N_("On class"), None, 0, MAX_CLASSES - 1, step=1, whole=True)
