"""The library's estimator for each of our tree methods, with the same arguments."""

from typing import Any

import numpy as np

from gbviz.board.calls import Call, pipeline
from gbviz.board.fit import Arguments, Method
from gbviz.data.dataset import Dataset
from gbviz.models.boosting.weights import class_weights
from gbviz.models.loading.gaps import FAR

# Arguments that the libraries would assume anyway.
_DEFAULTS = {
    "min_samples_split": 2, "min_samples_leaf": 1, "subsample": 1, "colsample_bytree": 1,
    "reg_alpha": 0, "max_bin": 256, "base_score": None,
}  # fmt: skip


def has_gaps(dataset: Dataset) -> bool:
    return any(np.isnan(rows.X).any() for rows in (dataset.train, dataset.held_out))


def needs_doubling(method: Method[Any], dataset: Dataset) -> bool:
    """These two refuse NaN. Given each column twice, with its gaps once above all values and
    once below, a split can send them to either side, just as ours does."""
    return method.name in ("boosting", "adaboost") and has_gaps(dataset)


def class_path(method: Method[Any], dataset: Dataset) -> str:
    return method.library + ("Classifier" if dataset.classes else "Regressor")


def weighing(method: Method[Any], dataset: Dataset, arguments: Arguments) -> dict[str, Any]:
    """scikit-learn's boosting has no class weight, so its `fit` gets a weight for each row."""
    if method.name != "boosting" or "scale_pos_weight" not in arguments:
        return {}
    step = "gradientboostingclassifier__" if needs_doubling(method, dataset) else ""
    return {f"{step}sample_weight": class_weights(dataset.train.y, arguments["scale_pos_weight"])}


def tree_estimator(method: Method[Any], dataset: Dataset, arguments: Arguments) -> Call:
    keywords = {
        name: value
        for name, value in arguments.items()
        if name not in ("classify", "allow_missing", "tree_method", "engine")
        and (name, value) not in _DEFAULTS.items()
    }
    if method.name == "boosting":
        keywords.pop("scale_pos_weight", None)  # see `weighing`
    parts = []
    if method.name == "xgboost":
        keywords["tree_method"] = arguments.get("tree_method", "exact")
    elif method.name == "adaboost":
        parts = [
            Call("sklearn.tree.DecisionTreeClassifier", {"max_depth": keywords.pop("max_depth")})
        ]
    call = Call(class_path(method, dataset), keywords | {"random_state": 0}, parts)
    if not needs_doubling(method, dataset):
        return call
    fills = [{"strategy": "constant", "fill_value": far} for far in (FAR, -FAR)]
    imputers = [Call("sklearn.impute.SimpleImputer", fill) for fill in fills]
    return pipeline(Call("sklearn.pipeline.make_union", parts=imputers), call)
