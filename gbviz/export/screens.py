"""What there is to take away from a page. It follows from the page's fits alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from gbviz.board.fit import Fit
from gbviz.board.methods import CONSTANT
from gbviz.board.study import Study
from gbviz.data.dataset import Dataset
from gbviz.export import cells, spreadsheets
from gbviz.export.cells import Cell
from gbviz.export.library import has_trees
from gbviz.export.spreadsheets import Table
from gbviz.views.shared.stages import BoostedStudy


@dataclass(frozen=True)
class Screen:
    models: Sequence[Fit[Any]]  # those to check against the library
    cells: Sequence[Cell]  # the code, but for its imports and its data
    tables: Mapping[str, Callable[[], Table]]

    @property
    def dataset(self) -> Dataset:
        return self.models[0].dataset

    @property
    def holds_out(self) -> bool:
        return len(self.dataset.held_out.y) > 0


def screen_of(study: Study[Any]) -> Screen:
    fits, tables = study.fits, dict[str, Callable[[], Table]]()
    models = [fit for fit in fits if fit.method is not CONSTANT]
    if trees := list(filter(has_trees, fits)):
        tables["stages"] = partial(spreadsheets.stages, trees, cells.measure_of(trees[0]).name)
        tables["leaves"] = partial(spreadsheets.leaves, trees)
        output = study.output if isinstance(study, BoostedStudy) else 0
        code = cells.comparison_cells(fits) if fits[1:] else cells.boosting_cells(fits[0], output)
    else:
        models, code = models[:1], cells.linear_cells(*fits)
        names = study.dataset.feature_names
        tables["path"] = partial(spreadsheets.coefficient_path, fits[1].model, names)
    if linear := [fit for fit in models if not has_trees(fit)]:
        tables["coefficients"] = partial(spreadsheets.coefficient_table, linear)
    return Screen(models, code, tables)
