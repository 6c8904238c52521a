"""Tables that invite a misreading: each gets its right result, and each doubt a way out."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

from gbviz import DataError, read_table
from gbviz.data.file import File
from gbviz.data.upload import OwnTable, Upload
from tests.tables import TABLES, decided, doubts, mentions, own, saved

FLATS = read_table(saved("flats.arff")).frame
CSV = FLATS.to_csv(index=False, float_format="%g")
NUMBERS = FLATS.drop(columns="town")


def read(text, **overrides):
    return read_table(text.encode(), **overrides)


def column(*cells, **overrides):
    return read("x\tname\n" + "".join(f"{cell}\tsame\n" for cell in cells), **overrides)


def test_weka_files():
    assert list(FLATS) == ["area", "rooms", "town", "price"] and len(FLATS) == 24
    assert FLATS.iloc[0].tolist() == [111, 4, "North", 282]
    head = "@RELATION r\n@ATTRIBUTE 'khu vực' {'ngoại ô, xa', b}\n@ATTRIBUTE y REAL\n@DATA\n"
    table = read(head + "'ngoại ô, xa',1\n% checked\nb,?\nb,3\n")
    assert table.frame["khu vực"][0] == "ngoại ô, xa" and table.lines.tolist() == [5, 7, 8]


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("summary-rows.csv", ["town", "area", "rooms", "price"]),
        ("autosum.xlsx", list(NUMBERS)),
        ("side-note.xlsx", list(NUMBERS)),
        ("empty-columns.xlsx", list(NUMBERS)),
        ("merged.xlsx", ["town", "area", "price"]),
    ],
)
def test_the_same_flats_come_out_of_each_file(name, columns):
    pd.testing.assert_frame_equal(read_table(saved(name)).frame, FLATS[columns])


@pytest.mark.parametrize(
    "footer",
    [
        ",,合計,5588\n",
        "Gesamt,,,5588\n",
        "{},{},North,{}\n".format(*NUMBERS.sum()),
        "{:.1f},{:.1f},rerata,{:.1f}\n".format(*NUMBERS.mean()),
        ",,,233\n",
        ",,a,232.833333\n,,b,5588\n",
    ],
)
def test_a_summary_is_known_by_its_arithmetic_and_can_be_put_back(footer):
    table = own(CSV + footer)
    pd.testing.assert_frame_equal(table.upload.file.table.frame, FLATS)
    again = decided(table, "sum up", "Put back")
    assert len(again.upload.file.table.frame) == 24 + footer.count("\n")
    assert not doubts(again, "sum up")


def test_totals_with_thousands_marks_rounding_and_groups_of_one():
    assert len(read("k;v\na;950\nb;1.500\nc;2.250\nd;700\nJumlah;5.400\n").frame) == 4
    assert len(read("k,v\na,1.33\nb,2.33\nc,4.33\nd,7.5\nall,15.5\n").frame) == 4
    groups = "g,x,y\na,3,10\na,5,14\n,,24\nb,4,19\n,,19\nc,2,8\nc,9,31\nc,7,6\n,,45\n,,88\n"
    assert read(groups).frame.y.tolist() == [10, 14, 19, 8, 31, 6]


def test_a_last_row_that_is_odd_but_adds_nothing_up_stays_and_is_asked_about():
    table = own(CSV + ",,Total,6000\n")
    assert len(table.upload.file.table.frame) == 25
    without = decided(table, "unlike the others", "Leave out")
    pd.testing.assert_frame_equal(without.upload.file.table.frame, FLATS)
    assert len(decided(without, "you left out", "Put back").upload.file.table.frame) == 25


@pytest.mark.parametrize("rows", [12, 40, 3000])
def test_ordinary_rows_are_not_taken_for_summaries(rows):
    rng = np.random.default_rng(rows)
    for draw in (
        lambda size: rng.integers(1, 6, size),
        lambda size: rng.integers(-9, 10, size),
        lambda size: rng.poisson(0.4, size),
        lambda size: rng.normal(50, 10, size).round(1),
    ):
        for width in (2, 3, 6):
            frame = pd.DataFrame(draw((rows, width))).add_prefix("c")
            frame["c0"] = frame.c0.mask(rng.random(rows) < 0.1)
            assert len(read(frame.to_csv(index=False)).frame) == rows


def test_formulas_without_results_are_refused_by_name():
    with pytest.raises(DataError, match=r"formulas in “price” were never calculated.*save"):
        read_table(saved("uncalculated.xlsx"))


def test_unlike_units_are_never_dropped():
    table = read_table(saved("mixed-units.csv"))
    assert list(table.frame.select_dtypes("number")) == ["luas"]
    for words in (("Juta", "Miliar"), ("“tỷ”", "“triệu”"), ("“kg”", "“g”"), ("%", "0.07")):
        assert doubts(table, *words)
    told = read_table(saved("mixed-units.csv"), as_numbers=["giá"])
    np.testing.assert_array_equal(told.frame["giá"], [2.5, 3, np.nan, 7.2, 2])
    assert mentions(told, "850 triệu", "line 4", "missing")
    assert doubts(column("$5", "€7", "$9"), "“$”, “€”") and doubts(column("5", "7k", "9"), "“k”")


def test_one_unit_in_several_spellings_is_one_unit():
    for cells in (("1 year", "2 Years", "0"), ("$1", "2", "0"), ("1kg", "2 KG", "0 kg")):
        assert column(*cells).frame.x.tolist() == [1, 2, 0]


def test_an_exponent_is_no_unit():
    assert column("1e2", "1.5E3", "2e3").frame.x.tolist() == [100, 1500, 2000]
    assert column("60m2", "75 m²").frame.x.tolist() == [60, 75]


def test_valid_utf8_is_utf8():
    table = read_table(saved("short-utf8.csv"))
    assert table.frame.value[0] == "€110.5M" and not mentions(table, "encoding")


def test_open_ends_and_dashes_for_no_cents_are_not_missing():
    table = own(saved("open-ended.csv"))
    frame = table.upload.file.table.frame
    assert frame.children[4] == "3+" and frame.rent[2] == 950_000 and frame.notna().all(axis=None)
    assert decided(table, "3+", "Read as numbers").upload.file.table.frame.children[4] == 3


@pytest.mark.parametrize("tick", [b"x", "✓".encode(), b"1"])
def test_a_tick_is_one_and_a_blank_is_zero(tick):
    dataset = own(saved("ticks.csv").replace(b",x,", b",%s," % tick)).dataset
    np.testing.assert_allclose(LinearRegression().fit(*dataset.train).coef_, [2, 60])


def test_dates_from_may_on_and_a_word_among_dates():
    table = read_table(saved("dates-from-may.csv"))
    assert table.frame.sold.diff().dropna().eq(pd.Timedelta(days=17)).all()
    assert table.frame.listed.isna().tolist() == [row == 5 for row in range(24)]
    assert doubts(table, "“tbd”", "line 7")


def test_dates_in_several_forms_and_columns_read_as_dates_on_request():
    days = pd.date_range("2024-06-13", periods=3).tolist()
    assert column("2024-06-13", "14 June 2024", "15/06/2024").frame.x.tolist() == days
    assert column("Jun 2024", "Jul 2024", as_dates=["x"]).frame.x[1] == pd.Timestamp("2024-07-01")
    assert column(45456, 45457, 45458, as_dates=["x"]).frame.x.tolist() == days
    table = decided(own(saved("dates.csv")), "look like dates", "Read as dates")
    assert table.upload.file.table.frame.day[3] == pd.Timestamp("2024-01-04")


def test_a_counter_is_a_feature_unless_the_rows_are_sorted_by_the_target():
    table = own(saved("counting-feature.csv"))
    assert table.dataset.feature_names == ("hours", "sleep")
    assert decided(table, "counts the rows", "Leave out").dataset.feature_names == ("sleep",)
    leaking = own(saved("leaking-id.csv").replace(b"id", b"nomor"))
    assert leaking.dataset.feature_names == ("area",)
    assert decided(leaking, "sorted", "Put back").dataset.feature_names == ("nomor", "area")


def test_a_feature_that_gives_the_target_away_is_named():
    table = own(saved("leaking-twin.csv"))
    assert [remark.names for remark in doubts(table, "gives “survived” away")] == [("alive",)]
    assert decided(table, "away", "Leave out").dataset.feature_names == ("age", "fare")
    logged = own(FLATS.assign(ln=np.log(FLATS.price)).to_csv(index=False))
    assert doubts(logged, "“ln” alone") and not doubts(own(CSV))


def test_two_numbers_are_classes_and_a_few_may_be():
    table = own(saved("coded-classes.csv"))
    assert table.dataset.classes == ("2", "4")
    assert decided(table, "taken for classes", "Predict a number").dataset.classes is None
    rooms = decided(own(CSV, target="rooms"), "Are they classes?", "Predict classes")
    assert rooms.dataset.classes == ("1", "2", "3", "4") and not doubts(rooms)


def test_the_decimal_mark_is_switched_for_the_doubted_column_alone():
    table = own("x;y\n60.5;1.500\n80.125;2.250\n70.5;3.125\n90.5;1.750\n50.5;1.250\n")
    switched = decided(table, "1.500", "Read as 1500")
    assert switched.upload.file.table.frame.iloc[1].tolist() == [80.125, 2250]
    assert not doubts(switched)
    assert decided(switched, "1.500", "Read as 1.5").upload.file.table.frame.y[0] == 1.5


@pytest.mark.parametrize("path", sorted(TABLES.glob("*.csv")), ids=lambda path: path.name)
def test_taking_an_alternative_ends_that_doubt(path):
    upload = Upload(File(path.name, path.read_bytes()))

    def remarks(upload):
        try:
            return OwnTable.of(upload).remarks
        except DataError:
            return upload.remarks_on_reading

    for remark in remarks(upload):
        for way in remark.alternatives:
            assert remark not in remarks(upload.decided(way))
