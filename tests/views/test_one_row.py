import numpy as np
import pytest
import xgboost

from gbviz.language.numbers import short
from tests.boards import Drawn
from tests.tables import own

TOWNS = ("Bogor", "Hue", "Vinh")


def price(i):
    return f"{i * 37 % 71 + 40 * (i * i % 7 % 3)}.5"


# Row i is on line i + 4. Some lack their area, and row 2 its price.
FLATS = "Flats for sale\n\ncode,area,town,built,price\n" + "".join(
    f"K-{700 + i},{'' if i % 11 == 5 else 30 + i * 37 % 71},{TOWNS[i * i % 7 % 3]},"
    f"2020-01-{1 + i * 5 % 28:02},{'' if i == 2 else price(i)}\n"
    for i in range(60)
)


@pytest.fixture(scope="module")
def flats():
    return own(FLATS, target="price")


def bars(drawn):
    """Each bar's label and length, from the top."""
    labels = drawn.panels["by feature"].layout["yaxis"]["ticktext"][1:-1]
    return dict(zip(labels, np.diff(drawn.trace("by feature", "links")[0][::3]), strict=True))


def total(drawn):
    return drawn.trace("by feature", "totals")[0][1]


@pytest.mark.parametrize("stage", [1, 4])
def test_the_bars_are_xgboosts_own_contributions_at_the_cursor(stage):
    drawn = Drawn(f"/xgboost?data=friedman&tab=row&validation_row=9&stage={stage}&max_depth=2")
    model = xgboost.XGBRegressor(**drawn.validate().study.fit.arguments).fit(*drawn.dataset.train)
    row = xgboost.DMatrix(drawn.dataset.held_out.X[8:9])
    theirs = model.get_booster().predict(row, pred_contribs=True, iteration_range=(0, stage))[0]
    by_name = dict(zip(drawn.dataset.feature_names, theirs, strict=False))
    *named, (rest, others) = bars(drawn).items()
    for label, length in named:
        assert length == pytest.approx(by_name.pop(label.partition(" = ")[0]), abs=1e-4)
    assert rest == f"{len(by_name)} other features"
    assert others == pytest.approx(sum(by_name.values()), abs=1e-4)
    assert total(drawn) == pytest.approx(theirs.sum(), abs=1e-4)
    assert drawn.text("row").startswith("Validation row 9 has")


def test_the_tab_that_a_click_opened_stays_open_for_a_validation_row():
    assert Drawn("/?validation_row=2").text("row").startswith("Validation row 2 has")


def test_the_bars_hold_still_while_the_stage_moves():
    first, last = (Drawn(f"/?data=diabetes&row=4&stage={stage}") for stage in (0, 20))
    assert first.panels["by feature"].layout == last.panels["by feature"].layout
    assert not any(bars(first).values()) and any(bars(last).values())


def test_the_path_ends_in_the_leaf_whose_step_the_row_takes():
    drawn = Drawn("/?data=diabetes&row=4&stage=7")
    before, after = drawn.study.run.staged_raw(drawn.dataset.train.X[3:4])[6:8, 0]
    assert f"{short(abs(after - before))} to F" in drawn.text("path")
    places = drawn.trace("row's tree", "leaves")[0]
    reached = int(np.flatnonzero(places == drawn.trace("row's tree", "reached")[0][0])[0])
    assert drawn.study.step(7).leaves[reached].step == pytest.approx(after - before)
    assert drawn.trace("row's tree", "path")[0][-2] == places[reached]


def test_p_says_whose_probability_it_is():
    links = (f"/?data=wine&row={row}&tree_class=0" for row in range(1, 9))
    drawn = next(d for d in map(Drawn, links) if d.dataset.train.y[d.settings["row"] - 1] == 2)
    p = drawn.study.run.predict_proba(drawn.dataset.train.X)[drawn.settings["row"] - 1]
    assert f"p(cultivar = 1) = softmax(F) = {short(p[0], 4)}" in drawn.text("row")
    assert f"Its true class has p(cultivar = 3) = {short(p[2], 4)}" in drawn.text("row")


@pytest.mark.parametrize("page", ["/", "/xgboost"])
def test_what_if_changes_a_label_a_number_and_a_gap(flats, page):
    link = f"{page}?data=upload&tab=row&row=2&stage=9&what_if=1&what_if_value=2&what_if_also="
    for also, area in ("0_99", 99), ("0_", np.nan):
        drawn = Drawn(link + also, flats).validate()
        x = np.array([[area, 0, 0, 1, drawn.dataset.train.X[1, 4]]])
        assert total(drawn) == pytest.approx(drawn.study.run.staged_raw(x)[9, 0])
        assert "town = Vinh" in bars(drawn) and len(bars(drawn)) == 3
    assert "With area = missing, town = Vinh, the prediction would" in drawn.text("row")
    assert drawn.control("what_if").also["what_if_also"] == "0_~1_2"
    assert not any(word in str(drawn.settings.link) for word in ("area", "town", "Vinh"))


@pytest.mark.parametrize(
    "changes",
    ["what_if_also=9_1~-1_3", "what_if_also=0_", "what_if=7&what_if_value=3", "what_if_also=a_b_c"],
)
def test_changes_made_for_other_data_are_left_out(changes):
    assert Drawn(f"/?row=3&{changes}").text("row") == Drawn("/?row=3").text("row")


def found(table, **search):
    drawn = Drawn("/?data=upload&tab=row&row=1", table)
    settings, problems = drawn.view.search(search, drawn.settings, table)
    query = "&".join(f"{name}={value}" for name, value in settings.link.items())
    return Drawn(f"/?{query}", table), problems


def test_every_row_is_found_by_its_line_and_by_its_id(flats):
    sides = set()
    for i in (0, 1, *range(3, 60, 4)):
        by_id, by_line = (
            found(flats, find_id=f" k-{700 + i}")[0],
            found(flats, find_line=f"{i + 4}")[0],
        )
        assert by_id.settings.link == by_line.settings.link
        assert by_id.settings.link.keys() <= {"data", "tab", "row", "validation_row"}
        assert f"price is {price(i)}" in by_id.text("row")
        assert (by_id.control("find_line").value, by_id.control("find_id").value) == (
            i + 4,
            f"K-{700 + i}",
        )
        sides.add(by_id.text("row").split()[0])
    assert sides == {"Row", "Validation"}


@pytest.mark.parametrize("search", [{"find_line": "6"}, {"find_line": "x"}, {"find_id": "K-1"}])
def test_a_search_that_fails_says_so_and_keeps_the_row(flats, search):
    drawn, problems = found(flats, **search)
    assert drawn.settings["row"] == 1
    assert len(problems) == 1 and problems[0].startswith("No row in use")


def test_a_row_of_the_second_file_is_found_by_its_id():
    table = own(
        FLATS, "code,area,town,built,price\nZ-1,50,Hue,2020-01-02,7\n", split="file", target="price"
    )
    assert "line 2 of the second file" in found(table, find_id="Z-1")[0].text("row")
