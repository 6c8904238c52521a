"""A Board as the JSON that the player reads. Commits and the frames route share this format.

Traces, layouts and notes go into one pool, under a hash of their content, and frames name them by
that hash. What stays the same between frames is thus sent once, and never redrawn.
"""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any

import orjson
from markupsafe import escape

from gbviz.board.board import (
    IN_TAB,
    KEPT,
    MAIN,
    TABS,
    Action,
    Board,
    Control,
    Download,
    Frame,
    Sheet,
)
from gbviz.board.setting_kinds import Choice, Flag, Number
from gbviz.board.settings import Settings
from gbviz.board.view import AnyView
from gbviz.charts import palette
from gbviz.charts.panels import Chart, Panel
from gbviz.charts.picks import BRANCH_SETTING, LEAF_SETTING, NODE_SETTING, ROW_SETTING
from gbviz.language.translation import _

BATCH_SIZE = 26
# In charts, by a click.
_PICKED = (BRANCH_SETTING, LEAF_SETTING, NODE_SETTING, ROW_SETTING, "alpha", "feature")

Json = dict[str, Any]


def to_json(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)  # NaN becomes null


class _Pool:
    def __init__(self) -> None:
        self.parts: dict[str, orjson.Fragment] = {}

    def add(self, part: Any) -> str:
        text = to_json(part)
        key = blake2b(text, digest_size=6).hexdigest()
        self.parts[key] = orjson.Fragment(text)
        return key

    def panel(self, panel: Panel) -> Json:
        title = f"{panel.title}. {panel.hint}" if panel.hint else str(panel.title)
        common = {"id": panel.id, "title": title, "span": panel.span}
        if isinstance(panel, Sheet):
            words = self.add(_sheet_words(panel))
            return common | {"kind": "sheet", "sheet": self.add(_sheet(panel)), "words": words}
        if not isinstance(panel, Chart):
            return common | {"kind": "note", "html": self.add(str(escape(panel.html)))}
        return common | {
            "kind": "chart",
            "traces": [self.add(trace) for trace in panel.traces],
            "layout": self.add(panel.layout),
            "description": panel.description,
            "height": panel.height,
            "minWidth": panel.min_width,
        }

    def frame(self, position: Any, frame: Frame) -> Json:
        card = frame.card
        return {
            "position": position,
            "card": card and {"id": card.id, "html": self.add(str(escape(card.html)))},
            "headline": str(escape(frame.headline)),
            "panels": [self.panel(panel) for panel in frame.panels],
            "tabPanels": [self.panel(panel) for panel in frame.tab_panels],
        }


def _sheet(sheet: Sheet) -> Json:
    return {
        "name": sheet.setting.name,
        "value": sheet.value,
        "maxRows": sheet.setting.max_rows,
        "maxColumns": sheet.setting.max_columns,
        "columns": [
            {"html": [str(escape(text)) for text in (heading, *cells)], "isNew": is_new}
            for heading, cells, is_new in sheet.columns
        ],
        "faded": sheet.faded_rows,
        "faulty": sheet.faulty_cells,
    }


def _sheet_words(sheet: Sheet) -> Json:
    return {
        "caption": str(escape(sheet.html)),
        "row": _("Row"),
        "name": _("Name of column {column}"),
        "cell": _("Row {row}, column {column}"),
        "addRow": _("Add a row"),
        "addColumn": _("Add a column"),
        "removeRow": _("Remove row {row}"),
        "removeColumn": _("Remove column {column}"),
    }


def _control(control: Control | Action) -> Json:
    place = control.place if control.place in (MAIN, TABS, IN_TAB) else _(control.place)
    common: Json = {"name": control.name, "place": place}
    if isinstance(control, Action):
        kind = "download" if isinstance(control, Download) else "action"
        return common | {"kind": kind, "label": control.label, "changes": dict(control.changes)}
    setting = control.setting
    common |= {
        "label": _(setting.label),
        "help": _(setting.help),
        "also": dict.fromkeys(setting.resets) | dict(control.also),
        "value": "" if control.value is None else setting.write(control.value),
        "note": control.note,
    }
    if isinstance(setting, Number):
        scale = {"min": setting.low, "max": setting.high, "step": setting.step}
        return common | scale | {"kind": "slider", "ticks": control.ticks or setting.ticks}
    if isinstance(setting, Choice):
        options = control.options or {value: _(label) for value, label in setting.options.items()}
        common |= {"options": list(options.items()), "common": control.common}
        common |= {"folded": control.folded, "pictured": control.pictured}
        return common | {"kind": "tabs" if place == TABS else "choice"}
    kind = "flag" if isinstance(setting, Flag) else "text"
    return common | {"kind": kind, "submit": control.submit}


def frames(board: Board, positions: Sequence[Any]) -> Json:
    pool = _Pool()
    packed = [pool.frame(position, board.frame(position)) for position in positions]
    return {"frames": packed, "pool": pool.parts}


def batch(board: Board, index: int) -> Json:
    """One stretch of the cursor's frames."""
    ticks = board.cursor.ticks or () if board.cursor else ()
    return frames(board, ticks[index * BATCH_SIZE : (index + 1) * BATCH_SIZE]) | {"index": index}


def whole(view: AnyView, settings: Settings, board: Board) -> Json:
    """The board with its current frame."""
    cursor, link = board.cursor, settings.link
    return frames(board, [cursor.value if cursor else None]) | {
        "page": view.path,
        "link": link,
        "kept": {name: link[name] for name in KEPT if name in link},
        "supplied": list(settings.supplied),
        "belongsAt": board.belongs_at,
        "title": _(view.title),
        "lead": board.lead,
        "guide": str(escape(board.guide)),
        "spotlight": board.spotlight,
        "focused": board.focused,
        "tabsFirst": board.tabs_first,
        "notices": list(board.notices),
        "controls": [_control(control) for control in board.controls],
        "cursor": _control(cursor) if cursor else None,
        "labels": {name: _(view.table[name].label) for name in _PICKED if name in view.table},
        "stepwise": board.stepwise,
        "unfinished": board.unfinished,
        "batchSize": BATCH_SIZE,
        "dark": palette.DARK,
        "words": {
            "play": _("Play"),
            "pause": _("Pause"),
            "back": _("Back") if board.stepwise else _("Step back"),
            "forward": _("Next") if board.stepwise else _("Step forward"),
            "more": _("More"),
            "gallery": _("Choose by picture"),
            "exact": _("Exact value: {label}"),
            "help": _("About {label}"),
            "chartKeys": _("Arrow keys move within the chart. Enter clicks."),
        },
    }
