"""The By hand page: its arithmetic is redone from the text that it shows."""

import html
import math
import re
from urllib.parse import urlencode

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from xgboost import XGBClassifier, XGBRegressor

from gbviz.board import wire
from gbviz.board.setting_kinds import join_cells, split_cells
from gbviz.explain.arithmetic import rounded
from gbviz.views.by_hand.examples import EXAMPLES
from tests.boards import Drawn

METHODS = ["classic", "xgboost"]
FRACTION = r'<span class="fraction"><span>(.*?)</span><i> / </i><span>(.*?)</span></span>'


def page(**link):
    return Drawn(f"/by-hand?{urlencode(link)}")


def frames(drawn):
    return [drawn.board.frame(step) for step in drawn.board.cursor.ticks]


def plain(markup):
    """Markup as one line of text, with fractions as (a) / (b)."""
    text = re.sub(FRACTION, r"(\1) / (\2)", str(markup))
    text = re.sub(r"<sup>(.*?)</sup>", r"^(\1)", text)
    text = re.sub(r"<(t[dh]|d[dt]|p|small|li)\b", r" \g<0>", text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", text)).split())


def whole_text(drawn):
    return " ".join(plain(f.headline + " " + f.panels[1].html) for f in frames(drawn))


def columns(frame):
    return {column.heading: list(map(plain, column.cells)) for column in frame.panels[0].columns}


def equations(markup):
    """The sides of each equation in numbers."""
    text = re.sub(r'<span class="(aside|badge)".*?</span>', "", str(markup))
    for line in re.findall(r'(?:<dd>|<p class="statement">)(.*?)</(?:dd|p)>', text):
        yield [
            side for side in plain(line).split(" = ") if side not in ("F₀", "S", "G", "H", "score")
        ]


def evaluate(side):
    side = re.sub(r"ln (\(.*\)|[\d.]+)", r"log(\1)", side)
    for written, python in {"−": "-", "×": "*", "²": "**2", "e^": "exp"}.items():
        side = side.replace(written, python)
    return eval(side, {"log": math.log, "exp": math.exp})


def random_cells(seed, classes):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(9, 2)).round(2)
    y = rng.permutation(9) % 2 if classes else rng.normal(size=9).round(2)
    return join_cells([["a", "b", "y"], *([*x, target] for x, target in zip(X, y, strict=True))])


TABLES = [{"data": name} for name in EXAMPLES] + [
    {"cells": random_cells(seed, classes)} for seed in range(3) for classes in (False, True)
]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("table", TABLES)
def test_every_equation_holds_as_it_is_written(table, method):
    drawn = page(**table, method=method, decimals=10, n_estimators=3, gamma=0.3)
    found = [sides for frame in frames(drawn) for sides in equations(frame.panels[1].html)]
    assert len(found) > 40
    for sides in found:
        values = [evaluate(side) for side in sides]
        assert len(values) > 1 and values == pytest.approx([values[-1]] * len(values), abs=1e-6), (
            sides
        )


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("table", TABLES)
def test_every_candidate_follows_from_the_table_and_the_best_is_chosen(table, method):
    drawn = page(**table, method=method, decimals=10, n_estimators=2, reg_lambda=0.5)
    X, names = drawn.dataset.train.X, drawn.dataset.feature_names
    splits = [frame for frame in frames(drawn) if "Gain</th>" in frame.panels[1].html]
    assert splits
    for frame in splits:
        known = {heading[0]: cells for heading, cells in columns(frame).items()}
        if method == "xgboost":
            g, h, penalty = np.array(known["g"], float), np.array(known["h"], float), 0.5
        else:
            g, h, penalty = np.array(known["r"], float), np.ones(len(X)), 0
        inside = ~np.isin(np.arange(1, len(X) + 1), frame.panels[0].faded_rows)
        rows = str(frame.panels[1].html).split("<tbody>")[1].split("</table>")[0].split("<tr>")[1:]
        assert len(rows) == sum(len(set(column)) - 1 for column in X[inside].T)
        gains = {}
        for row in rows:
            question, *numbers = map(plain, row.split("<td>")[1:])
            name, _sign, cut = question.rsplit(" ", 2)
            left = X[:, names.index(name)] < float(cut)
            groups = inside & left, inside & ~left, inside
            sums = np.array([(g[group].sum(), h[group].sum()) for group in groups])
            gains[row] = (sums[:, 0] ** 2 / (sums[:, 1] + penalty)) @ [1, 1, -1]
            assert list(map(float, numbers)) == pytest.approx(
                [*sums[:2].flat, gains[row]], abs=1e-6
            )
        (chosen,) = (row for row in rows if "<b" in row)
        assert gains[chosen] == pytest.approx(max(gains.values()), abs=1e-6)


@pytest.mark.parametrize(
    ("data", "method", "model"),
    [
        ("houses", "classic", GradientBoostingRegressor(random_state=0)),
        ("people", "classic", GradientBoostingClassifier(random_state=0)),
        ("houses", "xgboost", XGBRegressor(tree_method="exact", min_child_weight=0, n_jobs=1)),
        ("people", "xgboost", XGBClassifier(tree_method="exact", min_child_weight=0, n_jobs=1)),
    ],
)
def test_the_last_column_is_the_librarys_prediction(data, method, model):
    sizes = {"n_estimators": 3, "max_depth": 2, "learning_rate": 0.4}
    drawn = page(data=data, method=method, decimals=8, step=1000, **sizes)
    X, y = drawn.dataset.train
    model.set_params(**sizes).fit(X, y)
    expected = model.predict_proba(X)[:, 1] if data == "people" else model.predict(X)
    np.testing.assert_allclose(
        np.array(drawn.panels["table"].columns[-1].cells, float), expected, 1e-6
    )


@pytest.mark.parametrize(
    ("link", "answers"),
    [
        ({"data": "jump"}, ["x < 2.5 10 2 -10 2 66.667", "33.333 − 10"]),
        (
            {"data": "jump", "reg_lambda": 0, "learning_rate": 0.3},
            ["falls by 51.", "add up to 100,"],
        ),
        (
            {"data": "jump", "reg_lambda": 0, "learning_rate": 0.5, "n_estimators": 2},
            ["row 4 5 + 2.5 + 1.25 = 8.75"],
        ),
        ({"data": "crossed"}, ["50 ≥ 10 stays", "40.5 ≥ 10", "2.25 < 10 stays, for a split below"]),
        ({"data": "crossed", "gamma": 45}, ["1 is removed", "40.5 < 45 pruned", "is below gamma"]),
        ({"data": "labels"}, ["0.693147 + 0.211765", "= 0.711958"]),
        ({"data": "labels", "min_child_weight": 1}, ["= 1.333333", "No question is allowed"]),
        ({"data": "jump", "cells": "a_b_y~1_1_0~2_2_0~3_3_10~4_4_10"}, ["A tie with b < 2.5."]),
        ({"data": "houses", "learning_rate": 2.1}, ["it rises from 1647.22"]),
        ({"data": "houses", "learning_rate": 2}, ["it stays at 1647.22"]),
    ],
)
def test_the_learners_questions_are_answered(link, answers):
    text = whole_text(page(**link))
    assert [answer for answer in answers if answer not in text] == []


@pytest.mark.parametrize(
    ("link", "added"),
    [
        ({"data": "houses"}, "F₀ r₁ γ₁ F₁ r₂ γ₂ F₂"),
        ({"data": "people"}, "F₀ p₀ r₁ h₁ γ₁ F₁ p₁ r₂ h₂ γ₂ F₂ p₂"),
        ({"data": "labels"}, "F₀ p₀ g₁ h₁ w₁ F₁ p₁ g₂ h₂ w₂ F₂ p₂"),
    ],
)
def test_the_table_gains_one_column_at_a_time(link, added):
    sheets = [frame.panels[0] for frame in frames(page(**link, n_estimators=2))]
    assert [c.heading for sheet in sheets for c in sheet.columns if c.is_new] == added.split()


@pytest.mark.parametrize(
    ("cells", "message", "marked"),
    [
        ("x_y~1_5~_7", "Row 2 has no value for “x”.", [(2, 0)]),
        ("x_y~1_5~2_7~3_abc", "“y” needs a number, such as 1250.5, not “abc”", [(3, 1)]),
        ("x_y~nan_5~2_7", "not “nan”", [(1, 0)]),
        ("x_y~1_5~2_1e999", "Use a larger unit", [(2, 1)]),
        ("x_y~1_5~2_7~_", "Row 3 is empty", [(3, 0), (3, 1)]),
        ("x_y~1_Yes~2_Yes", "only one class, “Yes”", [(1, 1), (2, 1)]),
        ("x_y~1_1~2_1.0", "only one class, “1”", [(1, 1), (2, 1)]),
        ("x_y~1_No~2_Yes~3_Maybe", "holds 3 classes", [(1, 1), (2, 1), (3, 1)]),
        ("x_y~1_5", "Add a row", []),
        ("y~1~2", "Add a column", []),
    ],
)
def test_a_table_that_cannot_be_fitted_is_explained_and_kept(cells, message, marked):
    drawn = page(cells=cells, method="xgboost")
    assert message in drawn.text("faults")
    assert drawn.panels["table"].value == drawn.settings.link["cells"] == cells
    assert drawn.panels["table"].faulty_cells == marked


@pytest.mark.parametrize("cells", ["x_y" + "~1_2" * 31, "a_b_c_d_e_f_y~1_2_3_4_5_6_7"])
def test_a_table_too_large_for_paper_is_refused(cells):
    assert "at most 30 rows and 6 columns" in page(cells=cells).problems[0]


def test_decimal_commas_are_read_and_a_doubtful_one_is_pointed_out():
    drawn = page(cells="_~0,5_1,200~−1.5_3")
    assert drawn.dataset.train.X.tolist() == [[0.5], [-1.5]]
    assert (drawn.dataset.feature_names, drawn.dataset.target_name) == (("x1",), "y")
    assert "1,200 is read as 1.2." in drawn.text("table")


def test_the_last_column_can_be_declared_numbers_or_classes():
    assert page(data="labels", task="regression").dataset.classes is None
    assert page(cells="x_y~1_10~2_9", task="classification").dataset.classes == ("9", "10")


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (0.59704009, 6, "0.597040"),
        (-0.7500000000000001, 6, "-0.75"),
        (0.125, 2, "0.13"),
        (-1e-14, 2, "0"),
        (-0.001, 2, "0.00"),
        (100.0, 0, "100"),
    ],
)
def test_only_rounded_numbers_keep_their_zeros(value, decimals, text):
    assert rounded(value, decimals) == text


@given(st.lists(st.lists(st.text("a_~%5F7E é", max_size=6), min_size=2, max_size=2), min_size=1))
def test_any_text_survives_the_link(rows):
    assert split_cells(join_cells(rows)) == [[cell.strip() for cell in row] for row in rows]


NUMBERS = st.sampled_from([0, 1, 2, -3, 0.1, 1e-9, 1e12, -1e12, 20240103, 20240104, 1e-320])


@pytest.mark.slow
@settings(max_examples=80)
@given(
    rows=st.lists(st.tuples(NUMBERS, NUMBERS, NUMBERS), min_size=2, max_size=7),
    classes=st.booleans(),
    link=st.fixed_dictionaries(
        {
            "method": st.sampled_from(METHODS),
            "learning_rate": st.sampled_from([0.001, 1, 2.5]),
            "n_estimators": st.sampled_from([1, 10]),
            "reg_lambda": st.sampled_from([0, 1]),
            "gamma": st.sampled_from([0, 0.5, 1e30]),
            "min_child_weight": st.sampled_from([0, 1, 15]),
        }
    ),
)
def test_every_step_of_an_awkward_table_can_be_sent(rows, classes, link):
    rows = [(*row[:2], n % 2 if classes else row[2]) for n, row in enumerate(rows)]
    board = page(cells=join_cells([("a", "b", "y"), *rows]), **link).board
    assert b'"position":1' in wire.to_json(wire.frames(board, board.cursor.ticks))


def test_the_solution_holds_every_step_and_keeps_names_as_text():
    drawn = page(cells="<i>a</i>_<u>y</u>~1_<s>~2_<q>~3_<q>")
    document = drawn.board.file("worked-solution.html").decode()
    assert all(str(frame.panels[1].html) in document for frame in frames(drawn))
    assert document.count("The table after tree") == 3
    sent = wire.to_json(wire.frames(drawn.board, drawn.board.cursor.ticks)).decode()
    shown = document + sent.replace(drawn.settings.cells, "")  # that one goes into text boxes
    assert "&lt;q&gt;" in document and not re.search("<[usq]>|<i>a", shown)
    assert not re.search(r"<script|<link|url\(|@import|https?:", document)
