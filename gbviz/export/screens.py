"""What there is to take away from a page. It follows from the page's fits alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from gbviz.board.fit import Fit
from gbviz.board.methods import CONSTANT
from gbviz.board.study import Study
from gbviz.data.dataset import Dataset
from gbviz.data.spreadsheet import Table
from gbviz.export import cells, spreadsheets
from gbviz.export.cells import Cell
from gbviz.export.check import Checks
from gbviz.export.figures import Figures, boosting_figures, comparison_figures, linear_figures
from gbviz.export.library import has_trees
from gbviz.export.measures import measure_of
from gbviz.views.shared.stages import BoostedStudy


@dataclass(frozen=True)
class Screen:
    models: Sequence[Fit[Any]]
    cells: Sequence[Cell]  # the code, but for its imports and its data
    tables: Mapping[str, Callable[[], Table]]
    figures: Figures = ()  # the numbers that the code prints
    checks: Checks = field(default_factory=Checks)  # which gave those numbers

    @property
    def dataset(self) -> Dataset:
        return self.models[0].dataset

    @property
    def holds_out(self) -> bool:
        return len(self.dataset.held_out.y) > 0


def screen_of(study: Study[Any], checks: Checks) -> Screen:
    fits, tables = study.fits, dict[str, Callable[[], Table]]()
    models = [fit for fit in fits if fit.method is not CONSTANT]
    if trees := list(filter(has_trees, fits)):
        tables["stages"] = partial(spreadsheets.stages, trees, measure_of(trees[0]).name)
        tables["leaves"] = partial(spreadsheets.leaves, trees)
        if fits[1:]:
            figures = comparison_figures(fits, checks)
            code = cells.comparison_cells(fits, figures, checks)
        else:
            output = study.output if isinstance(study, BoostedStudy) else 0
            figures = boosting_figures(fits[0], checks)
            code = cells.boosting_cells(fits[0], output, figures, checks)
    else:
        named = linear_figures(checks, *fits)
        models, figures = models[:1], list(named.values())
        code, names = cells.linear_cells(fits, named, checks), study.dataset.feature_names
        tables["path"] = partial(spreadsheets.coefficient_path, fits[1].model, names)
    if linear := [fit for fit in models if not has_trees(fit)]:
        tables["coefficients"] = partial(spreadsheets.coefficient_table, linear)
    return Screen(models, code, tables, figures, checks)
