"""Training and validation error against the stage."""

from collections.abc import Callable

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.panels import Chart
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.scores import Curves


def _both(training: Floats, validation: Floats) -> list[Line]:
    return [
        Line("training", training, palette.TRAINING, label=_("training")),
        Line("validation", validation, palette.VALIDATION, label=_("validation")),
    ]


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
        top *= 4 if worsens else 2 if curves.validation[-1] > top else 1
        bounds, lines = (0.0, top), _both(curves.training, curves.validation)
        side = "left" if best > 0.85 * last else "right" if best < 0.15 * last else "center"
        text = _("best: {stage}").format(stage=best) if own > 1 else ""
        lowest = curves.validation[best]
        # The name stands above its mark, unless the curve rises through that place.
        first = best - last // 10 if side == "center" else best
        near = curves.validation[first : best + last // 5 + 1]
        is_crossed = worsens or near.max() > lowest + top / 25
        place = f"{'bottom' if is_crossed else 'top'} {side}"
        extra = [marks.spot("best", best, lowest, text, palette.VALIDATION, place, "diamond")]
        if pinned:
            label = "⋯ " + _("pinned")
            lines.append(Line("pinned training", pinned.training, palette.TRAINING, "dot", ""))
            lines.append(
                Line("pinned validation", pinned.validation, palette.VALIDATION, "dot", label)
            )
        if own < planned:
            word, position = [f" {_('stopped')} "], "left" if own > 0.8 * last else "right"
            extra += [
                marks.line("stop", [own, own], bounds, palette.MUTED, 1.5, dash="dash"),
                marks.labels(
                    "stopped", [own], bounds[1:], word, palette.MUTED, f"bottom {position}"
                ),
            ]
        self.lines = StageLines(lines, measure, bounds, last=last, extra=extra)

    def at(self, stage: int) -> Chart:
        a, b = short(self.curves.training[stage]), short(self.curves.validation[stage])
        description = _("{measure} at stage {stage}: training {a}, validation {b}.")
        description = description.format(measure=self.measure, stage=stage, a=a, b=b)
        return self.lines.at(stage, "curves", _("Error by stage"), self.span, description)


def accuracy_chart(training: Floats, validation: Floats, majority: float) -> Callable[[int], Chart]:
    """`majority` is the validation accuracy of always naming the commonest class."""
    bounds = (np.floor(min(np.min([training, validation]), majority) * 4) / 4 - 0.02, 1.03)
    level = Line("majority", np.full_like(training, majority), palette.MUTED, "dot", _("majority"))
    lines = StageLines([level, *_both(training, validation)], _("accuracy"), bounds, shares=True)

    def at(stage: int) -> Chart:
        title = _("Accuracy: training {a}, validation {b}, majority class {c}")
        title = title.format(
            a=f"{training[stage]:.1%}", b=f"{validation[stage]:.1%}", c=f"{majority:.1%}"
        )
        return lines.at(stage, "accuracy", title, description=title)

    return at
