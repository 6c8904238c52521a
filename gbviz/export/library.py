"""For any Fit, the library call that fits the same model, and why the two may differ."""

from typing import Any

from gbviz.board.calls import Call, pipeline
from gbviz.board.estimators import class_path, has_gaps, needs_doubling, tree_estimator
from gbviz.board.fit import Fit
from gbviz.board.methods import LogisticRegression, Penalized, tuning
from gbviz.models.boosting.run import Run
from gbviz.models.linear.logistic import MAX_ITERATIONS

TIGHT = {"tol": 1e-10, "max_iter": 100_000}  # scikit-learn's defaults stop a few digits short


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


def estimator(fit: Fit[Any], trees: int | None = None) -> Call:
    """`trees` stops an ensemble short."""
    if isinstance(fit.method, Penalized | LogisticRegression):
        return _linear(fit)
    if not has_trees(fit):
        return Call(class_path(fit.method, fit.dataset))
    shortened = {"n_estimators": trees} if trees and "n_estimators" in fit.arguments else {}
    return tree_estimator(fit.method, fit.dataset, {**fit.arguments, **shortened})


def _linear(fit: Fit[Any]) -> Call:
    steps = [Call("sklearn.impute.SimpleImputer")] if has_gaps(fit.dataset) else []
    scaling = {} if fit.arguments.get("standardize", True) else {"with_std": False}
    steps.append(Call("sklearn.preprocessing.StandardScaler", scaling))
    keywords = tuning(fit) | {name: v for name, v in fit.arguments.items() if name == "l1_ratio"}
    if keywords.get("alpha") == 0:
        return pipeline(*steps, Call("sklearn.linear_model.LinearRegression", {"tol": 1e-14}))
    limits = {"ridge": {}, "logistic": {"max_iter": MAX_ITERATIONS}}.get(fit.method.name, TIGHT)
    return pipeline(*steps, Call(fit.method.library, {**keywords, **limits}))
