"""Pure functions from a fitted model to the panels of a board: charts, tables and formulas."""

from gbviz.charts.marks import MAX_POINTS, Label, Range
from gbviz.charts.panels import Chart, Layout, Note, Panel, Trace
from gbviz.charts.stage_lines import Line, StageLines, stage_axis, thinned
