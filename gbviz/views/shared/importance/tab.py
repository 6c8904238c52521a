"""The importance and partial dependence panels, as a tab of a page with one boosted model."""

from typing import Any

from gbviz.board.board import IN_TAB
from gbviz.board.tab import Contents, Tab, still
from gbviz.language.translation import N_
from gbviz.views.shared.importance.panels import FEATURE, SHOWN_CLASS, explained
from gbviz.views.shared.stages import BoostedStudy


def _open(study: BoostedStudy[Any]) -> Contents:
    """Of all the trees: shuffling anew at each stage would be too slow for the cursor."""
    panels, controls = explained(study, [study.fit], IN_TAB)
    return still(*panels, controls=controls)


IMPORTANCE = Tab("importance", N_("Importance"), _open, settings=[FEATURE, SHOWN_CLASS])
