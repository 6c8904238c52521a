"""The models on a screen, each with the library call that fits the same one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.export.calls import Call, pipeline
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import Curves
from gbviz.models.ensembles.ensemble import Ensemble

FAR = 1e30  # beyond any real value, and still a float32
TIGHT = {"tol": 1e-10, "max_iter": 100_000}  # scikit-learn's defaults stop a few digits short

_ONLY_CENTRE = {"with_std": False}
_TREE_ESTIMATORS = {
    "tree": "sklearn.tree.DecisionTree",
    "forest": "sklearn.ensemble.RandomForest",
    "adaboost": "sklearn.ensemble.AdaBoost",
    "boosting": "sklearn.ensemble.GradientBoosting",
    "xgboost": "xgboost.XGB",
}
_LINEAR_ESTIMATORS = {
    "ridge": "Ridge",
    "lasso": "Lasso",
    "elastic_net": "ElasticNet",
    "logistic": "LogisticRegression",
}
# Arguments that the libraries would assume anyway.
_DEFAULTS = {
    "min_samples_split": 2, "min_samples_leaf": 1, "subsample": 1, "colsample_bytree": 1,
    "reg_alpha": 0, "max_bin": 256, "base_score": None,
}  # fmt: skip


def has_gaps(dataset: Dataset) -> bool:
    return any(np.isnan(rows.X).any() for rows in (dataset.train, dataset.held_out))


def for_task(stem: str, dataset: Dataset) -> str:
    return stem + ("Classifier" if dataset.classes else "Regressor")


@dataclass(frozen=True, eq=False)
class Trees:
    name: str
    kind: str  # a key of _TREE_ESTIMATORS
    dataset: Dataset
    arguments: Mapping[str, Any]  # of our own fit
    fitted: Ensemble
    curves: Curves

    @property
    def run(self) -> Run:
        return self.fitted.run

    @property
    def library(self) -> str:
        return "XGBoost" if self.kind == "xgboost" else "scikit-learn"

    def with_trees(self, count: int) -> "Trees":
        """For a library call that stops after `count` trees. The single tree stays as it is."""
        if self.kind == "tree":
            return self
        return replace(self, arguments={**self.arguments, "n_estimators": count})

    @cached_property
    def doubles_columns(self) -> bool:
        """These two refuse NaN. Given each column twice, with its gaps once above all values and
        once below, a split can send them to either side, just as ours does."""
        return self.kind in ("boosting", "adaboost") and has_gaps(self.dataset)

    @property
    def draws_differently(self) -> bool:
        """We draw scikit-learn's own samples of rows, but not its columns, nor XGBoost's."""
        recipe, n_features = self.run.recipe, len(self.dataset.feature_names)
        if self.kind == "xgboost":
            return recipe.subsample < 1 or (recipe.colsample < 1 and n_features > 1)
        return bool(self.arguments.get("max_features", n_features) < n_features)

    @property
    def is_binned(self) -> bool:
        return self.run.recipe.tree_method != "exact"

    @property
    def merged_columns(self) -> list[str]:
        """The features with different values that the libraries' float32 cannot tell apart."""
        rounded = self.run.data.reader.rounded
        return [
            name for name, ok in zip(self.dataset.feature_names, rounded, strict=True) if not ok
        ]

    @cached_property
    def estimator(self) -> Call:
        keywords = {
            name: value
            for name, value in self.arguments.items()
            if name not in ("classify", "allow_missing", "tree_method")
            and (name, value) not in _DEFAULTS.items()
        }
        parts = []
        if self.kind == "xgboost":
            keywords["tree_method"] = self.run.recipe.tree_method
        elif self.kind == "adaboost":
            depth = {"max_depth": keywords.pop("max_depth")}
            parts = [Call("sklearn.tree.DecisionTreeClassifier", depth)]
        path = for_task(_TREE_ESTIMATORS[self.kind], self.dataset)
        estimator = Call(path, keywords | {"random_state": 0}, parts)
        if not self.doubles_columns:
            return estimator
        fills = [{"strategy": "constant", "fill_value": far} for far in (FAR, -FAR)]
        imputers = [Call("sklearn.impute.SimpleImputer", fill) for fill in fills]
        return pipeline(Call("sklearn.pipeline.make_union", parts=imputers), estimator)


@dataclass(frozen=True, eq=False)
class Linear:
    name: str
    kind: str  # a key of _LINEAR_ESTIMATORS
    dataset: Dataset
    arguments: Mapping[str, Any]  # alpha and perhaps l1_ratio, or C
    standardize: bool
    coefs: Floats  # (outputs, features), on the scale that was penalized
    predict: Callable[[Floats], Floats]  # numbers, or a column of probabilities per class

    library = "scikit-learn"

    @cached_property
    def estimator(self) -> Call:
        steps = [Call("sklearn.impute.SimpleImputer")] if has_gaps(self.dataset) else []
        steps.append(
            Call("sklearn.preprocessing.StandardScaler", {} if self.standardize else _ONLY_CENTRE)
        )
        name, keywords = _LINEAR_ESTIMATORS[self.kind], dict(self.arguments)
        if keywords.get("alpha") == 0:
            name, keywords = "LinearRegression", {"tol": 1e-14}
        elif self.kind in ("lasso", "elastic_net"):
            keywords |= TIGHT
        return pipeline(*steps, Call(f"sklearn.linear_model.{name}", keywords))


Model = Trees | Linear
