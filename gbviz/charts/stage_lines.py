"""Named lines against the stage, under the cursor."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gbviz.charts import marks
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Layout, Trace
from gbviz.data.arrays import Floats, Integers
from gbviz.language.numbers import short
from gbviz.language.translation import _

MAX_DRAWN_STAGES = 400


def thinned(stages: int, most: int) -> Integers:
    """At most `most` stages out of 0..stages: every early one, then ever wider steps."""
    if stages < most:
        return np.arange(stages + 1)
    share = np.linspace(0, 1, most)
    late = np.maximum(share - 0.25, 0) / 0.75
    return np.round(share * (most - 1) + late**3 * (stages - most + 1)).astype(int)


def stage_axis(last: int) -> Layout:
    return marks.axis(_("trees"), (0, last)) | ({"dtick": 1} if last < 7 else {})


class Line(NamedTuple):
    name: str
    values: Floats  # one for each stage, from 0
    colour: str
    dash: str = "solid"
    label: str | None = None  # at its end; by default its name


class StageLines:
    """`last` is the axis's end, where that lies beyond the lines. `extra` traces hold still."""

    def __init__(
        self,
        lines: Sequence[Line],
        measure: str,
        bounds: Range,
        *,
        shares: bool = False,
        last: int = 0,
        extra: Sequence[Trace] = (),
    ) -> None:
        last = max(last, *(len(line.values) - 1 for line in lines))
        self.lines, self.bounds, self.still, names = lines, bounds, [], []
        for name, values, colour, dash, label in lines:
            stages = np.union1d(thinned(len(values) - 1, MAX_DRAWN_STAGES), [np.nanargmin(values)])
            shown = marks.in_view(values[stages], bounds)
            self.still.append(marks.line(name, stages, shown, colour, dash=dash))
            if label != "":  # the space keeps a name clear of a marker on the last stage
                end = shown[-1] if np.isfinite(shown[-1]) else bounds[1]
                names.append(Label(end, f"\N{EN SPACE}{label or name}", colour))
        self.still += [marks.side_labels(last, names, bounds, gap=0.1), *extra]
        yaxis = marks.axis(measure, bounds, tickformat=".0%" if shares else "")
        room = 8 + round(6.6 * max(len(name.text) for name in names))
        self.layout = marks.layout(stage_axis(last), yaxis, l=58 if shares else 52, r=room)

    def at(self, stage: int, id: str, title: str, span: int = 6, description: str = "") -> Chart:
        def values() -> Iterator[str]:
            for line in self.lines:
                yield f"{line.label or line.name}: {short(line.values[: stage + 1][-1])}"

        traces = [*self.still, marks.cursor_line(stage, self.bounds)]
        return Chart(id, title, traces, self.layout, description or "; ".join(values()), span)
