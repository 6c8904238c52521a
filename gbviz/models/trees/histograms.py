"""The histogram scan: cut each feature into bins once, then add up G and H per bin."""

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.models.compiled import kernel
from gbviz.models.trees.splitting import COUNT, SUM_G, SUM_H


@kernel
def quantile_cuts(values: Floats, weights: Floats, max_bin: int) -> Floats:
    """Where bins of about equal weight begin. `values` are sorted and hold no NaN.

    If there are bins enough, every distinct value gets its own.
    """
    distinct = 1
    for position in range(1, len(values)):
        distinct += values[position] != values[position - 1]
    cuts = np.empty(max_bin - 1)
    count, filled, remaining = 0, 0.0, weights.sum()
    for position in range(1, len(values)):
        filled += weights[position - 1]
        # Sharing out what remains keeps one very common value from using up several bins.
        share = remaining / (max_bin - count) * (1 - 1e-12)  # rounding must not decide a tie
        full = distinct <= max_bin or filled >= share
        if full and values[position] != values[position - 1] and count < len(cuts):
            cuts[count] = values[position]
            count, filled, remaining = count + 1, 0.0, remaining - filled
    return cuts[:count]


@kernel
def assign_bins(features: Floats, cuts: Floats) -> Integers:
    """Each value's bin, as (rows, features). `cuts` ends in infinity; NaN gets a last bin."""
    bins = np.empty((features.shape[1], features.shape[0]), np.uint16)
    width = cuts.shape[1]
    for feature in range(features.shape[0]):
        column, own_cuts = features[feature], cuts[feature]
        lows, size = np.zeros(len(column), np.uint32), width
        while size > 1:  # a binary search, for all rows at once so that none waits for another
            half = size // 2
            for row in range(len(column)):
                lows[row] += half * (own_cuts[np.uint32(lows[row] + half - 1)] <= column[row])
            size -= half
        for row in range(len(column)):
            bins[row, feature] = width if np.isnan(column[row]) else lows[row]
    return bins


@kernel
def build_histogram(
    bins: Integers, width: int, rows: Integers, gradients: Floats, hessians: Floats
) -> Floats:
    """G, H and the row count of each bin of each feature: (features, width + 1, 3)."""
    histogram = np.zeros((bins.shape[1], width + 1, 3))
    for row in rows:
        gradient, hessian = gradients[row], hessians[row]
        for feature in range(bins.shape[1]):
            index = bins[row, feature]
            histogram[feature, index, SUM_G] += gradient
            histogram[feature, index, SUM_H] += hessian
            histogram[feature, index, COUNT] += 1.0
    return histogram


@kernel
def subtract_histogram(parent: Floats, child: Floats) -> None:
    """Turn the parent's histogram into the other child's, without reading a single row."""
    whole, part = parent.ravel(), child.ravel()
    for index in range(len(whole)):
        whole[index] -= part[index]


@kernel
def list_binned_candidates(histogram: Floats, feature: int, table: Floats) -> int:
    """Put a cut after each bin that holds rows, leaving out the bin of missing values."""
    sum_g = sum_h = rows = 0.0
    count = np.uint32(0)
    for index in range(histogram.shape[1] - 1):
        sum_g += histogram[feature, index, SUM_G]
        sum_h += histogram[feature, index, SUM_H]
        rows += histogram[feature, index, COUNT]
        table[SUM_G, count], table[SUM_H, count], table[COUNT, count] = sum_g, sum_h, rows
        count = np.uint32(count + (histogram[feature, index, COUNT] > 0))
    return int(np.intp(count))


@kernel
def binned_threshold(histogram: Floats, cuts: Floats, feature: int, rows_left: float) -> float:
    """The lowest cut that has `rows_left` present rows below it."""
    index, rows = 0, histogram[feature, 0, COUNT]
    while rows < rows_left:
        index += 1
        rows += histogram[feature, index, COUNT]
    return cuts[feature, index]
