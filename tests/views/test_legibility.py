"""What is on screen can be read, and checked on paper."""

import re

import numpy as np
import pytest
from sklearn.ensemble import AdaBoostClassifier

from gbviz.explain.arithmetic import in_full
from gbviz.language.numbers import short
from gbviz.language.translation import speaking
from tests.boards import Drawn
from tests.tables import own


def numbers(text):
    text = text.replace("\N{NARROW NO-BREAK SPACE}", "")
    return [float(number) for number in re.findall(r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?", text)]


def trace(drawn, panel, name):
    return next(trace for trace in drawn.panels[panel].traces if trace["name"] == name)


@pytest.mark.parametrize(
    ("loss", "level"), [("absolute_error", 0.5), ("huber", 0.5), ("quantile", 0.9)]
)
def test_a_leaf_lists_its_residuals_and_says_why_the_lower_of_two_is_taken(loss, level):
    drawn = Drawn(f"/?loss={loss}&rows=20&min_samples_leaf=10&stage=1&leaf=A")
    X, y = drawn.dataset.train
    residuals = np.sort(y[X[:, 0].argsort()[:10]]) - drawn.study.run.recipe.start[0]
    low, high = (short(r, 4) for r in residuals[round(10 * level) - 1 :][:2])
    assert "; ".join(short(r, 4) for r in residuals) in drawn.text("leaf")
    assert f"Any value from {low} to {high}" in drawn.text("leaf")
    assert f">{low}</b>;" in drawn.panels["leaf"].html


def test_adaboosts_stated_rule_gives_the_next_trees_error():
    first, second = (Drawn(f"/ensembles?tab=adaboost&boosted_depth=1&stage={n}") for n in (1, 2))
    X, y = first.dataset.train
    model = AdaBoostClassifier(n_estimators=2, random_state=0).fit(X, y)
    wrong_first, wrong_second = (tree.predict(X) != y for tree in model.estimators_)
    stated = re.findall(r"Row (\d+), (wrong|right)(.*?) = (0\.\d+)", first.text("vote"))
    assert [wrong_first[int(row) - 1] for row, *_rest in stated] == [True, False]
    (weight, factor, total), grown, shrunk = numbers(stated[0][2]), *(float(s[3]) for s in stated)
    assert weight == 1 / len(y) and weight * factor / total == pytest.approx(grown, rel=1e-3)
    on_paper = np.where(wrong_first, grown, shrunk)[wrong_second].sum()
    assert on_paper == pytest.approx(numbers(second.text("vote"))[1], rel=1e-3)


def test_least_squares_on_a_polynomial_is_all_variance():
    title = Drawn("/ridge-lasso?data=polynomial&tab=bias&alpha=0").panels["bias"].title
    _noise, bias, variance, _total = numbers(title)
    assert bias < 1e-6 and variance > 100


def test_both_pruning_trees_are_grown_on_the_residuals_of_the_run():
    for stage in (2, 5, 9):
        drawn = Drawn(f"/xgboost?data=breast_cancer&tab=pruning&stage={stage}")
        exact, hist = (numbers(drawn.text(f"result-{method}")) for method in ("exact", "hist"))
        assert short(exact[1]) == short(drawn.study.fit.at(stage).errors[1])
        assert "loses none" not in drawn.text("finding") or exact[0] == hist[0]
        main, *both = (
            trace(drawn, name, "splits")["text"] for name in ("tree", "tree-exact", "tree-hist")
        )
        root = drawn.study.run.tree(stage).nodes[0]
        sums = f"G {short(root.sum_gradients)}, H {short(root.sum_hessians)}"
        assert all(any(label.endswith(sums) for label in labels) for labels in both)
        assert len(both[0]) >= len(main)


def test_rows_of_equal_h_are_cut_alike():
    drawn = Drawn("/xgboost?data=breast_cancer&tab=additions&topic=bins")
    assert "cut alike" in drawn.text("finding")
    np.testing.assert_array_equal(*(drawn.trace(f"cuts-{m}", "cuts") for m in ("hist", "approx")))


@pytest.mark.parametrize("change", ["reg_lambda=1", "reg_lambda=2&reg_alpha=1&base_score=3"])
def test_the_fall_in_loss_less_the_penalty_is_the_gain(change):
    link = "/xgboost?tab=why&question=fall&data=four_rows&max_depth=1&gamma=0&"
    text = Drawn(link + change).text("answer")
    fall, penalty, single_leaf, gain = numbers(text.partition("At rate 1: ")[2])[:4]
    assert penalty > 0 and fall - penalty - single_leaf == pytest.approx(gain, abs=1e-3)


def test_a_line_is_named_on_its_own_side_of_the_other():
    drawn = Drawn("/xgboost?data=circle&tab=penalties&n_estimators=10")
    for panel in ("refit-leaves", "refit-error"):
        names = trace(drawn, panel, "line names")
        heights = dict(zip(names["text"], names["y"], strict=True))
        now, last = (drawn.trace(panel, name)[1][0] for name in ("this stage", "last stage"))
        assert (heights[" stage 1 "] > heights[" stage 10 "]) == (now >= last)


def test_ten_paths_have_ten_colours():
    assert (
        len(set(trace(Drawn("/ridge-lasso?data=diabetes"), "path", "now")["marker"]["color"])) == 10
    )


def test_the_lassos_lines_stay_in_the_chart_beside_boosting():
    chart = Drawn("/ridge-lasso?data=polynomial&tab=boosting").panels["bridge"]
    low, high = chart.layout["yaxis"]["range"]
    heights = np.concatenate([t["y"] for t in chart.traces if t["name"].startswith("lasso")])
    assert low <= heights.min() and heights.max() <= high


def test_a_row_that_is_not_drawn_does_not_stretch_the_axes():
    rows = [f"{i % 7},{i % 11},{i % 13},{500 + i % 97}" for i in range(3000)]
    table = own("\n".join(["a,b,c,y", *rows]))
    table.dataset.train.y[-1] = 0
    chart = Drawn("/ensembles?data=upload&n_estimators=2", table).panels["forest"]
    assert chart.layout["xaxis"]["range"][0] > 480


def test_a_name_is_described_as_it_was_written():
    table = own(
        "\n".join(["R&D,profit", *(f"{i % 17},{3 * (i % 17) + i % 5}.5" for i in range(60))])
    )
    assert Drawn("/ridge-lasso?data=upload", table).panels["bars"].description.startswith("R&D ")


def test_an_intercepts_shortfall_is_the_difference_of_the_numbers_beside_it():
    text = Drawn("/ridge-lasso?tab=units&alpha=0.06").text("intercept")
    rows = np.reshape(numbers(text), (3, 4))
    np.testing.assert_allclose(rows[:, 2] - rows[:, 1], rows[:, 3], atol=2e-4)


def test_rounding_error_is_written_as_zero():
    objective, leaves = (Drawn(f"/xgboost?gamma=1000&tab={tab}") for tab in ("objective", "leaves"))
    assert "½ × 1 × 0 0" in objective.text("terms") and "e-" not in objective.text("terms")
    assert "0 was chosen, and 0 is lowest" in leaves.panels["leaf loss"].description


def test_large_numbers_are_grouped_and_no_fraction_reads_as_thousands():
    assert [short(x).split() for x in (3.73e9, -915595083)] == [
        ["3", "730", "000", "000"],
        ["-915", "595", "083"],
    ]
    assert short(1.23456, 4) == "1.235"
    with speaking("vi"):
        assert [short(1.23456, 4), short(0.125), in_full(60.075)] == ["1.2346", "0.125", "60.0750"]


@pytest.mark.parametrize(("language", "is_named"), [("en", False), ("vi", True), ("id", True)])
def test_a_typed_number_that_may_be_thousands_is_named(language, is_named):
    study = Drawn("/by-hand?cells=x_y~1_1.200~2_3").study
    with speaking(language):
        assert (study.typed.ambiguous_number == "1.200") == is_named


def test_an_early_best_stage_is_named_clear_of_the_curve_that_rises_from_it():
    drawn = Drawn("/?max_depth=6&learning_rate=0.7&n_estimators=100&noise=1")
    assert trace(drawn, "curves", "best")["textposition"] == ["bottom right"]
    top = drawn.panels["curves"].layout["yaxis"]["range"][1]
    assert drawn.trace("curves", "validation")[1].max() < top
