"""Knowing a total or a mean by its arithmetic, whatever its label.

Any one sign may be chance, so a row collects points: two for each sum, one or two for each mean,
one for a blank or a word where the other rows have none, and one for standing where totals do.
"""

import numpy as np

from gbviz.data.arrays import Floats, Mask
from gbviz.data.reading.grid import Grid

ENOUGH_POINTS = 3
LAST_ROWS, COLUMNS = 3, 12


def find_summaries(body: Grid, numeric: Mask, odd: Mask) -> Mask:
    """The rows that sum up all rows above them, or those since the last such row."""
    words, last_first = body.words, np.argsort(~body.words.number[body.cells[-1]], kind="stable")
    cells = body.cells[:, last_first[numeric[last_first]][:COLUMNS]]
    once = np.bincount(cells.ravel())[cells] == 1  # a common value meets a mean by chance
    point, comma = words.with_point[cells], words.with_comma[cells]
    found = _search(np.where(np.isnan(point), comma, point), once, odd)
    if (np.abs(point - comma) > 0).any() and np.isnan(comma).sum() <= np.isnan(point).sum():
        found |= _search(np.where(np.isnan(comma), point, comma), once, odd)
    return found


def _search(values: Floats, once: Mask, odd: Mask) -> Mask:
    n, usual = len(values), np.median(_decimals(values[:500]), axis=0)
    # Sums, counts and nonzero counts: of all data rows so far, this group, and the last group.
    so_far, found, start, size = np.zeros((3, 1, 3, len(usual))), np.zeros(n, bool), 0, 16
    grows = ~(values < 0).any(axis=0)  # else the sum wanders, and meets some value by chance
    while len(rows := np.arange(start, min(start + size, n))):
        value, decimals, grouped = values[rows], _decimals(values[rows]), found.any()
        terms = np.stack([np.nan_to_num(value), ~np.isnan(value), np.abs(value) > 0], axis=1)
        sums, counts, parts = np.moveaxis(so_far + terms.cumsum(axis=0) - terms, 2, 0)
        slack = 0.51 * 10.0 ** -np.maximum(decimals, usual) + 1e-12 * np.abs(value)
        is_sum = np.abs(sums - value) <= slack * np.where(usual > 0, np.sqrt(counts), 1)
        is_mean = np.abs(sums - value * counts) < slack * counts
        least = np.where(odd[rows], 1 if grouped else 2, 3)[:, None]
        is_sum &= (parts >= least) & (once[rows] | grows & (grouped | (parts > 4)))
        for_mean = (is_mean & once[rows] & (parts > 2)) * (1 + (decimals > usual))
        points = np.where(is_sum, 2, for_mean).sum(axis=2)
        points += 1 * odd[rows] + ((rows >= n - LAST_ROWS) | found[rows - 1])
        agreeing = np.maximum((is_sum | (for_mean > 0)).sum(axis=2), is_mean.sum(axis=2))
        most = 2 * agreeing > terms[:, 1].sum(axis=1)
        hits = rows[(most & (points >= ENOUGH_POINTS)).any(axis=0)]
        end = hits[0] if len(hits) else rows[-1] + 1
        so_far += terms[: end - start].sum(axis=0)
        if len(hits) and not found[end - 1]:
            so_far[2], so_far[1] = so_far[1], 0
        found[hits[:1]] = True
        start, size = (end + 1, 16) if len(hits) else (end, min(2 * size, 4096))
    return found


def _decimals(values: Floats) -> Floats:
    return np.sum([np.abs(values.round(places) - values) > 0 for places in range(6)], axis=0)
