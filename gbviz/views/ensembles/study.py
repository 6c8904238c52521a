"""From settings to fitted models. Each is cached apart: a slider refits only what it changes."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.effort import CannotDraw, check_time
from gbviz.board.engines import engine_argument
from gbviz.board.fit import Fit, Method
from gbviz.board.methods import ADABOOST, BOOSTED_ENSEMBLE, FOREST, TREE, binning, node_count
from gbviz.board.study import Study
from gbviz.charts import markup
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Integers
from gbviz.data.dataset import Dataset
from gbviz.language.translation import _
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.models.ensembles.forest import default_max_features, fit_tree
from gbviz.models.trees.nodes import NODE, Stop
from gbviz.views.ensembles.charts.plane import RowPlane
from gbviz.views.ensembles.charts.slices import Slice
from gbviz.views.ensembles.settings import EnsemblesSettings

MAX_BYTES = 64 * 2**20  # of trees for one board; more would crowd all else out of the cache


METHODS = (TREE, FOREST, ADABOOST, BOOSTED_ENSEMBLE)


class EnsemblesStudy(Study[EnsemblesSettings]):
    @property
    def methods(self) -> list[Method[Ensemble]]:
        """Those that suit this data."""
        classes = self.dataset.classes
        if classes and len(classes) > 2:
            message = _("This page compares two classes, not {n}. The Boosting page takes more.")
            raise CannotDraw(message.format(n=len(classes)))
        return [method for method in METHODS if classes or method is not ADABOOST]

    def arguments(self, method: Method[Ensemble]) -> dict[str, Any]:
        settings, n_features = self.settings, len(self.dataset.feature_names)
        classify, many = bool(self.dataset.classes), settings.pick("n_estimators")
        deep = {"classify": classify} | settings.pick("max_depth", "min_samples_leaf")
        weak = many | {"max_depth": settings.boosted_depth}
        subset = settings.max_features or default_max_features(n_features, classify=classify)
        loss = {"loss": "log_loss" if classify else "squared_error", "allow_missing": True}
        return (
            {
                "tree": deep,
                "forest": deep | many | {"max_features": min(subset, n_features)},
                "adaboost": weak | {"learning_rate": settings.adaboost_rate},
                "boosting": weak | loss | {"learning_rate": settings.learning_rate},
            }[method.name]
            | binning(self.dataset)
            | engine_argument(settings)
        )

    def check_budget(self, advice: str, copies: int = 1) -> None:
        """Refuse before the first fit if all methods, `copies` times each, are too much."""
        every, rows = {m: self.arguments(m) for m in self.methods}, len(self.dataset.train.y)
        nodes = sum(own.get("n_estimators", 1) * node_count(rows, own) for own in every.values())
        if copies * nodes * NODE.itemsize > MAX_BYTES:
            raise CannotDraw(_("These trees would take too much memory.") + " " + advice)
        check_time(copies * sum(m.seconds(self.dataset, own) for m, own in every.items()), advice)

    def fit(self, method: Method[Ensemble]) -> Fit[Ensemble]:
        return method(self.dataset, **self.arguments(method))

    @property
    def stage(self) -> int:
        last = self.settings.n_estimators
        return last if self.settings.stage is None else min(self.settings.stage, last)

    @cached_property
    def fits(self) -> list[Fit[Ensemble]]:
        self.check_budget(_(Method.advice))
        return [self.fit(m).at(1 if m is TREE else self.stage) for m in self.methods]

    @property
    def plane(self) -> RowPlane:
        return RowPlane(self.dataset, telling_features(self.dataset))

    def slice(self, points: int) -> tuple[Slice, list[Control]]:
        """The line along which fits are overlaid, and the control that moves it, if it can move."""
        along, movable = telling_features(self.dataset)[0], len(self.dataset.feature_names) > 1
        cut = Slice(self.dataset, along, self.settings.percentile, points)
        return cut, self.controls("percentile", place=IN_TAB) if movable else []


def remark(text: str) -> Note:
    return Note("remark", markup.paragraph(text))


def from_first_tree(panels: Callable[[int], list[Panel]]) -> Callable[[int], list[Panel]]:
    none_yet = _("Stage 0 has no trees. Step forward to see the first one.")
    return lambda stage: panels(stage) if stage else [remark(none_yet)]


def telling_features(dataset: Dataset) -> list[int]:
    """The features to draw along, best first. No setting moves them, so the axes hold still."""

    def compute() -> Integers:
        X, y = (part[:MAX_POINTS] for part in dataset.train)
        if X.shape[1] <= 2:
            return np.arange(X.shape[1])
        nodes = fit_tree(X, y, max_depth=3).run.nodes
        forks = nodes[nodes["stop"] == Stop.NONE]
        gains = np.bincount(forks["feature"], forks["gain"], X.shape[1])
        return np.argsort(-gains, kind="stable")[:2]

    return dataset.remember("telling features", compute).tolist()
