"""Trips across a made-up city: the data of the course's opening steps."""

import numpy as np
from numpy.random import Generator

from gbviz.data.arrays import Floats
from gbviz.data.built_in.sources import Generated, Sample, noisy
from gbviz.language.translation import N_, _

FIRST_HOUR, LAST_HOUR = 5, 21
DICE = 6


def by_hour(rng: Generator, rows: int, noise: float) -> Sample:
    """The same route all day long, with a rush hour in the morning and a worse one after work."""

    def minutes(X: Floats) -> Floats:
        morning, evening = (X[:, 0] - 8) / 1.4, (X[:, 0] - 17.3) / 2.2
        return 38 + 22 * np.exp(-(morning**2)) + 36 * np.exp(-(evening**2))

    # Golden-ratio steps spread the trips evenly, so that no sample misses a rush hour.
    shares = (np.arange(rows) * (np.sqrt(5) - 1) / 2 + rng.uniform(0, 0.01, rows)) % 1
    hours = FIRST_HOUR + (LAST_HOUR - FIRST_HOUR) * shares
    # In fifths of an hour, so that a slider in tenths can stop between any two.
    sample = noisy(minutes, np.round(5 * hours)[:, None] / 5, rng, noise)
    return sample._replace(feature_names=(_("hour"),), target_name=_("trip minutes"))


def with_dice(rng: Generator, rows: int, noise: float) -> Sample:
    """Distance and rain make a trip longer. The dice were rolled before it, and mean nothing."""
    distance, rain = rng.uniform(2, 14, rows), rng.uniform(0, 12, rows)
    X = np.column_stack([distance, rain, rng.integers(1, 7, (rows, DICE)).astype(float)])
    coefs = np.r_[3.0, 2.0, np.zeros(DICE)]
    dice = (_("dice {n}").format(n=n + 1) for n in range(DICE))
    return noisy(lambda X: 10 + X @ coefs, X, rng, noise)._replace(
        feature_names=(_("distance"), _("rain"), *dice),
        target_name=_("trip minutes"),
        true_coefs=coefs,
    )


SETS = {
    "trips": Generated(N_("Trips across a city"), by_hour, rows=50, noise=4.0),
    "dice": Generated(N_("Trips and dice"), with_dice, rows=12, noise=5.0, seed=8),
}
