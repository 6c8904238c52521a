from itertools import combinations

import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from gbviz.models.ensembles.bias_variance import decompose
from gbviz.models.ensembles.forest import fit_tree


@pytest.mark.parametrize("library", [DecisionTreeRegressor, DecisionTreeClassifier])
def test_the_parts_follow_their_definitions_and_add_up_to_the_error(library):
    classify = library is DecisionTreeClassifier
    rng, grid = np.random.default_rng(0), np.linspace(0, 6, 50)[:, None]

    def target(X, noise):
        y = np.sin(X[:, 0]) + rng.normal(0, noise, len(X))
        return (y > 0).astype(float) if classify else y

    samples = [(X, target(X, 0.5)) for X in rng.uniform(0, 6, (8, 60, 1))]
    theirs = np.array([library(max_depth=1).fit(X, y).predict(grid) for X, y in samples])
    truth = target(grid, 0)
    parts = decompose(
        [fit_tree(X, y, classify=classify, max_depth=1) for X, y in samples], grid, truth, last=3
    )
    assert parts.variance[1:] == pytest.approx(theirs.var(axis=0, ddof=1).mean())
    products = [np.mean((a - truth) * (b - truth)) for a, b in combinations(theirs, 2)]
    assert parts.squared_bias[1:] == pytest.approx(np.mean(products))  # of independent misses
    assert sum(parts)[3] == pytest.approx(np.mean((theirs - truth) ** 2))
