import re

import numpy as np
import pandas as pd
import pytest

from gbviz import fit_gradient_boosting, load_model
from tests.models.loading.fitted import LIBRARIES, estimator, table


def rows_picked(rule, X):
    """Read a rule as a person would: a test of a missing value fails."""
    rule = re.sub(r"(\w+) is missing", r"\1.isna()", rule)
    rule = re.sub(r"(\w+) is present", r"\1.notna()", rule)
    rule = re.sub(r"(\w+) not in (\{.*?\})", r"(\1.notna() and \1 not in \2)", rule)
    rule = re.sub(r"\{(.*?)\}", lambda found: repr(found[1].split(", ")), rule)
    labels = {
        name: X[name].astype(object).map(str, "ignore") for name in X.select_dtypes("category")
    }
    return X.assign(**labels).eval(rule, engine="python").to_numpy()


@pytest.mark.slow
@pytest.mark.parametrize("library", LIBRARIES)
def test_a_rule_picks_exactly_its_leafs_rows(library):
    mixed = library != "classic"
    X, y = table(np.random.default_rng(4), 600, missing=mixed, categories=mixed)
    settings = {
        "xgboost": {"enable_categorical": True},
        "lightgbm": {"min_data_per_group": 5},
    }.get(library, {})
    run = load_model(estimator(library, 0, 2, max_depth=5, **settings).fit(X, y), X, y)
    step = run.step(2)
    for leaf, rule in zip(step.leaves, run.leaves(2)["rule"], strict=True):
        assert (rows_picked(rule, X) == (step.leaf_of_row == leaf.node)).all(), rule


def test_rules_are_short_but_keep_the_digits_that_matter():
    def rules(X, y):
        return fit_gradient_boosting(X, y, n_estimators=1).leaves(1)["rule"].tolist()

    assert rules([[0.1], [0.2], [0.3]], [0, 1, 9]) == [
        "x0 <= 0.15",
        "x0 > 0.15 and x0 <= 0.25",
        "x0 > 0.25",
    ]
    assert rules(pd.DataFrame({"day": [20240103, 20240104]}), [0, 1])[0] == "day <= 20240103.5"
    assert rules([[1], [1]], [0, 1]) == ["all rows"]
