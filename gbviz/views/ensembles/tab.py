"""What each tab of the page hands to the board."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gbviz.board.board import IN_TAB, Action, Control, controls
from gbviz.board.settings import Settings
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.data.dataset import Dataset
from gbviz.language import _
from gbviz.views.ensembles.charts.slices import Slice
from gbviz.views.ensembles.settings import PERCENTILE
from gbviz.views.ensembles.study import telling_features


class Tab(NamedTuple):
    controls: Sequence[Control | Action]
    panels: Callable[[int], Sequence[Panel]]  # at a stage


def remark(text: str) -> list[Panel]:
    return [Note("remark", markup.paragraph(text))]


def no_trees_yet() -> list[Panel]:
    return remark(_("Stage 0 has no trees. Step forward to see the first one."))


def slice_of(settings: Settings, dataset: Dataset, points: int) -> tuple[Slice, list[Control]]:
    """The line along which fits are overlaid, and the control that moves it, if it can move."""
    cut = Slice(dataset, telling_features(dataset)[0], settings.percentile, points)
    movable = len(dataset.feature_names) > 1
    return cut, controls(settings, PERCENTILE, place=IN_TAB) if movable else []
