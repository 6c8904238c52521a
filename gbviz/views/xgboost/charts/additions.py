"""Pictures of XGBoost's machinery: missing values, bins, samples, and work that can be shared."""

from collections.abc import Sequence

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import MAX_POINTS, Label, Range
from gbviz.charts.panels import Chart
from gbviz.data.arrays import Floats, Mask
from gbviz.language.translation import _
from gbviz.models.boosting.step import Candidates
from gbviz.views.xgboost.charts.objective_bars import bars

SIDE_COLOURS = (palette.SERIES[2], palette.SERIES[3])  # missing values go left, or right


def missing_rows_chart(
    name: str, column: Floats, residuals: Floats, inside: Mask, bounds: Range
) -> Chart:
    """The rows that have a value over it, and those that have none in a strip of their own."""
    low, high = marks.padded(column, share=0.02)
    rows = np.flatnonzero(inside)[:MAX_POINTS]
    column, residuals = column[rows], marks.in_view(residuals[rows], bounds)
    absent, width = np.isnan(column), high - low
    strip = high + width * (0.08 + 0.12 * marks.jitter(int(absent.sum())))
    colour = palette.MODEL
    traces = [
        marks.points("present", column[~absent], residuals[~absent], palette.TRAINING, 5),
        marks.points("missing", strip, residuals[absent], colour, 5),
        marks.stems("edge", [high + 0.04 * width], *bounds, palette.FAINT, 1),
        marks.labels(
            "strip", [high + 0.14 * width], [bounds[0]], [_("missing")], colour, "top center"
        ),
    ]
    xaxis = marks.axis(name, (low, high + 0.24 * width), zeroline=False, showgrid=False)
    gap = float(f"{width / 5:.0e}")  # no tick under the strip, which is not part of the scale
    xaxis["tickvals"] = (gap * np.arange(np.ceil(low / gap), high / gap)).tolist()
    layout = marks.layout(xaxis, marks.axis(_("pseudo-residual −g"), bounds))
    title = _("Which rows do the missing ones resemble?")
    description = _("Each row's pseudo-residual, with the rows that lack a value set apart.")
    return Chart("missing-rows", title, traces, layout, description)


def directions_chart(
    name: str, column: Floats, sides: Sequence[Candidates], words: Sequence[str], top: float
) -> Chart:
    """The gain of each cut, with the missing values sent left and sent right."""
    x_range, bounds = marks.padded(column, share=0.02), (0.0, top)
    traces, names = [], []
    for side, found, word, colour in zip(
        ("left", "right"), sides, words, SIDE_COLOURS, strict=True
    ):
        allowed = np.isfinite(found.gains)
        x, gains = found.thresholds[allowed].clip(*x_range), found.gains[allowed]
        best = np.argsort(gains)[-1:]
        drawn = np.union1d(np.arange(0, len(x), 1 + len(x) // MAX_POINTS), best)
        traces.append(marks.line(side, x[drawn], gains[drawn], colour))
        traces.append(marks.points(f"best {side}", x[best], gains[best], colour, 10, opacity=1))
        names.append(Label(gains[-1] if len(gains) else 0, word, colour))
    traces.append(marks.side_labels(x_range[1], names, bounds))
    xaxis = marks.axis(_("cut in {name}").format(name=name), x_range, zeroline=False)
    layout = marks.layout(xaxis, marks.axis(_("gain"), bounds), r=100)
    title = _("Every cut is tried both ways")
    description = _("Two curves of gain against the cut, one for each side.")
    return Chart("directions", title, traces, layout, description)


def cuts_chart(
    method: str,
    title: str,
    name: str,
    column: Floats,
    heights: Floats,
    yaxis: tuple[str, Range],
    cuts: Floats,
) -> Chart:
    """The borders of one column's bins, drawn over its rows."""
    traces = [
        marks.stems("cuts", cuts, *yaxis[1], palette.MODEL, 1.5 if len(cuts) < 40 else 0.5),
        marks.points("rows", column[:MAX_POINTS], heights[:MAX_POINTS], palette.TRAINING, 5),
    ]
    xaxis = marks.axis(name, marks.padded(column, share=0.02), zeroline=False, showgrid=False)
    layout = marks.layout(xaxis, marks.axis(*yaxis))
    description = _("The rows as points, and a vertical line where each bin begins.")
    return Chart(f"cuts-{method}", title, traces, layout, description)


def draws_chart(
    panel: str, title: str, drawn: Mask, names: Sequence[str], first: int, stage: int
) -> Chart:
    """`drawn` is (stages from `first`, things): a dot for each thing that a stage was given."""
    stages, things = np.nonzero(drawn)
    now, bounds = stages + first == stage, (len(names) - 0.4, -0.6)
    traces = [
        marks.points("others", stages[~now] + first, things[~now], palette.FAINT, 6, opacity=1),
        marks.points("drawn", stages[now] + first, things[now], palette.MODEL, 9, opacity=1),
    ]
    last = first + len(drawn) - 1
    xaxis = marks.axis(_("tree"), (first - 0.6, last + 0.6), showgrid=False, zeroline=False)
    xaxis["dtick"] = 1 if len(drawn) <= 8 else 5
    yaxis = marks.axis("", bounds, zeroline=False, tickvals=list(range(len(names))))
    yaxis["ticktext"] = [marks.as_text(marks.clipped(name, 10)) for name in names]
    layout = marks.layout(xaxis, yaxis, l=14 + 7 * min(10, max(map(len, names))))
    return Chart(panel, title, traces, layout, _("A dot for each one that a tree was given."), 3)


def column_gains_chart(names: Sequence[str], gains: Floats, top: float) -> Chart:
    """Each column's best gain. The winner stands out."""
    x, winner = np.arange(len(names)), int(gains.argmax())
    traces = [
        bars("columns", x, 0, gains.clip(0, 2 * top), palette.FAINT),
        bars("winner", [winner], 0, gains[winner].clip(0, 2 * top), palette.MODEL),
    ]
    air = max(0.6, (5 - len(names)) / 2)
    xaxis = marks.axis("", (-air, len(names) - 1 + air), showgrid=False, zeroline=False)
    xaxis |= {
        "tickvals": x.tolist(),
        "ticktext": [marks.as_text(marks.clipped(name)) for name in names],
    }
    room = 84 if sum(map(len, names)) > 50 else 40  # Plotly turns names that do not fit
    layout = marks.layout(xaxis, marks.axis(_("best gain at the root"), (0, top)), b=room)
    description = _("{name} offers the highest gain.").format(name=names[winner])
    return Chart("columns", _("Each column searches on its own"), traces, layout, description)


def chunks_chart(name: str, chunks: Floats, whole: Floats, top: float) -> Chart:
    """Each chunk's G for each bin side by side, then their sum, with the whole table's on top."""
    count, bins = chunks.shape
    bounds, width = (-top, top), count + 2
    starts = np.arange(bins) * width
    chunks, whole = marks.in_view(chunks, bounds), marks.in_view(whole, bounds)
    traces, names = [], []
    for i, sums in enumerate(chunks):
        traces.append(bars(f"chunk {i + 1}", starts + i, 0, sums, palette.series_colour(i)))
        names.append((_("chunk {n}").format(n=i + 1), palette.series_colour(i)))
    traces.append(bars("sum", starts + count, 0, chunks.sum(axis=0), palette.FAINT))
    traces.append(marks.points("whole", starts + count, whole, palette.INK, 8, opacity=1))
    names += [(_("their sum"), palette.MUTED), ("● " + _("all rows"), palette.INK)]
    key = [Label(top * (0.5 - i / 4), *name) for i, name in enumerate(names)]
    traces.append(marks.side_labels(bins * width - 1, key, bounds))
    xaxis = marks.axis(_("bin of {name}").format(name=name), (-1, bins * width - 1))
    xaxis |= {"showgrid": False, "zeroline": False, "tickvals": (starts + count / 2).tolist()}
    xaxis["ticktext"] = list(map(str, range(1, bins + 1)))
    layout = marks.layout(xaxis, marks.axis("G", bounds), r=84)
    description = _("In each bin, the chunks' sums add up to that of all rows.")
    return Chart("chunks", _("Histograms of chunks add up"), traces, layout, description)
