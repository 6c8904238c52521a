"""Each of XGBoost's improvements shows what it is meant to."""

import numpy as np
import pytest
import xgboost

from gbviz.views.xgboost import examples
from gbviz.views.xgboost.tabs.additions import TOPICS
from tests.views.xgboost.page import library_nodes, numbers, page, press, row


def topic(name, **changes):
    return page(**examples.BY_TOPIC[name] | {"tab": "additions", "topic": name} | changes)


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
