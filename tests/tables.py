"""Tables for the tests of uploads."""

from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from gbviz.data.preparing.choices import Choices
from gbviz.data.upload import File, OwnTable, Upload

TABLES = Path(__file__).parent / "data" / "tables"


def saved(name):
    return (TABLES / name).read_bytes()


def own(content, test=None, **wishes):
    """A table, given as text or bytes, prepared as the page would prepare it."""
    first, second = (
        part and File("table.csv", part.encode() if isinstance(part, str) else part)
        for part in (content, test)
    )
    return OwnTable.of(Upload(first, Choices(**wishes), second))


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
