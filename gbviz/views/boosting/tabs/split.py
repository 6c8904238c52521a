"""Why a node splits where it does."""

from typing import Any

from gbviz.board.tab import Contents, Tab
from gbviz.explain.split import split_panels
from gbviz.language.translation import N_
from gbviz.views.shared.stages import BoostedStudy


def _open(study: BoostedStudy[Any]) -> Contents:
    run, node, dataset = study.run, study.picks.node, study.dataset
    return Contents(lambda stage: split_panels(run, stage, study.step(stage), node, dataset))


SPLIT = Tab(
    "split", N_("Why this split"), _open, textbook=["squared_error_gain", "regression_tree"]
)
