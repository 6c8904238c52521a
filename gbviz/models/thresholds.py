"""How well probabilities single out one class, at every threshold that could be chosen."""

from dataclasses import dataclass

import numpy as np

from gbviz.data.arrays import Floats, Integers, Mask

CALIBRATION_BINS = 10


@dataclass(frozen=True, eq=False)
class Ranking:
    """The rows that are called positive as the threshold falls: from none of them, to all.

    There must be rows of both classes.
    """

    probabilities: Floats  # the distinct ones, from high to low
    found: Integers  # positive rows; one entry for none, and one for each probability
    false_alarms: Integers

    @classmethod
    def of(cls, is_positive: Mask, p: Floats) -> "Ranking":
        order = np.argsort(-p)
        falling = p[order]
        last = np.flatnonzero(np.r_[falling[1:] != falling[:-1], True])  # equals cross together
        found = is_positive[order].cumsum()[last]
        return cls(falling[last], np.r_[0, found], np.r_[0, last + 1 - found])

    def place(self, threshold: float) -> int:
        """The entry that calls the rows above `threshold` positive."""
        return int(np.count_nonzero(self.probabilities > threshold))

    @property
    def recall(self) -> Floats:
        return self.found / self.found[-1]

    @property
    def false_alarm_rate(self) -> Floats:
        return self.false_alarms / self.false_alarms[-1]

    @property
    def precision(self) -> Floats:
        """NaN where no row is called positive."""
        return np.r_[np.nan, self.found[1:] / (self.found + self.false_alarms)[1:]]

    @property
    def area_under_roc(self) -> float:
        return float(np.diff(self.false_alarm_rate) @ (self.recall[1:] + self.recall[:-1]) / 2)

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])


def calibration(is_positive: Mask, p: Floats) -> tuple[Floats, Floats, Integers]:
    """For each tenth of probability that holds rows: their mean p, share of positives and count."""
    bins = np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1].searchsorted(p)
    rows = np.bincount(bins)
    promised, happened = (np.bincount(bins, values)[rows > 0] for values in (p, is_positive))
    return promised / rows[rows > 0], happened / rows[rows > 0], rows[rows > 0]
