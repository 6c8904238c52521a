"""The models that are compared on a table: a constant, linear models, boosting and XGBoost."""

from functools import cached_property
from typing import Any

from gbviz.board.engines import as_fitted, engine_argument
from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, CONSTANT, LOGISTIC, PENALTIES, XGBOOST, binning
from gbviz.board.study import Study
from gbviz.data.course_folder import course_folder
from gbviz.data.dataset import Dataset
from gbviz.data.sample_table import sample_table
from gbviz.data.upload import OwnTable
from gbviz.models.boosting.run import Run
from gbviz.views.shared.data import UPLOAD, required
from gbviz.views.shared.stages import TREES, XGBOOST_DEFAULTS, measure_name, objective_for
from gbviz.views.your_data.settings import TableSettings

FOLDS = 5


def _shown(settings: TableSettings, table: OwnTable | None) -> OwnTable:
    if settings.data == UPLOAD:
        return required(table)
    table = course_folder().tables.get(settings.data) or sample_table(settings.target)
    return as_fitted(table, settings)


def load(settings: TableSettings, table: OwnTable | None) -> Dataset:
    return _shown(settings, table).dataset


class TableStudy(Study[TableSettings]):
    @property
    def shown(self) -> OwnTable:
        return _shown(self.settings, self.table)

    @cached_property
    def boosting(self) -> Fit[Run]:
        dataset, chosen = self.dataset, self.settings.pick(*TREES) | engine_argument(self.settings)
        loss = "log_loss" if dataset.classes else "squared_error"
        return BOOSTING.so_far(dataset, **chosen, loss=loss, allow_missing=True, **binning(dataset))

    @cached_property
    def xgboost(self) -> Fit[Run]:
        """With the library's defaults, until a slider is moved."""
        chosen = self.settings.pick(*TREES) if self.settings.link.keys() & set(TREES) else {}
        arguments = XGBOOST_DEFAULTS | chosen | engine_argument(self.settings)
        return XGBOOST.so_far(self.dataset, **arguments, objective=objective_for(self.dataset))

    @property
    def notices(self) -> list[str]:
        return self.boosting.notices or self.xgboost.notices

    @cached_property
    def linear(self) -> list[Fit[Any]]:
        """Each with the penalty that cross-validation on the training rows chose."""
        if self.dataset.classes:
            return [LOGISTIC(self.dataset)]
        arguments = {"cv": min(FOLDS, len(self.dataset.train.y)), "fill_missing": True}
        fits = (PENALTIES[name](self.dataset, **arguments) for name in ("ridge", "lasso"))
        return [fit.at(fit.model.best_index or 0) for fit in fits]

    @property
    def fits(self) -> list[Fit[Any]]:
        return [CONSTANT(self.dataset), *self.linear, self.boosting, self.xgboost]

    @property
    def default_tab(self) -> str:
        return "table"

    @property
    def measure(self) -> str:
        return measure_name(self.boosting.run)
