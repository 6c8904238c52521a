"""One row's prediction: its course over the stages, and the steps that add up to it."""

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Trace
from gbviz.charts.stage_lines import MAX_DRAWN_STAGES, stage_axis, thinned
from gbviz.data.arrays import Floats, Mask
from gbviz.language.numbers import short
from gbviz.language.translation import _

MAX_BARS = 20


class Journey:
    def __init__(self, prediction: Floats, target: float, axis_title: str, bounds: Range) -> None:
        self.prediction, self.bounds = marks.in_view(prediction, bounds), bounds
        last = len(prediction) - 1
        stages = thinned(last, MAX_DRAWN_STAGES)
        names = [
            Label(target, _("actual"), palette.TRAINING),
            Label(np.nan_to_num(self.prediction[-1], nan=bounds[1]), _("model"), palette.MODEL),
        ]
        self.still = [
            marks.line("actual", [0, last], [target] * 2, palette.TRAINING, 2, dash="dash"),
            marks.line("prediction", stages, self.prediction[stages], palette.MODEL),
            marks.side_labels(last, names, bounds),
        ]
        yaxis = marks.axis(axis_title, bounds, zeroline=False)
        self.layout = marks.layout(stage_axis(last), yaxis, r=58)

    def at(self, stage: int) -> Chart:
        now = self.prediction[stage]
        dot = marks.points("now", [stage], [now], palette.MODEL, 11, opacity=1, cliponaxis=False)
        traces = [*self.still, marks.cursor_line(stage, self.bounds), dot]
        description = _("The row's prediction at stage {n} is {value}.")
        description = description.format(n=stage, value=short(now))
        return Chart("journey", _("Its prediction by stage"), traces, self.layout, description)


class Waterfall:
    """A bar for each tree, or for each run of trees if there are many."""

    def __init__(self, raw: Floats, bounds: Range) -> None:
        self.raw, self.bounds, last = marks.in_view(raw, bounds), bounds, len(raw) - 1
        self.per_bar = -(-last // MAX_BARS)
        self.end = -(-last // self.per_bar) * self.per_bar
        self.layout = marks.layout(stage_axis(self.end), marks.axis("F", bounds), r=78)

    def at(self, stage: int) -> Chart:
        firsts = np.arange(0, stage, self.per_bar)
        before, after = self.raw[firsts], self.raw[np.minimum(firsts + self.per_bar, stage)]
        left, right = firsts + 0.1 * self.per_bar, firsts + 0.9 * self.per_bar

        def bars(name: str, chosen: Mask, colour: str) -> Trace:
            gap = np.full(len(firsts), np.nan)
            x = np.column_stack([left, right, right, left, left, gap])[chosen].ravel()
            y = np.column_stack([before, before, after, after, before, gap])[chosen].ravel()
            return marks.line(name, x, y, colour, 1, fill="toself", fillcolor=colour)

        start, now = self.raw[0], self.raw[stage]
        names = [Label(start, f"F₀ = {short(start)}", palette.MUTED)]
        if np.isfinite(now):
            names.append(Label(now, f"F = {short(now)}", palette.MODEL))
        traces = [
            marks.line("start", [0, self.end], [start] * 2, palette.MUTED, 1, dash="dot"),
            marks.line("total", [stage, self.end], [now] * 2, palette.MODEL, 1.5, dash="dot"),
            bars("up", after >= before, palette.POSITIVE),
            bars("down", after < before, palette.NEGATIVE),
            marks.side_labels(self.end, names, self.bounds),
        ]
        title = _("From F₀, a step for each tree")
        if self.per_bar > 1:
            title = _("From F₀, a bar for every {n} trees").format(n=self.per_bar)
        description = _("A waterfall of the trees' steps: red ones go up, and blue ones down.")
        return Chart("waterfall", title, traces, self.layout, description)
