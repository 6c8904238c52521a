"""From the page's settings to a fitted run."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np

from gbviz.board.engines import engine_argument
from gbviz.board.fit import Fit
from gbviz.board.methods import BOOSTING, binning
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.models.boosting.gradient_boosting import (
    named_losses,
)
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.run import Run
from gbviz.views.boosting.settings import ARGUMENTS, MODEL, BoostingSettings
from gbviz.views.shared.stages import rescored
from gbviz.views.shared.tuning.study import TunableStudy

LOSSES_WITH_LEVEL = ("huber", "quantile")


def suitable_losses(dataset: Dataset) -> tuple[str, ...]:
    """The default first."""
    return tuple(named_losses(len(dataset.classes or ())))


def loss_name(settings: BoostingSettings, dataset: Dataset) -> str:
    losses = suitable_losses(dataset)
    return str(settings.loss) if settings.loss in losses else losses[0]


def fit_arguments(settings: BoostingSettings, dataset: Dataset) -> dict[str, Any]:
    """The keyword arguments of `fit_gradient_boosting`, and the engine."""
    arguments = settings.pick(*ARGUMENTS) | {"loss": loss_name(settings, dataset)}
    arguments |= settings.weighting(dataset)
    if arguments["loss"] not in LOSSES_WITH_LEVEL:
        del arguments["alpha"]
    parts = dataset.train, dataset.judged, dataset.test or dataset.judged
    if any(np.isnan(rows.X.max()) for rows in parts):
        arguments["allow_missing"] = True
    return arguments | binning(dataset) | engine_argument(settings)


def fitted(
    settings: BoostingSettings, dataset: Dataset, judge: Loss | None = None, *, so_far: bool = False
) -> Fit[Run]:
    """Early stopping cuts the run short and keeps its best stage, so the cursor rests there."""
    fit = (BOOSTING.so_far if so_far else BOOSTING)(dataset, **fit_arguments(settings, dataset))
    stop = fit.curves.stopping_stage(settings.early_stopping_rounds)
    best = fit.curves.first(stop).best_stage
    fit = rescored(fit, settings.threshold, judge)
    if stop == fit.run.n_estimators:
        return fit
    arguments = {**fit.arguments, "n_estimators": stop}
    curves = replace(fit.curves.first(stop), ahead=None)
    return Fit(BOOSTING, dataset, arguments, fit.model.first(stop), curves, best)


class BoostingStudy(TunableStudy[BoostingSettings]):
    model_settings = MODEL
    arguments = staticmethod(fit_arguments)

    @classmethod
    def of(
        cls, settings: BoostingSettings, dataset: Dataset, table: OwnTable | None = None
    ) -> Self:
        return cls(settings, dataset, table, fitted(settings, dataset, so_far=True))

    def rival(self, settings: BoostingSettings, dataset: Dataset) -> Fit[Run]:
        return fitted(settings, dataset, self.judge)

    def usual_values(self, name: str) -> Sequence[Any]:
        return suitable_losses(self.dataset) if name == "loss" else super().usual_values(name)

    @property
    def default_tab(self) -> str:
        """The one that explains what was clicked, or else the whole model."""
        has_row = self.picks.row is not None or self.settings.get("validation_row")
        if self.picks.leaf:
            return "leaves"
        if self.picks.node is None and not has_row:
            return "sum"
        return "row" if self.picks.node is None else "split"
