"""For any Fit, the library call that fits the same model, and why the two may differ."""

from typing import Any

import numpy as np

from gbviz.board.calls import Call, pipeline
from gbviz.board.estimators import class_path, has_gaps, needs_doubling, tree_estimator
from gbviz.board.fit import Fit
from gbviz.board.methods import CONSTANT, LogisticRegression, Penalized, tuning
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.models.boosting.run import Run
from gbviz.models.linear.logistic import MAX_ITERATIONS
from gbviz.models.linear.penalized import Scaler

TIGHT = {"tol": 1e-10, "max_iter": 100_000}  # scikit-learn's defaults stop a few digits short
ILL_CONDITIONED = 1e4


def library_of(fit: Fit[Any]) -> str:
    return "XGBoost" if fit.method.name == "xgboost" else "scikit-learn"


def has_trees(fit: Fit[Any]) -> bool:
    return isinstance(fit.run, Run)


def doubles_columns(fit: Fit[Any]) -> bool:
    return needs_doubling(fit.method, fit.dataset)


def draws_differently(fit: Fit[Any]) -> bool:
    """We draw scikit-learn's own samples of rows, but not its columns, nor XGBoost's."""
    recipe, n_features = fit.run.recipe, len(fit.dataset.feature_names)
    if fit.method.name == "xgboost":
        return recipe.subsample < 1 or (recipe.colsample < 1 and n_features > 1)
    return bool(fit.arguments.get("max_features", n_features) < n_features)


def is_binned(fit: Fit[Any]) -> bool:
    return fit.run.recipe.tree_method != "exact"


def merged_columns(fit: Fit[Any]) -> list[str]:
    """The features with different values that the libraries' float32 cannot tell apart."""
    pairs = zip(fit.dataset.feature_names, fit.run.data.reader.rounded, strict=True)
    return [name for name, is_safe in pairs if not is_safe]


def constant(dataset: Dataset) -> Call:
    return Call(class_path(CONSTANT, dataset))


def estimator(fit: Fit[Any], trees: int | None = None) -> Call:
    """`trees` stops an ensemble short."""
    if isinstance(fit.method, Penalized | LogisticRegression):
        return _linear(fit)
    if not has_trees(fit):
        return constant(fit.dataset)
    shortened = {"n_estimators": trees} if trees and "n_estimators" in fit.arguments else {}
    return tree_estimator(fit.method, fit.dataset, {**fit.arguments, **shortened})


def _linear(fit: Fit[Any]) -> Call:
    steps = [Call("sklearn.impute.SimpleImputer")] if has_gaps(fit.dataset) else []
    scaling = {} if fit.arguments.get("standardize", True) else {"with_std": False}
    steps.append(Call("sklearn.preprocessing.StandardScaler", scaling))
    keywords = tuning(fit) | {name: v for name, v in fit.arguments.items() if name == "l1_ratio"}
    if keywords.get("alpha") == 0:
        return pipeline(*steps, _least_squares(fit))
    limits = {"ridge": {}, "logistic": {"max_iter": MAX_ITERATIONS}}.get(fit.method.name, TIGHT)
    return pipeline(*steps, Call(fit.method.library, {**keywords, **limits}))


def _least_squares(fit: Fit[Any]) -> Call:
    """`LinearRegression` drops the directions that it finds too weak, and each version others."""
    if condition_number(fit.dataset, fit.arguments.get("standardize", True)) < ILL_CONDITIONED:
        return Call("sklearn.linear_model.LinearRegression")
    return Call("sklearn.linear_model.Ridge", {"alpha": 0, "solver": "svd"})


def condition_number(dataset: Dataset, standardize: bool = True) -> float:
    """Of the first training rows. A column that only repeats others does not count."""

    def compute() -> Floats:
        X = dataset.train.X[:1000]
        X = Scaler.learn(X, standardize)(X)
        return np.linalg.svd(X, compute_uv=False).astype(float)

    strengths = dataset.remember(("singular values", standardize), compute)
    present = strengths[strengths > 1e-13 * strengths[0]]
    return float(present[0] / present[-1]) if len(present) else 1.0
