"""Made-up data that shows what XGBoost adds, and tables small enough to check with a pencil."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator
from scipy.special import expit

from gbviz.data.built_in.sources import Generated, Sample, noisy
from gbviz.language.translation import N_


def switches(rng: Generator, rows: int, noise: float) -> Sample:
    """XOR of two binary columns: the first split gains nothing, the second everything."""
    X = rng.integers(0, 2, (rows, 2)).astype(float)
    return noisy(lambda X: np.where(X[:, 0] == X[:, 1], -1.0, 1.0), X, rng, noise)


def gaps(rng: Generator, rows: int, noise: float) -> Sample:
    """Only high values go missing, so a gap says something about y."""
    x = rng.uniform(0, 10, (rows, 1))
    sample = noisy(lambda X: np.where(X[:, 0] <= 7, 0.0, 3.0), x, rng, noise)
    return sample._replace(X=np.where((x > 7) & (rng.random(x.shape) < 0.6), np.nan, x))


def border(rng: Generator, rows: int, noise: float) -> Sample:
    """Two classes that mix only near x = 0, which is where the Hessian ends up."""
    x = rng.uniform(-5, 5, rows)
    labels = rng.random(rows) < expit(3 * (x + rng.normal(0, noise, rows)))
    return Sample(x[:, None], labels.astype(float), classes=("0", "1"))


def _table(
    title: str, columns: Sequence[Sequence[float]], y: Sequence[float], classes: str = ""
) -> Generated:
    """Fixed rows. None can be spared, so the held-out rows are the same ones again."""
    X, targets = np.array(columns, float).T, np.array(y, float)

    def repeat(rng: Generator, rows: int, noise: float) -> Sample:
        order = np.arange(rows) % len(targets)
        return Sample(X[order], targets[order], classes=tuple(classes) or None)

    return Generated(title, repeat, rows=len(y), noise=0.0, held_out=lambda rows: rows)


_FOUR, _SIX, _GROUP_SIZES = range(1, 5), range(1, 7), (1, 5, 50)

TABLES = {
    "four_rows": _table(N_("Four rows"), [_FOUR], [0, 0, 10, 10]),
    "twin_columns": _table(N_("Four rows, x twice"), [_FOUR, _FOUR], [0, 0, 10, 10]),
    "four_corners": _table(N_("Four corners"), [(0, 0, 1, 1), (0, 1, 0, 1)], [0, 10, 11, 2]),
    "six_labels": _table(N_("Six rows, two classes"), [_SIX], [1, 1, 1, 1, 0, 0], "01"),
    "three_pairs": _table(N_("Six rows, three classes"), [_SIX], [0, 0, 1, 1, 2, 2], "012"),
    "two_labels": _table(N_("Two rows that disagree"), [(1, 1)], [1, 0], "01"),
    # The middle group lies below zero: groups that ask for the same value would share a leaf.
    "groups": _table(
        N_("Groups of 1, 5 and 50 rows"),
        [np.repeat([1, 2, 3], _GROUP_SIZES).tolist()],
        np.repeat([4, -4, 4], _GROUP_SIZES).tolist(),
    ),
}

SETS = {
    "switches": Generated(N_("Two switches (XOR)"), switches, rows=200, noise=0.3),
    "gaps": Generated(N_("Missing values"), gaps, rows=200, noise=0.5),
    "border": Generated(N_("Blurred border"), border, rows=400, noise=0.0),
    **TABLES,
}
