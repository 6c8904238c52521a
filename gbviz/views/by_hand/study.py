"""From a typed table to a fit."""

import math
from functools import cached_property
from typing import Self

import numpy as np

from gbviz.board.effort import CannotDraw
from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, XGBOOST
from gbviz.board.study import Study
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run
from gbviz.views.by_hand.calculation import Calculation
from gbviz.views.by_hand.examples import EXAMPLES
from gbviz.views.by_hand.settings import MAX_DECIMALS, PENALTIES, HandSettings
from gbviz.views.by_hand.table import Fault, TypedTable
from gbviz.views.shared.stages import TREES, objective_for


def _decimals(dataset: Dataset) -> int:
    """About five digits for the range of the target, and six for probabilities."""
    if dataset.classes:
        return 6
    y = dataset.train.y
    spread = float(np.ptp(y)) if len(y) and np.isfinite(y).all() else 0.0
    return min(max(4 - math.floor(math.log10(spread or 100)), 2), MAX_DECIMALS)


def _typed(settings: HandSettings) -> TypedTable:
    return TypedTable(
        settings.cells or EXAMPLES[settings.data].cells, settings.task, settings.positive
    )


def load(settings: HandSettings, table: OwnTable | None) -> Dataset:
    return _typed(settings).dataset


class HandStudy(Study[HandSettings]):
    @classmethod
    def of(cls, settings: HandSettings, dataset: Dataset, table: OwnTable | None = None) -> Self:
        """The example gives a value to all that the link leaves open."""
        defaults = {**EXAMPLES[settings.data].defaults, "decimals": _decimals(dataset)}
        missing = {name: value for name, value in defaults.items() if settings[name] is None}
        return cls(settings.but(**missing), dataset, table)

    @cached_property
    def typed(self) -> TypedTable:
        return _typed(self.settings)

    @property
    def base_score(self) -> float | None:
        """Only XGBoost can be told where to start."""
        return self.settings.base_score if self.settings.method == "xgboost" else None

    @property
    def faults(self) -> list[Fault]:
        if self.typed.classifies and self.base_score is not None and not 0 < self.base_score < 1:
            message = _("With two classes the base score is a probability, between 0 and 1.")
            return [*self.typed.faults, Fault(message)]
        return self.typed.faults

    @property
    def fits(self) -> list[Fit[Run]]:
        if self.faults:
            raise CannotDraw(_("Mend the table first: there is no fit to export yet."))
        settings, dataset = self.settings, self.dataset
        if settings.method == "classic":
            loss = "log_loss" if dataset.classes else "squared_error"
            return [BOOSTING(dataset, loss=loss, **settings.pick(*TREES))]
        arguments = settings.pick(*TREES, *PENALTIES, "base_score")
        return [XGBOOST(dataset, objective=objective_for(dataset), **arguments)]

    @cached_property
    def calculation(self) -> Calculation:
        run, decimals = self.fits[0].model, self.settings.decimals or 0
        return Calculation(self.dataset, run, decimals, self.typed.features, self.base_score)
