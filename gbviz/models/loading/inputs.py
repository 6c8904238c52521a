"""Reading a table as the model's own library reads it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from gbviz.data.arrays import Floats, Integers
from gbviz.models.features import FeatureReader
from gbviz.models.tables import TableReader


@dataclass(frozen=True, eq=False, kw_only=True)
class ModelReader(FeatureReader):
    steps: tuple[Any, ...] = ()  # of a Pipeline, before the model
    labels: Mapping[int, Sequence[Any]] = field(default_factory=dict)  # by feature, then by code
    arrays_hold_codes: bool = True  # so that only a DataFrame holds labels
    missing: float | Floats = np.nan  # a number that stands for "missing", or one per feature
    absent: float = 0.0  # what a sparse table means by leaving a cell out

    @classmethod
    def of(cls, table: Any, n_features: int, *, float32: bool, **options: Any) -> "ModelReader":
        if np.ndim(table) != 2 or np.shape(table)[1] != n_features:
            raise ValueError(f"X must have the model's {n_features} columns, not {np.shape(table)}")
        names = tuple(table.columns) if isinstance(table, pd.DataFrame) else None
        return cls(TableReader(names), np.full(n_features, float32), allow_missing=True, **options)

    def read(self, X: Any) -> Floats:
        table = prepared(self.steps, X)
        if sparse.issparse(table):
            cells, table = table.tocoo(), np.full(table.shape, self.absent)
            table[cells.row, cells.col] = cells.data
        elif self.labels and (isinstance(table, pd.DataFrame) or not self.arrays_hold_codes):
            table = self._coded(table)
        features = super().read(table)
        features[features == np.asarray(self.missing, np.float32).reshape(-1, 1)] = np.nan
        return features

    def _coded(self, table: Any) -> Any:
        """A label's code is its place in the model's list, whatever this table's own list is."""
        frame = pd.DataFrame(table).copy(deep=False)
        is_named = self.names is not None and isinstance(table, pd.DataFrame)
        names = self.names if self.names and is_named else frame.columns
        for feature, labels in self.labels.items():
            if feature < len(names) and (name := names[feature]) in frame:
                codes = pd.Index(labels, dtype=object).get_indexer(frame[name].astype(object))
                frame[name] = np.where(codes < 0, np.nan, codes)
        return frame if is_named else frame.to_numpy()


def prepared(steps: Sequence[Any], X: Any) -> Any:
    for step in steps:
        X = step.transform(X)
    if hasattr(X, "to_pandas"):  # Polars and Arrow
        return X.to_pandas()
    return X if hasattr(X, "shape") else np.asarray(X)


def some_rows(table: Any, rows: Integers) -> Any:
    if isinstance(table, pd.DataFrame):
        return table.iloc[rows]
    return table.tocsr()[rows] if sparse.issparse(table) else table[rows]


def category_columns(table: Any) -> dict[int, list[Any]]:
    """The labels of each column that has pandas' `category` type."""
    kinds = enumerate(table.dtypes) if isinstance(table, pd.DataFrame) else ()
    return {
        i: kind.categories.tolist() for i, kind in kinds if isinstance(kind, pd.CategoricalDtype)
    }
