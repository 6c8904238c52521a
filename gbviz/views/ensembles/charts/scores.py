"""The methods side by side: their names, their colours and their errors."""

from collections.abc import Iterable, Mapping

import numpy as np

from gbviz.charts import marks, markup, palette
from gbviz.charts.curves import MAX_DRAWN_STAGES, thinned
from gbviz.charts.marks import Label
from gbviz.charts.panels import Chart, Layout, Note
from gbviz.data.arrays import Floats
from gbviz.language import N_, _
from gbviz.language.numbers import denoised, short
from gbviz.models.boosting.scores import Curves
from gbviz.models.ensembles.bias_variance import through_stage

NAMES = {
    "tree": N_("One tree"),
    "forest": N_("Random forest"),
    "adaboost": N_("AdaBoost"),
    "boosting": N_("Gradient boosting"),
}
COLOURS = {
    "tree": palette.MUTED,
    "forest": palette.SERIES[2],
    "adaboost": palette.SERIES[4],
    "boosting": palette.MODEL,
}


def percent(share: float) -> str:
    return f"{share:.1%}"


def error_text(error: float, classify: bool) -> str:
    return percent(error) if classify else short(error)


def error_name(classify: bool) -> str:
    return _("share in the wrong class") if classify else _("mean squared error")


def along_cursor(method: str, staged: Floats, last: int) -> Floats:
    """A method's values at each position of the cursor, which does not move the single tree."""
    return through_stage(staged[1:] if method == "tree" else staged, last)


def ceiling(start: float, lines: Iterable[Floats]) -> float:
    """The top of an axis: the error at stage 0, halved while the lines' ends still fit well.

    The coarse steps keep the axis still under most changes of a setting.
    """
    top, highest = 1.15 * start, max(np.nan_to_num(line[-1], nan=np.inf) for line in lines)
    for _halving in range(3):
        if highest < 0.3 * top:
            top /= 2
    while top < highest < 4 * start:
        top *= 2
    return top


def trees_axis(bounds: marks.Range) -> Layout:
    whole_ticks = {"dtick": 1} if bounds[1] < 7 else {}
    return marks.axis(_("trees"), bounds) | whole_ticks


class StageLines:
    """Named lines against the stage, under the cursor. Each line is a value per stage from 0."""

    def __init__(
        self, lines: Mapping[str, tuple[Floats, str]], measure: str, top: float, *, shares: bool
    ) -> None:
        last = max(len(values) for values, _colour in lines.values()) - 1
        stages, self.bounds = thinned(last, MAX_DRAWN_STAGES), (0.0, top or 1.0)
        self.still, names = [], []
        for name, (values, colour) in lines.items():
            shown = marks.in_view(values[stages], self.bounds)
            self.still.append(marks.line(name, stages, shown, colour))
            names.append(Label(np.nan_to_num(shown[-1], nan=top), name, colour))
        self.still.append(marks.side_labels(last, names, self.bounds))
        self.layout = marks.layout(
            trees_axis((0, last)),
            marks.axis(measure, self.bounds, tickformat=".0%" if shares else ""),
            r=14 + round(6.2 * max(map(len, lines))),
        )

    def chart(self, panel: str, title: str, stage: int, description: str, span: int) -> Chart:
        traces = [*self.still, marks.cursor_line(stage, self.bounds)]
        return Chart(panel, title, traces, self.layout, description, span)


def by_method(values: Mapping[str, Floats]) -> dict[str, tuple[Floats, str]]:
    return {_(NAMES[method]): (line, COLOURS[method]) for method, line in values.items()}


def method_name(method: str) -> str:
    return markup.strong(_(NAMES[method]), COLOURS[method])


class Scoreboard:
    """Every method's validation error along the cursor, and both its errors at the cursor."""

    def __init__(self, curves: Mapping[str, Curves], classify: bool) -> None:
        self.classify, last = classify, len(curves["forest"].training) - 1
        self.scale = curves["forest"].training[0]
        self.training = {m: along_cursor(m, own.training, last) for m, own in curves.items()}
        self.validation = {m: along_cursor(m, own.validation, last) for m, own in curves.items()}
        top = ceiling(self.validation["forest"][0], self.validation.values())
        lines = by_method(self.validation)
        self.lines = StageLines(lines, error_name(classify), top, shares=classify)

    def text(self, error: float) -> str:
        return error_text(denoised(error, self.scale), self.classify)

    def chart(self, stage: int) -> Chart:
        description = _("Each method's validation error against its number of trees.")
        return self.lines.chart("curves", _("Validation error by stage"), stage, description, 7)

    def table(self, stage: int, remarks: list[str]) -> Note:
        columns = self.training, self.validation
        rows = [
            [method_name(m), *(self.text(column[m][stage]) for column in columns)]
            for m in self.training
        ]
        html = markup.table([_("Method"), _("Training"), _("Validation")], rows)
        for remark in remarks:
            html += markup.paragraph(remark, "aside")
        return Note("scores", html, _("Errors at stage {n}").format(n=stage), 5)
