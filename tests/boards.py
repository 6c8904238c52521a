"""Drawing a link without a browser."""

import html
import re
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import numpy as np
import orjson
import plotly.graph_objects as go

from gbviz.board import wire
from gbviz.board.effort import CannotDraw
from gbviz.charts.panels import Chart
from gbviz.drawing.boards import sketch_of
from gbviz.language.translation import speaking
from gbviz.pages import VIEWS, draw

_held = ContextVar("held", default=None)


@contextmanager
def holding(table):
    """Links are drawn for a visitor who has uploaded this table."""
    token = _held.set(table)
    yield
    _held.reset(token)


class Drawn:
    """What a link such as "/xgboost?gamma=2" shows."""

    def __init__(self, link, table=None):
        parts = urlsplit(link)
        self.view = VIEWS[parts.path.strip("/")]
        self.settings, self.problems = self.view.read(
            dict(parse_qsl(parts.query, keep_blank_values=True))
        )
        self.table = table or _held.get()
        with speaking(self.settings.lang):
            try:
                self.board = draw(self.view, self.settings, self.table)
            except CannotDraw as reason:
                self.board = self.view.refusal(self.settings, reason)
            self.frame = self.board.frame(self.board.cursor.value if self.board.cursor else None)
            self.sent = wire.to_json(wire.whole(self.view, self.settings, self.board))
        self.panels = {panel.id: panel for panel in (*self.frame.panels, *self.frame.tab_panels)}

    @property
    def dataset(self):
        return self.study.dataset

    @property
    def study(self):
        if sketch := sketch_of(self.view, self.settings):
            return self.view.study.of(self.settings, sketch.dataset)
        return self.view.open(self.settings, self.table)

    def trace(self, panel, name):
        trace = next(trace for trace in self.panels[panel].traces if trace["name"] == name)
        return np.array(trace["x"], float), np.array(trace["y"], float)

    def text(self, panel=None):
        """A note's words, or the headline's."""
        markup = self.panels[panel].html if panel else self.frame.headline
        markup = str(markup).replace("\N{NO-BREAK SPACE}", " ")
        return html.unescape(re.sub(r"<[^>]*>", "", re.sub(r"<t[dh]\b", r" \g<0>", str(markup))))

    def changed(self, changes):
        """What the player does with a button's or a control's changes."""
        link = dict(self.settings.link)
        for name, value in changes.items():
            if value is not None or name in self.settings.supplied:
                link[name] = "" if value is None else value
            else:
                link.pop(name, None)
        return Drawn(f"/{self.view.path}?{urlencode(link)}", self.table)

    def set(self, name, value):
        (control,) = (c for c in orjson.loads(self.sent)["controls"] if c["name"] == name)
        return self.changed(control["also"] | {name: value})

    def press(self, label):
        """A button among the controls, in a note or on the card."""
        for control in self.board.controls:
            if getattr(control, "label", "").startswith(label):
                return self.changed(control.changes)
        notes = [getattr(part, "html", "") for part in (*self.panels.values(), self.frame.card)]
        changes = re.search(f'data-set="([^"]*)"[^>]*>{re.escape(label)}', "".join(notes))[1]
        return self.changed(orjson.loads(html.unescape(changes)))

    def control(self, name):
        return next(
            c for c in self.board.controls if getattr(c, "setting", None) and c.setting.name == name
        )

    def validate(self):
        """Plotly's own schema accepts every chart, and the panels' ids are distinct."""
        assert len(self.panels) == len(self.frame.panels) + len(self.frame.tab_panels)
        for panel in self.panels.values():
            if isinstance(panel, Chart):
                figure = {"data": list(panel.traces), "layout": panel.layout}
                go.Figure(orjson.loads(wire.to_json(figure)))
                assert panel.description
        return self
