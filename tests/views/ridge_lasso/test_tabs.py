"""What each tab plots and prints, against scikit-learn and theory."""

import re
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LinearRegression, Ridge, lars_path
from sklearn.preprocessing import StandardScaler

from gbviz.board import wire
from gbviz.data.dataset import Rows
from gbviz.models.linear.stagewise import at_norms, boost_columns
from gbviz.pages import draw
from tests.views.ridge_lasso.page import MODELS, RIDGE_LASSO, TIGHT, numbers, page, scaled, value_at


def test_no_test_score_is_sent_until_an_alpha_is_committed():
    def other_test_rows(settings, table):
        dataset = RIDGE_LASSO.load(settings, None)
        return replace(
            dataset, held_out=Rows(dataset.held_out.X, -dataset.held_out.y), key=object()
        )

    for tab in RIDGE_LASSO.table["tab"].options.keys() - {"export"}:  # its files hold the rows
        drawn = page(f"tab={tab}")
        board = draw(replace(drawn.view, load=other_test_rows), drawn.settings)
        assert wire.to_json(wire.whole(drawn.view, drawn.settings, board)) == drawn.sent

    drawn = page("committed=0.2")
    assert "test R² is 0.891" in drawn.text("commit")
    assert "0.349 0.985" in drawn.text("candidates")
    assert value_at(drawn, "test", "test", 0.1) == pytest.approx(0.922, abs=5e-4)


def test_side_by_side_shares_lambda_and_lists_the_order_of_lars():
    drawn = page("data=diabetes&tab=compare&alpha=3")
    X, y = drawn.dataset.train
    Z = StandardScaler().fit_transform(X)
    for name, model in {"ridge": Ridge(3 * len(y)), "lasso": Lasso(3, **TIGHT)}.items():
        np.testing.assert_allclose(drawn.trace(name, "now")[1], model.fit(Z, y).coef_, atol=1e-6)
    alphas, _, coefs = lars_path(Z, y - y.mean(), method="lasso")
    steps = (coefs != 0).argmax(axis=1)
    listed = re.findall(r"\d+ ([a-z]\w+) ([\d.]+) ", drawn.text("entry"))
    assert [name for name, _ in listed] == [drawn.dataset.feature_names[j] for j in steps.argsort()]
    assert [float(a) for _, a in listed] == pytest.approx(alphas[np.sort(steps) - 1], rel=0.06)


def test_bias_and_variance_match_the_theory_of_least_squares_and_trade_off():
    def parts(alpha):
        return numbers(page(f"tab=bias&rows=60&junk=10&alpha={alpha}").panels["bias"].title)

    noise, bias, variance, total = parts(0)
    assert noise == 0.16 and bias < 0.003
    assert variance == pytest.approx(0.16 * 13 / (60 - 14), rel=0.2)
    assert total == pytest.approx(noise + bias + variance, abs=1e-3)
    assert parts(0.05)[2] < variance and parts(0.05)[1] > bias and parts(0.05)[3] < total
    assert "made-up data" in page("tab=bias&data=diabetes").text("bias")


@pytest.mark.parametrize("penalty", MODELS)
@pytest.mark.parametrize(("correlation", "point"), [(0.5, (2, 1)), (-0.9, (-1, 2.5))])
def test_the_ring_and_the_shape_touch_at_scikit_learns_solution(penalty, correlation, point):
    alpha, (w1, w2) = 16 if penalty == "ridge" else 0.4, point
    drawn = page(
        f"tab=geometry&penalty={penalty}&alpha={alpha}&correlation={correlation}&w1={w1}&w2={w2}"
    )
    gram = np.array([[1, correlation], [correlation, 1]])
    X = np.tile([[1, 1], [1, -1], [-1, 1], [-1, -1]], (10, 1)) @ np.linalg.cholesky(gram).T
    w = MODELS[penalty](alpha).fit(X, X @ point).coef_
    solution, ring, shape = (
        np.column_stack(drawn.trace(f"plane {penalty}", name))
        for name in ("solution", "ring", "penalty")
    )
    np.testing.assert_allclose(solution[0], w, atol=1e-6)

    def loss(points):
        return ((X @ (points - point).T) ** 2).mean(axis=0)

    def size(points):
        rho = {"ridge": 0, "lasso": 1, "elastic_net": 0.5}[penalty]
        return (rho * np.abs(points) + (1 - rho) / 2 * points**2).sum(axis=1)

    np.testing.assert_allclose(loss(ring), loss(solution)[0], rtol=0.01)
    np.testing.assert_allclose(size(shape), size(solution)[0], rtol=0.01)
    assert loss(shape).min() > 0.99 * loss(solution)[0]


@pytest.mark.parametrize("query", ["alpha=1", "penalty=ridge&alpha=40"])
def test_orthonormal_columns(query):
    drawn = page(f"tab=shrinkage&{query}")
    assert drawn.trace("rules", "ridge w")[1] == pytest.approx([1.5, 0.25, -0.6])
    assert drawn.trace("rules", "lasso w")[1] == pytest.approx([2, 0, -0.2])


@pytest.mark.parametrize(("correlation", "sweeps"), [(0, 1), (0.5, 6), (0.9, 33), (0.99, 337)])
def test_correlation_makes_coordinate_descent_zigzag(correlation, sweeps):
    title = page(f"tab=descent&alpha=0.3&correlation={correlation}").panels["descent"].title
    assert f"after {sweeps} sweep" in title


def test_each_update_shows_its_arithmetic():
    text = page("tab=descent&alpha=0.3&update=2").text("arithmetic")
    assert "z = 2 − 0.5 × 2.2 = 0.9" in text and "w₂ = 0.9 − 0.3 = 0.6" in text
    assert "drops out" in page("tab=descent&alpha=1.8&update=2").text("arithmetic")
    assert "2.5 / 1 + 1 = 1.25" in page("tab=descent&penalty=ridge&alpha=40&update=1").text(
        "arithmetic"
    )


def test_lambda_lifts_the_eigenvalues():
    drawn = page("tab=eigenvalues&penalty=ridge&alpha=3")
    Z = StandardScaler().fit_transform(drawn.dataset.train.X)
    lifted = Z.T @ Z + 3 * np.eye(32)
    expected = np.linalg.eigvalsh(lifted)[::-1]
    np.testing.assert_allclose(drawn.trace("eigenvalues", "lifted")[1], expected, rtol=1e-6)
    freedom = np.trace(Z @ np.linalg.solve(lifted, Z.T))
    assert drawn.trace("kept", "kept")[1].sum() == pytest.approx(freedom)
    assert "bottom: 13." in page("tab=eigenvalues&junk=50").text("condition")


def test_units_matter_only_on_raw_columns_and_a_penalized_intercept_falls_short():
    drawn = page("tab=units&penalty=ridge&junk=0&standardize=0&alpha=1000")
    km, metres, first, second = numbers(drawn.text("slopes"))
    assert (km, metres) == pytest.approx((-0.058, -0.175), abs=5e-4) and first == second
    X, y = drawn.dataset.train
    with_ones = Ridge(1000, fit_intercept=False).fit(np.c_[X - X.mean(axis=0), np.ones(40)], y)
    assert numbers(drawn.text("intercept"))[5:7] == pytest.approx(
        [y.mean(), with_ones.coef_[-1]], rel=1e-3
    )


def test_twins():
    drawn = page("data=twins&tab=twins&alpha=0.3")
    swings, shares, picks, keeps = (
        np.array(drawn.trace(f"twins {name}", "samples"))
        for name in ("least squares", *["ridge", "lasso", "elastic_net"])
    )
    assert swings[0].std() > 5 and swings.sum(axis=0).std() < 0.3
    assert np.abs(shares[0] - shares[1]).max() < 0.05
    assert (np.count_nonzero(picks, axis=0) == 1).mean() > 0.85
    assert keeps.all()


def test_the_polynomial_calms_down():
    wild, calm = (page(f"data=polynomial&penalty=ridge&alpha={alpha}") for alpha in (0, 0.1))
    x, curve = calm.trace("curve", "model")
    model = scaled(Ridge(0.1)).fit(*calm.dataset.train)
    np.testing.assert_allclose(curve, model.predict(x[:, None] ** np.arange(1, 13)), atol=1e-5)
    travel = [np.abs(np.diff(drawn.trace("curve", "model")[1])).sum() for drawn in (wild, calm)]
    assert travel[0] > 2 * travel[1]


def test_a_boosting_step_is_a_small_share_of_the_best_single_column():
    X, y = load_diabetes(return_X_y=True)
    y, w = y - y.mean(), np.zeros(10)
    for ours in islice(boost_columns(X, y, 0.3), 25):
        np.testing.assert_allclose(ours, w, atol=1e-8)
        fits = [LinearRegression().fit(X[:, [j]], y - X @ w) for j in range(10)]
        best = np.argmax([fit.score(X[:, [j]], y - X @ w) for j, fit in enumerate(fits)])
        w[best] += 0.3 * fits[best].coef_[0]


def test_boosting_is_nearly_the_lasso():
    X, y = load_diabetes(return_X_y=True)
    Z, y = StandardScaler().fit_transform(X), y - y.mean()
    lasso = lars_path(Z, y, method="lasso")[2].T
    for rate, steps, gap in [(0.01, 1000, 0.11), (0.1, 100, 1.25)]:
        boosted = np.array(list(islice(boost_columns(Z, y, rate), steps + 1)))
        found = np.abs(boosted - at_norms(lasso, np.abs(boosted).sum(axis=1))).max()
        assert found == pytest.approx(gap, rel=0.15)
