"""Made-up data for ridge and lasso, whose truth is known."""

import numpy as np
from numpy.random import Generator

from gbviz.data.arrays import Floats
from gbviz.data.built_in.sources import Generated, Sample, noisy
from gbviz.language.translation import N_, _

USUAL_JUNK = 30
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def houses(rng: Generator, rows: int, noise: float, junk: int = USUAL_JUNK) -> Sample:
    """Price follows area and distance. The other columns are random numbers."""
    area, distance = rng.uniform(30, 120, rows), rng.uniform(1, 15, rows)
    usual_junk, errors = rng.normal(size=(rows, USUAL_JUNK)), rng.normal(0, noise, rows)
    # Drawn last and column by column, so that more or less junk changes no other number.
    more_junk = rng.normal(size=(max(junk - USUAL_JUNK, 0), rows)).T
    X = np.column_stack([area, distance, usual_junk[:, :junk], more_junk])

    def price(X: Floats) -> Floats:
        return 0.05 * X[:, 0] - 0.15 * X[:, 1] + 1

    names = (_("area"), _("distance"), *_junk_names(junk))
    coefs = np.r_[0.05, -0.15, np.zeros(junk)]
    return Sample(X, price(X) + errors, names, _("price"), truth=price, true_coefs=coefs)


def twins(rng: Generator, rows: int, noise: float) -> Sample:
    """Two nearly identical measurements of what the target follows, and four junk columns."""
    t = rng.normal(size=rows)
    X = np.column_stack([t[:, None] + rng.normal(0, 0.01, (rows, 2)), rng.normal(size=(rows, 4))])
    coefs = np.r_[1.0, 1.0, np.zeros(4)]
    names = (*(_("twin {n}").format(n=n) for n in (1, 2)), *_junk_names(4))
    y = 2 * t + rng.normal(0, noise, rows)
    return Sample(X, y, names, truth=lambda X: X @ coefs, true_coefs=coefs)


def powers(x: Floats, degree: int) -> Floats:
    return x[:, None] ** np.arange(1, degree + 1)


def polynomial(rng: Generator, rows: int, noise: float, degree: int = 12) -> Sample:
    """One wave of a sine. The columns are the powers of x, so a linear model can bend."""
    X = powers(rng.uniform(-1, 1, rows), degree)
    names = ("x", *(f"x{power}".translate(_RAISED) for power in range(2, degree + 1)))
    return noisy(lambda X: np.sin(np.pi * X[:, 0]), X, rng, noise)._replace(feature_names=names)


def _junk_names(count: int) -> list[str]:
    return [_("junk {n}").format(n=i + 1) for i in range(count)]


SETS = {
    "houses": Generated(
        N_("Houses with junk columns"),
        houses,
        rows=40,
        noise=0.4,
        seed=1,
        extras=("junk",),
        held_out=lambda rows: max(60, rows // 2),
    ),
    "twins": Generated(N_("Twin columns"), twins, rows=60, noise=1.0),
    "polynomial": Generated(
        N_("A polynomial curve"), polynomial, rows=20, noise=0.3, seed=4, extras=("degree",)
    ),
}
