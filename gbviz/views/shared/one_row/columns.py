"""The features as a person knows them. One of them may be several columns of X."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.data.preparing.encoding import Feature
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run
from gbviz.models.trees.rules import date_text

SLIDER_STOPS = 60  # at least


@dataclass(frozen=True)
class Column:
    """Its value is one number: itself, a label's position, or NaN where it is missing."""

    name: str
    places: slice  # in X
    labels: Sequence[str] = ()
    dates: Feature | None = None

    @classmethod
    def of(cls, own: Feature) -> "Column":
        return cls(own.name, own.columns, own.labels, own if own.kind == "date" else None)

    def value(self, x: Floats) -> float:
        """-1 for a label that has no column."""
        own = x[self.places]
        if len(own) == 1 or np.isnan(own[0]):
            return float(own[0])
        return float(own.argmax()) if own.any() else -1.0

    def allows(self, value: float) -> bool:
        return not self.labels or math.isnan(value) or value in range(len(self.labels))

    def put(self, x: Floats, value: float) -> None:
        width = len(x[self.places])
        x[self.places] = value if width == 1 or math.isnan(value) else np.arange(width) == value

    def text(self, value: float) -> str:
        if math.isnan(value):
            return _("missing")
        if self.labels:
            return self.labels[int(value)] if self.allows(value) else _("another label")
        if self.dates:
            return date_text(self.dates, value)
        return short(value, 4 if abs(value) < 1e4 else 9)

    def stops(self, X: Floats) -> list[float]:
        """Round numbers across the training rows' values, and a little beyond."""
        values = X[:, self.places.start]
        values = values[~np.isnan(values)]
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
        rough = (high - low or 1.0) / SLIDER_STOPS
        exponent = math.floor(math.log10(rough))
        unit = 10.0**exponent
        step = next((size * unit for size in (5, 2) if size * unit <= rough), unit)
        if (values % 1 == 0).all():
            step = max(step, 1.0)
        beyond = int((high - low) / step / 10)
        counts = range(math.floor(low / step) - beyond, math.ceil(high / step) + beyond + 1)
        return [round(count * step, -exponent) + 0.0 for count in counts]


def columns_of(dataset: Dataset, run: Run) -> list[Column]:
    if dataset.features:
        return list(map(Column.of, dataset.features))
    labels = run.categories.labels if run.categories else {}
    return [
        Column(name, slice(j, j + 1), list(map(str, labels.get(j, ()))))
        for j, name in enumerate(dataset.feature_names)
    ]
