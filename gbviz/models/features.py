"""Turning a user's X into the (features, rows) array that trees read."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gbviz.data.arrays import Floats, Mask
from gbviz.models import checks
from gbviz.models.tables import TableReader

BLOCK_VALUES = 2**18  # sorted at a time, so that a large table is not copied whole


def _as_float32(values: Floats) -> NDArray[np.float32]:
    with np.errstate(over="ignore"):
        return values.astype(np.float32)


def _survives_float32(features: Floats) -> Mask:
    """For each feature, whether its values stay finite and apart."""
    exact = np.sort(features, axis=1)
    coarse = _as_float32(exact)
    merged = (coarse[:, 1:] == coarse[:, :-1]) & (exact[:, 1:] != exact[:, :-1])
    return ~merged.any(axis=1) & ~np.isinf(coarse).any(axis=1)


@dataclass(frozen=True, eq=False)
class FeatureReader:
    """Reads new rows exactly as the training rows were read.

    Both libraries round X to float32, which decides the side of a row that lies on a threshold.
    So do we, except in columns where that would merge different values (dates like 20240103).
    """

    table: TableReader
    rounded: Mask
    allow_missing: bool

    @classmethod
    def learn(cls, X: Any, *, allow_missing: bool) -> tuple["FeatureReader", Floats]:
        """A reader for tables like X, and X as it reads it."""
        table = TableReader.learn(X)
        matrix = table.read(X)
        step = max(1, BLOCK_VALUES // len(matrix))
        blocks = (matrix.T[start : start + step] for start in range(0, matrix.shape[1], step))
        rounded = np.concatenate([_survives_float32(block) for block in blocks])
        reader = cls(table, rounded, allow_missing)
        return reader, reader.read(matrix)

    @property
    def names(self) -> tuple[Any, ...] | None:
        return self.table.names

    def read(self, X: Any) -> Floats:
        matrix = self.table.read(X)
        checks.column_count(matrix.shape[1], len(self.rounded))
        if not self.allow_missing:
            self.table.refuse_missing(matrix, "fit with allow_missing=True")
        values = matrix.T.copy()
        np.copyto(values, _as_float32(values), where=self.rounded[:, None])
        return values
