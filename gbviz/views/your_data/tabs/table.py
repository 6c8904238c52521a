"""The table as it was read."""

import pandas as pd
from markupsafe import Markup

from gbviz.board.tab import Tab, still
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.preparing.choices import is_date, is_number
from gbviz.data.remarks import clipped
from gbviz.data.upload import OwnTable
from gbviz.language.translation import N_, _
from gbviz.views.your_data.notes import SHOWN_COLUMNS, columns_left_out
from gbviz.views.your_data.study import TableStudy

FIRST_ROWS, LAST_ROWS = 12, 3


def rows_note(table: OwnTable) -> Note:
    """The table as it was read: its two ends, where titles and totals would show."""
    frame, lines = table.upload.file.table.frame, table.upload.file.table.lines
    shown = frame.iloc[:, :SHOWN_COLUMNS]
    cut = len(frame) > FIRST_ROWS + LAST_ROWS
    ends = pd.concat([shown.head(FIRST_ROWS), shown.tail(LAST_ROWS)]) if cut else shown
    rows = [[int(lines[index]), *map(_cell, row)] for index, *row in ends.itertuples(name=None)]
    if cut:
        rows.insert(FIRST_ROWS, ["⋮"] * len(rows[0]))
    headings = [
        Markup("{}<br><small>{}</small>").format(clipped(name), _kind(column))
        for name, column in shown.items()
    ]
    title = _("As it was read. Rows: {rows}, columns: {columns}.").format(
        rows=len(frame), columns=len(frame.columns)
    )
    return Note(
        "table",
        markup.table([_("Line"), *headings], rows) + columns_left_out(len(frame.columns)),
        title,
    )


def _cell(value: object) -> str:
    if pd.isna(value):
        return Markup('<i class="aside">{}</i>').format(_("missing"))
    if isinstance(value, float):
        return f"{value:.12g}"
    return (
        str(value).removesuffix(" 00:00:00")
        if isinstance(value, pd.Timestamp)
        else clipped(str(value))
    )


def _kind(column: pd.Series) -> str:
    return _("number") if is_number(column) else _("date") if is_date(column) else _("text")


TABLE: Tab[TableStudy] = Tab("table", N_("Table"), lambda study: still(rows_note(study.shown)))
