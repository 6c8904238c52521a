import re
import subprocess
import sys
import tomllib
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gbviz
from gbviz import fit_gradient_boosting, fit_xgboost

ROOT = Path(__file__).parents[2]
X, Y = np.arange(12.0).reshape(6, 2), [0, 1, 2, 0, 1, 2]
SHARED = [
    ("n_estimators", 0),
    ("n_estimators", 2.5),
    ("learning_rate", -1),
    ("learning_rate", float("nan")),
    ("learning_rate", "fast"),
    ("max_depth", -1),
    ("subsample", 0),
    ("random_state", "x"),
    ("tree_method", "auto"),
    ("X", [1, 2, 3, 4, 5, 6]),
    ("X", [["a", "b"]] * 6),
    ("X", X + np.inf),
    ("X", X[:0]),
    ("X", X + 1j),
    ("X", [[1, 2]] * 5 + [[1]]),
    ("y", np.ma.masked_equal(Y, 2)),
    ("y", Y[:5]),
    ("y", [np.nan] * 6),
    ("y", list("abcabc")),
    ("sample_weight", [1] * 5),
    ("sample_weight", [0] * 6),
    ("sample_weight", [1, 1, 1, 1, 1, -1]),
    ("sample_weight", [1, 1, 1, 1, 1, np.nan]),
    ("sample_weight", "balanced"),
]
CLASSIC = [("loss", "ls"), ("loss", "exponential"), ("alpha", 1), ("X", X * np.nan)]
XGBOOST = [("objective", "binary:logistic"), ("gamma", -1), ("max_bin", 1), ("base_score", "0")]
XGBOOST += [("scale_pos_weight", -1), ("scale_pos_weight", 2)]


@pytest.mark.parametrize(
    ("fit", "name", "value"),
    [(fit_gradient_boosting, *case) for case in SHARED + CLASSIC]
    + [(fit_xgboost, *case) for case in SHARED + XGBOOST],
)
def test_a_bad_argument_is_named(fit, name, value):
    with pytest.raises(ValueError, match=rf"^{name}\b"):
        fit(**{"X": X, "y": Y} | {name: value})


@pytest.mark.parametrize(
    "y",
    [
        [1] * 6,
        [0.5, 1, 2, 0, 1, 2],
        *([odd, "a", "b", "a", "b", "a"] for odd in (None, np.nan, pd.NA, pd.NaT, 1)),
        pd.Categorical([None, "a", "b", "a", "b", "a"]),
        np.ma.masked_equal(Y, 2),
    ],
)
def test_labels_that_are_no_classes_are_refused(y):
    with pytest.raises(ValueError, match=r"^y "):
        fit_gradient_boosting(X, y, loss="log_loss")


def test_a_run_refuses_what_it_cannot_answer():
    run = fit_xgboost(X, Y, n_estimators=3)
    with pytest.raises(ValueError, match=r"^stage .* 1 to 3"):
        run.leaves(0)
    with pytest.raises(ValueError, match=r"^X must have 2 columns"):
        run.predict(X[:, :1])
    with pytest.raises(ValueError, match="classification"):
        run.predict_proba(X)


def test_the_version_is_the_one_that_the_package_is_built_with():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert ROOT / project["tool"]["hatch"]["version"]["path"] == Path(gbviz.__file__)
    assert re.fullmatch(r"\d+\.\d+\.\d+", gbviz.__version__)


def test_importing_gbviz_imports_no_streamlit():
    code = "import gbviz, sys; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
