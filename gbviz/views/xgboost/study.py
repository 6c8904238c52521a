"""From the page's settings and data to a fitted model, and what the tabs need to know of it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple, Self, cast

import numpy as np

from gbviz.board.effort import CannotDraw
from gbviz.board.engines import engine_argument
from gbviz.board.methods import XGBOOST, binning
from gbviz.board.setting_kinds import log_ticks
from gbviz.charts.marks import Range
from gbviz.charts.panels import Panel
from gbviz.data.built_in.xgboost_sets import TABLES
from gbviz.data.dataset import Dataset
from gbviz.data.upload import OwnTable
from gbviz.language.translation import _
from gbviz.models.boosting.pruning import Unpruned, breaking_prices
from gbviz.models.boosting.step import Step
from gbviz.views.shared.data import load_data
from gbviz.views.shared.stages import objective_for, rescored
from gbviz.views.shared.tuning.study import TunableStudy
from gbviz.views.xgboost.charts.tree_paths import PenaltyAxis
from gbviz.views.xgboost.settings import ARGUMENTS, MODEL, XGBoostSettings


class Scales(NamedTuple):
    """The sizes that this data gives to a first tree. Sliders and axes take their ranges here."""

    gain: float  # no split can gain more
    sum_g: float  # no leaf's G can be larger
    value: float  # few leaves have a larger w
    gamma: float  # a price at which pruning can be seen
    nbytes: int = 0

    @property
    def gamma_bounds(self) -> Range:
        return min(self.gain / 1e4, self.gamma / 10), 1.2 * self.gain

    @property
    def alpha_bounds(self) -> Range:
        return self.sum_g / 1e3, 1.2 * self.sum_g


def data_scales(dataset: Dataset) -> Scales:
    def measure() -> Scales:
        first_tree = {"objective": objective_for(dataset), "n_estimators": 1, "max_depth": 3}
        step = XGBOOST(dataset, **first_tree, **binning(dataset)).run.step(1)
        g, h = step.derivatives
        gain = float(np.sum(g * g / h)) or 1.0
        # Start from one row's share of the gain. If that prunes nothing, outbid the weakest
        # split, unless it is too good to lose.
        weakest = min(breaking_prices(step.tree, stops_early=False).values(), default=0.0)
        gamma = float(f"{gain / max(len(g), 100):.0e}")
        if gamma <= weakest < gain / 20:
            gamma = log_ticks(1.01 * weakest, 2 * weakest)[0]
        wishes = np.quantile(np.abs(g / h), 0.9) * (1.5 if dataset.classes else 1)
        value = float(max(wishes, np.abs(step.tree.records["value"]).max())) or 1.0
        return Scales(
            gain, float(np.abs(g).sum()) / 2 or 1.0, value, min(gamma, XGBoostSettings.gamma.high)
        )

    return dataset.remember("xgboost scales", measure)


def load(settings: XGBoostSettings, table: OwnTable | None) -> Dataset:
    """A table to check by hand is never resized."""
    return load_data(settings.but(rows=None) if settings.data in TABLES else settings, table)


def _binned(settings: XGBoostSettings, dataset: Dataset) -> XGBoostSettings:
    """On a large table, hist takes the place of exact, in the controls too."""
    return settings.but(**binning(dataset)) if settings.tree_method == "exact" else settings


def fit_arguments(settings: XGBoostSettings, dataset: Dataset) -> dict[str, Any]:
    """The keyword arguments of `fit_xgboost`, and the engine."""
    start = settings.base_score
    if len(dataset.classes or ()) == 2 and start is not None and not 0 < start < 1:
        raise CannotDraw(_("With two classes the base score is a probability, between 0 and 1."))
    gamma = data_scales(dataset).gamma if settings.gamma is None else settings.gamma
    chosen = _binned(settings, dataset).pick(*ARGUMENTS) | settings.weighting(dataset)
    chosen |= engine_argument(settings)
    return chosen | {"objective": objective_for(dataset), "gamma": gamma}


class XGBoostStudy(TunableStudy[XGBoostSettings]):
    model_settings = MODEL
    arguments = staticmethod(fit_arguments)

    @classmethod
    def of(cls, settings: XGBoostSettings, dataset: Dataset, table: OwnTable | None = None) -> Self:
        fit = XGBOOST.so_far(dataset, **fit_arguments(settings, dataset))
        return cls(_binned(settings, dataset), dataset, table, rescored(fit, settings.threshold))

    def sample(self, settings: XGBoostSettings) -> Dataset:
        return self.dataset if settings.data in TABLES else super().sample(settings)

    def usual_values(self, name: str) -> Sequence[Any]:
        """These two penalties are in the data's units."""
        units = {"gamma": self.scales.gamma, "reg_alpha": self.scales.sum_g / 100}
        if not (unit := units.get(name)):
            return super().usual_values(name)
        return [float(f"{times * unit:.1g}") for times in (0, 0.2, 1, 5, 25)]

    @property
    def default_tab(self) -> str:
        return "leaves"

    @cached_property
    def scales(self) -> Scales:
        return data_scales(self.dataset)

    @cached_property
    def unpruned(self) -> Unpruned:
        return Unpruned(self.run)

    @cached_property
    def gamma_axis(self) -> PenaltyAxis:
        gamma = self.run.recipe.rules.gamma
        return PenaltyAxis(_("gamma (split price)"), self.scales.gamma_bounds, gamma)

    def tree_name(self, stage: int) -> str:
        binned = _("{tree} ({method}, since the table is too large for exact)")
        name = binned if binning(self.dataset) else "{tree}"
        return name.format(tree=super().tree_name(stage), method=self.settings.tree_method)

    def by_tree(self, panels: Callable[[int, Step], Sequence[Panel]]) -> Callable[[int], Any]:
        """A tab's panels along the cursor. Stage 0 has no tree, so it looks ahead to the first."""
        return lambda stage: panels(max(stage, 1), cast(Step, self.step(max(stage, 1))))
