"""From the page's settings to a fitted run."""

from dataclasses import replace
from typing import Any, Self

import numpy as np

from gbviz.board.engines import engine_argument
from gbviz.board.fit import Fit, Outcome
from gbviz.board.methods import BOOSTING, binning
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.models.boosting.gradient_boosting import CLASSIFICATION_LOSSES, REGRESSION_LOSSES
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import learning_curves
from gbviz.views.boosting.settings import ARGUMENTS, BoostingSettings
from gbviz.views.shared.stages import BoostedStudy

LOSSES_WITH_LEVEL = ("huber", "quantile")
SCORING_SHARE = 0.3  # of the time that a fit with its scoring takes


def suitable_losses(dataset: Dataset) -> tuple[str, ...]:
    """The default first."""
    if not dataset.classes:
        return REGRESSION_LOSSES
    return CLASSIFICATION_LOSSES if len(dataset.classes) == 2 else CLASSIFICATION_LOSSES[:1]


def loss_name(settings: BoostingSettings, dataset: Dataset) -> str:
    losses = suitable_losses(dataset)
    return str(settings.loss) if settings.loss in losses else losses[0]


def fit_arguments(settings: BoostingSettings, dataset: Dataset) -> dict[str, Any]:
    """The keyword arguments of `fit_gradient_boosting`, and the engine."""
    arguments = settings.pick(*ARGUMENTS) | {"loss": loss_name(settings, dataset)}
    if arguments["loss"] not in LOSSES_WITH_LEVEL:
        del arguments["alpha"]
    if any(np.isnan(rows.X.max()) for rows in (dataset.train, dataset.held_out)):
        arguments["allow_missing"] = True
    return arguments | binning(dataset) | engine_argument(settings)


def rescored(fit: Fit[Run], judge: Loss | None, threshold: float = 0.5) -> Fit[Run]:
    """`judge` scores the run in place of its own loss. `threshold` divides two classes."""
    if judge in (None, fit.model.recipe.loss) and threshold == 0.5:
        return fit

    def compute(progress: object) -> Outcome:
        curves = learning_curves(fit.model, *fit.dataset.held_out, judge, threshold)
        return Outcome(fit.model, curves if judge else replace(curves, ahead=fit.curves.ahead))

    what = "rescored", judge, threshold
    return replace(fit, curves=fit.remember(what, SCORING_SHARE * fit.seconds, compute).curves)


def fitted(
    settings: BoostingSettings, dataset: Dataset, judge: Loss | None = None, *, so_far: bool = False
) -> Fit[Run]:
    """Early stopping cuts the run short and keeps its best stage, so the cursor rests there."""
    fit = (BOOSTING.so_far if so_far else BOOSTING)(dataset, **fit_arguments(settings, dataset))
    stop = fit.curves.stopping_stage(settings.early_stopping_rounds)
    best = fit.curves.first(stop).best_stage
    fit = rescored(fit, judge, settings.threshold if len(dataset.classes or ()) == 2 else 0.5)
    if stop == fit.run.n_estimators:
        return fit
    arguments = {**fit.arguments, "n_estimators": stop}
    curves = replace(fit.curves.first(stop), ahead=None)
    return Fit(BOOSTING, dataset, arguments, fit.model.first(stop), curves, best)


class BoostingStudy(BoostedStudy[BoostingSettings]):
    @classmethod
    def of(
        cls, settings: BoostingSettings, dataset: Dataset, table: OwnTable | None = None
    ) -> Self:
        return cls(settings, dataset, table, fitted(settings, dataset, so_far=True))

    @property
    def judge(self) -> Loss | None:
        """What must score a rival run with another loss. Classifiers all share log loss."""
        return None if self.run.recipe.loss.classifies else self.run.recipe.loss

    @property
    def default_tab(self) -> str:
        """The one that explains what was clicked."""
        has_row = self.picks.row is not None or self.settings.get("validation_row")
        if self.picks.leaf or (self.picks.node is None and not has_row):
            return "leaves"
        return "row" if self.picks.node is None else "split"
