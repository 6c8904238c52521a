"""Drawing a link without a browser."""

import html
import re
from contextlib import contextmanager
from contextvars import ContextVar
from urllib.parse import parse_qsl, urlsplit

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
        self.settings, self.problems = self.view.read(dict(parse_qsl(parts.query)))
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
