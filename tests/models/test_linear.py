"""`fit_path` against scikit-learn, reference values, and the conditions that define an optimum."""

import numpy as np
import pandas as pd
import pytest
from sklearn.impute import SimpleImputer
from sklearn.linear_model import ElasticNet, Lasso, LassoCV, LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler

from gbviz import fit_path
from gbviz.data.built_in import catalogue

TIGHT = {"tol": 1e-13, "max_iter": 1_000_000}
MODELS = {
    "ridge": Ridge(),
    "lasso": Lasso(**TIGHT),
    "elastic_net": ElasticNet(l1_ratio=0.5, **TIGHT),
}
HOUSES = catalogue.load("houses", 40, 0.4, 1, junk=30)


def pipeline(penalty, standardize=True):
    scale = StandardScaler() if standardize else "passthrough"
    return Pipeline([("fill", SimpleImputer()), ("scale", scale), ("model", MODELS[penalty])])


def r2(path, rows):
    return [r2_score(rows.y, predictions) for predictions in path.predict(rows.X)]


def test_the_houses_are_the_reference_table():
    rng = np.random.default_rng(1)
    area, distance = rng.uniform(30, 120, 100), rng.uniform(1, 15, 100)
    X = np.column_stack([area, distance, rng.normal(size=(100, 30))])
    y = 0.05 * area - 0.15 * distance + 1 + rng.normal(0, 0.4, 100)
    np.testing.assert_array_equal(np.vstack([HOUSES.train.X, HOUSES.held_out.X]), X)
    np.testing.assert_allclose(np.r_[HOUSES.train.y, HOUSES.held_out.y], y)


def test_least_squares_and_ridge_on_the_houses():
    path = fit_path(*HOUSES.train, "ridge", [0, 0.1, 1, 3, 10, 30, 100])
    train = [0.985, 0.985, 0.982, 0.974, 0.934, 0.814, 0.547]
    test = [0.349, 0.644, 0.839, 0.839, 0.764, 0.603, 0.356]
    assert r2(path, HOUSES.train) == pytest.approx(train, abs=5e-4)
    assert r2(path, HOUSES.held_out) == pytest.approx(test, abs=5e-4)
    assert path.coefs[0, :2] == pytest.approx([1.15, -0.79], abs=5e-3)
    assert np.abs(path.coefs[0, 2:]).max() == pytest.approx(0.44, abs=5e-3)


def test_the_lasso_finds_the_two_true_columns():
    path = fit_path(*HOUSES.train, "lasso", [0.2])
    assert np.flatnonzero(path.coefs[0]).tolist() == [0, 1]
    assert path.coefs[0, :2] == pytest.approx([1.037, -0.408], abs=5e-4)
    assert r2(path, HOUSES.held_out) == pytest.approx([0.891], abs=5e-4)


@pytest.mark.parametrize(
    ("penalty", "scoring", "alpha", "test"),
    [
        ("ridge", "r2", 3.162, 0.837),
        ("lasso", "r2", 0.03162, 0.925),
        ("lasso", "neg_mean_squared_error", 0.1, 0.922),
    ],
)
def test_cross_validation_on_the_houses(penalty, scoring, alpha, test):
    path = fit_path(*HOUSES.train, penalty, np.logspace(-3, 3, 13), scoring=scoring)
    assert path.best_alpha == pytest.approx(alpha, rel=1e-3)
    assert r2(path, HOUSES.held_out)[path.best_index] == pytest.approx(test, abs=5e-4)
    if alpha == 0.03162:
        assert np.count_nonzero(path.coefs[path.best_index]) == 14


@pytest.mark.parametrize(("per_km", "expected"), [(1, -0.058), (1000, -0.175)])
def test_units_matter_without_standardizing(per_km, expected):
    X = HOUSES.train.X[:, :2] * [1, per_km]
    path = fit_path(X, HOUSES.train.y, "ridge", [1000], standardize=False)
    assert path.coefs[0, 1] * per_km == pytest.approx(expected, abs=5e-4)


def test_ridge_differs_between_tools():
    X, y = [[-1], [-1], [1], [1]], [-3, -1, 1, 3]
    assert fit_path(X, y, "ridge", [1], cv=None).coefs[0, 0] == pytest.approx(1.6)
    assert fit_path(X, y, "elasticnet", [1], 0, cv=None).coefs[0, 0] == pytest.approx(1.0)


def test_the_path_agrees_with_the_fit_because_it_centres():
    path = fit_path([[4], [4], [6], [6]], [7, 9, 11, 13], alphas=[1], standardize=False, cv=None)
    assert (path.coefs[0, 0], path.intercepts[0]) == pytest.approx((1.0, 5.0))
    assert path.cv_error is path.best_alpha is path.one_se_alpha is None


@pytest.mark.parametrize("penalty", MODELS)
@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("shape", [(43, 6), (23, 40)])
def test_paths_and_folds_equal_the_pipeline(penalty, standardize, shape):
    rng = np.random.default_rng(0)
    X = rng.normal(3, 1, shape) * rng.uniform(0.5, 4, shape[1])
    y = X[:, 0] - X[:, 1] + rng.normal(size=len(X))
    X[rng.random(shape) < 0.05], X[:, 2] = np.nan, 0.1
    alphas = [0.3, 30, 0.05, 2, 0.3]
    path = fit_path(X, y, penalty, alphas, standardize=standardize, cv=4, fill_missing=True)
    model = pipeline(penalty, standardize)
    search = GridSearchCV(model, {"model__alpha": alphas}, scoring="neg_mean_squared_error", cv=4)
    results = search.fit(X, y).cv_results_
    assert path.alphas.tolist() == alphas
    assert path.best_alpha == search.best_params_["model__alpha"]
    np.testing.assert_allclose(path.cv_error, -results["mean_test_score"], rtol=1e-8)
    np.testing.assert_allclose(path.fold_errors[3], -results["split3_test_score"], rtol=1e-8)
    for i, alpha in enumerate(alphas):
        predictions = model.set_params(model__alpha=alpha).fit(X, y).predict(X)
        np.testing.assert_allclose(path.coefs[i], model[-1].coef_, atol=1e-8)
        np.testing.assert_allclose(path.predict(X, i), predictions, atol=1e-7)
        assert path.intercepts[i] == pytest.approx(model[-1].intercept_, abs=1e-7)
        assert path.train_error[i] == pytest.approx(np.mean((y - predictions) ** 2), abs=1e-8)


def test_default_alphas_and_the_one_standard_error_rule():
    X, y = catalogue.load("diabetes", 200, 0, 0).train
    path, theirs = fit_path(X, y, standardize=False), LassoCV(**TIGHT).fit(X, y)
    np.testing.assert_allclose(path.alphas, theirs.alphas_)
    assert path.best_alpha == pytest.approx(theirs.alpha_)
    means = theirs.mse_path_.mean(axis=1)
    limit = means.min() + pd.Series(theirs.mse_path_[means.argmin()]).sem()
    assert path.one_se_alpha == pytest.approx(theirs.alphas_[means <= limit].max())


def awkward_table(kind, rng):
    rows, columns = rng.integers(3, 40), rng.integers(1, 60)
    X = rng.normal(size=(rows, columns))
    return {
        "plain": X,
        "ties": np.sign(X),
        "duplicates": np.c_[np.full(rows, 0.1), X[:, rng.integers(0, columns, columns)]],
        "twins": X[:, :1] + 1e-3 * X,
        "powers": np.tanh(X[:, :1]) ** np.arange(1, 13),
    }[kind]


@pytest.mark.parametrize("kind", ["plain", "ties", "duplicates", "twins", "powers"])
@pytest.mark.parametrize("l1_ratio", [1, 1 - 1e-9, 0.5, 0.01, 0])
def test_awkward_tables_with_a_target_in_the_millions_reach_the_optimum(kind, l1_ratio):
    rng = np.random.default_rng(0)
    alphas = np.logspace(7, -1, 25)[:, None]
    for _ in range(25):
        X = awkward_table(kind, rng)
        y = 1e6 * (5 + X[:, -1] + rng.integers(0, 3, len(X)))
        w = fit_path(X, y, "elastic_net", alphas.ravel(), l1_ratio, cv=None).coefs
        Z = StandardScaler().fit_transform(X)
        pull = (y - y.mean() - w @ Z.T) @ Z / len(y) - alphas * (1 - l1_ratio) * w
        l1 = alphas * l1_ratio
        violation = np.where(w == 0, np.abs(pull) - l1, np.abs(pull - l1 * np.sign(w)))
        assert violation.max() < 1e-9 * 1e6


def test_of_identical_columns_the_lasso_keeps_the_first_and_the_others_share():
    x = np.random.default_rng(0).normal(size=(30, 1))
    X, y = np.hstack([x, x, np.ones_like(x)]), 2 * x[:, 0]
    assert not fit_path(X, y, "lasso").coefs[:, 1:].any()
    for penalty in ("ridge", "elastic_net"):
        first, second, constant = fit_path(X, y, penalty).coefs.T
        np.testing.assert_allclose(first, second, atol=1e-9)
        assert not constant.any()


@pytest.mark.parametrize("penalty", MODELS)
@pytest.mark.parametrize("shape", [(9000, 5), (10, 30)])
def test_alpha_zero_is_least_squares(penalty, shape):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=shape), rng.normal(size=shape[0])
    path = fit_path(X, y, penalty, [0], standardize=False, cv=None)
    np.testing.assert_allclose(path.coefs[0], LinearRegression().fit(X, y).coef_, atol=1e-10)


@pytest.mark.parametrize("penalty", MODELS)
def test_a_constant_target_needs_no_coefficient(penalty):
    path = fit_path(HOUSES.train.X, np.full(40, 0.1), penalty, scoring="r2")
    assert not path.coefs.any()
    np.testing.assert_allclose(path.predict(HOUSES.held_out.X), 0.1)


def test_a_data_frame_is_read_by_name_and_progress_is_reported():
    frame, shares = pd.DataFrame(HOUSES.train.X[:, :3], columns=list("abc")), []
    path = fit_path(frame, HOUSES.train.y, progress=shares.append)
    raw = path.raw_coefs[50] @ (frame - frame.mean()).T + HOUSES.train.y.mean()
    np.testing.assert_allclose(path.predict(frame[list("cab")], 50), raw)
    assert shares == sorted(shares) and 0 < shares[0] < shares[-1] <= 1
    with pytest.raises(ValueError, match="columns"):
        path.predict(frame[["a", "b"]])


@pytest.mark.parametrize(
    "bad",
    [
        {"penalty": "l2"},
        {"alphas": []},
        {"alphas": [-1]},
        {"alphas": [np.nan]},
        {"alphas": [[1, 2]]},
        {"alphas": "many"},
        {"l1_ratio": 1.5},
        {"standardize": "no"},
        {"cv": 1},
        {"cv": 41},
        {"cv": 21, "scoring": "r2"},
        {"scoring": "accuracy"},
        {"X": np.full((40, 2), np.nan)},
        {"X": np.full((40, 2), 1e200)},
        {"X": np.zeros(40)},
        {"y": np.zeros(39)},
    ],
)
def test_a_bad_argument_is_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} "):
        fit_path(**{"X": HOUSES.train.X, "y": HOUSES.train.y} | bad)
