"""The whole run at a glance: the sum of its trees, its residuals and its leaves."""

from typing import Any

from gbviz.board.tab import Contents, Tab
from gbviz.language.translation import N_
from gbviz.views.boosting.charts.history import LeafHistory, ResidualHistory
from gbviz.views.boosting.charts.sum_of_trees import SumOfTrees
from gbviz.views.shared.stages import BoostedStudy


def _open(study: BoostedStudy[Any]) -> Contents:
    arguments = study.dataset, study.run, study.output
    terms, residuals = SumOfTrees(*arguments), ResidualHistory(*arguments)
    leaves = LeafHistory(study.run, study.output, study.fit.curves.diverged_at)
    return Contents(lambda stage: [terms.at(stage), residuals.at(stage), leaves.at(stage)])


def _open_sum(study: BoostedStudy[Any]) -> Contents:
    terms = SumOfTrees(study.dataset, study.run, study.output)
    return Contents(terms.halves)


SUM = Tab("sum", N_("Sum of trees"), _open_sum)
ALL_STAGES = Tab("stages", N_("All stages"), _open)
