"""A second file's dates and numbers mean what they would in the first."""

import pandas as pd
import pytest

from gbviz import DataError
from gbviz.data.file import File
from gbviz.data.preparing.choices import Choices
from gbviz.data.upload import OwnTable, Upload

DATES = ["01/02/2023", "03/12/2023", "10/04/2023", "07/05/2023"]
NUMBERS = ["1,500", "7,250", "2,125", "4,750"]
NOVEMBER_2, FEBRUARY_11 = pd.Timestamp("2023-11-02"), pd.Timestamp("2023-02-11")


def file(cells):
    rows = "".join(f"{cell}\t{100 + 37 * i * i % 91}\n" for i, cell in enumerate(cells))
    return File("table.tsv", f"x\ty\n{rows}".encode())


@pytest.fixture(params=["predicted", "held out"])
def second(request):
    """The second file's column as it was read, and what was said about it."""

    def read(first, cells, **chosen):
        upload = Upload(file(first), Choices(target="y")).reading(**chosen)
        if request.param == "predicted":
            new = OwnTable.of(upload.predicting(file(cells))).new_rows
            return list(new.frame.x), " ".join(remark.text() for remark in new.remarks)
        table = OwnTable.of(upload.choosing(split="file").tested_on(file(cells)))
        return list(table.upload.test_file.table.frame.x), " ".join(table.notes)

    return read


@pytest.mark.parametrize(
    ("first", "chosen", "cell", "expected"),
    [
        (DATES, {}, "02/11/2023", NOVEMBER_2),
        (DATES, {"day_first": False}, "02/11/2023", FEBRUARY_11),
        ([*DATES, "03/25/2023"], {}, "02/11/2023", FEBRUARY_11),
        (["03/25/2023", *DATES], {"day_first": True}, "02/11/2023", FEBRUARY_11),
        (NUMBERS, {}, "3,500", 3500),
        (NUMBERS, {"decimal": ","}, "3,500", 3.5),
        ([*NUMBERS, "2,5"], {}, "3,500", 3.5),
    ],
)
def test_ambiguous_cells_are_read_as_in_the_first_file(second, first, chosen, cell, expected):
    assert second(first, [cell, cell], **chosen)[0] == [expected] * 2


@pytest.mark.parametrize(
    ("first", "chosen", "cells", "cause"),
    [
        (DATES, {"day_first": False}, ["02/11/2023", "25/03/2023"], "line 3 .* date order"),
        ([*DATES, "03/25/2023"], {}, ["25/03/2023", "02/11/2023"], "line 2 .* date order"),
        (DATES, {}, ["02/11/2023", "03/25/2023"], "“03/25/2023” .* date order"),
        (NUMBERS, {"decimal": "."}, ["3,500", "2,5"], "“2,5” .* decimal mark"),
        ([*NUMBERS, "2,5"], {}, ["3,500", "2.5"], "“2.5” .* decimal mark"),
    ],
)
def test_a_contradiction_beside_ambiguous_cells_is_refused(second, first, chosen, cells, cause):
    with pytest.raises(DataError, match=cause):
        second(first, cells, **chosen)


def test_a_contradiction_among_plain_cells_is_read_and_said(second):
    values, said = second(DATES, ["25/03/2023", "26/03/2023"], day_first=False)
    assert values[0] == pd.Timestamp("2023-03-25") and "does not fit the date order" in said


def test_a_first_file_without_an_order_imposes_none(second):
    first = ["2023-01-02", "2023-03-12", "2023-10-04", "2023-07-05"]
    assert second(first, ["02/11/2023", "03/25/2023"])[0][0] == FEBRUARY_11
