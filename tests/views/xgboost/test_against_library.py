"""The XGBoost page's trees, paths and objective are the library's."""

import numpy as np
import pytest
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import log_loss

from tests.boards import Drawn
from tests.views.xgboost.page import TASKS, library, library_nodes, numbers, page, press, row, tree


@pytest.mark.parametrize("data", TASKS)
def test_the_first_screen_shows_the_librarys_tree_with_something_pruned(data):
    drawn = page(data=data).validate()
    assert [p.id for p in drawn.frame.panels] == [
        "tree",
        "fit",
        "lambda-path",
        "gamma-path",
        "curves",
    ]
    assert np.isfinite(drawn.trace("tree", "pruned branches")[0]).any()
    assert len(drawn.sent) < 50_000

    nodes = library_nodes(drawn)
    labels = " ".join(" ".join(trace.get("text", ())) for trace in drawn.panels["tree"].traces)
    for gain in nodes[nodes.Feature != "Leaf"].Gain:
        assert f"gain {gain:.3g}" in labels
    for step in nodes[nodes.Feature == "Leaf"].Gain:
        assert f"w {step / 0.3:.3g}" in labels


@pytest.mark.parametrize("method", ["exact", "hist"])
@pytest.mark.parametrize("data", ["steps", "switches", "xor"])
def test_the_gamma_path_foretells_the_librarys_leaf_counts(data, method):
    drawn = page(data=data, tree_method=method, gamma=12, reg_lambda=0.1)
    gammas, counts = drawn.trace("gamma-path", "leaves")
    stretches = [i for i in range(len(gammas) - 1) if gammas[i + 1] > 1.01 * gammas[i]]
    assert len(stretches) >= 2
    for i in stretches:
        nodes = library_nodes(drawn, gamma=np.sqrt(gammas[i] * gammas[i + 1]))
        assert (nodes.Feature == "Leaf").sum() == counts[i]


def test_a_leafs_paths_are_ridge_and_lasso_on_one_constant():
    drawn = page(tab="penalties", reg_lambda=0)
    X, y = drawn.dataset.train
    residuals = (y - y.mean())[tree(drawn).leaf_of(X.T.copy()) == tree(drawn).leaves[1]]
    ones = np.ones((len(residuals), 1))
    models = {
        "lambda-path": lambda penalty: Ridge(penalty, fit_intercept=False),
        "alpha-path": lambda penalty: Lasso(penalty / len(residuals), fit_intercept=False),
    }
    for panel, model in models.items():
        penalties, values = drawn.trace(panel, "leaf B")
        assert values[0] == pytest.approx(residuals.mean(), abs=1e-3)
        expected = [model(penalty).fit(ones, residuals).coef_[0] for penalty in penalties[1:-1]]
        assert values[1:-1] == pytest.approx(expected, abs=1e-3)
    assert drawn.trace("alpha-path", "leaf B")[1][-2] == 0


def test_the_refits_give_the_librarys_validation_error_and_their_best_gamma_can_be_taken():
    drawn = page(tab="penalties", stage=5, max_depth=2)
    X, y = drawn.dataset.held_out
    gammas, errors = drawn.trace("refit-error", "this stage")
    for gamma, error in zip(gammas[1::3], errors[1::3], strict=True):
        predicted = library(drawn, gamma=gamma, n_estimators=5).predict(X)
        assert error == pytest.approx(np.mean((y - predicted) ** 2), rel=1e-4)
    _stage, gamma, lowest, *_ = numbers(drawn.text("best-gamma"))
    assert lowest == pytest.approx(drawn.trace("refit-error", "last stage")[1].min(), rel=5e-3)
    assert f"validation error {lowest}" in press(drawn, "best-gamma", f"Use gamma {gamma}").text()


@pytest.mark.parametrize("method", ["exact", "hist"])
@pytest.mark.parametrize("data", ["sine", "circle"])
def test_the_objective_adds_up_from_the_librarys_tree(data, method):
    drawn = page(
        data=data, tab="objective", tree_method=method, gamma=2, reg_lambda=3, reg_alpha=0.5,
        learning_rate=1, n_estimators=1,
    )  # fmt: skip
    (X, y), model, nodes = drawn.dataset.train, library(drawn), library_nodes(drawn)
    w = nodes[nodes.Feature == "Leaf"].Gain.to_numpy()
    if drawn.dataset.classes:
        loss = log_loss(y, model.predict_proba(X)[:, 1], normalize=False)
    else:
        loss = np.sum((y - model.predict(X)) ** 2) / 2
    terms = [loss, len(w), 1.5 * np.sum(w**2), 0.5 * np.abs(w).sum()]
    names = ["training loss", "gamma term", "lambda term", "alpha term"]
    assert [row(drawn, "terms", name)[-1] for name in names] == pytest.approx(terms, rel=1e-3)
    assert np.nanmax(drawn.trace("objective", "own l1")[1]) == pytest.approx(sum(terms), rel=1e-5)
    if not drawn.dataset.classes:
        assert f"expects an objective of {sum(terms):.4g}" in drawn.text("terms")


def test_next_grows_the_tree_one_split_at_a_time_and_then_prunes_it():
    drawn, leaves = page(tab="grow"), []
    assert "40.25 ≥ 0.5" in drawn.text("conventions") and "= 19.87" in drawn.text("conventions")
    assert drawn.trace("gains", "gamma")[1].tolist() == [0.5, 0.5]
    for label in ["Next"] * 6 + ["Finish"]:
        leaves.append(len(drawn.trace("growing", "leaves")[0]))
        drawn = press(drawn, "walk", label)
    assert leaves == [1, 2, 3, 4, 5, 6, 7]
    assert (
        len(drawn.trace("growing", "leaves")[0]) == (library_nodes(drawn).Feature == "Leaf").sum()
    )
    assert "from the bottom up: 2." in drawn.text("walk")
    assert "with 6 of 7" in press(drawn, "walk", "Back").panels["growing"].title


@pytest.mark.parametrize(
    ("values", "told"),
    [
        ({}, "It is at depth 3, the limit. max_depth"),
        ({"data": "four_rows", "gamma": 70}, "Its best gain, 66.7, is below gamma 70. gamma"),
        ({"data": "six_labels"}, "No cut of H = 1.33 leaves 1 on each side. min_child_weight"),
        ({"data": "four_rows"}, "needs more than 1e-06. no gain"),
        ({"data": "two_labels"}, "No feature tells its rows apart. no cut"),
        ({"data": "four_corners", "gamma": 0}, "It has too few rows to split. no cut"),
    ],
)
def test_each_leaf_names_the_rule_that_stopped_it(values, told):
    assert told in page(tab="grow", **values).text("stops")


def test_a_pruned_node_has_no_dot():
    grown, pruned = (Drawn(f"/xgboost?data=steps&max_depth=5&gamma={g}") for g in (0, 20))
    assert len(grown.trace("tree", "forks")[0]) > 3 == len(pruned.trace("tree", "forks")[0])


def test_a_penalized_leaf_is_judged_with_its_penalty():
    assert "lower loss plus penalty." in Drawn("/xgboost?tab=leaves&reg_lambda=5").text("leaf")
    assert "lower loss." in Drawn("/xgboost?tab=leaves&reg_lambda=0").text("leaf")


def test_a_gamma_far_above_the_best_gain_stays_on_its_chart():
    drawn = Drawn("/xgboost?tab=grow&gamma=500")
    assert 10 * np.nanmax(drawn.trace("gains", "gains")[1]) < 500
    assert drawn.panels["gains"].layout["yaxis"]["range"][1] > 500
