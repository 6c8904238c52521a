"""All built-in data sets, and how a link's few numbers become one of them."""

import numpy as np

from gbviz.data.built_in import bundled, linear_sets, tree_sets, trips, xgboost_sets
from gbviz.data.built_in.sources import Generated, Real
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.memo import SHARED
from gbviz.language.translation import current_language

SOURCES: dict[str, Generated | Real] = {
    **tree_sets.SETS,
    **xgboost_sets.SETS,
    **linear_sets.SETS,
    **trips.SETS,
    **bundled.SETS,
}


def load(name: str, rows: int, noise: float, seed: int, **extras: float) -> Dataset:
    """`rows` training rows. A real set ignores `noise`, and `seed` shuffles its split."""
    key = (name, rows, noise, seed, *extras.items(), current_language())  # names are translated

    def make() -> Dataset:
        source = SOURCES[name]
        if isinstance(source, Generated):
            rng = source.generator(seed)
            sample = source.draw(rng, rows + source.held_out(rows), noise, **extras)
            X, y = sample.X, sample.y
        else:
            sample = source.read()
            order = np.random.default_rng(seed).permutation(len(sample.y))
            X, y = sample.X[order], sample.y[order]
        numbered = tuple(f"x{i + 1}" for i in range(X.shape[1])) if X.shape[1] > 1 else ("x",)
        return Dataset(
            train=Rows(X[:rows], y[:rows]),
            held_out=Rows(X[rows:], y[rows:]),
            feature_names=sample.feature_names or numbered,
            target_name=sample.target_name,
            classes=sample.classes,
            truth=sample.truth,
            true_coefs=sample.true_coefs,
            asked_at=sample.asked_at,
            key=key,
        )

    return SHARED.get(key, make)
