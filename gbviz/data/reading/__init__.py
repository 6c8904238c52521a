"""From a file, as people save it, to a table of numbers, dates and text.

bytes -> rows (`delimited` or `workbook`) -> `Grid` -> header and body (`layout`) -> `columns`
"""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa

from gbviz.data.limits import MAX_BYTES, check_size
from gbviz.data.reading import delimited, workbook
from gbviz.data.reading.columns import read_columns
from gbviz.data.reading.layout import find_layout
from gbviz.data.reading.options import Reading
from gbviz.data.remarks import DataError, Remark, Remarks
from gbviz.language.translation import _


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # each column holds floats, dates or text
    remarks: tuple[Remark, ...]
    sheets: tuple[str, ...] = ()  # of a workbook

    @property
    def notes(self) -> list[str]:
        """All that was guessed, changed or left out in reading."""
        return [remark.text(most=None) for remark in self.remarks]

    @cached_property
    def nbytes(self) -> int:
        return int(self.frame.memory_usage(deep=True).sum())


def read_table(source: str | PathLike[str] | bytes, **overrides: Any) -> Table:
    """Read CSV, TSV, space-separated text or an xlsx workbook, from a path or from bytes.

    How the file was saved is detected; the fields of `Reading` override that. A file that is no
    table, is too large, or would be misread raises `DataError`.
    """
    reading, remarks = Reading(**overrides), Remarks()
    content = _content(source) if isinstance(source, str | PathLike) else bytes(source)
    check_size(len(content))
    if content.startswith(workbook.SIGNATURES):
        grid, sheets = workbook.read_grid(content, reading, remarks)
    else:
        grid, sheets = delimited.read_grid(content, reading, remarks), ()
    names, body = find_layout(grid, reading.header, remarks)
    frame = read_columns(names, body, reading, remarks)
    pa.default_memory_pool().release_unused()  # Arrow would keep it, and the fits need room
    return Table(frame, remarks.all(), sheets)


def _content(path: str | PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise DataError(_("The file cannot be opened: {reason}").format(reason=error)) from None
