"""Checks on the public functions' arguments. Each failure is a ValueError naming the argument."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gbviz.data.arrays import Floats

MAX_CLASSES = 100
HEAVIEST = 1e15  # of a weight: sums of weighted gradients are squared, and must not overflow


def number(
    name: str, value: Any, low: float, high: float = math.inf, *, exclude: Collection[float] = ()
) -> float:
    """A finite number from `low` to `high`; `exclude` lists the ends that are not allowed."""
    is_number = isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
    if not is_number or not low <= value <= high or value in exclude:
        opening = "(" if low in exclude or low == -math.inf else "["
        closing = ")" if high in exclude or high == math.inf else "]"
        raise ValueError(
            f"{name} must be a number in {opening}{low:g}, {high:g}{closing}, not {value!r}"
        )
    return float(value)


def whole_number(name: str, value: Any, low: int, high: int = 2**32 - 1) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return int(value)


def seed(value: Any) -> int:
    """`random_state` as a number; None asks for a fresh one, as in the libraries."""
    if value is None:
        return int(np.random.default_rng().integers(2**32))
    return whole_number("random_state", value, 0)


def one_of(name: str, value: Any, options: Collection[str]) -> str:
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, not {value!r}")
    return value


def numbers(name: str, values: Any) -> Floats:
    try:
        if isinstance(values, pd.DataFrame | pd.Series):
            _refuse_lookalikes(values)
            return values.to_numpy(dtype=float, na_value=np.nan)
        _refuse_lookalikes(np.asarray(values))
        if isinstance(values, np.ma.MaskedArray):
            return np.ma.filled(values.astype(float), np.nan)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}") from None


def _refuse_lookalikes(values: Any) -> None:
    """NumPy would turn a date into ticks of whatever unit it has, and drop an imaginary part."""
    dtypes = list(values.dtypes) if isinstance(values, pd.DataFrame) else [values.dtype]
    kinds = {dtype.kind for dtype in dtypes}
    if "O" in kinds:
        cells = np.asarray(values).flat
        kinds |= {cell.dtype.kind for cell in cells if isinstance(cell, np.generic)}
    for kind, what in ("M", "dates"), ("m", "durations"), ("c", "complex numbers"):
        if kind in kinds:
            raise TypeError(f"it holds {what}")


def column_count(found: int, expected: int) -> None:
    if found != expected:
        raise ValueError(f"X must have {expected} columns, not {found}")


def feature_matrix(X: Any) -> Floats:
    matrix = numbers("X", X)
    if matrix.ndim != 2 or matrix.size == 0:
        raise ValueError(
            f"X must be a table of rows by columns, not of shape {matrix.shape}; "
            "for a single feature, use X.reshape(-1, 1)"
        )
    if np.isinf(matrix).any():
        raise ValueError("X holds an infinite value")
    return matrix


def one_per_row(name: str, values: NDArray[Any], n_rows: int) -> NDArray[Any]:
    if values.shape not in ((n_rows,), (n_rows, 1)):
        raise ValueError(
            f"{name} must hold one value for each of X's {n_rows} rows, not {values.shape}"
        )
    return values.flatten()


def numeric_target(y: Any, n_rows: int) -> Floats:
    target = one_per_row("y", numbers("y", y), n_rows)
    if not np.isfinite(target).all():
        raise ValueError("y holds a missing or infinite value")
    if np.abs(target).max() > 1e100:
        raise ValueError("y holds a value beyond 1e100, too large to square and sum")
    return target


def class_target(y: Any, n_rows: int) -> tuple[NDArray[Any], Floats]:
    """The sorted classes, and each row's position among them."""
    labels = one_per_row("y", np.asarray(y), n_rows)
    # Beside text in a list, NumPy makes text of everything else: NaN would be the class "nan".
    given = np.asarray(y, dtype=object).ravel() if labels.dtype.kind in "US" else labels
    if pd.isna(given).any() or np.ma.is_masked(y):
        raise ValueError("y holds a missing label")
    if labels.dtype.kind == "f" and (np.isinf(labels) | (labels != np.round(labels))).any():
        raise ValueError("y holds continuous values, but a classifier needs class labels")
    try:
        classes, codes = np.unique(given, return_inverse=True)
    except TypeError:
        raise ValueError("y mixes text labels with numbers") from None
    if not 2 <= len(classes) <= MAX_CLASSES:
        raise ValueError(f"y must hold 2 to {MAX_CLASSES} classes, not {len(classes)}")
    return classes.astype(labels.dtype), codes.astype(float)


def sample_weight(values: Any, target: Floats, classes: NDArray[Any] | None) -> Floats | None:
    """A weight for each row of `target`, which for `classes` holds positions among them."""
    if values is None:
        return None
    weights = one_per_row("sample_weight", numbers("sample_weight", values), len(target))
    if not ((weights >= 0) & (weights <= HEAVIEST)).all() or not weights.any():
        raise ValueError(f"sample_weight must hold numbers from 0 to {HEAVIEST:g}, and not only 0")
    if classes is not None and (absent := np.bincount(target.astype(int), weights) == 0).any():
        raise ValueError(f"sample_weight is 0 for every row of {classes[absent].tolist()}")
    return weights


def known_target(y: Any, classes: NDArray[Any] | None, n_rows: int) -> Floats:
    """Numbers, or the position of each label among the classes of a fitted model."""
    if classes is None:
        return numeric_target(y, n_rows)
    labels = one_per_row("y", np.asarray(y), n_rows).tolist()
    position = {label: index for index, label in enumerate(classes.tolist())}
    try:
        return np.array([position[label] for label in labels], float)
    except KeyError as error:
        raise ValueError(f"y holds {error}, but the model's classes are {list(position)}") from None
