"""Drawing a link without a browser."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import orjson
import plotly.graph_objects as go

from gbviz.board import wire
from gbviz.board.effort import CannotDraw
from gbviz.board.fallback import explain
from gbviz.board.settings import read_link
from gbviz.charts.panels import Chart
from gbviz.language import speaking
from gbviz.pages import VIEWS


class Drawn:
    """What a link such as "/xgboost?gamma=2" shows."""

    def __init__(self, link):
        parts = urlsplit(link)
        self.view = VIEWS[parts.path.strip("/")]
        self.settings, self.problems = read_link(self.view.table, dict(parse_qsl(parts.query)))
        with speaking(self.settings.lang):
            try:
                self.board = self.view.draw(self.settings, self.dataset)
            except CannotDraw as reason:
                self.board = explain(self.view, self.settings, reason)
            self.frame = self.board.frame(self.board.cursor.value if self.board.cursor else None)
            self.sent = wire.to_json(wire.whole(self.view, self.settings, self.board))
        self.panels = {panel.id: panel for panel in (*self.frame.panels, *self.frame.tab_panels)}

    @property
    def dataset(self):
        return self.view.load(self.settings)

    def trace(self, panel, name):
        trace = next(trace for trace in self.panels[panel].traces if trace["name"] == name)
        return np.array(trace["x"], float), np.array(trace["y"], float)

    def text(self, panel=None):
        """A note's words, or the headline's."""
        markup = self.panels[panel].html if panel else self.frame.headline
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
