"""The path, the folds and the verdict, against scikit-learn and reference values."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import StandardScaler

from gbviz import fit_path
from gbviz.data.built_in import catalogue
from gbviz.data.built_in.linear_sets import houses
from tests.views.ridge_lasso.page import MODELS, TIGHT, numbers, page, scaled, value_at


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
