"""A frame without the things to click, which nothing would answer in a file."""

import re
from dataclasses import replace
from typing import Any

from markupsafe import Markup, escape

from gbviz.board.board import Frame, Sheet
from gbviz.board.setting_kinds import split_cells
from gbviz.charts import markup
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.charts.tree_folding import BUTTONS
from gbviz.language.translation import _

# The markup is our own, and all text in it is escaped, so a pattern is enough to find its tags.
_BUTTON = re.compile(r"<button\b[^>]*\bdata-set=[^>]*>(.*?)</button>", re.DOTALL)
_PAGE_LINK = re.compile(r"""<a href=['"]\./.*?</a>""", re.DOTALL)


def _plain(html: str) -> Markup:
    """A button that names a leaf, or stands in a table, leaves its label behind."""
    text = str(escape(html))
    labels_stay = "<table" in text
    text = _BUTTON.sub(lambda m: m[1] if labels_stay or 'class="badge"' in m[1] else "", text)
    return Markup(_PAGE_LINK.sub("", text))  # noqa: S704


def _without(parts: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: part for key, part in parts.items() if key not in keys}


def _as_table(sheet: Sheet) -> Note:
    names, *rows = split_cells(sheet.value)
    headings = [_("Row"), *names, *(column.heading for column in sheet.columns)]
    computed = ([column.cells[i] for column in sheet.columns] for i in range(len(rows)))
    cells = ([i + 1, *rows[i], *more] for i, more in enumerate(computed))
    return Note(sheet.id, markup.table(headings, cells, left=0), sheet.title, sheet.span)


def _panel(panel: Panel) -> Panel:
    if isinstance(panel, Sheet):
        return _as_table(panel)
    if isinstance(panel, Chart):
        traces = [
            _without(trace, "meta", "customdata")
            for trace in panel.traces
            if trace["name"] != BUTTONS
        ]
        return replace(panel, traces=traces, layout=_without(panel.layout, "meta"), hint="")
    return replace(panel, html=_plain(panel.html), hint="")


def inert(frame: Frame, position: Any) -> Frame:
    """A scene's card goes too: it is there to be answered."""
    panels, tab_panels = ([*map(_panel, part)] for part in (frame.panels, frame.tab_panels))
    return Frame(_plain(frame.headline), panels, tab_panels)
