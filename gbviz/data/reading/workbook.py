"""Excel workbooks."""

import warnings
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from gbviz.data.limits import check_unpacked
from gbviz.data.reading.grid import Grid, NumberedRow, collect
from gbviz.data.reading.options import Reading
from gbviz.data.reading.words import UNCALCULATED
from gbviz.data.remarks import Alternative, DataError, Remarks, listed
from gbviz.language.translation import N_, _

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx; xls, or any workbook with a password

# It warns of styles and extensions that it would lose in saving, and nothing is saved here.
warnings.filterwarnings("ignore", category=UserWarning, module="openpyxl")


def read_grid(content: bytes, reading: Reading, remarks: Remarks) -> tuple[Grid, tuple[str, ...]]:
    """One sheet's cells, and the names of all sheets."""
    from openpyxl import load_workbook  # a quarter of a second that most visits can spare

    try:
        check_unpacked(sum(part.file_size for part in ZipFile(BytesIO(content)).infolist()))
        book = load_workbook(BytesIO(content), read_only=True, keep_links=False)
        sheets = {sheet.title: sheet for sheet in book.worksheets}
        name = reading.sheet or max(sheets, key=lambda name: _promise(sheets[name]))
        if name not in sheets:
            message = _("The workbook has no sheet “{name}”, only {names}.")
            raise DataError(message.format(name=name, names=listed(sheets)))
        grid = collect(_rows(parser := _parser(sheets[name])), None)
        for merged in parser.merged_cells.mergeCell if parser.merged_cells else ():
            top, end = grid.lines.searchsorted([merged.min_row, merged.max_row + 1])
            column = grid.cells[top:end, merged.min_col - 1 : merged.min_col]
            column[:] = column[:1]
    except DataError:
        raise
    except Exception:  # a damaged archive fails in many ways, in zipfile, zlib or the XML parser
        message = _("This is not a readable xlsx workbook. Save it as xlsx, with no password.")
        raise DataError(message) from None
    if others := [Alternative(N_("Read “{value}”"), "sheet", n) for n in sheets if n != name]:
        message = N_("Of the workbook's {n} sheets, {names} was read.")
        remarks.add(message, name, *others[:4], n=len(sheets), sure=bool(reading.sheet))
    return grid, tuple(sheets)


def _promise(sheet: Any) -> tuple[bool, int]:
    """Whether it is visible, and begins like a table and not like a cover page."""
    wide = sum(sum(map(bool, cells)) > 1 for _line, cells in islice(_rows(_parser(sheet)), 30))
    return sheet.sheet_state == "visible", min(wide, 5)


def _parser(sheet: Any) -> Any:
    """A read-only sheet hides merged cells and formulas, and pads its rows. Its parser does not."""
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    class Parser(WorkSheetParser):
        def parse_cell(self, element: Any) -> Any:
            cell, formula = super().parse_cell(element), element.find(FORMULA_TAG) is not None
            lacks_result = formula and cell["value"] is None and cell["data_type"] == "n"
            return cell["column"], UNCALCULATED if lacks_result else _as_text(cell["value"])

    book, source = sheet.parent, sheet._get_source()
    return Parser(source, sheet._shared_strings, True, book.epoch, book._date_formats)


def _rows(parser: Any) -> Iterator[NumberedRow]:
    size = 0  # a text is stored once, however many cells repeat it
    for line, found in parser.parse():
        cells = {column: text for column, text in found if text}
        check_unpacked(size := size + sum(map(len, cells.values())))
        yield line, [cells.get(column, "") for column in range(1, max(cells, default=0) + 1)]


def _as_text(value: object) -> str:
    text = "" if value is None else str(value)
    # A stored 1.125 is never 1125, and a fourth decimal says so.
    return text + "0" * (isinstance(value, float) and text[-4:-3] == "." and "e" not in text)
