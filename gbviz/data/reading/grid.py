"""A file's cells, each stored as the position of its text in one list of distinct words.

Whatever is worked out about a word then holds for all its cells, so neither 200,000 rows nor
5,000 columns need a loop over cells.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np
import pandas as pd
import pyarrow as pa

from gbviz.data.arrays import TEXT, Integers, Mask
from gbviz.data.limits import check_shape
from gbviz.data.reading.words import Words, tidied
from gbviz.data.remarks import Alternative, Remarks, clipped
from gbviz.language.translation import _

SPARE_ROWS = 40  # for titles and footers: the limits count the table alone
CHUNK_ROWS = 200  # Python's strings are large, so few are held at a time

NumberedRow = tuple[int, Sequence[str]]


@dataclass(frozen=True)
class _Quoted:
    """The first of some lines. They are put into words when shown, in the reader's language."""

    first: tuple[tuple[int, str], ...]
    more: int

    def __str__(self) -> str:
        line = _("line {n}")
        shown = ", ".join(f"{line.format(n=n)} (“{text}”)" for n, text in self.first)
        return _("{names} and {n} more").format(names=shown, n=self.more) if self.more else shown


@dataclass(frozen=True, eq=False)
class Grid:
    """The rows that are not empty."""

    words: Words
    cells: Integers  # (rows, columns); 0 is an empty cell
    lines: Integers  # where each row is in the file, from 1
    lengths: Integers  # how many cells each row was written with, empty ones too
    separator: str | None  # None in a workbook

    def rows(self, chosen: Mask | slice) -> "Grid":
        return replace(
            self, cells=self.cells[chosen], lines=self.lines[chosen], lengths=self.lengths[chosen]
        )

    def text(self, row: int) -> list[str]:
        return self.words.text.take(self.cells[row]).tolist()

    def point_out(
        self, rows: Mask, message: str, way: Alternative, remarks: Remarks, sure: bool = False
    ) -> None:
        """Quote these rows, if there are any. Unless `way` has a value, it is about their lines."""
        if lines := tuple(self.lines[rows].tolist()):
            texts = (" ".join(filter(None, self.text(row))) for row in np.flatnonzero(rows)[:5])
            first = tuple((n, clipped(text, 30)) for n, text in zip(lines, texts, strict=False))
            shown = _Quoted(first, len(lines) - len(first))
            remarks.add(message, way._replace(value=way.value or lines), lines=shown, sure=sure)


def collect(rows: Iterable[NumberedRow], separator: str | None) -> Grid:
    """Stops reading as soon as a limit is passed."""
    filled = (row for row in rows if any(row[1]))
    chunks, width = [pa.array([""])], 0
    lines: list[int] = []
    lengths: list[int] = []
    while chunk := list(islice(filled, CHUNK_ROWS)):
        numbers, cells = zip(*chunk, strict=True)
        lines += numbers
        lengths += map(len, cells)
        width = max(width, *map(len, cells))
        # A separator at the end of each line adds a cell, but no column.
        check_shape(len(lines) - SPARE_ROWS, width - 1)
        chunks.append(pa.array(cells, pa.list_(pa.string())).flatten())
    encoded = pa.chunked_array(chunks).dictionary_encode().chunks  # they share one dictionary
    merged, words = pd.factorize(tidied(pd.Series(encoded[0].dictionary, dtype=TEXT)))
    codes = np.concatenate([merged[part.indices.to_numpy()].astype(np.int32) for part in encoded])
    grid, counts = np.zeros((len(lines), width), np.int32), np.array(lengths, int)
    grid[np.arange(width) < counts[:, None]] = codes[1:]
    whole = Grid(Words(pd.Series(words)), grid, np.array(lines, int), counts, separator)
    return whole.rows(np.count_nonzero(grid, axis=1) > 0)
