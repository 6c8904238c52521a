"""A day of trips: the dots, the models that run through them, and the residuals beneath.

One axis in minutes holds both the trips and their residuals, so a dot is seen to drop from the one
to the other. player/motion.js moves a trace from its `meta.from` to its place.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from gbviz.board.fit import Fit
from gbviz.charts import marks, palette
from gbviz.charts.fit import run_predictor
from gbviz.charts.panels import Chart, Trace
from gbviz.data.arrays import Floats
from gbviz.data.built_in.trips import FIRST_HOUR, LAST_HOUR
from gbviz.data.dataset import Dataset
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run

PANEL, ROWS_HIGH = "picture", 1.6
HOURS = (FIRST_HOUR - 0.4, LAST_HOUR + 0.4)
TEXT_SIZE = 14


class Model(NamedTuple):
    """Its predictions along the day, and for each trip."""

    line: Floats
    trips: Floats

    def less(self, other: "Model") -> "Model":
        return Model(self.line - other.line, self.trips - other.trips)


def gliding(trace: Trace, start: Trace) -> Trace:
    return trace | {"meta": {"from": start["y"]}}


class Day:
    def __init__(self, dataset: Dataset, cuts: Floats) -> None:
        """`cuts` are the hours at which any of the models may step."""
        self.dataset, self.x, self.y = dataset, dataset.train.X[:, 0], dataset.train.y
        self.hours = np.union1d(cuts, HOURS)
        self.spread = float(np.ptp(self.y))
        self.zero = Model(np.zeros(len(self.hours)), np.zeros(len(self.x)))

    @classmethod
    def of(cls, *fits: Fit[Run]) -> "Day":
        cuts = [run_predictor(fit.run.first(max(fit.position, 1))).cuts for fit in fits]
        return cls(fits[0].dataset, np.concatenate(cuts))

    def model(self, fit: Fit[Run], stage: int) -> Model:
        follow = run_predictor(fit.run).follow
        return Model(*(follow(hours[:, None])(stage)[0] for hours in (self.hours, self.x)))

    def trips(self) -> Trace:
        return marks.points("trips", self.x, self.y, palette.TRAINING, 8, opacity=0.85)

    def line(self, name: str, model: Model, colour: str = palette.MODEL, **style: Any) -> Trace:
        usual: dict[str, Any] = {"width": 3.5, "shape": "hv"}
        return marks.line(name, self.hours, model.line, colour, **usual | style)

    def ghost(self, name: str, model: Model) -> Trace:
        """A model to compare with."""
        return self.line(name, model, palette.MUTED, width=1.5, dash="dot")

    def _sticks(self, name: str, low: Floats, high: Floats) -> Trace:
        ends = np.column_stack([low, high, np.full(len(low), np.nan)]).ravel()
        return marks.line(name, np.repeat(self.x, 3), ends, palette.FAINT, 1.5)

    def misses(self, model: Model) -> Trace:
        return self._sticks("misses", model.trips, self.y)

    def residuals(self, model: Model, floor: Model | None = None) -> list[Trace]:
        """They stand on zero, or else on `floor`."""
        low = (floor or self.zero).trips
        high = low + self.y - model.trips
        dots = marks.points("residuals", self.x, high, palette.VALIDATION, 8, opacity=0.85)
        return [self._sticks("residual sticks", low, high), dots]

    def chart(
        self,
        title: str,
        traces: Sequence[Trace],
        key: Sequence[tuple[str, str]],
        *,
        lower_key: Sequence[tuple[str, str]] = (),
        **meta: Any,
    ) -> Chart:
        """A key is texts with their colours. `lower_key` makes room for the residuals."""
        top = self.y.max() + (0.55 if lower_key else 0.3) * self.spread
        bottom = -0.8 * self.spread if lower_key else self.y.min() - 0.15 * self.spread
        gap = 0.08 * (top - bottom)
        named = [(top - gap * (i + 0.6), *entry) for i, entry in enumerate(key)]
        named += [(bottom + gap * (i + 0.6), *entry) for i, entry in enumerate(lower_key[::-1])]
        heights, texts, colours = zip(*named, strict=True)
        left = [FIRST_HOUR - 0.2] * len(named)
        names = marks.labels("key", left, heights, texts, colours, "middle right", TEXT_SIZE)
        across = marks.axis(_("hour of the day"), HOURS, dtick=2)
        up = marks.axis(_("minutes"), (bottom, top), zerolinecolor=palette.MUTED, dtick=20)
        layout = marks.layout(across, up, l=44, r=4) | {"meta": meta}
        description = f"{title}. {', '.join(text[2:] for text in texts)}."
        return Chart(PANEL, title, [*traces, names], layout, description, 12, ROWS_HIGH)
