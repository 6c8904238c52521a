"""Which rows and columns each tree gets to see."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.models.compiled import kernel


@kernel
def select_exactly(draws: Floats, wanted: int) -> Mask:
    """Pick exactly `wanted` rows in one pass, each with equal chance (Knuth's algorithm S)."""
    chosen = np.empty(len(draws), np.bool_)
    for row in range(len(draws)):
        chosen[row] = draws[row] * (len(draws) - row) < wanted
        wanted -= chosen[row]
    return chosen


def row_samples(n_rows: int, share: float, n_outputs: int, seed: int) -> Iterator[Mask]:
    """A bag for each stage: the very rows that scikit-learn draws from the same seed."""
    if share == 1:
        yield from repeat(np.ones(n_rows, bool))
    generator = np.random.RandomState(seed)
    while True:
        yield select_exactly(generator.random_sample(n_rows), max(1, int(share * n_rows)))
        for _ in range(n_outputs):  # scikit-learn now draws a seed for each tree
            generator.randint(0, 2**31 - 1)


def column_samples(n_features: int, share: float, seed: int) -> Iterator[Integers]:
    """The features of each tree, in ascending order."""
    if share == 1:
        yield from repeat(np.arange(n_features))
    generator = np.random.default_rng(seed)
    while True:
        yield np.sort(generator.permutation(n_features)[: max(1, int(share * n_features))])
