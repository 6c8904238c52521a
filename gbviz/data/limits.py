"""How large a visitor's table may be."""

from gbviz.data.remarks import DataError
from gbviz.language.numbers import grouped
from gbviz.language.translation import _

MAX_MEGABYTES = 25  # server.maxUploadSize in .streamlit/config.toml says the same
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 200_000
MAX_COLUMNS = 5000
MAX_CELLS = MAX_BYTES // 2  # as many as the largest file can fill
MAX_CLASSES = 20


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("The file is larger than {limit} MB. Remove some rows or columns.")
        raise DataError(message.format(limit=MAX_MEGABYTES))


def check_unpacked(size: int) -> None:
    if size > MAX_BYTES:
        message = _("Unpacked, the workbook is larger than {limit} MB. Save the sheet as CSV.")
        raise DataError(message.format(limit=MAX_MEGABYTES))


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        message = _("The table has more than {limit} rows. Keep a sample of them.")
        raise DataError(message.format(limit=grouped(MAX_ROWS)))
    if columns > MAX_COLUMNS:
        message = _("The table has more than {limit} columns. Remove some of them.")
        raise DataError(message.format(limit=grouped(MAX_COLUMNS)))
    if rows * columns > MAX_CELLS:
        message = _("The table has more than {limit} cells. Remove some rows or columns.")
        raise DataError(message.format(limit=grouped(MAX_CELLS)))
