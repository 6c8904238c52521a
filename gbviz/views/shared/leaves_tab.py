"""Every leaf's numbers, and why one of them has its value."""

from dataclasses import replace
from typing import Any

from gbviz.board.tab import Contents, Tab
from gbviz.charts.panels import Panel
from gbviz.explain.leaf import leaf_panels, start_panels
from gbviz.explain.leaf_table import leaf_table
from gbviz.explain.leaf_value import is_newton, leaf_columns
from gbviz.language.translation import N_, _
from gbviz.views.shared.stages import BoostedStudy


def leaves(study: BoostedStudy[Any]) -> Contents:
    """XGBoost's page is about its leaves, so there one is explained from the start."""
    run, columns, eager = study.run, leaf_columns(study.run), is_newton(study.run.recipe)

    def panels(stage: int) -> list[Panel]:
        stage = max(stage, int(eager))
        if (step := study.step(stage)) is None:
            return start_panels(run, study.output)
        table = leaf_table(step, study.tree_name(stage), study.dataset, columns)
        table = replace(table, hint=_("Pick a leaf by its letter"))
        position = study.picks.leaf_position(step.tree)
        if position is None and not eager:
            return [table]
        return [*leaf_panels(step, position or 0, study.dataset), table]

    return Contents(panels)


LEAVES = Tab("leaves", N_("Leaves"), leaves)
