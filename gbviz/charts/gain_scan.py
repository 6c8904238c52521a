"""Why a node splits where it does: the gain of every threshold, in a band for each feature."""

import math
from collections.abc import Sequence

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import Label, Range
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.data.preparing.encoding import Feature
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.scan import Scan
from gbviz.models.trees.rules import date_text, feature_at

MAX_BANDS = 10
MAX_DRAWN = 1500  # candidates, over all bands
MAX_DOTS = 60  # up to here, each candidate of a band gets a dot of its own
MAX_GAMMA_RATIO = 20  # to the best gain; making room for more would flatten the curves
GUTTER = 0.06  # of a band, on each side


def _round_values(bounds: Range, most: int) -> list[float]:
    rough = (bounds[1] - bounds[0]) / most
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * size for size in (1, 2, 5, 10) if unit * size >= rough)
    return [step * i for i in range(math.ceil(bounds[0] / step), math.floor(bounds[1] / step) + 1)]


def _ticks(feature: Feature | None, bounds: Range, bands: int) -> dict[float, str]:
    """Dates are long, so they get fewer. A label's one cut has no place to speak of."""
    if feature and feature.labels:
        return {}
    if feature and feature.kind == "date":
        places = np.linspace(*bounds, 2 + max(1, 3 // bands))[1:-1].round()
        return {place: date_text(feature, place) for place in places}
    values = _round_values(bounds, max(3, 12 // bands))
    inner = (v for v in values if 0.15 < (v - bounds[0]) / (bounds[1] - bounds[0]) < 0.85)
    return {value: short(value, 4) for value in (values if bands < 4 else inner)}


def gain_chart(scans: Sequence[Scan], dataset: Dataset, title: str, gamma: float) -> Chart:
    """`scans` come best first. A positive `gamma` is drawn as the level that a split must reach."""
    features = sorted(list(dict.fromkeys(scan.feature for scan in scans))[:MAX_BANDS])
    count, best = len(features), max(scan.best_gain for scan in scans)
    top = max(best, min(gamma, MAX_GAMMA_RATIO * abs(best))) or 1.0
    up = (min(-0.04 * abs(top), 1.3 * best), 1.3 * abs(top))
    traces: list[Trace] = []
    ticks: dict[float, str] = {}
    for band, feature in enumerate(features):
        own = [scan for scan in scans if scan.feature == feature]
        bounds = marks.padded(*(scan.candidates.thresholds for scan in own), share=0.01)
        ends = (band + GUTTER / 2, band + 1 - GUTTER / 2)
        for value, text in _ticks(feature_at(dataset.features, feature), bounds, count).items():
            ticks[float(np.interp(value, bounds, ends))] = text
        for scan in own:
            x = np.interp(scan.candidates.thresholds, bounds, ends)
            traces += _scan_traces(scan, x, MAX_DRAWN // count, up)
    headings = [
        marks.as_text(marks.clipped(dataset.feature_names[f], 120 // count)) for f in features
    ]
    traces += [
        marks.stems("borders", np.arange(1, count), *up, palette.FAINT, 1),
        marks.labels("features", np.arange(count) + 0.5, [up[1]] * count, headings),
    ]
    if gamma > 0:
        name = [Label(gamma, _("gamma {value}").format(value=short(gamma)), palette.POSITIVE)]
        traces += [
            marks.line("gamma", [0, count], [gamma] * 2, palette.POSITIVE, 2, dash="dash"),
            marks.side_labels(count, name, up),
        ]
    scale = {"tickvals": list(ticks), "ticktext": list(ticks.values()), "tickangle": 0}
    layout = marks.layout(
        marks.axis(_("threshold"), (0, count), zeroline=False, showgrid=False) | scale,
        marks.axis(_("gain"), up),
        t=14,
        r=96 if gamma > 0 else 12,
    )
    description = _("The gain of each threshold of each feature. The highest is {gain}.")
    description = description.format(gain=short(best))
    return Chart("gains", title, traces, layout, description, 12, 1, 80 * count)


def _scan_traces(scan: Scan, x: Floats, most: int, up: Range) -> list[Trace]:
    gains = np.where(np.isfinite(scan.candidates.gains), scan.candidates.gains, np.nan)
    drawn = np.union1d(np.arange(0, len(x), -(-len(x) // most)), [scan.best])
    colour = palette.TRAINING if scan.winner is None else palette.MODEL
    dash = "dot" if scan.missing_left else "solid"
    curve = marks.line("gains", x[drawn], marks.in_view(gains[drawn], up), colour, 2, dash=dash)
    if len(x) <= MAX_DOTS:
        curve |= {"mode": "lines+markers", "marker": {"color": colour, "size": 5}}
    traces = [curve]
    if len(ties := scan.ties[:MAX_DOTS]):
        tie = _("tie")
        traces += [
            marks.rings("ties", x[ties], gains[ties], palette.VALIDATION, 13),
            marks.labels(
                "tie", x[ties[:1]], gains[ties[:1]] + 0.08 * up[1], [tie], palette.VALIDATION
            ),
        ]
    if scan.winner is not None:
        place = x[scan.winner], gains[scan.winner]
        traces.append(marks.spot("winner", *place, _("best"), colour, "top center", "diamond"))
    return traces
