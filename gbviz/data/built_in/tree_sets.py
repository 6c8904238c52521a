"""Made-up data for trees and boosting, whose truth is known."""

import numpy as np
from numpy.random import Generator, RandomState
from scipy.special import expit

from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.data.built_in.sources import Generated, Sample, noisy
from gbviz.language.translation import N_, _

DEMO_ROWS = 80


def _labelled(X: Floats, labels: Mask | Integers, rng: Generator, noise: float) -> Sample:
    """Noise moves the points after they were labelled, which blurs the border."""
    classes = ("0", "1", "2")[: max(2, int(labels.max()) + 1)]
    return Sample(X + rng.normal(0, noise, X.shape), labels.astype(float), classes=classes)


def sine(rng: Generator, rows: int, noise: float) -> Sample:
    return noisy(lambda X: np.sin(X[:, 0]), rng.uniform(0, 2 * np.pi, (rows, 1)), rng, noise)


def steps(rng: Generator, rows: int, noise: float) -> Sample:
    def truth(X: Floats) -> Floats:
        return np.array([0.0, 3.0, 1.0, 4.0])[X[:, 0].clip(0, 3).astype(int)]

    return noisy(truth, rng.uniform(0, 4, (rows, 1)), rng, noise)


def friedman(rng: Generator, rows: int, noise: float) -> Sample:
    """Friedman's first benchmark (1991): five columns matter and five do not."""

    def truth(X: Floats) -> Floats:
        a, b, c, d, e = X.T[:5]
        return 10 * np.sin(np.pi * a * b) + 20 * (c - 0.5) ** 2 + 10 * d + 5 * e

    return noisy(truth, rng.uniform(0, 1, (rows, 10)), rng, noise)


def line(rng: Generator, rows: int, noise: float) -> Sample:
    """Houses of 30 to 120 m², and a question about one of 200."""
    sample = noisy(lambda X: 0.05 * X[:, 0] + 1, rng.uniform(30, 120, (rows, 1)), rng, noise)
    return sample._replace(feature_names=(_("area"),), target_name=_("price"), asked_at=200.0)


def quadratic(rng: RandomState, rows: int, noise: float) -> Sample:
    """Drawn 80 rows at a time, so that the first 80 are those that `np.random.seed` would give."""

    def truth(X: Floats) -> Floats:
        return 0.5 * X[:, 0] ** 2 - 2 * X[:, 0] + X[:, 1]

    blocks = [
        (rng.uniform(0, 10, (DEMO_ROWS, 2)), rng.normal(0, noise, DEMO_ROWS))
        for _ in range(0, rows, DEMO_ROWS)
    ]
    X, errors = (np.concatenate(parts)[:rows] for parts in zip(*blocks, strict=True))
    return Sample(X, truth(X) + errors, ("x0", "x1"), truth=truth)


def quadratic_classes(rng: RandomState, rows: int, noise: float) -> Sample:
    sample = quadratic(rng, rows, noise)
    above = sample.y > np.median(sample.y[:DEMO_ROWS])
    return sample._replace(y=above.astype(float), classes=("0", "1"), truth=None)


def exam(rng: Generator, rows: int, noise: float) -> Sample:
    """More study makes a pass more likely. The truth is that probability, whatever the noise."""

    def truth(X: Floats) -> Floats:
        return expit((X[:, 0] - 5) * np.pi / (np.sqrt(3) * max(noise, 1e-9)))

    X = rng.uniform(0, 10, (rows, 1))
    passed = rng.random(rows) < truth(X)
    return Sample(
        X, passed.astype(float), (_("hours"),), _("result"), (_("fail"), _("pass")), truth
    )


def rare(rng: Generator, rows: int, noise: float) -> Sample:
    """Three in every fifty are ill. Both their lab values run higher, but overlap the others'."""
    is_ill = 3 * np.arange(rows) % 50 < 3
    X = 0.9 * is_ill[:, None] + rng.normal(0, noise, (rows, 2))
    names = tuple(_("lab {n}").format(n=n) for n in (1, 2))
    return Sample(X, is_ill.astype(float), names, _("diagnosis"), (_("healthy"), _("ill")))


def xor(rng: Generator, rows: int, noise: float) -> Sample:
    X = rng.uniform(-1, 1, (rows, 2))
    return _labelled(X, X[:, 0] * X[:, 1] > 0, rng, noise)


def circle(rng: Generator, rows: int, noise: float) -> Sample:
    X = rng.uniform(-1, 1, (rows, 2))
    return _labelled(X, (X**2).sum(axis=1) < 2 / np.pi, rng, noise)  # half the square


def moons(rng: Generator, rows: int, noise: float) -> Sample:
    labels, angle = np.arange(rows) % 2, rng.uniform(0, np.pi, rows)
    upper = np.column_stack([np.cos(angle), np.sin(angle)])
    return _labelled(np.where(labels[:, None], [1, 0.5] - upper, upper), labels, rng, noise)


def spiral(rng: Generator, rows: int, noise: float) -> Sample:
    labels, radius = np.arange(rows) % 2, np.sqrt(rng.uniform(0.01, 1, rows))
    angle = np.pi * (2.5 * radius + labels)
    X = 2 * radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return _labelled(X, labels, rng, noise)


def blobs(rng: Generator, rows: int, noise: float) -> Sample:
    labels, centres = np.arange(rows) % 3, np.array([[-1.5, -1.0], [1.5, -0.5], [0.0, 1.5]])
    return _labelled(centres[labels], labels, rng, noise)


SETS = {
    "sine": Generated(N_("Sine wave"), sine, rows=120, noise=0.3),
    "steps": Generated(N_("Four steps"), steps, rows=120, noise=0.5),
    "friedman": Generated(N_("Friedman (10 features)"), friedman, rows=200, noise=1.0),
    "line": Generated(N_("A line, asked beyond it"), line, rows=100, noise=0.4),
    "quadratic": Generated(
        N_("Quadratic demo"), quadratic, DEMO_ROWS, noise=1.0, seed=42, generator=RandomState
    ),
    "quadratic_classes": Generated(
        N_("Quadratic demo, in classes"),
        quadratic_classes,
        DEMO_ROWS,
        noise=1.0,
        seed=42,
        generator=RandomState,
    ),
    "exam": Generated(N_("Pass or fail"), exam, rows=120, noise=2.0),
    "rare": Generated(
        N_("A rare illness (6%)"), rare, rows=600, noise=1.0, held_out=lambda rows: 1000
    ),
    "xor": Generated(N_("XOR"), xor, rows=200, noise=0.0),
    "circle": Generated(N_("Circle"), circle, rows=200, noise=0.0),
    "moons": Generated(N_("Two moons"), moons, rows=200, noise=0.2),
    "spiral": Generated(N_("Spiral"), spiral, rows=300, noise=0.1),
    "blobs": Generated(N_("Three blobs"), blobs, rows=150, noise=0.9),
}
