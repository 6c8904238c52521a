"""The coefficients at one alpha, as bars, with the true ones marked where they are known."""

from html import unescape

import numpy as np

from gbviz.charts import marks, palette
from gbviz.charts.marks import rounded
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.views.ridge_lasso.charts.alpha_axis import NAME_MARGIN
from gbviz.views.ridge_lasso.charts.paths import Cast


class BarsChart:
    """A thick bar for each named column, and thin ones for the others below them."""

    def __init__(self, cast: Cast, truth: Floats | None, span: int) -> None:
        self.cast, self.span, named = cast, span, list(cast.named)
        room_for_numbers = np.ptp(cast.bounds) * np.array([-0.2, 0.2])
        self.bounds = bounds = marks.padded(
            cast.bounds, room_for_numbers, [] if truth is None else truth
        )
        room = min(len(cast.others), 3)  # in thick bars
        self.thickness = room / max(len(cast.others), 1)
        self.other_places = len(named) - 0.5 + self.thickness * (np.arange(len(cast.others)) + 0.5)
        ticks = {float(i): label.text for i, label in enumerate(cast.named.values())}
        ticks |= {float(self.other_places.mean()): cast.others_name} if room else {}
        yaxis = marks.axis("", (len(named) + room - 0.4, -0.9), showgrid=False, zeroline=False)
        yaxis |= {"tickvals": list(ticks), "ticktext": [f"{name} " for name in ticks.values()]}
        self.layout = marks.layout(marks.axis(_("coefficient"), bounds), yaxis, l=NAME_MARGIN)
        self.still = []
        if truth is not None:
            x = np.outer(truth[named], [1, 1, np.nan]).ravel()
            y = np.add.outer(np.arange(len(named)), [-0.45, 0.45, 0]).ravel()
            name = marks.labels("true", x[:1], y[:1], [_("true")], palette.TRUTH, "top center")
            self.still = [marks.line("truth", x, y, palette.TRUTH, 3), name]

    def _bars(self, name: str, values: Floats, places: Floats, half: float, colour: str) -> Trace:
        x = np.outer(np.clip(values, *self.bounds), [0, 1, 1, 0]).ravel()
        y = np.add.outer(places, np.multiply(half, [-1, -1, 1, 1])).ravel().round(3)
        return marks.scatter(name, x, y, "none", fill="toself", fillcolor=colour)

    def at(self, coefs: Floats) -> Chart:
        cast, named = self.cast, coefs[list(self.cast.named)]
        rest = rounded(np.clip(coefs[cast.others], *self.bounds), self.bounds)
        traces = [
            self._bars(label.text, named[i : i + 1], np.array([i]), 0.33, label.colour)
            for i, label in enumerate(cast.named.values())
        ]
        traces.append(
            self._bars("others", rest, self.other_places, 0.38 * self.thickness, palette.MUTED)
        )
        # Each number stands across the zero line from its bar, where there is always room.
        sides = ["middle right" if value <= 0 else "middle left" for value in named]
        text, zeros = [f" {short(value)} " for value in named], np.zeros(len(named))
        traces.append(marks.labels("values", zeros, range(len(named)), text, position=sides))
        title = _("{kept} of {all} coefficients are not zero").format(
            kept=np.count_nonzero(coefs), all=len(coefs)
        )
        pairs = zip(cast.named.values(), named, strict=True)
        description = ", ".join(f"{unescape(name.text)} {short(value)}" for name, value in pairs)
        return Chart("bars", title, [*traces, *self.still], self.layout, description, self.span)
