"""Drawn data: what clicks do, how they travel, and that every part of a page can take them."""

from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingRegressor

from gbviz.board.board import Action
from gbviz.charts.marks import MAX_POINTS
from gbviz.course.sharing import invitation
from gbviz.data.sketch import ERASER, LAST, Click
from gbviz.drawing.settings import MAX_CLICKS, POINTS
from gbviz.export.tab import documents
from gbviz.pages import VIEWS
from tests.boards import Drawn
from tests.course.test_export_code import (
    assert_on_screen,
    assert_prints_what_its_comments_promise,
    printed,
    run,  # noqa: F401  (a fixture)
)

CANVASES = {path: view.canvases for path, view in VIEWS.items() if view.canvases}

CLICKS = st.builds(Click, st.integers(0, ERASER), st.integers(0, LAST), st.integers(0, LAST))


def drawing(clicks, path="", **link):
    points = POINTS.write([Click(*click) for click in clicks])
    return Drawn(f"/{path}?{urlencode({'data': 'drawn', 'points': points} | link)}")


def scribble(count, pens=2):
    rng = np.random.default_rng(0)
    places = rng.permutation(LAST)[:count].tolist(), rng.permutation(LAST)[:count].tolist()
    return [(i % pens, *place) for i, place in enumerate(zip(*places, strict=True))]


def ranges(drawn, panel="fit"):
    return [drawn.panels[panel].layout[axis]["range"] for axis in ("xaxis", "yaxis")]


def is_offered(link):
    return any(isinstance(c, Action) and c.label == "Draw data" for c in Drawn(link).board.controls)


@given(st.lists(CLICKS, max_size=MAX_CLICKS))
def test_clicks_take_three_letters_each_and_read_back(clicks):
    text = POINTS.write(clicks)
    assert len(urlencode({"": text})) == 1 + 3 * len(clicks)
    assert POINTS.read(text) == tuple(clicks)


def test_the_browsers_reports_are_packed():
    assert POINTS.read("AAB~2_0.2_1~off_1_1~_0_0") == ((0, 0, 1), (2, 51, 255), (0, 0, 0))


@pytest.mark.parametrize("text", ["AB", "A+B", "~4_0_0", "~0_1.5_0", "~0_nan_0", "AAA" * 301])
def test_a_damaged_drawing_is_reported(text):
    drawn = Drawn(f"/?{urlencode({'data': 'drawn', 'points': text})}")
    assert "at most 300 clicks" in drawn.problems[0]


def test_a_click_adds_a_row_where_it_was_made_and_the_fit_is_scikit_learns():
    drawn, sample = drawing([(0, 51, 255)], max_depth=1), Drawn("/").dataset
    X, y = drawn.dataset.train
    (left, right), (_bottom, top) = ranges(drawn)
    np.testing.assert_array_equal(y[:-1], sample.train.y)
    assert (X[-1, 0], y[-1]) == pytest.approx((left + 0.2 * (right - left), top), abs=0.005)
    model = GradientBoostingRegressor(n_estimators=20, max_depth=1).fit(X, y)
    edges, levels = drawn.trace("fit", "model")
    np.testing.assert_allclose(levels[edges.searchsorted(X[:, 0]) - 1], model.predict(X), atol=1e-5)


def test_the_eraser_takes_the_nearest_point_within_its_reach():
    points = [(0, 10, 10), (0, 20, 10), (0, 200, 200), (0, 100, 100)]
    kept = drawing([*points, (ERASER, 17, 10), (ERASER, 150, 30)], blank=1).dataset.train
    np.testing.assert_array_equal(kept.X, drawing(points, blank=1).dataset.train.X[[0, 2, 3]])


def test_an_erased_outlier_loses_its_ring():
    before = drawing([], outliers=2)
    place = np.column_stack(before.dataset.train)[0]
    click = [
        round(LAST * np.interp(v, r, (0, 1))) for v, r in zip(place, ranges(before), strict=True)
    ]
    after = drawing([(ERASER, *click)], outliers=2)
    assert after.trace("fit", "spoiled")[1].tolist() == [before.dataset.train.y[1]]


def test_the_pen_gives_the_class_or_with_one_feature_the_height_does():
    clicks = [(0, 10, 240), (2, 20, 20), (1, 30, 200)]
    assert drawing(clicks, base="blobs", blank=1).dataset.train.y.tolist() == [0, 2, 1]
    assert drawing(clicks, base="exam", blank=1).dataset.train.y.tolist() == [1, 0, 1]


@pytest.mark.parametrize("base", ["sine", "line", "exam", "circle", "quadratic"])
@pytest.mark.parametrize("path", CANVASES)
def test_the_axes_hold_still(path, base):
    corners = [(0, 0, 0), (1, LAST, LAST), (1, 0, LAST)]
    boards = [drawing(corners[:n], path, base=base, blank=b) for n in (0, 1, 3) for b in (0, 1)]
    for panel in set(CANVASES[path]) & boards[0].panels.keys():
        assert all(ranges(drawn, panel) == ranges(boards[0], panel) for drawn in boards)


@pytest.mark.parametrize("path", CANVASES)
@pytest.mark.parametrize(("count", "message"), [(0, "at least 3 points"), (5, "“class 1”")])
def test_what_is_lacking_is_said_and_the_chart_still_takes_clicks(path, count, message):
    drawn = drawing(scribble(count, pens=1), path, base="xor", blank=1, tab="export").validate()
    assert message in drawn.text()
    assert drawn.panels[CANVASES[path][0]].layout["meta"]["appends"] == "points"
    assert drawn.board.file("stages.csv") is None


def test_each_drawing_has_a_key_of_its_own():
    clicks, moved = scribble(8), [*scribble(7), (1, 3, 3)]
    boards = [
        *(drawing(points, blank=1) for points in (clicks, moved)),
        *(drawing(clicks, seed=seed) for seed in (0, 1)),
        drawing(clicks, blank=1, hold_out=1),
    ]
    assert len({drawn.dataset.key for drawn in boards}) == len({d.text() for d in boards}) == 5


def test_every_fourth_point_can_be_held_out():
    whole, split = (drawing(scribble(9), blank=1, hold_out=flag) for flag in (0, 1))
    assert "validation repeats" in whole.control("data").note
    np.testing.assert_array_equal(split.dataset.held_out.y, whole.dataset.train.y[[3, 7]])
    np.testing.assert_array_equal(split.trace("fit", "held out")[1], split.dataset.held_out.y)
    assert len(split.dataset.train.y) == 7


def test_a_full_link_says_so_shows_every_point_and_fits_a_qr_code():
    drawn = drawing([(0, i % LAST, i // 2) for i in range(MAX_CLICKS)], rows=2000)
    assert "full" in drawn.frame.card.html and "meta" not in drawn.panels["fit"].layout
    assert len(drawn.trace("fit", "training")[0]) == len(drawn.dataset.train.y) == MAX_POINTS
    assert invitation("https://example.org/", drawn.settings).qr_code


def test_drawing_is_offered_only_where_it_can_work():
    assert all(map(is_offered, ["/", "/ensembles", "/xgboost?data=blobs"]))
    refused = ["/?data=friedman", "/xgboost?data=gaps", "/ridge-lasso", "/?hide=data"]
    assert not any(map(is_offered, refused))
    assert "one or two features" in drawing([], base="friedman").text("refusal")


@pytest.mark.slow
@pytest.mark.parametrize("path", CANVASES)
@settings(max_examples=120)
@given(data=st.data())
def test_any_drawing_can_be_shown_in_any_tab(path, data):
    tabs = st.sampled_from(list(VIEWS[path].table["tab"].options))
    bases = st.sampled_from(["sine", "line", "exam", "xor", "quadratic", "gapminder", "blobs"])
    flags = dict.fromkeys(["blank", "hold_out"], st.sampled_from("110"))
    link = data.draw(st.fixed_dictionaries({"tab": tabs, "base": bases} | flags))
    clicks = data.draw(st.lists(CLICKS, min_size=3, max_size=9))
    assert drawing(clicks, path, n_estimators=5, **link).frame.panels


@pytest.mark.parametrize(
    ("path", "link"),
    [
        ("", {}),
        ("", {"blank": 1}),
        ("", {"blank": 1, "hold_out": 1, "base": "exam", "max_depth": 1}),
        ("", {"base": "quadratic", "max_depth": 1}),
        ("xgboost", {"stage": 9}),
        ("xgboost", {"base": "moons", "stage": 5}),
        ("xgboost", {"base": "circle", "blank": 1, "n_estimators": 3}),
    ],
)
def test_the_exported_code_prints_the_screens_errors(run, path, link):  # noqa: F811
    drawn = drawing([*scribble(40), (ERASER, 128, 128)], path, **link)
    files = documents(drawn.view, drawn.study)
    output, variables = run(files)
    np.testing.assert_array_equal(variables["X_train"], drawn.dataset.train.X)
    assert_prints_what_its_comments_promise(files, output)
    numbers = printed(output)
    assert_on_screen(drawn.text(), *numbers["Training error"], *numbers["Validation error"])


def test_the_exported_ensembles_get_the_drawn_rows(run):  # noqa: F811
    drawn = drawing(scribble(30), "ensembles", base="sine", blank=1, hold_out=1, max_depth=2)
    numbers = printed(run(documents(drawn.view, drawn.study))[0])
    assert_on_screen(drawn.text("scores"), *numbers["One tree"], *numbers["Gradient boosting"])
