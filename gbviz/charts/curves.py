"""Training and validation error against the stage."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.data.arrays import Floats, Integers
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.boosting.scores import Curves

MAX_DRAWN_STAGES = 400


def thinned(stages: int, most: int) -> Integers:
    """At most `most` stages out of 0..stages: every early one, then ever wider steps."""
    if stages < most:
        return np.arange(stages + 1)
    share = np.linspace(0, 1, most)
    late = np.maximum(share - 0.25, 0) / 0.75
    return np.round(share * (most - 1) + late**3 * (stages - most + 1)).astype(int)


def stage_axis(last: int, title: str = "") -> Layout:
    return marks.axis(title or _("trees"), (0, last)) | ({"dtick": 1} if last < 6 else {})


def _curve(
    name: str, scores: Floats, text: str, colour: str, bounds: Range, **style: Any
) -> tuple[Trace, Label]:
    """A line through a score for each stage, and its name. Its lowest point is never skipped."""
    stages = np.union1d(thinned(len(scores) - 1, MAX_DRAWN_STAGES), [np.nanargmin(scores)])
    shown = marks.in_view(scores[stages], bounds)
    end = shown[-1] if np.isfinite(shown[-1]) else bounds[1]
    return marks.line(name, stages, shown, colour, **style), Label(end, text, colour)


def _both(training: Floats, validation: Floats, bounds: Range) -> list[tuple[Trace, Label]]:
    return [
        _curve("training", training, _("training"), palette.TRAINING, bounds),
        _curve("validation", validation, _("validation"), palette.VALIDATION, bounds),
    ]


def _named(curves: list[tuple[Trace, Label]], last: int, bounds: Range) -> list[Trace]:
    """The names keep clear of a marker on the last stage."""
    names = [name._replace(text=f"\N{EN SPACE}{name.text}") for _line, name in curves]
    return [*(line for line, _name in curves), marks.side_labels(last, names, bounds, gap=0.1)]


def _room_for_names() -> int:
    return 10 + 7 * max(len(_("training")), len(_("validation")))


class CurvesChart:
    """`pinned` is a run to compare with. `planned` is the length before early stopping."""

    def __init__(
        self,
        curves: Curves,
        measure: str,
        span: int = 6,
        pinned: Curves | None = None,
        planned: int = 0,
    ) -> None:
        self.curves, self.measure, self.span = curves, measure, span
        own, best = len(curves.training) - 1, curves.best_stage
        last = max(own, planned, len(pinned.training) - 1 if pinned else 0)
        # The scale comes from stage 0, which no setting of the model can move.
        top = 1.15 * max(curves.training[0], curves.validation[0]) or 1.0
        worsens = not curves.training[-1] <= top  # such a run needs room to be seen rising
        self.bounds = bounds = (0.0, 4 * top if worsens else top)
        lines = _both(curves.training, curves.validation, bounds)
        side = "left" if best > 0.85 * last else "right" if best < 0.15 * last else "center"
        text = _("best: {stage}").format(stage=best) if own > 1 else ""
        lowest, place = curves.validation[best], f"{'bottom' if worsens else 'top'} {side}"
        self.still = [marks.spot("best", best, lowest, text, palette.VALIDATION, place, "diamond")]
        if pinned:
            dotted: dict[str, Any] = {"width": 2, "dash": "dot"}
            training, _name = _curve(
                "pinned training", pinned.training, "", palette.TRAINING, bounds, **dotted
            )
            self.still.append(training)
            text = "⋯ " + _("pinned")
            lines.append(
                _curve(
                    "pinned validation",
                    pinned.validation,
                    text,
                    palette.VALIDATION,
                    bounds,
                    **dotted,
                )
            )
        if own < planned:
            word, position = [f" {_('stopped')} "], "left" if own > 0.8 * last else "right"
            self.still += [
                marks.line("stop", [own, own], bounds, palette.MUTED, 1.5, dash="dash"),
                marks.labels(
                    "stopped", [own], [bounds[1]], word, palette.MUTED, f"bottom {position}"
                ),
            ]
        self.still[:0] = _named(lines, last, bounds)
        self.layout = marks.layout(
            stage_axis(last), marks.axis(measure, bounds), r=_room_for_names()
        )

    def at(self, stage: int) -> Chart:
        description = _("{measure} at stage {stage}: training {a}, validation {b}.").format(
            measure=self.measure,
            stage=stage,
            a=short(self.curves.training[stage]),
            b=short(self.curves.validation[stage]),
        )
        traces = [*self.still, marks.cursor_line(stage, self.bounds)]
        return Chart("curves", _("Error by stage"), traces, self.layout, description, self.span)


class AccuracyChart:
    def __init__(self, curves: Curves) -> None:
        assert curves.accuracy, "only a classifier has an accuracy"
        self.training, self.validation = curves.accuracy
        last = len(self.training) - 1
        self.bounds = (np.floor(np.min(curves.accuracy) * 4) / 4 - 0.02, 1.03)
        self.still = _named(_both(*curves.accuracy, self.bounds), last, self.bounds)
        yaxis = marks.axis(_("accuracy"), self.bounds, tickformat=".0%")
        self.layout = marks.layout(stage_axis(last), yaxis, l=58, r=_room_for_names())

    def at(self, stage: int) -> Chart:
        title = _("Accuracy: training {a}, validation {b}").format(
            a=f"{self.training[stage]:.1%}", b=f"{self.validation[stage]:.1%}"
        )
        traces = [*self.still, marks.cursor_line(stage, self.bounds)]
        return Chart("accuracy", title, traces, self.layout, title)


class RivalCurves:
    """The validation curves of several runs of one length, by name."""

    def __init__(self, curves: Mapping[str, Floats], measure: str, title: str) -> None:
        self.title, scores = title, np.array(list(curves.values()))
        last = scores.shape[1] - 1
        self.bounds = marks.padded(scores[:, 0], [np.nanmin(scores)], share=0.1)
        lines = [
            _curve(name, curve, name, palette.series_colour(position), self.bounds)
            for position, (name, curve) in enumerate(curves.items())
        ]
        self.still = _named(lines, last, self.bounds)
        margin = 16 + 7 * max(map(len, curves))
        self.layout = marks.layout(stage_axis(last), marks.axis(measure, self.bounds), r=margin)

    def at(self, stage: int) -> Chart:
        traces = [*self.still, marks.cursor_line(stage, self.bounds)]
        return Chart("sweep", self.title, traces, self.layout, self.title, 7, 1.1)
