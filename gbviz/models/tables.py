"""Turning a user's X, with its text, categories and dates, into rows of numbers.

The encoding is the app's own, so a fit in Python sees the columns that a fit on screen does.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Any

import numpy as np
import pandas as pd

from gbviz.data.arrays import Floats
from gbviz.data.preparing.choices import as_labels
from gbviz.data.preparing.encoding import Feature, learn_features
from gbviz.data.remarks import Remarks, distinct, listed
from gbviz.models import checks

NUMBERS, LABELS, DURATIONS = "numbers", "labels", "durations"
DATES, ZONED_DATES = "dates without a time zone", "dates with a time zone"
_KINDS = {  # by pandas' word for what a column holds
    **dict.fromkeys(["floating", "integer", "mixed-integer-float", "decimal", "boolean"], NUMBERS),
    **dict.fromkeys(["string", "categorical"], LABELS),
    **dict.fromkeys(["datetime64", "datetime", "date"], DATES),
    **dict.fromkeys(["timedelta64", "timedelta"], DURATIONS),
    "empty": NUMBERS,
}


def _kind(column: pd.Series) -> str:
    found = pd.api.types.infer_dtype(column, skipna=True)
    if found not in _KINDS:
        raise ValueError(
            f"X's column {column.name!r} holds {found} values, but must hold only numbers, "
            "only text or only dates"
        )
    if _KINDS[found] == DATES and any(getattr(d, "tzinfo", None) for d in column.dropna().head(1)):
        return ZONED_DATES
    return _KINDS[found]


def _as_read(column: pd.Series, kind: str) -> pd.Series:
    """As `read_table` would give it: floats, text or dates."""
    if kind == LABELS:
        return as_labels(pd.Series(np.asarray(column), name=column.name))
    if kind == DURATIONS:
        return pd.to_timedelta(column) / pd.Timedelta(days=1)
    if kind == NUMBERS:
        return pd.Series(checks.numbers("X", column), name=column.name)
    return pd.to_datetime(column, utc=True).dt.tz_localize(None)


@dataclass(frozen=True, eq=False)
class ColumnReader:
    kind: str
    feature: Feature | None  # None for text or dates that never vary, which are left out
    seen: pd.Index  # every label of the training rows

    @classmethod
    def learn(cls, given: pd.Series) -> "ColumnReader":
        kind, name = _kind(given), str(given.name)
        if kind in (NUMBERS, DURATIONS):
            return cls(kind, Feature(name, "number", 0), pd.Index([]))
        column = _as_read(given, kind)
        found = learn_features(column.to_frame(name), np.ones(len(column), bool), Remarks())
        seen = pd.Index(column.dropna().unique() if kind == LABELS else [])
        if found and (rare := [label for label in seen if label not in found[0].labels]):
            _warn(given, f"labels too rare for a column of their own: {listed(rare)}")
        return cls(kind, found[0] if found else None, seen)

    @property
    def names(self) -> list[str]:
        return self.feature.names if self.feature else []

    def read(self, given: pd.Series) -> Floats:
        if self.feature is None or given.isna().all():
            return np.full((len(given), len(self.names)), np.nan)
        # Codes such as 1 and 2 may be labels in one file, and look like numbers in the next.
        if (kind := _kind(given)) != self.kind and (kind, self.kind) != (NUMBERS, LABELS):
            raise ValueError(
                f"X's column {given.name!r} holds {kind}, but held {self.kind} in training"
            )
        column = _as_read(given, self.kind)
        if self.kind == LABELS and len(new := column[~column.isin(self.seen)].dropna().unique()):
            _warn(given, f"labels that no training row has: {listed(new)}")
        return self.feature.encode(column)


def _warn(column: pd.Series, what: str) -> None:
    message = f"X's column {column.name!r} holds {what}. They are 0 in each of its encoded columns."
    warnings.warn(message, stacklevel=2)


@dataclass(frozen=True, eq=False)
class TableReader:
    """Reads new rows as the training rows were read, to (rows, encoded columns)."""

    given_names: tuple[Any, ...] | None  # if X was a DataFrame
    columns: tuple[ColumnReader, ...] = ()  # unless all were numbers

    @classmethod
    def learn(cls, X: Any) -> "TableReader":
        names, frame = tuple(X.columns) if isinstance(X, pd.DataFrame) else None, _as_frame(X)
        if frame is None or not frame.size or all(d.kind in "biuf" for d in frame.dtypes):
            return cls(names)
        reader = cls(names, tuple(ColumnReader.learn(column) for _name, column in frame.items()))
        if not any(column.feature for column in reader.columns):
            raise ValueError("X has no column that differs from row to row")
        return reader

    @property
    def names(self) -> tuple[Any, ...] | None:
        """Of the encoded columns, if X was a DataFrame."""
        if not (self.given_names and self.columns):
            return self.given_names
        return tuple(distinct(name for column in self.columns for name in column.names))

    @property
    def features(self) -> tuple[Feature, ...]:
        """The columns that are in use, each with its place among the encoded ones."""
        used = [column.feature for column in self.columns if column.feature]
        starts = accumulate((len(feature.names) for feature in used), initial=0)
        return tuple(replace(f, start=start) for f, start in zip(used, starts, strict=False))

    def feature_names(self, width: int) -> list[str]:
        return list(map(str, self.names or (f"x{j}" for j in range(width))))

    def read(self, X: Any) -> Floats:
        """An array of numbers is taken as encoded already. NaN passes."""
        if self.given_names and isinstance(X, pd.DataFrame):
            X = _by_name(X, self.given_names)
        frame = _as_frame(X, any_rows=True) if self.columns else None
        if frame is None:
            return checks.feature_matrix(X)
        checks.column_count(frame.shape[1], len(self.columns))
        pairs = zip(self.columns, frame.items(), strict=True)
        return checks.feature_matrix(np.hstack([own.read(column) for own, (_n, column) in pairs]))

    def refuse_missing(self, matrix: Floats, remedy: str) -> None:
        if np.isnan(matrix).any():
            missing, names = np.isnan(matrix).any(axis=0), self.feature_names(matrix.shape[1])
            if self.given_names and self.columns:
                pairs = zip(self.given_names, self.columns, strict=True)
                names = [str(name) for name, column in pairs for _encoded in column.names]
            where = listed(dict.fromkeys(names[j] for j in np.flatnonzero(missing)))
            raise ValueError(f"X holds missing values (NaN) in {where}: fill them in, or {remedy}")


def _as_frame(X: Any, *, any_rows: bool = False) -> pd.DataFrame | None:
    """X, if it has to be read column by column. With `any_rows`, so has a list that holds text."""
    if isinstance(X, pd.DataFrame):
        return X
    try:
        array = np.asarray(X)
    except ValueError:  # rows of different lengths
        return None
    if array.ndim == 2 and array.dtype.kind in "mM":
        return pd.DataFrame(array)
    if array.ndim == 2 and any_rows and array.dtype.kind in "OU":
        return pd.DataFrame(np.asarray(X, dtype=object))
    return None


def _by_name(X: pd.DataFrame, names: Sequence[Any]) -> pd.DataFrame:
    """The training columns in their order. Others, such as the target or an id, are ignored."""
    if tuple(X.columns) == names:
        return X
    if absent := [str(name) for name in names if name not in X.columns]:
        raise ValueError(f"X must have the training columns, but lacks {listed(absent, None)}")
    return X[list(names)]
