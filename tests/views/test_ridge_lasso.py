"""What the Ridge and lasso page plots and prints, against scikit-learn and reference values."""

import re
from dataclasses import replace
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.datasets import load_diabetes
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge, lars_path
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from gbviz import fit_path
from gbviz.board import wire
from gbviz.board.effort import CannotDraw
from gbviz.data.built_in import catalogue
from gbviz.data.built_in.linear_sets import houses
from gbviz.data.dataset import Dataset, Rows
from gbviz.models.linear.stagewise import at_norms, boost_columns
from gbviz.pages import VIEWS, draw
from tests.boards import Drawn

RIDGE_LASSO = VIEWS["ridge-lasso"]
TIGHT = {"tol": 1e-12, "max_iter": 1_000_000}
MODELS = {
    "ridge": lambda alpha: Ridge(alpha),
    "lasso": lambda alpha: Lasso(alpha, **TIGHT),
    "elastic_net": lambda alpha: ElasticNet(alpha, **TIGHT),
}


@pytest.fixture(autouse=True, scope="module")
def one_thread():
    """On a busy machine, BLAS threads spend far longer waiting for each other than working."""
    with threadpool_limits(1):
        yield


def page(query=""):
    drawn = Drawn(f"/ridge-lasso?{query}")
    assert not drawn.problems
    return drawn


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def numbers(text):
    return [float(found) for found in re.findall(r"(?<![\w.])-?\d+\.?\d*(?:e[-+]\d+)?", text)]


def value_at(drawn, panel, name, alpha):
    x, y = drawn.trace(panel, name)
    return y[np.isclose(x, alpha, rtol=1e-6)].item()


def test_the_page_opens_on_the_houses_at_the_best_round_alpha():
    drawn = page()
    assert drawn.dataset is catalogue.load("houses", 40, 0.4, 1, junk=30)
    ticks = drawn.board.cursor.ticks
    assert ticks[0] == 0 and ticks == sorted(ticks)
    assert all(tick == float(f"{tick:.2g}") for tick in ticks)
    assert drawn.board.cursor.value == fit_path(*drawn.dataset.train, alphas=ticks).best_alpha
    assert "scores best here" in drawn.text()


def test_more_or_less_junk_changes_no_other_number():
    few, many, most = (houses(np.random.default_rng(1), 50, 0.4, junk) for junk in (3, 40, 90))
    np.testing.assert_array_equal(few.y, most.y)
    np.testing.assert_array_equal(few.X, most.X[:, :5])
    np.testing.assert_array_equal(many.X, most.X[:, :42])


@pytest.mark.parametrize("penalty", MODELS)
@pytest.mark.parametrize("alpha", [0.2, 0.123])
def test_the_first_screen_equals_scikit_learn_on_a_tick_and_between_ticks(penalty, alpha):
    drawn = page(f"penalty={penalty}&alpha={alpha}")
    X, y = drawn.dataset.train
    model = scaled(MODELS[penalty](alpha)).fit(X, y)
    w, rss = model[-1].coef_, ((y - model.predict(X)) ** 2).sum()
    np.testing.assert_allclose(drawn.trace("path", "now")[1], w[:2], atol=1e-6)
    assert drawn.trace("bars", "distance")[0][1] == pytest.approx(w[1], abs=1e-6)
    np.testing.assert_allclose(drawn.trace("bars", "others")[0][1::4], w[2:], atol=1e-3)
    np.testing.assert_allclose(drawn.trace("bars", "truth")[0][::3], [0.05, -0.15] * X.std(0)[:2])
    assert drawn.panels["bars"].title.startswith(f"{np.count_nonzero(w)} of 32")

    folds = -cross_val_score(model, X, y, scoring="neg_mean_squared_error")
    assert numbers(drawn.text())[:2] == pytest.approx([rss / 40, folds.mean()], rel=5e-3)
    assert numbers(drawn.text("commit").partition("alone.")[2])[:5] == pytest.approx(
        folds, rel=5e-3
    )
    objective = {
        "ridge": rss + alpha * w @ w,
        "lasso": rss / 80 + alpha * np.abs(w).sum(),
        "elastic_net": rss / 80 + alpha * (np.abs(w).sum() / 2 + w @ w / 4),
    }[penalty]
    assert f"= {objective:.3g}" in drawn.text("objective")
    assert f"alpha is {alpha:.3g}" in drawn.text("objective")
    assert penalty == "ridge" or f"λ is {40 * alpha:.3g}" in drawn.text("objective")
    if alpha == 0.2:
        assert value_at(drawn, "path", "area", alpha) == pytest.approx(w[0], abs=1e-3)
        assert value_at(drawn, "cv", "validation", alpha) == pytest.approx(folds.mean(), rel=1e-6)


@pytest.mark.parametrize("data", ["houses", "twins", "polynomial", "diabetes"])
@pytest.mark.parametrize("penalty", MODELS)
@pytest.mark.parametrize("standardize", [0, 1])
def test_the_cursor_runs_from_least_squares_to_the_mean(data, penalty, standardize):
    query = f"data={data}&penalty={penalty}&standardize={standardize}"
    drawn = page(query)
    (X, y), training = drawn.dataset.train, drawn.trace("cv", "training")[1]
    Z = np.c_[StandardScaler().fit_transform(X), np.ones(len(y))]
    assert training[0] == pytest.approx(np.linalg.lstsq(Z, y)[1] / len(y), rel=1e-4)
    assert training[-1] == pytest.approx(y.var(), rel=0.05)
    assert 40 <= len(drawn.board.cursor.ticks) <= 90


def test_the_norm_axis_and_the_counts_along_the_top():
    x, y = page("alpha=0.2&axis=norm").trace("path", "now")
    assert x[0] == pytest.approx(np.abs(y).sum()) == pytest.approx(1.037 + 0.408, abs=1e-3)
    drawn = page()
    counts = next(t for t in drawn.panels["path"].traces if t["name"] == "counts")
    for alpha, text in list(zip(counts["x"], counts["text"], strict=True))[1:]:
        model = scaled(Lasso(alpha, **TIGHT)).fit(*drawn.dataset.train)
        assert int(text) == np.count_nonzero(model[-1].coef_)


@pytest.mark.parametrize(
    ("query", "verdict"),
    [
        ("alpha=0.002", "Too little"),
        ("alpha=0.07", "Within one standard error"),
        ("alpha=0.5", "Too much"),
        ("alpha=2", "every prediction is the mean"),
        ("alpha=0&junk=50", "many answers"),
    ],
)
def test_the_verdict_follows_the_curve(query, verdict):
    assert verdict in page(query).text()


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


@pytest.mark.parametrize("tab", [tab.name for tab in RIDGE_LASSO.tabs if not tab.common])
@pytest.mark.parametrize("query", ["", "penalty=elastic_net", "data=diabetes", "rows=60&junk=2000"])
def test_every_tab_is_small_on_the_wire_and_only_its_arrays_move(tab, query):
    drawn = page(f"tab={tab}&{query}").validate()
    assert "reason" not in drawn.panels
    assert len(drawn.sent) < (80_000 if "junk" in query else 52_000)

    def fixed_parts(alpha):
        frame = wire.frames(drawn.board, [alpha])["frames"][0]
        panels = frame["panels"] + frame["tabPanels"]
        return [(p["id"], p.get("layout"), len(p.get("traces", ()))) for p in panels]

    assert fixed_parts(0.0) == fixed_parts(drawn.board.cursor.ticks[-1])


def own_table(kind):
    rng = np.random.default_rng(0)
    rows, columns = {"tiny": (6, 1), "wide": (20, 300)}.get(kind, (80, 14))
    X = rng.normal(size=(rows, columns))
    y = {"flat": 0 * X[:, 0] + 0.1, "huge": 1e90 * X[:, 0], "small": 1e-90 * X[:, 0]}.get(
        kind, 1e6 * (X[:, 0] + rng.normal(size=rows))
    )
    if kind == "messy":
        X[:, 1], X[:, 2], X[:, 3], X[:, 4] = X[:, 0], 7, np.nan, 1e9 * X[:, 4]
        X[rng.random(X.shape) < 0.1] = np.nan
    if kind == "constant":
        X[:] = 3
    names = tuple(f"<b>%{{x}} a very long name {j}" for j in range(columns))
    return Dataset(Rows(X[2:], y[2:]), Rows(X[:2], y[:2]), names, "<i>y")


@pytest.mark.parametrize("kind", ["messy", "tiny", "wide", "flat", "constant", "huge", "small"])
@pytest.mark.parametrize(
    "link",
    [
        {"penalty": "lasso", "axis": "norm"},
        {"penalty": "ridge", "standardize": "0", "scoring": "r2"},
        {"penalty": "elastic_net", "standardize": "0"},
    ],
)
def test_a_students_own_table_draws_in_every_tab(kind, link):
    dataset = own_table(kind)
    for tab in RIDGE_LASSO.table["tab"].options:
        given = {"data": "upload", "tab": tab, "committed": "0.7"} | link
        settings = RIDGE_LASSO.read(given)[0]
        board = draw_with(settings, dataset)
        ticks = board.cursor.ticks
        frames = wire.frames(board, [ticks[0], board.cursor.value, ticks[-1]])
        assert all(frame["tabPanels"] for frame in frames["frames"])
        assert b"<b>%{x}" not in wire.to_json(frames["pool"])


def draw_with(settings, dataset):
    table = SimpleNamespace(name="table.csv", dataset=dataset, new_rows=None)
    return draw(RIDGE_LASSO, settings, table)


def test_classes_and_too_much_work_are_explained():
    settings = RIDGE_LASSO.read({"data": "upload"})[0]
    with pytest.raises(CannotDraw, match="holds classes"):
        draw_with(settings, replace(own_table("messy"), classes=("no", "yes")))
    assert "Use fewer" in page("rows=5000&junk=2000").text("refusal")


def test_a_tab_that_would_take_too_long_leaves_the_page_standing(monkeypatch):
    monkeypatch.setattr("gbviz.views.ridge_lasso.tabs.bias.SAMPLES", 1_000_000)
    drawn = page("tab=bias&seed=77")
    assert "the limit is" in drawn.text("reason") and "path" in drawn.panels
