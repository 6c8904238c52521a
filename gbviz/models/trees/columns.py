"""Training features, prepared once for the grower: sorted (exact splits) or binned."""

from typing import NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models import checks
from gbviz.models.trees.histograms import assign_bins, quantile_cuts

MAX_BIN = 256


class Columns(NamedTuple):
    values: Floats  # (features, rows)
    has_missing: Mask
    # Exact: for each feature, the rows in its ascending order, NaN last. Binned: one plain list.
    row_lists: Integers
    bins: Integers  # (rows, features); empty for exact splits
    cuts: Floats  # (features, bins), padded with infinity; empty for exact splits


def sorted_columns(values: Floats) -> Columns:
    order = np.argsort(values, axis=1, kind="stable").astype(np.uint32)
    no_bins, no_cuts = np.empty((0, 0), np.uint16), np.empty((0, 0))
    return Columns(values, np.isnan(values.max(axis=1)), order, no_bins, no_cuts)


def column_cuts(column: Floats, max_bin: int, weights: Floats | None = None) -> Floats:
    """Where one feature's bins begin: equal shares of the rows, or of `weights`."""
    present = np.count_nonzero(~np.isnan(column))
    if weights is None or not np.ptp(weights):  # equal weights would only add rounding errors
        return quantile_cuts(np.sort(column)[:present], np.ones(present), max_bin)
    order = np.argsort(column)[:present]
    return quantile_cuts(column[order], weights[order], max_bin)


def binned_columns(values: Floats, max_bin: int, weights: Floats | None = None) -> Columns:
    found = [column_cuts(column, max_bin, weights) for column in values]
    cuts = np.full((len(values), max(map(len, found)) + 1), np.inf)
    for padded, own in zip(cuts, found, strict=True):
        padded[: len(own)] = own
    rows = np.arange(values.shape[1], dtype=np.uint32)[None]
    return Columns(values, np.isnan(values.max(axis=1)), rows, assign_bins(values, cuts), cuts)


def prepared_columns(values: Floats, tree_method: str) -> Columns:
    """For the methods whose bins are neither weighted nor chosen."""
    checks.one_of("tree_method", tree_method, ("exact", "hist"))
    return sorted_columns(values) if tree_method == "exact" else binned_columns(values, MAX_BIN)
