"""A tiny scatter plot of each built-in data set, to choose it by."""

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.data.built_in.catalogue import SOURCES, load
from gbviz.data.built_in.sources import Generated

DOTS = 140
STEPS = 26  # a place along an axis is one letter, from a to z


def _letters(across: Floats, up: Floats) -> list[str]:
    scaled = [(STEPS - 1) * (v - v.min()) / (np.ptp(v) or 1) for v in (across, up)]
    return [
        chr(ord("a") + round(x)) + chr(ord("a") + round(y)) for x, y in zip(*scaled, strict=True)
    ]


def thumbnail(name: str) -> list[str]:
    """The dots of each class, as pairs of letters. A wide table shows its most telling columns."""
    source = SOURCES[name]
    noise = source.noise if isinstance(source, Generated) else 0.0
    dataset = load(name, min(source.rows, DOTS), noise, source.seed)
    X, y = dataset.train
    X, y = X[present := ~np.isnan(X).any(axis=1)], y[present]
    telling = np.argsort(-np.abs((y - y.mean()) @ X) / X.std(axis=0).clip(1e-12))
    if dataset.classes and X.shape[1] > 1:
        dots = _letters(*X.T[np.sort(telling[:2])])
    else:
        dots = _letters(X[:, 0 if dataset.truth else telling[0]], y)
    groups = y if dataset.classes else np.zeros(len(y))
    return ["".join(np.compress(groups == group, dots)) for group in np.unique(groups)]


def thumbnails() -> dict[str, list[str]]:
    return {name: thumbnail(name) for name in SOURCES}
