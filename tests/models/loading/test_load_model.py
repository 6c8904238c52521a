import subprocess
import sys

import lightgbm
import numpy as np
import pandas as pd
import pytest
import xgboost
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from gbviz import load_model
from gbviz.models.boosting.grid import GridReplay
from tests.models.loading.fitted import (
    LIBRARIES,
    estimator,
    random_case,
    staged_by_library,
    table,
    target,
)

X, SIGNAL = table(np.random.default_rng(0), 300)
NEW = table(np.random.default_rng(1), 50)[0]


def close(ours, theirs):
    assert_allclose(ours, theirs, rtol=1e-6, atol=1e-5)


@pytest.mark.slow
@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("seed", range(18))
def test_every_stage_is_the_librarys_on_new_rows(library, seed):
    model, X, y, new = random_case(library, seed)
    run = load_model(model, X, y)
    theirs = staged_by_library(model, new, run.n_estimators)
    assert_allclose(run.staged_raw(new)[1:], theirs, atol=1e-5 if library == "xgboost" else 1e-12)
    if run.classes is None:
        close(run.predict(new), model.predict(new))
    else:
        close(run.predict_proba(new), model.predict_proba(new))


@pytest.mark.parametrize("library", ["classic", "histogram", "lightgbm"])
def test_text_labels_come_back(library):
    y = np.array(["low", "mid", "high"])[target(SIGNAL, 3)]
    model = estimator(library, 3).fit(X, y)
    assert_array_equal(load_model(model, X, y).predict(NEW), model.predict(NEW))


@pytest.mark.parametrize("library", LIBRARIES)
def test_rows_on_a_threshold_and_just_beside_it(library):
    model = estimator(library, 0).fit(X.to_numpy(), SIGNAL)
    run = load_model(model, X.to_numpy(), SIGNAL)
    cuts = run.nodes["threshold"][run.nodes["left"] > 0]
    edges = np.concatenate([cuts, np.nextafter(cuts, 9), np.nextafter(cuts, -9), cuts + 1e-7])
    new = np.tile(edges[:, None], 3)
    close(run.predict(new), model.predict(new))


@pytest.mark.parametrize("library", ["histogram", "xgboost", "lightgbm"])
def test_categories_are_matched_by_label_whatever_their_order(library):
    X, y = table(np.random.default_rng(2), 400, categories=True)
    settings = {"enable_categorical": True} if library == "xgboost" else {}
    model = estimator(library, 0, **settings).fit(X, y)
    run = load_model(model, X, y)
    assert run.categories
    close(run.predict(X.astype({"town": str, "floor": int}).iloc[:, ::-1]), model.predict(X))
    if library != "xgboost":  # which raises
        unseen = X.assign(town=pd.Categorical(["Oslo"] * len(X)))
        close(run.predict(unseen), model.predict(unseen))


def test_hundreds_of_categories_given_as_codes_also_on_a_grid():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(0, 400, 6000), rng.normal(size=6000)])
    y = rng.normal(size=400)[X[:, 0].astype(int)] + X[:, 1]
    model = estimator("lightgbm", 0, min_data_per_group=2, cat_smooth=1, max_bin=500)
    run = load_model(model.fit(X, y, categorical_feature=[0]), X, y)
    assert run.codes.max() > 255
    xs, ys = np.arange(-2.0, 420, 0.5)[4:], np.array([-1.0, 1.0])
    pairs = np.reshape(np.meshgrid(xs, ys), (2, -1)).T
    close(GridReplay(run, xs, ys).at(6)[0], model.predict(pairs))


def test_early_stopping_ends_where_the_models_own_predict_does():
    model = estimator("xgboost", 0, 200, early_stopping_rounds=3, learning_rate=0.9)
    model.fit(X[:200], SIGNAL[:200], eval_set=[(X[200:], SIGNAL[200:])], verbose=False)
    run, booster = load_model(model, X[:200], SIGNAL[:200]), model.get_booster()
    assert run.n_estimators == model.best_iteration + 1 < booster.num_boosted_rounds()
    close(run.predict(NEW), model.predict(NEW))
    whole = load_model(booster, X[:200], SIGNAL[:200])
    close(whole.predict(NEW), booster.predict(xgboost.DMatrix(NEW)))

    booster = lightgbm.train(
        {"verbose": -1, "learning_rate": 0.9, "early_stopping_round": 3, "num_threads": 1},
        lightgbm.Dataset(X[:200], SIGNAL[:200]),
        valid_sets=[lightgbm.Dataset(X[200:], SIGNAL[200:])],
        keep_training_booster=True,
    )
    run = load_model(booster, X[:200], SIGNAL[:200])
    assert run.n_estimators == booster.best_iteration < booster.num_trees()
    close(run.predict(NEW), booster.predict(NEW))


@pytest.mark.parametrize("library", ["classic", "xgboost", "lightgbm"])
@pytest.mark.filterwarnings("ignore:X does not have valid feature names")
def test_a_search_over_a_pipeline_with_sparse_columns(library):
    X, y = table(np.random.default_rng(3), 200, categories=True)
    columns = make_column_transformer(
        (OneHotEncoder(), ["town"]), (StandardScaler(), ["area"]), sparse_threshold=1
    )
    pipeline = make_pipeline(columns, "passthrough", make_pipeline(estimator(library, 0)))
    search = GridSearchCV(pipeline, {"passthrough": ["passthrough"]}, cv=2).fit(X, y)
    run = load_model(search, X, y)
    close(run.predict(X[::-1]), search.predict(X[::-1]))
    close(run.encoded().predict(run.data.features.T), search.predict(X))
    assert run.feature_names[-1] == "standardscaler__area"


def test_a_number_that_stands_for_missing():
    marked = X.mask(X > 1, -999.0)
    model = estimator("xgboost", 0, missing=-999.0).fit(marked, SIGNAL)
    close(load_model(model, marked, SIGNAL).predict(marked), model.predict(marked))


def test_a_very_lopsided_tree():
    X = np.arange(60.0)[:, None]
    y = X[:, 0] % 2  # each split can peel off only one row
    model = estimator("classic", 0, 2, max_depth=None).fit(X, y)
    run = load_model(model, X, y)
    assert run.nodes["depth"].max() > 25
    assert_allclose(run.predict(X + 0.25), model.predict(X + 0.25))


@pytest.mark.parametrize("library", LIBRARIES)
def test_trees_without_a_split(library):
    model = estimator(library, 0).fit(X * 0, SIGNAL)
    run = load_model(model, X * 0, SIGNAL)
    close(run.predict(NEW), model.predict(NEW))
    close(run.contributions(NEW)[:, -1], model.predict(NEW))


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (estimator("xgboost", 0, booster="dart", rate_drop=0.5), "dart"),
        (estimator("xgboost", 0, booster="gblinear"), "gblinear"),
        (estimator("xgboost", 0, num_parallel_tree=2), "forest"),
        (estimator("xgboost", 0, objective="count:poisson"), "count:poisson"),
        (estimator("xgboost", 0, objective=lambda y, F: (F - y, F * 0 + 1)), "function"),
        (estimator("xgboost", 0, objective="rank:pairwise"), "rank:pairwise"),
        (estimator("lightgbm", 0, boosting_type="dart"), "dart"),
        (estimator("lightgbm", 0, linear_tree=True), "linear"),
        (estimator("lightgbm", 0, reg_sqrt=True), "reg_sqrt"),
        (estimator("lightgbm", 3, objective="multiclassova"), "multiclassova"),
        (estimator("histogram", 0, loss="poisson"), "poisson"),
        (estimator("classic", 0, init=LinearRegression()), "init"),
        (RandomForestRegressor(2), "not RandomForestRegressor"),
    ],
)
def test_what_cannot_be_reproduced_is_refused_by_name(model, cause):
    y = target(SIGNAL, 3)
    with pytest.raises(ValueError, match=cause):
        load_model(model.fit(X, y), X, y)


@pytest.mark.parametrize("library", LIBRARIES)
def test_wrong_arguments_are_named(library):
    y = target(SIGNAL, 2)
    with pytest.raises(ValueError, match="not been fitted"):
        load_model(estimator(library, 2), X, y)
    model = estimator(library, 2).fit(X, y)
    with pytest.raises(ValueError, match="3 columns"):
        load_model(model, X.iloc[:, :2], y)
    with pytest.raises(ValueError, match="order"):
        load_model(model, X.iloc[:, ::-1], y)
    with pytest.raises(ValueError, match="one value for each"):
        load_model(model, X, y[1:])
    with pytest.raises(ValueError, match="y holds 2"):
        load_model(model, X, y + 1)


def test_a_model_that_predicts_otherwise_than_its_trees_is_refused():
    class Shifted(type(estimator("classic", 0))):
        def predict(self, X):
            return super().predict(X) + 1e-6

    with pytest.raises(ValueError, match="differ"):
        load_model(Shifted(n_estimators=3).fit(X, SIGNAL), X, SIGNAL)


def test_no_library_is_imported_until_its_model_is_loaded():
    code = "import sys, gbviz; assert not {'xgboost', 'lightgbm'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
