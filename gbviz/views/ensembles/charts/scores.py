"""The methods side by side: their errors along the cursor."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from gbviz.board.fit import Fit, Method
from gbviz.board.methods import FOREST, TREE
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.arrays import Floats
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import _
from gbviz.models.ensembles.bias_variance import through_stage


def percent(share: float) -> str:
    return f"{share:.1%}"


def error_text(error: float, classify: bool) -> str:
    return percent(error) if classify else short(error)


def error_name(classify: bool) -> str:
    return _("share in the wrong class") if classify else _("mean squared error")


def along_cursor(method: Method[Any], staged: Floats, last: int) -> Floats:
    """A method's values at each position of the cursor, which does not move the single tree."""
    return through_stage(staged[1:] if method is TREE else staged, last)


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


ByMethod = Mapping[Method[Any], Floats]


def method_lines(values: ByMethod, top: float, classify: bool) -> StageLines:
    lines = [Line(_(method.title), line, method.colour) for method, line in values.items()]
    return StageLines(lines, error_name(classify), (0.0, top or 1.0), shares=classify)


def method_name(method: Method[Any]) -> str:
    return markup.strong(_(method.title), method.colour)


class Scoreboard:
    """Every method's validation error along the cursor, and both its errors at the cursor."""

    def __init__(self, fits: Sequence[Fit[Any]], last: int) -> None:
        self.classify, self.scale = bool(fits[0].dataset.classes), fits[0].curves.training[0]
        self.training = {f.method: along_cursor(f.method, f.curves.training, last) for f in fits}
        self.validation = {
            f.method: along_cursor(f.method, f.curves.validation, last) for f in fits
        }
        top = ceiling(self.validation[FOREST][0], self.validation.values())
        self.lines = method_lines(self.validation, top, self.classify)

    def text(self, error: float) -> str:
        return error_text(denoised(error, self.scale), self.classify)

    def panels(self, stage: int, remarks: list[str]) -> list[Panel]:
        columns = self.training, self.validation
        rows = [[method_name(m), *(self.text(c[m][stage]) for c in columns)] for m in self.training]
        html = markup.table([_("Method"), _("Training"), _("Validation")], rows)
        for remark in remarks:
            html += markup.paragraph(remark, "aside")
        description = _("Each method's validation error against its number of trees.")
        return [
            self.lines.at(stage, "curves", _("Validation error by stage"), 7, description),
            Note("scores", html, _("Errors at stage {n}").format(n=stage), 5),
        ]
