"""From the page's settings to a fitted run."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.board.effort import effort
from gbviz.board.settings import Settings
from gbviz.charts.picks import Picks
from gbviz.data.dataset import Dataset
from gbviz.language import _
from gbviz.models.boosting.gradient_boosting import (
    CLASSIFICATION_LOSSES,
    REGRESSION_LOSSES,
    fit_gradient_boosting,
)
from gbviz.models.boosting.losses import Loss
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import learning_curves
from gbviz.views.boosting.settings import ALPHA, ARGUMENTS
from gbviz.views.shared import stages
from gbviz.views.shared.stages import Fitted

LOSSES_WITH_LEVEL = ("huber", "quantile")
SCORING_SHARE = 0.3  # of the time that a fit with its scoring takes


def suitable_losses(dataset: Dataset) -> tuple[str, ...]:
    """The default first."""
    if not dataset.classes:
        return REGRESSION_LOSSES
    return CLASSIFICATION_LOSSES if len(dataset.classes) == 2 else CLASSIFICATION_LOSSES[:1]


def loss_name(settings: Settings, dataset: Dataset) -> str:
    losses = suitable_losses(dataset)
    return str(settings.loss) if settings.loss in losses else losses[0]


def fit_arguments(settings: Settings, dataset: Dataset) -> dict[str, Any]:
    """The keyword arguments of `fit_gradient_boosting`."""
    arguments = settings.pick(ARGUMENTS) | {"loss": loss_name(settings, dataset)}
    if arguments["loss"] not in LOSSES_WITH_LEVEL:
        del arguments[ALPHA.name]
    if any(np.isnan(rows.X.max()) for rows in (dataset.train, dataset.held_out)):
        arguments["allow_missing"] = True
    return arguments | stages.binning(dataset)


def fit(settings: Settings, dataset: Dataset, judge: Loss | None = None) -> Fitted:
    """The cached run, cut short by early stopping. `judge` scores it in place of its own loss."""
    arguments = fit_arguments(settings, dataset)
    fitted = stages.fit(fit_gradient_boosting, dataset, arguments)
    run, stop = fitted.run, fitted.curves.stopping_stage(settings.early_stopping_rounds)
    threshold = settings.threshold if len(dataset.classes or ()) == 2 else 0.5
    if judge or threshold != 0.5:

        def rescore() -> Fitted:
            seconds = SCORING_SHARE * stages.estimated_seconds(dataset, arguments)
            with effort(seconds, _("Use fewer trees.")):
                return Fitted(run, learning_curves(run, *dataset.held_out, judge, threshold))

        fitted = dataset.remember(("rescored", judge, threshold, *arguments.items()), rescore)
    return Fitted(run.first(stop), fitted.curves.first(stop))


def common_judge(run: Run) -> Loss | None:
    """What must score a rival of `run` with another loss. Classifiers all share log loss."""
    return None if run.recipe.loss.classifies else run.recipe.loss


@dataclass(frozen=True)
class Shown:
    """All that the page's parts need to know."""

    settings: Settings
    dataset: Dataset
    fitted: Fitted
    output: int  # the class whose trees are shown, where each has its own
    picks: Picks

    @property
    def run(self) -> Run:
        return self.fitted.run
