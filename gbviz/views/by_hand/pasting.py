"""Text that is pasted into the table. `read_table` reads it, as it does any file."""

import math
import re
from dataclasses import dataclass
from typing import Any, NamedTuple

import pandas as pd

from gbviz.board.setting_kinds import Cells, Noted, Refusal, join_cells, split_cells
from gbviz.data.reading import Table, read_table
from gbviz.data.remarks import DataError
from gbviz.language.translation import _
from gbviz.views.by_hand.table import read_number

MAX_PASTED_LETTERS = 20_000
_PASTE = re.compile(r"(.*?)%paste_(\d\d?)_(\d)_(.*)", re.DOTALL)

Grid = list[list[str]]


class Block(NamedTuple):
    names: list[str]  # none, if its first line holds values
    rows: Grid
    doubts: list[str]

    @property
    def width(self) -> int:
        return len(self.rows[0])


def _text(value: Any) -> str:
    if pd.isna(value):
        return ""
    return f"{value:z.15g}" if isinstance(value, float) else str(value).removesuffix(" 00:00:00")


def _has_names(table: Table) -> bool:
    return any(name != f"column {n}" for n, name in enumerate(table.frame.columns, 1))


def _read(text: str, may_be_all_words: bool, **overrides: Any) -> Block:
    """Above numbers, words are names. Above words, only the place of the paste can tell."""

    def read(**more: Any) -> Table:
        return read_table(text.encode(errors="replace"), encoding="utf_8", **overrides, **more)

    table = read() if "\n" in text.strip() else None
    has_names = table is not None and _has_names(table)
    if has_names and table and (may_be_all_words or table.frame.select_dtypes("number").size):
        names = list(table.frame.columns)
    else:
        names, table = [], read(header=0)
    rows = [list(map(_text, row)) for row in table.frame.itertuples(index=False)]
    return Block(names, rows, [remark.text() for remark in table.remarks if remark.doubtful])


def _overwritten(grid: Grid, rows: Grid, top: int, left: int) -> Grid:
    width = max(len(grid[0]), left + len(rows[0]))
    longer = grid + [[]] * (top + len(rows) - len(grid))
    result = [row + [""] * (width - len(row)) for row in longer]
    for target, cells in zip(result[top:], rows, strict=False):
        target[left : left + len(cells)] = cells
    return result


def pasted(grid: Grid, text: str, top: int, left: int) -> tuple[Grid, list[str]]:
    """A whole table, pasted with its names or into the first cell, replaces `grid`. Any other block
    overwrites cells from the chosen one on, as in a spreadsheet. With the reader's doubts."""
    is_at_start = top <= 1 and left == 0
    block = _read(text, may_be_all_words=is_at_start or top == 0)
    if not is_at_start and not block.names and left + block.width > len(grid[0]):
        block = _read(text, False, separator="\t") if _could_be_decimals(text) else block
    names, rows, doubts = block
    if block.width > 1 and (names or (is_at_start and len(rows) > 1)):
        kept = grid[0] if block.width == len(grid[0]) else [""] * block.width
        return [names or kept, *rows], doubts
    if names:
        return _overwritten(grid, [names, *rows], 0, left), doubts
    is_words = all(math.isnan(read_number(cell)) for cell in rows[0])
    return _overwritten(grid, rows, top if is_words else max(top, 1), left), doubts


def _could_be_decimals(text: str) -> bool:
    return not any(math.isnan(read_number(line.strip())) for line in text.strip().splitlines())


@dataclass(frozen=True)
class PastableCells(Cells):
    """The browser appends `%paste_row_column_text` to the cells, which hold no bare `%`."""

    def read(self, text: str) -> str:
        if not (paste := _PASTE.fullmatch(text)):
            return super().read(text)
        cells, top, left, clipboard = paste.groups()
        limits = {"rows": self.max_rows, "columns": self.max_columns, "letters": self.max_length}
        too_much = _(
            "That is too much to paste: this table takes at most {rows} rows and {columns} "
            "columns, with {letters} characters in all. For more, use the Your data page."
        ).format(**limits)
        if len(clipboard) > MAX_PASTED_LETTERS:
            raise Refusal(too_much)
        grid = split_cells(super().read(cells))
        try:
            grid, doubts = pasted(grid, clipboard, int(top), int(left))
            return Noted(super().read(join_cells(grid)), doubts)
        except DataError as reason:
            raise Refusal(_("Nothing was pasted. {reason}").format(reason=reason)) from None
        except ValueError:
            raise Refusal(too_much) from None
