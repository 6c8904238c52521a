"""Each method's prediction, in panels narrow enough to stand side by side."""

from dataclasses import replace

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import ADABOOST, TREE
from gbviz.charts.fit import picture, run_predictor
from gbviz.charts.fit_clouds import ProbabilityStrips
from gbviz.charts.fit_curves import ProbabilityCurves
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.charts.picture import Predictor, Staged
from gbviz.data.arrays import Floats
from gbviz.language.translation import _
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.views.ensembles.charts.plane import rounded

NARROW = 3  # a panel of this span has no room for names at its side
VOTES_AXES: dict[type, str] = {ProbabilityCurves: "yaxis", ProbabilityStrips: "xaxis"}


def predictor(model: Ensemble) -> Predictor:
    sums = run_predictor(model.run, raw=True)

    def finished(total_at: Staged) -> Staged:
        def at(stage: int) -> Floats:
            stage = min(stage, model.run.n_estimators)  # past its last tree, it stays as it is
            p = model.from_sum(total_at(stage), stage)
            return p[None] if model.run.classes is None else np.stack([1 - p, p])

        return at

    follow, follow_grid = sums.follow, sums.follow_grid
    return Predictor(
        lambda X: finished(follow(X)),
        sums.cuts,
        (lambda xs, ys: finished(follow_grid(xs, ys))) if follow_grid else None,
    )


def _lighter(trace: Trace, layout: Layout) -> Trace:
    """A thinner line for a deep tree's dense steps, and fewer digits for so many clouds."""
    if trace["name"] == "model":
        return trace | {"line": trace["line"] | {"width": 2}}
    if trace["mode"] == "markers":
        return trace | {xy: rounded(trace[xy], layout[f"{xy}axis"]["range"]) for xy in "xy"}
    return trace


class MethodPicture:
    def __init__(self, fit: Fit[Ensemble], span: int) -> None:
        method, self.title = fit.method, fit.title
        self.picture = picture(fit.dataset, predictor(fit.model), span=span, id=method.name)
        # AdaBoost's share of the votes is no probability, so its axis must not say so.
        self.votes_axis = VOTES_AXES.get(type(self.picture)) if method is ADABOOST else None
        self.still = self._draw(1) if method is TREE else None

    def at(self, stage: int) -> Chart:
        return self.still or self._draw(stage)

    def _draw(self, stage: int) -> Chart:
        chart = self.picture.at(stage, self.title)
        traces = [_lighter(trace, chart.layout) for trace in chart.traces]
        if chart.span > NARROW:
            return replace(chart, traces=traces)
        traces = [trace for trace in traces if trace["name"] != "line names"]
        margin = chart.layout["margin"] | {"l": chart.layout["margin"]["l"] - 8, "r": 2}
        layout = chart.layout | {"margin": margin}
        if self.votes_axis:
            title = layout[self.votes_axis]["title"] | {"text": _("share of the votes")}
            layout[self.votes_axis] = layout[self.votes_axis] | {"title": title}
        return replace(chart, traces=traces, layout=layout)
