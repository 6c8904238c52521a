"""For any Fit, the library call that fits the same model, and why the two may differ."""

from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import ADABOOST, TREE, LogisticRegression, Penalized, tuning
from gbviz.data.dataset import Dataset
from gbviz.export.calls import Call, pipeline
from gbviz.models.boosting.run import Run
from gbviz.models.linear.logistic import MAX_ITERATIONS

FAR = 1e30  # beyond any real value, and still a float32
TIGHT = {"tol": 1e-10, "max_iter": 100_000}  # scikit-learn's defaults stop a few digits short

# Arguments that the libraries would assume anyway.
_DEFAULTS = {
    "min_samples_split": 2, "min_samples_leaf": 1, "subsample": 1, "colsample_bytree": 1,
    "reg_alpha": 0, "max_bin": 256, "base_score": None,
}  # fmt: skip


def has_gaps(dataset: Dataset) -> bool:
    return any(np.isnan(rows.X).any() for rows in (dataset.train, dataset.held_out))


def library_of(fit: Fit[Any]) -> str:
    return "XGBoost" if fit.method.name == "xgboost" else "scikit-learn"


def has_trees(fit: Fit[Any]) -> bool:
    return isinstance(fit.run, Run)


def doubles_columns(fit: Fit[Any]) -> bool:
    """These two refuse NaN. Given each column twice, with its gaps once above all values and
    once below, a split can send them to either side, just as ours does."""
    return fit.method.name in ("boosting", "adaboost") and has_gaps(fit.dataset)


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
    path = fit.method.library + ("Classifier" if fit.dataset.classes else "Regressor")
    if not has_trees(fit):
        return Call(path)
    keywords = {
        name: trees or value if name == "n_estimators" else value
        for name, value in fit.arguments.items()
        if name not in ("classify", "allow_missing", "tree_method")
        and (name, value) not in _DEFAULTS.items()
    }
    parts = []
    if fit.method.name == "xgboost":
        keywords["tree_method"] = fit.run.recipe.tree_method
    elif fit.method is ADABOOST:
        parts = [Call(f"{TREE.library}Classifier", {"max_depth": keywords.pop("max_depth")})]
    call = Call(path, keywords | {"random_state": 0}, parts)
    if not doubles_columns(fit):
        return call
    fills = [{"strategy": "constant", "fill_value": far} for far in (FAR, -FAR)]
    imputers = [Call("sklearn.impute.SimpleImputer", fill) for fill in fills]
    return pipeline(Call("sklearn.pipeline.make_union", parts=imputers), call)


def _linear(fit: Fit[Any]) -> Call:
    steps = [Call("sklearn.impute.SimpleImputer")] if has_gaps(fit.dataset) else []
    scaling = {} if fit.arguments.get("standardize", True) else {"with_std": False}
    steps.append(Call("sklearn.preprocessing.StandardScaler", scaling))
    keywords = tuning(fit) | {name: v for name, v in fit.arguments.items() if name == "l1_ratio"}
    if keywords.get("alpha") == 0:
        return pipeline(*steps, Call("sklearn.linear_model.LinearRegression", {"tol": 1e-14}))
    limits = {"ridge": {}, "logistic": {"max_iter": MAX_ITERATIONS}}.get(fit.method.name, TIGHT)
    return pipeline(*steps, Call(fit.method.library, {**keywords, **limits}))
