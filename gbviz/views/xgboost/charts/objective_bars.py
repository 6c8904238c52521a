"""The objective of one tree at each size, as stacked bars."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label
from gbviz.charts.panels import Chart, Trace
from gbviz.language.translation import _
from gbviz.models.boosting.objective import Objective

# Loss, leaf price, L2 and L1: the same in the chart and in the formula beside it.
TERM_COLOURS = (palette.TRAINING, palette.MODEL, palette.SERIES[2], palette.SERIES[4])


def bars(
    name: str, x: ArrayLike, bottom: ArrayLike, top: ArrayLike, colour: str, opacity: float = 1
) -> Trace:
    """Bars at whole-numbered places, as one filled outline, which redraws quickly."""
    x, bottom, top = np.broadcast_arrays(x, bottom, top)
    across = np.add.outer(x, [-0.4, -0.4, 0.4, 0.4, np.nan]).ravel()
    up = np.column_stack([bottom, top, top, bottom, bottom]).ravel()
    return marks.scatter(name, across, up, "none", fill="toself", fillcolor=colour, opacity=opacity)


def objective_chart(sizes: Sequence[Objective], leaves: int, most: int, top: float) -> Chart:
    """`sizes[i]` has i + 1 leaves. This tree has `leaves`, and no tree more than `most`."""
    bounds, x = (0.0, top), np.arange(1, len(sizes) + 1)
    edges = np.nan_to_num(np.cumsum([(0, *size) for size in sizes], axis=1), nan=top)
    edges = edges.clip(0, 2 * top)
    words = (_("training loss"), _("gamma term"), _("lambda term"), _("alpha term"))
    own, traces, names = edges[leaves - 1], [], []
    for i, (term, colour) in enumerate(zip(Objective._fields, TERM_COLOURS, strict=True)):
        traces.append(bars(term, x, edges[:, i], edges[:, i + 1], colour, 0.4))
        traces.append(bars(f"own {term}", [leaves], own[i], own[i + 1], colour))
        names.append(Label(edges[-1, i : i + 2].mean(), words[i], colour))
    near = 1 + most // 10  # bars that the label may reach over
    height = min(edges[max(leaves - 1 - near, 0) : leaves + near, -1].max(), 0.92 * top)
    traces += [
        marks.line("pointer", [leaves] * 2, [own[-1], height], palette.INK, 1),
        marks.side_labels(most + 0.5, names, bounds),
        marks.labels("this tree", [leaves], [height], [_("this tree")], position="top center"),
    ]
    xaxis = marks.axis(_("leaves"), (0.5, most + 0.5), showgrid=False, dtick=max(1, most // 8))
    layout = marks.layout(xaxis, marks.axis(_("objective"), bounds), r=100)
    description = _("With each leaf the training loss falls and the penalties grow.")
    title = _("The objective, had the tree fewer or more leaves")
    return Chart("objective", title, traces, layout, description, height=1.15)
