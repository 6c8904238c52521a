"""The Compare and Tune tabs of both pages, against the libraries."""

import html
import json
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import GridSearchCV, cross_val_score
from xgboost import XGBRegressor

from gbviz.board.effort import only_light_work
from gbviz.export import grid_search
from gbviz.views.shared.tuning import folds
from gbviz.views.shared.tuning.grid import cross_validated
from tests.boards import Drawn
from tests.course.exports import mixed_table, uploaded
from tests.course.test_export_code import run  # noqa: F401

SMALL = "tab=tune&grid_down_values=0.3+1&grid_across_values=1+2&grid_trees=8&grid_folds=3"


def finished(link):
    while (drawn := Drawn(link)).board.unfinished:
        pass
    return drawn


def grid_of(drawn):
    tuner = next(tab.open for tab in drawn.view.tabs if tab.name == "tune")
    return cross_validated(tuner.down, tuner.across, drawn.study)


def cell_buttons(drawn):
    found = re.findall(r'aria-pressed="(\w+)" data-set="(.*?)"><b>(\D*)', drawn.panels["grid"].html)
    return [(pressed == "true", json.loads(html.unescape(c)), mark) for pressed, c, mark in found]


@pytest.mark.parametrize(
    ("link", "model", "scoring"),
    [
        ("/?", GradientBoostingRegressor(), "neg_mean_squared_error"),
        ("/?data=exam", GradientBoostingClassifier(), "neg_log_loss"),
        ("/xgboost?gamma=0", XGBRegressor(tree_method="exact", n_jobs=1), "neg_mean_squared_error"),
    ],
)
def test_each_cell_has_the_librarys_fold_scores_at_its_best_number_of_trees(link, model, scoring):
    drawn = finished(f"{link}&{SMALL}").validate()
    (X, y), grid = drawn.dataset.train, grid_of(drawn)
    assert len(grid.scored) == 4
    for values, score in grid.scored:
        model.set_params(**values, n_estimators=score.trees)
        theirs = -cross_val_score(model, X, y, cv=3, scoring=scoring)
        np.testing.assert_allclose(score.folds, theirs, rtol=1e-5)
        assert score.spread == pytest.approx(theirs.std(ddof=1) / 3**0.5, rel=1e-3)
    search = GridSearchCV(model, {"n_estimators": range(1, 9)}, cv=3, scoring=scoring).fit(X, y)
    assert search.best_params_ == {"n_estimators": score.trees}


def test_cells_fill_in_one_by_one_but_not_during_a_drag(monkeypatch):
    link = f"/?seed=77&{SMALL}"
    with only_light_work():
        assert "0 of 4" in Drawn(link).text("grid verdict")
    monkeypatch.setattr(folds, "SLICE_SECONDS", 0)
    boards = [Drawn(link) for _ in range(4)]
    assert [len(cell_buttons(drawn)) for drawn in boards] == [1, 2, 3, 4]
    assert [drawn.board.unfinished for drawn in boards] == [True, True, True, False]


@pytest.mark.parametrize("path", ["/", "/xgboost"])
def test_the_marks_follow_the_folds_and_a_click_adopts_a_cell_without_new_work(path):
    drawn = finished(f"{path}?{SMALL}")
    scores = [score for _values, score in grid_of(drawn).scored]
    best = min(scores, key=lambda score: score.mean)
    limit = best.mean + best.folds.std(ddof=1) / 3**0.5
    marks = ["★ " if s is best else "≈ " if s.mean <= limit else "" for s in scores]
    assert [mark for _pressed, _changes, mark in cell_buttons(drawn)] == marks
    changes = {name: v for name, v in cell_buttons(drawn)[3][1].items() if v is not None}
    with only_light_work():
        adopted = Drawn(f"{path}?{SMALL}&{urlencode(changes)}")
    assert [pressed for pressed, *_rest in cell_buttons(adopted)] == [False, False, False, True]
    assert adopted.board.cursor.value == scores[3].trees


@pytest.mark.parametrize("choice", ["grid_across=learning_rate", "grid_down=max_depth"])
def test_choosing_the_other_axis_setting_swaps_the_two(choice):
    drawn = Drawn(f"/?tab=tune&grid_trees=2&{choice}")
    shown = [drawn.control(name).value for name in ("grid_down", "grid_across")]
    assert shown == ["max_depth", "learning_rate"] and "grid" in drawn.panels


def assert_the_script_gives_the_cells(run_both, drawn):
    grid = grid_of(drawn)
    _output, variables = run_both(grid_search.documents(drawn.study, grid))
    means = [score.mean for _values, score in grid.scored]
    assert -variables["search"].cv_results_["mean_test_score"] == pytest.approx(means, rel=1e-5)
    assert "GridSearchCV(" in drawn.text("grid script")


STUMPS = SMALL.replace("1+2", "1").replace("=8", "=2")


@pytest.mark.parametrize("link", [f"/xgboost?{SMALL}", f"/?loss=quantile&alpha=0.7&{STUMPS}"])
def test_the_exported_search_gives_the_cells(run, link):  # noqa: F811
    assert_the_script_gives_the_cells(run, finished(link))


@pytest.mark.parametrize("page", ["/?", "/?scale_pos_weight=4", "/xgboost?scale_pos_weight=4"])
def test_so_it_does_for_an_upload_with_text_and_gaps(run, page):  # noqa: F811
    with uploaded(mixed_table(), target="sold", features=("area", "town")):
        assert_the_script_gives_the_cells(run, finished(f"{page}&data=upload&{STUMPS}"))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("/?tab=tune&grid_across_values=1+2.5", "a whole number from 1 to 8, not “2.5”"),
        ("/?tab=tune&rows=5000&data=friedman&grid_trees=5000", "fewer values, folds or trees"),
        ("/?tab=tune&data=wine&rows=12", "5 folds need"),
        ("/xgboost?tab=tune&data=four_rows", "at least 10 training rows"),
        ("/xgboost?tab=compare&sweep=gamma&sweep_values=1+2+3+4+5+6+7+8+9", "from 1 to 8 values"),
    ],
)
def test_what_cannot_be_done_says_why_and_keeps_the_controls(link, message):
    drawn = Drawn(link)
    assert message in drawn.text("reason")
    assert drawn.control("grid_down" if "tune" in link else "sweep_values")


@pytest.mark.parametrize("typed", ["0.5 0.02", "0.02,0.5", "0,02; 0,5", "[0.02, 0.5, .5]"])
def test_values_are_read_as_people_type_them(typed):
    drawn = Drawn("/?tab=compare&" + urlencode({"sweep_values": typed}))
    assert drawn.control("sweep_values").value == "0.02, 0.5"


def test_a_sweep_draws_both_errors_against_the_visitors_own_values():
    drawn = Drawn("/xgboost?tab=compare&gamma=0&sweep=reg_lambda&sweep_values=7+40").validate()
    given = {"n_estimators": 30, "max_depth": 3, "tree_method": "exact", "n_jobs": 1}
    models = [XGBRegressor(reg_lambda=v, **given).fit(*drawn.dataset.train) for v in (7, 40)]
    for name, (X, y) in {
        "training": drawn.dataset.train,
        "validation": drawn.dataset.held_out,
    }.items():
        errors = [mean_squared_error(y, model.predict(X)) for model in models]
        np.testing.assert_allclose(drawn.trace("sweep errors", name)[1], errors, rtol=1e-4)


def test_xgboost_pins_a_run_with_its_own_sample():
    first = Drawn("/xgboost?reg_lambda=20")
    pin = next(c for c in first.board.controls if getattr(c, "label", "") == "Pin this run")
    drawn = Drawn(f"/xgboost?pin={pin.changes['pin']}&noise=1&tab=compare").validate()
    pinned = drawn.trace("curves", "pinned validation")
    np.testing.assert_array_equal(pinned, first.trace("curves", "validation"))
    assert "Lambda (L2 penalty) 20 1" in drawn.text("pin")
