"""The XGBoost page shows the library's numbers, and each example shows what it is meant to."""

import html
import json
import re
from urllib.parse import urlencode

import numpy as np
import pytest
import xgboost
from sklearn.linear_model import Lasso, Ridge
from sklearn.metrics import log_loss

from gbviz.board import wire
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.memo import Memo
from gbviz.pages import VIEWS
from gbviz.views.xgboost import examples
from gbviz.views.xgboost.tabs.additions import TOPICS
from gbviz.views.xgboost.tabs.questions import QUESTIONS
from tests.boards import Drawn

XGBOOST = VIEWS["xgboost"]
TASKS = ["sine", "circle", "blobs"]
EVERY_TAB = [{"tab": tab} for tab in XGBOOST.table["tab"].options] + [
    {"tab": "additions", "topic": topic} for topic in TOPICS
]


def page(**values):
    given = {name: value for name, value in values.items() if value is not None}
    drawn = Drawn(f"/xgboost?{urlencode(given)}")
    assert not drawn.problems
    return drawn


def topic(name, **changes):
    return page(**examples.BY_TOPIC[name] | {"tab": "additions", "topic": name} | changes)


def press(drawn, panel, label):
    """Follow the button with this label, as the browser would."""
    found = re.findall(r'data-set="([^"]*)">(.*?)</button>', str(drawn.panels[panel].html))
    changes = next(
        json.loads(html.unescape(c)) for c, text in found if html.unescape(text) == label
    )
    return page(**drawn.settings.link | changes)


def numbers(text):
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", text)]


def row(drawn, panel, name):
    """The numbers in the table row that begins with `name`."""
    rows = [re.sub(r"<[^>]*>", " ", r).strip() for r in str(drawn.panels[panel].html).split("<tr>")]
    return numbers(next(r for r in rows if r.startswith(name)))


def tree(drawn, stage=1):
    return drawn.study.fit.run.tree(stage)


def library(drawn, **changes):
    arguments = dict(drawn.study.fit.arguments) | changes
    kind = xgboost.XGBClassifier if drawn.dataset.classes else xgboost.XGBRegressor
    return kind(**arguments, n_jobs=1).fit(*drawn.dataset.train)


def library_nodes(drawn, **changes):
    nodes = library(drawn, n_estimators=1, **changes).get_booster().trees_to_dataframe()
    return nodes[nodes.Tree == 0]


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


ANSWERS = {
    "half": "33.3333 + 33.3333 - 0 = 66.6667, to be compared with gamma 10. Paper: 33.3333 -",
    "fall": "100 at any rate. The sum of squared errors falls by 100 at rate 1; 51 at rate 0.3; 19",
    "weak": "gamma 10, but its children gain 50 and 40.5. exact keeps 4 leaves, and hist 1",
    "odds": "0.693147 + 0.211765 = 0.904912, and p = 1 / (1 + exp(-F)) = 0.711958",
    "sum": "5 + 2.5 + 1.25 = 8.75",
    "same": "H = 1.33333, and each of two children would need 1.",
    "three": "is 3, scikit-learn has 2, and XGBoost 1.5",
    "tie": "100 for x1 and 100 for x2. This tree took x1",
}  # fmt: skip


@pytest.mark.parametrize("name", QUESTIONS)
def test_each_question_sets_up_its_own_answer_whatever_was_set_before(name):
    before = page(tab="why", data="blobs", reg_alpha=3, subsample=0.5, rows=50, tree_class=2)
    assert ANSWERS[name] in press(before, "questions", QUESTIONS[name].text).text("answer")


def test_an_answer_follows_the_sliders_and_withdraws_when_it_no_longer_holds():
    def answer(name, **changes):
        return page(**QUESTIONS[name].setup | changes | {"tab": "why", "question": name}).text(
            "answer"
        )

    assert "25 + 25 - 0 = 50" in answer("half", reg_lambda=2)
    assert "no longer happens" in answer("same", min_child_weight=0)
    assert "no longer happens" in answer("weak", gamma=1)


def test_lambda_hits_small_leaves():
    drawn = page(data="groups", base_score=0, reg_lambda=5, gamma=0)
    values = [tree(drawn).nodes[leaf].value for leaf in tree(drawn).leaves]
    assert values == pytest.approx([4 / 6, -2, 200 / 55])
    assert "-4 / 1 + 5 = 0.6667" in drawn.text("leaf")


def test_the_taylor_parabola_misleads_far_from_the_truth():
    drawn = page(data="two_labels", base_score=0.01, reg_lambda=0, min_child_weight=0)
    assert "= 49.49" in drawn.text("leaf") and "minimum is at 4.595" in drawn.text("leaf")


@pytest.mark.parametrize("seed", range(3))
class TestExamples:
    def test_exact_finds_xor_where_hist_stops(self, seed):
        drawn = page(**examples.PRUNE_OR_STOP | {"tab": "pruning", "seed": seed})
        exact, hist = (numbers(drawn.text(f"result-{method}")) for method in ("exact", "hist"))
        assert (exact[0], hist[0]) == (4, 1) and exact[1] < 0.15 and hist[1] > 0.9
        assert "a split beneath it pays" in drawn.text("finding")

    def test_penalties_help_a_model_that_would_overfit(self, seed):
        assert "the penalties help" in topic("regularization", seed=seed).text("finding")

    def test_newton_leaves_win_the_race(self, seed):
        drawn = topic("newton", seed=seed)
        plain, *newton = (
            row(drawn, "finding", name)[-1]
            for name in ("mean gradient", "Newton leaves", "full Newton")
        )
        assert plain > 4 * max(newton)

    def test_missing_values_pick_the_side_that_the_library_picks(self, seed):
        drawn = topic("missing", seed=seed)
        root = library_nodes(drawn).iloc[0]
        assert root.Missing == root.No and "missing right" in drawn.text("finding")
        left, right = (
            drawn.trace("directions", f"best {side}")[1][0] for side in ("left", "right")
        )
        assert left < right == pytest.approx(root.Gain, rel=1e-5)
        assert "missing →".encode() in drawn.sent
        ours, filled = numbers(drawn.text("finding"))[-2:]
        assert ours < filled / 3

    def test_cuts_follow_the_hessian(self, seed):
        drawn = topic("bins", seed=seed)
        hist, approx = (drawn.trace(f"cuts-{m}", "cuts")[0][::3] for m in ("hist", "approx"))
        assert len(hist) == len(approx) == 9
        assert (abs(hist) < 1.5).sum() <= 3 and (abs(approx) < 1.5).sum() >= 7


@pytest.mark.parametrize("name", TOPICS)
def test_each_improvement_opens_on_its_example_or_on_the_data_at_hand(name):
    overview = page(tab="additions", data="exam")
    assert press(overview, name, "See an example").sent == topic(name).sent
    here = press(overview, name, "On this data")
    assert here.settings.data == "exam" and here.text("finding")


def test_the_race_is_a_dead_heat_for_squared_error():
    drawn = page(tab="additions", topic="newton")
    errors = [drawn.trace("rivals", name)[1] for name in ("mean gradient", "full Newton")]
    assert errors[0] == pytest.approx(errors[1])


@pytest.mark.parametrize("data", ["friedman", "wine"])
def test_a_tree_uses_only_the_rows_and_columns_that_are_drawn_as_its_own(data):
    drawn = topic("sampling", data=data, colsample_bytree=0.3, stage=17, gamma=0, tree_class=1)
    run = drawn.study.fit.run
    own = run.tree(17, int(data == "wine"))
    used = {node.feature for node in own.nodes if node.splits and node.feature < 12}
    assert used and used <= set(drawn.trace("columns-drawn", "drawn")[1])
    assert (
        drawn.trace("rows-drawn", "drawn")[1].tolist() == np.flatnonzero(run.bag(17)[:12]).tolist()
    )
    assert f"learned from {own.nodes[0].rows} of" in drawn.text("finding")


def test_columns_searched_alone_and_chunks_added_up_give_the_whole():
    drawn = topic("scale", stage=1)
    X, y = drawn.dataset.train
    alone = []
    for column in X.T:
        stump = xgboost.XGBRegressor(n_estimators=1, max_depth=1, tree_method="exact", n_jobs=1)
        alone.append(stump.fit(column[:, None], y).get_booster().trees_to_dataframe().Gain[0])
    assert drawn.trace("columns", "columns")[1][1::5] == pytest.approx(alone, rel=1e-4)
    chunks = [drawn.trace("chunks", f"chunk {n}")[1][1::5] for n in (1, 2, 3)]
    whole = drawn.trace("chunks", "whole")[1]
    assert sum(chunks) == pytest.approx(whole)
    lowest = np.argsort(X[:, np.argmax(alone)])[: -(-len(y) // 6)]
    assert whole[0] == pytest.approx((y.mean() - y[lowest]).sum())


@pytest.mark.parametrize(
    ("values", "name", "note"),
    [
        ({"gamma": 1000}, "gamma", "30 of 30 trees made no split"),
        ({"data": "six_labels"}, "min_child_weight", "too little H"),
        ({"data": "four_rows"}, "max_depth", "No tree is deeper than 1"),
        ({}, "max_bin", "needs no bins"),
        ({}, "colsample_bytree", "one column"),
    ],
)
def test_a_control_without_effect_says_why(values, name, note):
    assert note in page(**values).control(name).note


def test_a_base_score_that_is_no_probability_is_explained():
    assert "between 0 and 1" in page(data="circle", base_score=3).text("refusal")


def test_a_tab_that_is_too_much_work_leaves_the_page_standing(monkeypatch):
    monkeypatch.setattr("gbviz.views.xgboost.tabs.penalties.REFITS", 10**6)
    drawn = page(tab="penalties", seed=12345)
    assert "tree" in drawn.panels and "Use fewer trees" in drawn.text("reason")


def own_tables():
    rng = np.random.default_rng(0)
    X, noise = rng.normal(size=(900, 30)), rng.normal(size=900)
    holes = np.where(rng.random(X.shape) < 0.2, np.nan, X)
    holes[:, 0] = np.nan
    many = tuple(f"<b>class {k}" for k in range(12))
    for features, y, classes in (
        (holes, 1e18 * (X[:, 1] + noise), None),
        (holes[:, :1], noise, None),
        (holes[:, 1:3], X[:, 1] > noise, ("<b>no", "yes")),
        (holes[:, 1:2], np.arange(900) % 12, many),
        (X[:, :2] + 2e7, 1e-12 * noise, None),
        (0 * X[:, :1], np.ones(900), None),
    ):
        names = tuple(f"<b>{j}%{{x}} with a long name" for j in range(features.shape[1]))
        train, held_out = (Rows(features[part], 1.0 * y[part]) for part in np.s_[:700, 700:])
        yield Dataset(train, held_out, names, "<i>y", classes, memo=Memo(megabytes=64))


@pytest.mark.parametrize("dataset", list(own_tables()))
def test_every_tab_draws_an_awkward_table_and_keeps_its_names_as_text(dataset):
    for tab in EVERY_TAB:
        settings = XGBOOST.settings(XGBOOST.table, {"n_estimators": 3, "tree_class": 5} | tab)
        sent = wire.frames(XGBOOST.board(XGBOOST.study.of(settings, dataset)), [0, 3])
        assert all(frame["tabPanels"] for frame in sent["frames"])
        assert not re.search(rb"<b>\w|<i>y", wire.to_json(sent["pool"]))


@pytest.mark.parametrize("data", ["gaps", "circle", "wine"])
def test_every_tab_gives_valid_figures_for_every_task(data):
    for tab in EVERY_TAB:
        assert page(data=data, n_estimators=3, stage=2, **tab).validate().frame.tab_panels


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
