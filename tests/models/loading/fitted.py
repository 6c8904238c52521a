"""Models of every library with random settings, and each library's own F at every stage."""

import lightgbm
import numpy as np
import pandas as pd
import xgboost
from sklearn import ensemble

TOWNS = ["Huế", "Vinh", "Đà Nẵng", "Bogor", "Medan", "Solo", "Cần Thơ"]
LIBRARIES = ["classic", "histogram", "xgboost", "lightgbm"]


def table(rng, n_rows, *, missing=False, categories=False):
    X = pd.DataFrame(
        {
            "area": rng.normal(size=n_rows),
            "tenths": rng.integers(-9, 10, n_rows) / 10,  # on XGBoost's very thresholds
            "age": rng.exponential(size=n_rows),
        }
    )
    signal = np.sin(2 * X["area"]) + X["tenths"] * X["age"] + rng.normal(0, 0.3, n_rows)
    if categories:  # each table lists its categories in an order of its own
        X.insert(1, "town", pd.Categorical(rng.choice(TOWNS, n_rows), rng.permutation(TOWNS)))
        X["floor"] = pd.Categorical(rng.choice([30, 10, 20], n_rows))
        signal += X["town"].isin(TOWNS[::2]) + 0.7 * (X["floor"] == 20)
    if missing:
        signal += 2 * (gaps := rng.random(n_rows) < 0.15)
        X.loc[gaps, "age"] = np.nan
        if categories:
            X.loc[rng.random(n_rows) < 0.1, "town"] = np.nan
    return X, signal.to_numpy()


def target(signal, n_classes):
    return pd.qcut(signal, n_classes, labels=False) if n_classes else signal


def estimator(library, n_classes, n_trees=6, **settings):
    kind = "Classifier" if n_classes else "Regressor"
    if library == "classic":
        return getattr(ensemble, f"GradientBoosting{kind}")(n_estimators=n_trees, **settings)
    if library == "histogram":
        return getattr(ensemble, f"HistGradientBoosting{kind}")(max_iter=n_trees, **settings)
    settings |= {"n_estimators": n_trees, "n_jobs": 1}
    if library == "xgboost":
        return getattr(xgboost, f"XGB{kind}")(**settings)
    return getattr(lightgbm, f"LGBM{kind}")(verbose=-1, **settings)


def random_settings(rng, library, n_classes, categories):
    choices = {"learning_rate": [0.05, 0.3, 1.0], "max_depth": [1, 3, 12], "random_state": [0, 7]}
    if library == "classic":
        losses = {
            0: ["squared_error", "absolute_error", "huber", "quantile"],
            2: ["log_loss", "exponential"],
        }
        choices |= {
            "loss": losses.get(n_classes, ["log_loss"]),
            "subsample": [1.0, 0.6],
            "max_features": [None, 1],
            "min_samples_leaf": [1, 0.05],
            "max_leaf_nodes": [None, 9],
            "n_iter_no_change": [None, 1],
            "init": [None, None, "zero"],
        }
    elif library == "histogram":
        choices |= {
            "l2_regularization": [0.0, 3.0],
            "early_stopping": [False, True],
            "max_bins": [255, 16],
            "min_samples_leaf": [2, 20],
        }
        if not n_classes:
            choices |= {"loss": ["squared_error", "absolute_error", "quantile"], "quantile": [0.8]}
    elif library == "xgboost":
        choices |= {
            "tree_method": ["hist", "approx"] + ["exact"] * (not categories),
            "subsample": [1.0, 0.6],
            "colsample_bytree": [1.0, 0.7],
            "gamma": [0, 1.5],
            "reg_lambda": [0, 1, 8],
            "reg_alpha": [0, 0.5],
            "base_score": [None, 0.3],
            "max_cat_to_onehot": [1, 4],
            "enable_categorical": [bool(categories)],
        }
    else:
        choices |= {
            "subsample": [1.0, 0.6],
            "subsample_freq": [0, 1],
            "num_leaves": [3, 40],
            "min_child_samples": [2, 20],
            "min_data_per_group": [5],
            "reg_lambda": [0, 3],
            "reg_alpha": [0, 0.5],
            "boost_from_average": [True, True, False],
            "zero_as_missing": [False, False, True],
        }
        if not n_classes:
            choices["objective"] = ["regression", "regression_l1", "quantile"]
    return {name: options[rng.integers(len(options))] for name, options in choices.items()}


def random_case(library, seed):
    """A fitted model, its X and y, and new rows that may lack any value."""
    rng, n_classes = np.random.default_rng(seed), (0, 2, 3)[seed % 3]
    missing, categories = (rng.random(2) < 0.5) & (library != "classic")
    X, signal = table(rng, 300, missing=missing, categories=categories)
    y = target(signal, n_classes)
    settings = random_settings(rng, library, n_classes, categories)
    new = table(rng, 60, missing=library != "classic", categories=categories)[0]
    if library == "xgboost" and categories:  # before 3.1 it matches categories by their codes
        new["town"] = new["town"].cat.set_categories(X["town"].cat.categories)
    return estimator(library, n_classes, **settings).fit(X, y), X, y, new


def staged_by_library(model, X, n_stages):
    stages = range(1, n_stages + 1)
    if isinstance(model, xgboost.XGBModel):
        return [model.predict(X, output_margin=True, iteration_range=(0, n)) for n in stages]
    if isinstance(model, lightgbm.LGBMModel):
        return [model.predict(X, raw_score=True, num_iteration=n) for n in stages]
    staged = getattr(model, "staged_decision_function", model.staged_predict)
    return [raw.squeeze() for raw in staged(X)]
