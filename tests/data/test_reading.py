"""Files as people save them give the clean file's table, or a note or message that says why not."""

import csv
import gzip
import re
from datetime import datetime
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from gbviz import DataError, fit_gradient_boosting, read_table
from gbviz.data.limits import MAX_BYTES, MAX_COLUMNS, MAX_ROWS
from tests.tables import TABLES, mentions, saved, workbook

CLEAN = pd.DataFrame(
    {
        "floor area": [60.5, 80, 100.25, 55, 75.5, 95],
        "change": [2.0, 3, 4, -2, np.nan, 3],
        "district": ["old town", "Café side", "old town", "hills", "hills", "old town"],
        "price": [1500.25, 2000, 2500.5, 1300, 1800, 12200],
    }
)
CSV = CLEAN.to_csv(index=False, lineterminator="\n")
HEADER, *LINES = CSV.splitlines(keepends=True)
BODY = "".join(LINES)
RULED = HEADER + "---,---,:-:,--:\n" + BODY


def read(text, **overrides):
    return read_table(text.encode() if isinstance(text, str) else text, **overrides)


def column(*cells, **overrides):
    """A table of these cells beside a column of text."""
    return read("x\tname\n" + "".join(f"{cell}\tsame\n" for cell in cells), **overrides)


def priced(form):
    return CLEAN.assign(price=CLEAN.price.map(form)).to_csv(index=False)


def test_the_sample_files():
    frame = {
        path.name: read_table(path).frame for path in TABLES.iterdir() if "uncal" not in path.name
    }
    assert frame["semicolons.csv"].iloc[0].tolist() == [60.5, 3.2, 150]
    for name in ("title-row.csv", "trailing-comma.csv"):
        assert list(frame[name]) == ["area", "rooms", "price"]
        assert frame[name].area.tolist() == [60, 80, 100, 55, 75, 95]
    cars = frame["spaces.data"]
    assert cars.shape == (6, 4) and cars.model[0] == "blue estate"
    np.testing.assert_array_equal(cars.power, [110, np.nan, 175, 66, 205, 91])
    assert list(frame["unicode-text.txt"]) == ["diện tích", "khu vực", "giá nhà"]
    assert set(frame["unicode-text.txt"]["khu vực"]) == {"ngoại ô", "trung tâm"}
    assert frame["labels.csv"].buys.value_counts().to_dict() == {"Yes": 4, "No": 2}
    assert frame["labels.csv"].garage[0] == "None"
    odd = ["area [m2]", "<b>rooms</b>", 'a "quoted" $name$', "=1+1"]
    assert list(frame["odd-names.csv"]) == odd


def test_an_ambiguous_point_is_named_and_can_be_switched():
    table = read(saved("thousands.csv"))
    assert table.frame.harga[0] == 1500 and mentions(table, "harga", "1.500", "1500", "1.5")
    switched = read(saved("thousands.csv"), decimal=".")
    assert switched.frame.harga[0] == 1.5 and not switched.notes


def test_dates_written_as_numbers_stay_apart():
    frame = read(saved("dates.csv")).frame
    run = fit_gradient_boosting(frame[["day"]], frame.sold, n_estimators=1, max_depth=1)
    assert run.tree(1).nodes[0].threshold == 20240103.5


SAME_WITHOUT_A_WORD = {
    "windows": CSV.replace("\n", "\r\n").encode("utf-8-sig"),
    "old mac": CSV.replace("\n", "\r"),
    "doubled returns": CSV.replace("\n", "\r\r\n"),
    "utf-16": CLEAN.to_csv(index=False, sep="\t").encode("utf-16"),
    "utf-16 unmarked": CSV.encode("utf-16-le"),
    "semicolons": CLEAN.to_csv(index=False, sep=";"),
    "bars": CLEAN.to_csv(index=False, sep="|"),
    "all quoted": CLEAN.to_csv(index=False, quoting=csv.QUOTE_ALL),
    "padded": CSV.replace(",", " , "),
    "separate accents": CSV.replace("é", "e\N{COMBINING ACUTE ACCENT}"),
    "trailing separators": CSV.replace("\n", ",\n"),
    "trailing separator in the header": HEADER.replace("\n", ",\n") + BODY,
    "empty rows": HEADER + "\n,,,\n" + BODY + "  \n,,,\n",
    "typographic minus": CSV.replace("-2", "\N{MINUS SIGN}2"),
    "accountant's minus": CSV.replace("-2.0", "(2)"),
    "thousands": priced("{:,}".format),
    "exponents": priced("{:E}".format),
    "workbook": workbook(a=[list(CLEAN), *CLEAN.replace(np.nan, None).to_numpy().tolist()]),
}
SAME_WITH_A_NOTE = {
    "Western": (CSV.encode("cp1252"), "encoding"),
    "decimal commas": (CLEAN.to_csv(index=False, sep=";", decimal=","), "decimal mark"),
    "quoted decimal commas": (CLEAN.to_csv(index=False, decimal=","), "decimal mark"),
    "spaces": (CLEAN.to_csv(index=False, sep=" ", na_rep="NA"), "“NA”"),
    "title": ("Flats, by district\n\n" + CSV, "Flats"),
    "details": ("Exported,2026-01-05,\nBy,the office,\n\n" + CSV, "Exported"),
    "separator line": ("sep=,\n" + CSV, "sep="),
    "groups above": ("Size,,Place,\n" + CSV, "Size"),
    "units below": (HEADER + "m2,,,k$\n" + BODY, "m2"),
    "header again": (HEADER + "".join([*LINES[:3], HEADER, *LINES[3:]]), "5 ("),
    "comment": (HEADER + "".join([*LINES[:3], "# checked, twice\n", *LINES[3:]]), "checked"),
    "footnote": (CSV + "Source: the office,,,\n", "Source"),
    "total": (CSV + "Total,10,,21300.75\n", "Total"),
    "unlabelled total": (CSV + "466.25,10,,21300.75\n", "sum up"),
    "code fence": (f"```csv\n{CSV}```\n", "```"),
    "markdown": (re.sub(r"(?m)^(.+)$", r"| \1 |", RULED.replace(",", " | ")), "---"),
    "dashes for units": (HEADER + "-,-,,-\n" + BODY, "2 ("),
    "currency": (priced("${:,.2f}".format), "“$”"),
    "unit": (priced("{} kg".format), "“kg”"),
    "spreadsheet error": (CLEAN.to_csv(index=False, na_rep="#DIV/0!"), "#DIV/0!"),
    "slip": (CLEAN.to_csv(index=False, na_rep="ask Lan"), "line 6"),
    "one other mark": (CLEAN.to_csv(index=False, sep=";").replace("60.5", "60,5"), "line 2"),
    "letter case": (CSV.replace("old town", "Old  Town", 1), "merged"),
}  # fmt: skip


@pytest.mark.parametrize("form", SAME_WITHOUT_A_WORD)
def test_ordinary_ways_to_save_give_the_same_table(form):
    table = read(SAME_WITHOUT_A_WORD[form])
    pd.testing.assert_frame_equal(table.frame, CLEAN)
    assert not table.notes


@pytest.mark.parametrize("form", SAME_WITH_A_NOTE)
def test_untidy_files_give_the_same_table_and_say_what_was_done(form):
    content, word = SAME_WITH_A_NOTE[form]
    table = read(content)
    pd.testing.assert_frame_equal(table.frame, CLEAN)
    assert mentions(table, word)


@pytest.mark.parametrize(
    "options",
    [{}, {"sep": " ", "index_label": False, "na_rep": "NA"}, {"index_label": False}],
    ids=["pandas", "write.table", "write.table with commas"],
)
def test_row_names_get_a_column_and_shift_nothing(options):
    table = read(CLEAN.to_csv(**options))
    pd.testing.assert_frame_equal(table.frame.drop(columns="row"), CLEAN)
    assert mentions(table, "“row”")


def test_a_file_without_a_header_loses_no_row():
    for text in (
        BODY,
        "p,x,s\ne,x,s\ne,b,y\np,b,s\n",
        "1;2,5\n2;3,5\n3;4\n",
        ",,3\n1,2,4\n1,2,3\n",
    ):
        table = read(text)
        assert len(table.frame) == text.count("\n") and mentions(table, "no header")
    assert list(read("1,2\n3,4\n5,6\n", header=1).frame) == ["1", "2"]
    assert len(read("a,b\nc,d\ne,f\n", header=0).frame) == 3


@pytest.mark.parametrize(
    "text",
    [
        "k,v\na,1\nb,2\nc,\nd,\n",
        "k,v\na,low\nb,2\nc,3\nd,4\ne,5\n",
        "size,y\nsmall,1\nbig,2\naverage,3\n",
        "a,b\n1,2\n2,3\n3,5\n",
    ],
)
def test_rows_that_only_resemble_footnotes_units_or_totals_are_kept(text):
    assert len(read(text).frame) == text.count("\n") - 1


def test_numbers_as_names_are_recognised():
    assert list(read("0,1,2\n5,3,1\n4,2,8\n").frame) == ["0", "1", "2"]
    assert list(read("land,2019,2020\nA,3,1\nB,2,8\n").frame) == ["land", "2019", "2020"]
    assert list(read("# a b\n1.5 2\n3 4\n").frame) == ["a", "b"]


def test_aligned_columns_may_end_in_a_tab_and_a_name():
    frame = read('18.0\xa0  8   307.0\t"long saloon"\n15.0   8   350.0\t"big van"\n').frame
    assert frame.iloc[1].tolist() == [15, 8, 350, "big van"]


def test_spaces_in_names_and_values_do_not_separate():
    for separator in "\t,;":
        text = "first and last name|age\nAn Van Binh|30\nLe Thi Chi|41\n".replace("|", separator)
        assert read(text).frame.shape == (2, 2)


def test_missing_and_repeated_names():
    table = read("a,,a,b\n1,2,3,4\n5,6,7,8\n")
    assert list(table.frame) == ["a", "column 2", "a (2)", "b"]
    assert mentions(table, "column 2") and mentions(table, "a (2)")


def test_retyping_is_said_and_can_be_undone():
    assert mentions(column("007", "012", "130"), "zeros")
    assert column("007", "012", "130", as_text=["x"]).frame.x.tolist() == ["007", "012", "130"]
    levels = column(*"012012012012", "3+", "3+", "3+")
    assert levels.frame.x.iloc[-1] == "3+" and mentions(levels, "3+", "as text")
    assert column("1", "low", "high", as_numbers=["x"]).frame.x.isna().sum() == 2
    assert mentions(column("5 kg", "300 g", "2 kg"), "“g”, “kg”")
    assert column("1 Main", "2 Oak", "3 Elm", "4 Ash", "5 Bay").frame.x[0] == "1 Main"
    assert mentions(column("1,500", "2,250"), "1,500", "decimal mark")


@pytest.mark.parametrize("form", ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%d %b %Y"])
def test_dates(form):
    days = [datetime(2024, 2, 3), datetime(2024, 1, 31)]
    table = column(*(day.strftime(form) for day in days))
    assert table.frame.x.tolist() == days and not table.notes


def test_an_ambiguous_date_is_named_and_can_be_switched():
    assert mentions(column("01/02/2024", "03/04/2024"), "01/02/2024", "2024-02-01")
    assert column("01/02/2024", "03/04/2024", day_first=False).frame.x[0] == datetime(2024, 1, 2)


def test_a_workbook_opens_on_its_table_and_keeps_stored_values():
    rows = [[None, "x", "day"], *([None, 1.125 * n, datetime(2024, 1, n)] for n in (1, 3, 5))]
    book = workbook(cover=[["About this file"]], data=rows, more=[["a", "b"], [1, 2]])
    table = read(book)
    assert table.frame.x.tolist() == [1.125, 3.375, 5.625] and table.frame.day[2].day == 5
    assert len(table.notes) == 1 and mentions(table, "“data”")
    assert list(read(book, sheet="more").frame) == ["a", "b"]


def zipped(content):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", content)
    return file.getvalue()


REFUSED = {
    "empty": lambda: " \n,,\n",
    "no rows": lambda: HEADER,
    "Line 3 has 5 cells": lambda: CSV.replace("Café side", "Café, side"),
    "Line 3 has 2 cells": lambda: "a b c\n1 2 3\n4  6\n7 8 9\n",
    "Line 2 has 2 cells": lambda: "floor area price\n60 150\n80 200\n",
    "Line 3 has a stray quotation": lambda: CSV.replace("Café", '"Café'),
    "not a table": lambda: CLEAN.to_json(orient="records"),
    "CSV": lambda: gzip.compress(CSV.encode()),
    "not a readable xlsx": lambda: SAME_WITHOUT_A_WORD["workbook"][:-200],
    "larger than 25 MB": lambda: b"1" * (MAX_BYTES + 1),
    "Unpacked": lambda: zipped(b" " * (MAX_BYTES + 1)),
    "200,000 rows": lambda: "a,b\n" + "1,2\n" * (MAX_ROWS + 1),
    "5,000 columns": lambda: ("1," * MAX_COLUMNS + "1\n") * 3,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(DataError, match=cause):
        read(REFUSED[cause]())


def test_formatted_empty_cells_far_to_the_right_count_for_nothing():
    book, file = Workbook(), BytesIO()
    for row in range(1, 1701):
        book.active.cell(row, 1, row % 7), book.active.cell(row, 2, row % 5)
        book.active.cell(row, 16_384).number_format = "0.00"
    book.save(file)
    assert read(file.getvalue()).frame.shape == (1700, 2)


def test_a_text_that_many_cells_share_counts_each_time(monkeypatch):
    book = workbook(data=[[1, "long" * 1000]] * 200)
    with ZipFile(BytesIO(book)) as archive:
        stored = sum(part.file_size for part in archive.infolist())
    monkeypatch.setattr("gbviz.data.limits.MAX_BYTES", min(stored + 1, 700_000))
    with pytest.raises(DataError, match="Unpacked"):
        read(book)


def test_a_very_long_cell_is_no_stray_quotation_mark():
    essay = "word, " * 25_000 + "end"
    assert read(f'x,essay\n1,"{essay}"\n2,short\n3,brief\n').frame.essay[0] == essay


def test_an_open_file_is_read_in_either_mode(tmp_path):
    (tmp_path / "flats.csv").write_text(CSV, encoding="utf-8")
    for options in ({"mode": "rb"}, {"encoding": "utf-8"}):
        with (tmp_path / "flats.csv").open(**options) as file:
            pd.testing.assert_frame_equal(read_table(file).frame, CLEAN)
    with pytest.raises(DataError, match="closed"):
        read_table(file)


def test_the_limits_themselves_are_allowed():
    assert len(read("a,b\n" + "1,2\n" * MAX_ROWS).frame) == MAX_ROWS
    assert read(("1," * MAX_COLUMNS + "\n") * 3).frame.shape == (3, MAX_COLUMNS)


def test_a_missing_file_is_a_data_error(tmp_path):
    with pytest.raises(DataError, match="cannot be opened"):
        read_table(tmp_path / "nothing.csv")


PIECES = st.sampled_from(
    [*',,,;;\t \n\n\n\r"|#.-01279aé$%()\0', "NA", "1e999", "1.500", "Total", "1/2/24", "2024-13-01"]
)


@pytest.mark.slow
@settings(max_examples=200)
@given(
    st.binary(max_size=60) | st.text(max_size=60) | st.lists(PIECES, max_size=50).map("".join),
    st.sampled_from([None, None, 0, 1, 3]),
)
def test_any_input_gives_a_table_or_a_data_error(content, header):
    try:
        table = read(content, header=header)
    except DataError as error:
        assert str(error)
    else:
        assert table.frame.size and table.frame.columns.is_unique and all(table.notes)


@given(st.data())
def test_a_damaged_workbook_gives_a_table_or_a_data_error(data):
    book = bytearray(SAME_WITHOUT_A_WORD["workbook"])
    book[data.draw(st.integers(4, len(book) - 1))] ^= 0xFF
    try:
        pd.testing.assert_frame_equal(read(bytes(book)).frame, CLEAN)
    except DataError as error:
        assert "workbook" in str(error)


@given(
    st.lists(st.lists(st.floats(-1e90, 1e90), min_size=3, max_size=3), min_size=2, max_size=4),
    st.sampled_from([(",", "."), (";", ","), ("\t", "."), ("\t", ","), (" ", ".")]),
)
def test_numbers_come_back_exactly_or_with_a_note(rows, dialect):
    frame = pd.DataFrame(rows, columns=["a", "b", "c"])
    table = read(frame.to_csv(index=False, sep=dialect[0], decimal=dialect[1]))
    assert table.frame.equals(frame) or mentions(table, "change the decimal mark")


def test_semicolons_keep_the_doubt_about_a_point_that_another_column_seems_to_settle():
    rows = "area;price\n60.5;1.500\n80.0;2.250\n100.0;3.125\n"
    assert "“1.500” was read as 1.5" in read_table(rows.encode()).notes[0]
    assert not read_table(rows.replace(";", ",").encode()).notes


def test_a_bound_is_no_unit_and_is_a_number_only_when_the_owner_says_so():
    cells = [*"0121021" * 4, "3+", "1", "0", "2"]
    guessed, told = column(*cells), column(*cells, as_numbers=["x"])
    assert np.isnan(guessed.frame.x[28]) and mentions(guessed, "“3+” on line 30", "missing")
    assert told.frame.x[28] == 3 and mentions(told, "bounds like “3+”")
    few = column("1", "3+", "2", "0")
    assert few.frame.x[1] == "3+" and mentions(few, "“3+”", "as text")
    assert not any(mentions(table, "unit") for table in (guessed, told, few))


def test_line_numbers_do_not_read_as_counts():
    rows = "a,b\n" + "".join(f"{i * i % 17},{i * 7 % 11}\n" for i in range(20))
    assert read(rows, skip_lines=[3]).notes[0] == "Lines that you left out: line 3 (“1 7”)."
    assert mentions(read(rows, skip_lines=range(3, 10)), "line 7 (“8 2”) and 2 more.")
