"""Tables for the tests of uploads."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pandas as pd
from openpyxl import Workbook

from gbviz.data.file import File
from gbviz.data.preparing.choices import Choices
from gbviz.data.upload import OwnTable, Upload

TABLES = Path(__file__).parent / "data" / "tables"


def saved(name):
    return (TABLES / name).read_bytes()


def own(content, test=None, new=None, **wishes):
    """A table, given as text or bytes, prepared as the page would prepare it."""
    first, *others = (
        part and File("table.csv", part.encode() if isinstance(part, str) else part)
        for part in (content, test, new)
    )
    return OwnTable.of(Upload(first, Choices(**wishes), *others))


def workbook(**sheets):
    book, file = Workbook(write_only=True), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def mentions(table, *words):
    return any(all(word in note for word in words) for note in table.notes)


def doubts(table, *words):
    doubtful = (remark for remark in table.remarks if remark.doubtful)
    return [remark for remark in doubtful if all(word in remark.text() for word in words)]


def decided(table, words, label):
    """The table after a click on `label` in the one remark that has these words."""
    (way,) = (
        way
        for remark in table.remarks
        for way in remark.alternatives
        if words in remark.text() and way.text() == label
    )
    return OwnTable.of(table.upload.decided(way))


def homework():
    """Rows with a price, and rows to predict, whose ids no number would keep."""
    rng = np.random.default_rng(1)
    area, town = rng.uniform(40, 120, 100).round(1), rng.choice(list("abc"), 100)
    price = (2 * area + 60 * (town == "a") + rng.normal(0, 9, 100)).round(2)
    ids = [f"{i:021d}" for i in rng.permutation(100)]
    rows = pd.DataFrame({"id": ids, "area": area, "town": town, "price": price})
    rows.loc[85, "town"] = "new"
    return rows[:80], rows[80:].drop(columns="price")
