"""The Your data page's settings."""

from dataclasses import replace

from gbviz.board.setting_kinds import Choice, Number
from gbviz.board.settings import Settings
from gbviz.data.sample_table import COLUMNS
from gbviz.language.translation import N_
from gbviz.views.shared.data import UPLOAD
from gbviz.views.shared.importance.panels import FEATURE, SHOWN_CLASS
from gbviz.views.shared.stages import TreeSettings


class TableSettings(TreeSettings):
    data = Choice(N_("Data"), "sample", {"sample": N_("Sample table"), UPLOAD: N_("Your table")})
    tab = replace(Settings.tab, default="table")
    n_estimators = replace(TreeSettings.n_estimators, default=100)
    feature, shown_class = FEATURE, SHOWN_CLASS
    # Only the sample's. An upload's target stays in its session.
    target = Number[int | None](N_("Target"), None, 0, COLUMNS - 1, step=1, whole=True)
