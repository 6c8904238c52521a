"""Turning a table's columns into the numbers that models read."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from gbviz.data.arrays import Floats, Mask
from gbviz.data.preparing.choices import MAX_CATEGORIES, is_date, is_number
from gbviz.data.remarks import Remarks
from gbviz.language.translation import N_

DAY, SECOND = np.timedelta64(1, "D"), np.timedelta64(1, "s")
EPOCH = np.datetime64("1970-01-01", "us")


@dataclass(frozen=True)
class Feature:
    """One column of the table, and the columns of X that stand for it."""

    name: str
    kind: str  # "number", "date" or "text"
    start: int  # its first column in X
    labels: tuple[str, ...] = ()  # of text; a pair needs one column, which marks the second
    # Dates count from the column's own start: far from 0, float32 would merge minutes.
    origin: np.datetime64 = EPOCH
    unit: np.timedelta64 = DAY

    @property
    def names(self) -> list[str]:
        marked = self.labels[1:] if len(self.labels) == 2 else self.labels
        return [f"{self.name} = {label}" for label in marked] or [self.name]

    @property
    def columns(self) -> slice:
        return slice(self.start, self.start + len(self.names))

    def encode(self, column: pd.Series) -> Floats:
        """(rows, its columns of X). A missing value is NaN in each of them."""
        if self.kind == "number":
            return column.to_numpy()[:, None]
        if self.kind == "date":
            return (column.to_numpy() - self.origin)[:, None] / self.unit
        marked = np.arange(len(self.labels))[-len(self.names) :]
        ones = pd.Index(self.labels).get_indexer(column)[:, None] == marked
        return np.where(column.isna().to_numpy()[:, None], np.nan, ones)

    def milliseconds(self, encoded: Floats) -> Floats:
        """Encoded dates as charts count them, since 1970."""
        one = np.timedelta64(1, "ms")
        return (self.origin - EPOCH) / one + encoded * (self.unit / one)


def learn_features(frame: pd.DataFrame, trains: Mask, remarks: Remarks) -> list[Feature]:
    """How to encode each column. Only the training rows have a say."""
    features: list[Feature] = []
    for name, every in frame.items():
        column = every[trains]
        start = features[-1].columns.stop if features else 0
        if not _varies(column):
            remarks.add(N_("Of no use, being the same in all training rows: {names}."), name)
        if is_number(column) and column.count():  # even then, or a library's ties would change
            features.append(Feature(name, "number", start))
        elif not _varies(column):
            continue
        elif is_date(column):
            features.append(_date_feature(column, start, remarks))
        else:
            features.append(Feature(name, "text", start, _labels(column, every, remarks)))
    return features if any(_varies(frame[f.name][trains]) for f in features) else []


def _date_feature(training: pd.Series, start: int, remarks: Remarks) -> Feature:
    first, brief = training.min(), training.max() - training.min() < DAY
    message = (
        N_("Times became seconds since {start}: {names}.")
        if brief
        else N_("Dates became days since {start}: {names}.")
    )
    remarks.add(message, training.name, start=str(first).removesuffix(" 00:00:00"))
    unit = SECOND if brief else DAY
    return Feature(training.name, "date", start, origin=first.to_datetime64(), unit=unit)


def _varies(column: pd.Series) -> bool:
    """Being missing in some rows tells them apart too."""
    return len(column.unique()) > 1


def _labels(training: pd.Series, every: pd.Series, remarks: Remarks) -> tuple[str, ...]:
    counts = training.value_counts().sort_index().sort_values(ascending=False, kind="stable")
    labels = tuple(sorted(counts.index[:MAX_CATEGORIES]))
    if len(labels) == 2:
        remarks.add(N_("Text with two labels became one column of 0 and 1: {names}."), every.name)
    else:
        remarks.add(N_("Text became a column of 0 and 1 for each label: {names}."), every.name)
    if unknown := int((every.notna() & ~every.isin(labels)).sum()):
        message = N_(
            "In {names}, labels that no training row has, or beyond the {limit} commonest, "
            "are 0 in every column. Rows: {n}."
        )
        remarks.add(message, every.name, limit=MAX_CATEGORIES, n=unknown)
    return labels
