"""From a file, as people save it, to a table of numbers, dates and text.

bytes -> rows (`delimited` or `workbook`) -> `Grid` -> header and body (`layout`) -> `columns`
"""

from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa

from gbviz.data.arrays import Integers
from gbviz.data.limits import MAX_BYTES, check_size
from gbviz.data.reading import delimited, workbook
from gbviz.data.reading.columns import ColumnReader
from gbviz.data.reading.layout import find_layout
from gbviz.data.reading.notation import Notation
from gbviz.data.reading.options import Reading
from gbviz.data.remarks import DataError, Remark, Remarks
from gbviz.language.translation import _


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # each column holds floats, dates or text
    remarks: tuple[Remark, ...]
    lines: Integers  # where each row is in the file, from 1
    sheets: tuple[str, ...]  # of a workbook
    notations: dict[str, Notation]  # of the columns of numbers and dates

    @property
    def notes(self) -> list[str]:
        """All that was guessed, changed or left out in reading."""
        return [remark.text(most=None) for remark in self.remarks]

    @cached_property
    def nbytes(self) -> int:
        return int(self.frame.memory_usage(deep=True).sum())


def read_table(source: str | PathLike[str] | bytes | IO[Any], **overrides: Any) -> Table:
    """Read CSV, TSV, text in columns, ARFF or xlsx, from a path, bytes or an open file.

    How the file was saved is detected; the fields of `Reading` override that. A file that is no
    table, is too large, or would be misread raises `DataError`.
    """
    reading, remarks = Reading(**overrides), Remarks()
    content = _content(source)
    check_size(len(content))
    if content.startswith(workbook.SIGNATURES):
        grid, sheets = workbook.read_grid(content, reading, remarks)
    else:
        grid, sheets = delimited.read_grid(content, reading, remarks), ()
    names, body = find_layout(grid, reading, remarks)
    reader = ColumnReader(body, reading, remarks)
    columns = map(reader.read, names, body.cells.T.copy())
    frame = pd.DataFrame(dict(zip(names, columns, strict=True)))
    pa.default_memory_pool().release_unused()  # Arrow would keep it, and the fits need room
    return Table(frame, remarks.all(), body.lines, sheets, reader.notations)


def _content(source: Any) -> bytes:
    try:
        if isinstance(source, str | PathLike):
            with Path(source).open("rb") as file:
                return _content(file)
        content = source.read(MAX_BYTES + 1) if hasattr(source, "read") else source
        return content.encode() if isinstance(content, str) else bytes(content)
    except (OSError, ValueError) as error:
        raise DataError(_("The file cannot be opened: {reason}").format(reason=error)) from None
