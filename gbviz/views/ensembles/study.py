"""From settings to fitted models. Each is cached apart: a slider refits only what it changes."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np

from gbviz.board.effort import MAX_SECONDS, CannotDraw, effort
from gbviz.board.settings import Settings
from gbviz.charts.marks import MAX_POINTS
from gbviz.data.arrays import Integers
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting
from gbviz.models.boosting.scores import Curves
from gbviz.models.ensembles.adaboost import fit_adaboost
from gbviz.models.ensembles.bias_variance import through_stage
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.models.ensembles.forest import default_max_features, fit_forest, fit_tree
from gbviz.models.trees.nodes import NODE, Stop
from gbviz.views.shared.stages import binning

MAX_BYTES = 64 * 2**20  # of trees for one board; more would crowd all else out of the cache
ADVICE = N_("Use fewer trees, less depth, or fewer rows or columns.")

# Each is called with X, y, `progress` and what `arguments` gives.
FITTERS: dict[str, Callable[..., Ensemble]] = {
    "tree": lambda X, y, progress, **given: fit_tree(X, y, **given),
    "forest": fit_forest,
    "adaboost": fit_adaboost,
    "boosting": lambda X, y, **given: Ensemble(fit_gradient_boosting(X, y, **given)),
}


@dataclass(frozen=True, eq=False)
class Fitted:
    model: Ensemble
    curves: Curves  # through the cursor's last stage, even if the model stopped earlier

    @property
    def nbytes(self) -> int:
        return self.model.run.nbytes + 2 * self.curves.training.nbytes


def methods(dataset: Dataset) -> list[str]:
    """The methods that suit this data."""
    if dataset.classes and len(dataset.classes) > 2:
        message = _("This page compares two classes, not {n}. The Boosting page takes more.")
        raise CannotDraw(message.format(n=len(dataset.classes)))
    if dataset.classes and np.ptp(dataset.train.y) == 0:
        raise CannotDraw(_("All training rows are in one class. Use more rows."))
    return [method for method in FITTERS if dataset.classes or method != "adaboost"]


def arguments(method: str, settings: Settings, dataset: Dataset) -> dict[str, Any]:
    classify, n_features = bool(dataset.classes), len(dataset.feature_names)
    deep = {
        "classify": classify,
        "max_depth": settings.max_depth,
        "min_samples_leaf": settings.min_samples_leaf,
    }
    many = {"n_estimators": settings.n_estimators}
    weak = many | {"max_depth": settings.boosted_depth}
    subset = settings.max_features or default_max_features(n_features, classify=classify)
    loss = {"loss": "log_loss" if classify else "squared_error", "allow_missing": True}
    return {
        "tree": deep,
        "forest": deep | many | {"max_features": min(subset, n_features)},
        "adaboost": weak | {"learning_rate": settings.adaboost_rate},
        "boosting": weak | loss | {"learning_rate": settings.learning_rate},
    }[method] | binning(dataset)


def cache_key(method: str, settings: Settings, dataset: Dataset) -> Hashable:
    return "ensembles", method, *arguments(method, settings, dataset).items()


def estimated_seconds(dataset: Dataset, given: dict[str, Any]) -> float:
    """Sorting, growing and scoring, in nanoseconds measured with benchmarks/ensembles.py."""
    rows, features = dataset.train.X.shape
    levels = min(given["max_depth"], 1.5 * math.log2(rows))
    searched: int = given.get("max_features") or features
    if given.get("tree_method") == "hist":
        preparing, per_row, per_node = 40, 1.2 * features, 400 * features
    else:
        preparing, per_row, per_node = 100, features + 3 * searched, 60 * searched
    per_level = rows * per_row + 4 * (rows + len(dataset.held_out.y))
    per_tree = 20_000 + levels * per_level + per_node * _nodes(rows, given)
    return 1e-9 * (preparing * rows * features + given.get("n_estimators", 1) * per_tree)


def _nodes(rows: int, given: dict[str, Any]) -> float:
    return min(2 ** (given["max_depth"] + 1), 1.3 * rows / given.get("min_samples_leaf", 1))


def check_budget(settings: Settings, dataset: Dataset, advice: str, copies: int = 1) -> None:
    """Refuse before the first fit if all methods together, `copies` times each, are too much."""
    every = [arguments(method, settings, dataset) for method in methods(dataset)]
    rows = len(dataset.train.y)
    nodes = copies * sum(given.get("n_estimators", 1) * _nodes(rows, given) for given in every)
    if nodes * NODE.itemsize > MAX_BYTES:
        raise CannotDraw(_("These trees would take too much memory.") + " " + advice)
    seconds = copies * sum(estimated_seconds(dataset, given) for given in every)
    if seconds > MAX_SECONDS:
        effort(seconds, advice)  # which refuses it, in the same words as on every page


def fit(method: str, settings: Settings, dataset: Dataset) -> Fitted:
    given = arguments(method, settings, dataset)

    def compute() -> Fitted:
        with effort(estimated_seconds(dataset, given), _(ADVICE)) as progress:
            model = FITTERS[method](*dataset.train, progress=progress, **given)
            training, validation = (
                through_stage(model.staged_errors(*rows), given.get("n_estimators", 1))
                for rows in (dataset.train, dataset.held_out)
            )
            return Fitted(model, Curves(training, validation))

    return dataset.remember(cache_key(method, settings, dataset), compute)


def fit_all(settings: Settings, dataset: Dataset) -> dict[str, Fitted]:
    check_budget(settings, dataset, _(ADVICE))
    return {method: fit(method, settings, dataset) for method in methods(dataset)}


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
