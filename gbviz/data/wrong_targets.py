"""Mistakes in the training targets. The held-out rows stay clean, and show the harm."""

from dataclasses import replace

from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset, Rows

OUTLIER_DEVIATIONS = 11  # about 8 on the sine wave


def _spoiled(dataset: Dataset, how: str, wrong: Floats) -> Dataset:
    """The rows are in random order, so the first ones are a fair choice."""
    if not len(wrong):
        return dataset
    y = dataset.train.y.copy()
    y[: len(wrong)] = wrong
    key = (dataset.key, how, len(wrong))
    return replace(dataset, train=Rows(dataset.train.X, y), spoiled_rows=len(wrong), key=key)


def with_outliers(dataset: Dataset, count: int) -> Dataset:
    """Add one large, round number to `count` targets, or to half of them if that is fewer."""
    y = dataset.train.y
    shift = float(f"{OUTLIER_DEVIATIONS * y.std():.0e}")
    return _spoiled(dataset, "outliers", y[: min(count, len(y) // 2)] + shift)


def with_flipped_labels(dataset: Dataset, share: float) -> Dataset:
    """Give `share` of the rows the next class's label."""
    y = dataset.train.y
    wrong = (y[: round(share * len(y))] + 1) % len(dataset.classes or ())
    return _spoiled(dataset, "flipped", wrong)
