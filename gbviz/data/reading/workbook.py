"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from gbviz.data.limits import MAX_BYTES, MAX_MEGABYTES
from gbviz.data.reading.grid import Grid, NumberedRow, collect
from gbviz.data.reading.options import Reading
from gbviz.data.remarks import DataError, Remarks, listed
from gbviz.language.translation import N_, _

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx; xls, or any workbook with a password
SHEET_ROWS = 2**20

# It warns of styles and extensions that it would lose in saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_grid(content: bytes, reading: Reading, remarks: Remarks) -> tuple[Grid, tuple[str, ...]]:
    """One sheet's cells, and the names of all sheets."""
    from openpyxl import load_workbook  # a quarter of a second that most visits can spare

    try:
        _check_unpacked(sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()))
        book = load_workbook(BytesIO(content), read_only=True, data_only=True, keep_links=False)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        name = reading.sheet or _fullest(sheets)
        if name not in sheets:
            message = _("The workbook has no sheet “{name}”, only {names}.")
            raise DataError(message.format(name=name, names=listed(sheets)))
        grid = collect(_rows(sheets[name]), None)
    except DataError:
        raise
    except Exception:  # a damaged archive fails in many ways, in zipfile, zlib or the XML parser
        raise DataError(
            _("This is not a readable xlsx workbook. Save it as xlsx or CSV, with no password.")
        ) from None
    if len(sheets) > 1:
        remarks.add(
            N_("Of the workbook's {n} sheets, {names} was read."),
            name, n=len(sheets), doubtful=not reading.sheet,
        )  # fmt: skip
    return grid, tuple(sheets)


def _check_unpacked(size: int) -> None:
    if size > MAX_BYTES:
        message = _("Unpacked, the workbook is larger than {limit} MB. Save the sheet as CSV.")
        raise DataError(message.format(limit=MAX_MEGABYTES))


def _fullest(sheets: dict[str, Any]) -> str:
    """The first visible sheet that begins like a table, and not like a cover page."""

    def promise(name: str) -> tuple[bool, int]:
        wide = sum(sum(map(bool, cells)) > 1 for _line, cells in islice(_rows(sheets[name]), 30))
        return sheets[name].sheet_state == "visible", min(wide, 5)

    return max(sheets, key=promise)


def _rows(sheet: Any) -> Iterator[NumberedRow]:
    sheet.reset_dimensions()  # the size that a file states is often wrong
    size = 0  # a text is stored once, however many cells repeat it
    for line, values in enumerate(islice(sheet.iter_rows(values_only=True), SHEET_ROWS), 1):
        cells = [_as_text(value) for value in values]
        size += len(cells) + sum(map(len, cells))
        _check_unpacked(size)
        while cells and not cells[-1]:  # formatted, but empty
            cells.pop()
        yield line, cells


def _as_text(value: object) -> str:
    text = "" if value is None else str(value)
    # A stored 1.125 is never 1125, and a fourth decimal says so.
    return (
        text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text
    )
