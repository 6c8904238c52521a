"""Tables as homework gives them, typed or pasted, and the way back to one that gave way."""

from urllib.parse import urlencode

import numpy as np
import pytest
from sklearn.ensemble import GradientBoostingRegressor
from xgboost import XGBClassifier, XGBRegressor

from gbviz.course.sharing import invitation
from gbviz.pages import VIEWS
from tests.boards import Drawn
from tests.views.test_by_hand import frames, page, plain, whole_text

HOUSES = "area_central_price~60_0_150~80_0_200~100_1_250"


@pytest.mark.parametrize(
    ("library", "y", "start"),
    [(XGBRegressor, [-10, 7, 8, -7], "F₀ = 0.5"), (XGBClassifier, [0, 1, 1, 0], "(1 − 0.5) = 0")],
)
def test_xgboost_starts_from_a_half_as_the_library_does(library, y, start):
    X = [[10], [20], [25], [35]]
    cells = "dose_y" + "".join(f"~{x}_{target}" for (x,), target in zip(X, y, strict=True))
    given = {"base_score": 0.5, "max_depth": 2, "learning_rate": 0.3, "n_estimators": 2}
    drawn = page(cells=cells, method="xgboost", **given)
    theirs = library(**given, min_child_weight=0, tree_method="exact").fit(X, y)
    assert drawn.study.calculation.raw[-1] == pytest.approx(
        theirs.predict(X, output_margin=True), abs=1e-5
    )
    assert start in plain(drawn.panels["formula"].html)
    assert "No other constant" not in whole_text(drawn)
    assert b"Base score" in drawn.board.file("worked-solution.html")


def test_a_base_score_that_is_no_probability_keeps_the_table_on_screen():
    drawn = page(data="labels", base_score=3)
    assert "between 0 and 1" in drawn.text("faults") and "table" in drawn.panels


def test_the_positive_class_is_chosen_and_its_spellings_are_one():
    cells = "x_y~1_Cancer~2_Healthy~3_healthy~4_HEALTHY"
    assert page(cells=cells).control("positive").value == "Healthy"
    drawn = page(cells=cells, positive="Cancer")
    assert drawn.dataset.train.y.tolist() == [1, 0, 0, 0]
    assert drawn.study.calculation.raw[0, 0] == pytest.approx(np.log(1 / 3))
    assert "log-odds of “Cancer”" in drawn.text()


def test_columns_of_words_are_asked_about_in_words():
    rows = "Blue_Male_88~Green_Female_76~blue_female_56~Red_Male_73~Green_Male_77~Blue_Female_57"
    drawn = page(cells=f"colour_gender_weight~{rows}", max_depth=2, n_estimators=1)
    X = [[1, 0, 0, 1], [0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 1, 1], [0, 1, 0, 1], [1, 0, 0, 0]]
    theirs = GradientBoostingRegressor(max_depth=2, n_estimators=1, learning_rate=0.5)
    theirs.fit(X, [88, 76, 56, 73, 77, 57])
    assert drawn.dataset.train.X.tolist() == X
    assert drawn.study.calculation.raw[-1] == pytest.approx(theirs.predict(X))
    assert "“gender ≠ Male” gains the most" in whole_text(drawn)
    assert frames(page(cells="a_y~Yes_1.5~yes_2"))  # one word alone allows no question


def pasting(text, row=1, column=0):
    view = VIEWS["by-hand"]
    before = view.read({"cells": HOUSES})[0]
    settings, problems = view.read({"cells": f"{HOUSES}%paste_{row}_{column}_{text}"}, before)
    return settings.link["cells"], problems


@pytest.mark.parametrize(
    ("text", "place", "cells"),
    [
        ("1,10\n2,20", (1, 0), "_~1_10~2_20"),
        ("1;10\n2;20", (1, 0), "_~1_10~2_20"),
        ("1\t0\t10\n2\t1\t20", (1, 0), "area_central_price~1_0_10~2_1_20"),
        ('"a","b"\n1.5,10\n2,20', (1, 0), "a_b~1.5_10~2_20"),
        ("size\tsold\r\n1,5\tNo\r\n2,5\tYes\r\n", (3, 1), "size_sold~1.5_No~2.5_Yes"),
        ("x y\n1 10\n2 20", (1, 0), "x_y~1_10~2_20"),
        ("x    y\n1    10\n20   5", (0, 0), "x_y~1_10~20_5"),
        ("| x | y |\n|---|---|\n| 1 | 10 |\n| 2 | 20 |", (1, 0), "x_y~1_10~2_20"),
        ("wind\tplay\nWeak\tYes\nStrong\tNo", (1, 0), "wind_play~Weak_Yes~Strong_No"),
        ("1,5\n2,5\n", (3, 2), HOUSES.replace("250", "1.5~__2.5")),
        ("No\nYes\nYes", (1, 1), "area_central_price~60_No_150~80_Yes_200~100_Yes_250"),
        ("rooms\n2\n3\n4", (1, 1), "area_rooms_price~60_2_150~80_3_200~100_4_250"),
        ("7\t1\t9", (2, 0), HOUSES.replace("80_0_200", "7_1_9")),
        ("a\tb\tc", (0, 0), HOUSES.replace("area_central_price", "a_b_c")),
    ],
)
def test_pasting(text, place, cells):
    assert pasting(text, *place)[0] == cells


def test_a_line_that_the_reader_leaves_out_is_named():
    cells, problems = pasting("x\ty\n1\t5\n2\t7\n4\t9\nSource: the course's own notes")
    assert cells == "x_y~1_5~2_7~4_9" and "Source" in problems[0]
    assert pasting("1\t5\n2\t7")[1] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [("1\t2\n" * 35, "at most 30 rows"), ("1\t2\n" * 10**6, "at most 30"), ('a,b\n"1,2', "Line 2")],
    ids=["35 rows", "a million rows", "an open quotation"],
)
def test_a_paste_that_cannot_be_used_says_why_and_keeps_the_table(text, message):
    cells, (problem,) = pasting(text)
    assert cells == HOUSES and message in problem and "~" not in problem


def after(drawn, changes):
    """What the player does with a control's changes."""
    link = {name: v for name, v in (drawn.settings.link | dict(changes)).items() if v is not None}
    return Drawn(f"/{drawn.view.path}?{urlencode(link)}")


def choose(drawn, data):
    control = drawn.control("data")
    return after(drawn, control.setting.set_to(data) | dict(control.also))


def press(drawn, label):
    return after(
        drawn, next(c.changes for c in drawn.board.controls if getattr(c, "label", "") == label)
    )


@pytest.mark.parametrize(
    ("link", "others"),
    [
        ("/by-hand?cells=a%26b_y~1_5~2_7&max_depth=1", ["jump", "people"]),
        ("/?data=drawn&base=steps&points=AAAAQQ&max_depth=2", ["line", "moons"]),
    ],
)
def test_other_data_puts_the_work_aside_and_a_button_brings_it_back(link, others):
    drawn = mine = Drawn(link)
    for data in others:
        drawn = choose(drawn, data)
        assert drawn.settings.data == data and "put aside" in drawn.board.notices[0]
    assert "put_aside" not in invitation("https://example.org/", drawn.settings).url
    assert press(drawn, "Bring it back").settings.link == mine.settings.link
    assert not press(drawn, "Discard it").board.notices


def test_restoring_an_example_and_bringing_a_table_back_lose_no_table():
    first = page(cells="x_y~1_5~2_7")
    second = after(press(first, "Restore the table"), {"cells": "x_y~3_3~4_9"})
    back = press(second, "Bring it back")
    assert back.settings.cells == first.settings.cells
    assert press(back, "Bring it back").settings.cells == second.settings.cells
