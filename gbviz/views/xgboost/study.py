"""From the page's settings and data to a fitted model, and what the tabs need to know of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from gbviz.board.board import Action, Control
from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Settings, log_ticks
from gbviz.charts import markup
from gbviz.charts.marks import Range
from gbviz.charts.panels import Note, Panel
from gbviz.charts.picks import Picks
from gbviz.data.arrays import Mask
from gbviz.data.dataset import Dataset
from gbviz.explain.leaf import read_picks
from gbviz.language import _
from gbviz.models.boosting.pruning import Unpruned, breaking_prices
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Step
from gbviz.models.boosting.xgboost import OBJECTIVES, fit_xgboost
from gbviz.views.shared import stages
from gbviz.views.shared.stages import Fitted
from gbviz.views.xgboost.charts.tree_paths import PenaltyAxis
from gbviz.views.xgboost.settings import GAMMA, MODEL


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


def objective_for(dataset: Dataset) -> str:
    regression, binary, multiclass = OBJECTIVES
    if dataset.classes is None:
        return regression
    return binary if len(dataset.classes) == 2 else multiclass


def data_scales(dataset: Dataset) -> Scales:
    def measure() -> Scales:
        first_tree = {"objective": objective_for(dataset), "n_estimators": 1, "max_depth": 3}
        step = stages.fit(fit_xgboost, dataset, first_tree | stages.binning(dataset)).run.step(1)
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
        return Scales(gain, float(np.abs(g).sum()) / 2 or 1.0, value, min(gamma, GAMMA.high))

    return dataset.remember("xgboost scales", measure)


def _suited(settings: Settings, dataset: Dataset) -> Settings:
    """On a large table, hist takes the place of exact."""
    return settings.but(**stages.binning(dataset)) if settings.tree_method == "exact" else settings


def fit_arguments(settings: Settings, dataset: Dataset) -> dict[str, Any]:
    """The keywords of `fit_xgboost`, which are also the library's own."""
    arguments = _suited(settings, dataset).pick(MODEL) | {"objective": objective_for(dataset)}
    if settings.gamma is None:
        arguments["gamma"] = data_scales(dataset).gamma
    start = settings.base_score
    if len(dataset.classes or ()) == 2 and start is not None and not 0 < start < 1:
        raise CannotDraw(_("With two classes the base score is a probability, between 0 and 1."))
    return arguments


def fitted_model(settings: Settings, dataset: Dataset) -> Fitted:
    return stages.fit(fit_xgboost, dataset, fit_arguments(settings, dataset))


class Tab(NamedTuple):
    panels: Callable[[int, Step], Sequence[Panel]]  # for a stage from 1, and its tree
    controls: Sequence[Control | Action] = ()


@dataclass(frozen=True, eq=False)
class Study:
    """The model on the page."""

    settings: Settings
    dataset: Dataset
    fitted: Fitted

    def __post_init__(self) -> None:
        """The controls then show the method that is in use."""
        object.__setattr__(self, "settings", _suited(self.settings, self.dataset))

    @property
    def run(self) -> Run:
        return self.fitted.run

    @property
    def names(self) -> Sequence[str]:
        return self.dataset.feature_names

    @property
    def measure(self) -> str:
        return stages.measure_name(self.run)

    @property
    def output(self) -> int:
        return stages.output_of(self.settings, self.run)

    @cached_property
    def has_missing(self) -> Mask:
        """For each feature."""
        return np.isnan(self.run.data.features.max(axis=1))

    @cached_property
    def picks(self) -> Picks:
        return read_picks(self.settings, self.dataset)

    @cached_property
    def scales(self) -> Scales:
        return data_scales(self.dataset)

    @cached_property
    def unpruned(self) -> Unpruned:
        return Unpruned(self.run)

    @cached_property
    def gamma_axis(self) -> PenaltyAxis:
        return PenaltyAxis(
            _("gamma (split price)"), self.scales.gamma_bounds, self.run.recipe.rules.gamma
        )

    def refit(self, **changes: Any) -> Fitted:
        """A tab that compares tree methods gets the one it names, whatever the table's size."""
        settings = self.settings.but(**changes)
        arguments = fit_arguments(settings, self.dataset) | {"tree_method": settings.tree_method}
        return stages.fit(fit_xgboost, self.dataset, arguments)

    def tree_name(self, stage: int) -> str:
        tree = _("Tree {n}").format(n=stage)
        if self.run.roots.shape[1] > 1:
            name = (self.dataset.classes or ())[self.output]
            tree = _("Tree {n} of class {name}").format(n=stage, name=name)
        if not stages.binning(self.dataset):
            return tree
        binned = _("{tree} ({method}, since the table is too large for exact)")
        return binned.format(tree=tree, method=self.settings.tree_method)

    def tab(self, build: Callable[["Study"], Tab]) -> Tab:
        """A tab that is too much work says so, and leaves the rest of the page standing."""
        try:
            return build(self)
        except CannotDraw as reason:
            note = Note("reason", markup.paragraph(str(reason), "warning"))
            return Tab(lambda stage, step: [note])
