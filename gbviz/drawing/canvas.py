"""The charts that are drawn on."""

from dataclasses import replace

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart, Trace
from gbviz.data.dataset import Rows
from gbviz.data.sketch import Sketch
from gbviz.drawing.settings import PEN, POINTS
from gbviz.drawing.toolbar import ink_colours
from gbviz.language.translation import _


def _dots(name: str, sketch: Sketch, rows: Rows) -> Trace:
    x, height = np.column_stack(rows)[:, :2].T
    colours: str | list[str] = palette.TRAINING
    if levels := sketch.inks or range(len(sketch.sample.classes or ())):
        nearest = np.abs(rows.y[:, None] - np.array(levels)).argmin(axis=1)
        colours = [ink_colours(sketch)[k] for k in nearest] or colours
    return marks.points(name, x, height, colours, opacity=0.9)


def unfitted(chart: Chart, sketch: Sketch) -> Chart:
    """The points alone, on the same axes."""
    return replace(
        chart,
        title=_("Click or tap to draw"),
        traces=[_dots("training", sketch, sketch.train)],
        layout={key: part for key, part in chart.layout.items() if key != "images"},
        description=_("The points so far. There is no model yet."),
    )


def prepared(chart: Chart, sketch: Sketch, *, takes_clicks: bool) -> Chart:
    """With the points that are held out, and telling the browser where to report a click."""
    traces, layout = chart.traces, chart.layout
    if len(sketch.held_out.y):
        dots = _dots("held out", sketch, sketch.held_out)
        traces = [*traces, dots, marks.rings("rings", dots["x"], dots["y"], palette.VALIDATION)]
    if takes_clicks:
        edge = {"showline": True, "mirror": True, "linecolor": palette.MODEL}
        layout = layout | {name: layout[name] | edge for name in ("xaxis", "yaxis")}
        layout["meta"] = {"appends": POINTS.name, "tool": PEN.name}
    return replace(chart, traces=traces, layout=layout)
