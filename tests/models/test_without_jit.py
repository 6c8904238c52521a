"""With NUMBA_DISABLE_JIT=1 the real engine runs as plain Python, and gives the same numbers."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gbviz import fit_gradient_boosting, fit_path, fit_xgboost
from gbviz.models.boosting.grid import GridReplay
from gbviz.models.boosting.pruning import Unpruned
from gbviz.models.boosting.scan import scan_node
from gbviz.models.ensembles.adaboost import fit_adaboost
from gbviz.models.ensembles.forest import fit_forest
from tests.models.oracles import problem


def numbers_from_every_kernel():
    X, y = problem(0, 40, 2, missing=0.1)
    labels, axis = problem(0, 40, 2, classes=3)[1], np.linspace(-2, 2, 5)
    classic = {"n_estimators": 3, "allow_missing": True}
    runs = [
        fit_gradient_boosting(X, y, **classic),
        fit_gradient_boosting(X, y, loss="huber", subsample=0.7, **classic),
        fit_gradient_boosting(X, labels, loss="log_loss", tree_method="hist", **classic),
        fit_xgboost(X, y, n_estimators=3, gamma=0.5, reg_lambda=0, reg_alpha=0.1),
        fit_xgboost(X, y, n_estimators=3, gamma=0.5, tree_method="approx", max_bin=8),
    ]
    for run in runs:
        step = run.step(2)
        yield run.staged_raw(X)
        yield run.leaves(2)[["rows", "G", "H", "value"]]
        yield GridReplay(run, axis, axis).at(3)
        yield Unpruned(run).tree(2, step).records["gain"]
        yield from (scan.candidates.gains for scan in scan_node(step, 1, [0, 1]))
    yield fit_forest(X, y, n_estimators=3, max_features=1).staged(X)
    yield fit_adaboost(X, y > 0, n_estimators=3).staged(X)
    for penalty in ("ridge", "lasso", "elastic_net"):
        yield fit_path(X, y, penalty, [1, 0.1, 0.01], fill_missing=True).cv_error


def results():
    return np.concatenate([np.ravel(part) for part in numbers_from_every_kernel()])


@pytest.mark.slow
def test_plain_python_gives_the_compiled_numbers(tmp_path):
    code = f"""
import inspect, sys, numpy
from gbviz.models.trees.grower import grow
from {__name__} import results
assert inspect.isfunction(grow)
numpy.save(sys.argv[1], results())
"""
    command = [sys.executable, "-W", "error::RuntimeWarning", "-c", code, tmp_path / "plain.npy"]
    plain = os.environ | {"NUMBA_DISABLE_JIT": "1"}
    subprocess.run(command, env=plain, cwd=Path(__file__).parents[2], check=True)
    assert_allclose(np.load(tmp_path / "plain.npy"), results(), atol=1e-12)
