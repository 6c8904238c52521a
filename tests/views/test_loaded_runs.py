"""The charts and explanations that pages share, on models that a library fitted."""

import numpy as np
import pytest

from gbviz import load_model
from gbviz.charts.fit import fit_chart
from gbviz.charts.tree_diagram import Wording, tree_chart
from gbviz.data.dataset import Dataset, Rows
from gbviz.explain.leaf import leaf_panels, start_panels
from gbviz.explain.leaf_table import leaf_table
from gbviz.explain.leaf_value import leaf_columns
from gbviz.explain.question import leaf_rule, question
from gbviz.explain.split import split_panels
from gbviz.models.boosting.origin import Unknown
from tests.models.loading.fitted import LIBRARIES, estimator, random_case, table


def dataset_of(run):
    X, targets = run.data.features.T, run.data.targets
    rows = Rows(X, targets[0] if len(targets) == 1 else targets.argmax(axis=0).astype(float))
    classes = None if run.classes is None else tuple(map(str, run.classes))
    return Dataset(rows, rows, tuple(run.feature_names), "y", classes)


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("seed", range(6))
def test_each_explanation_is_given_or_said_to_be_unknown(library, seed):
    run = load_model(*random_case(library, seed)[:3]).encoded()
    dataset, stage = dataset_of(run), run.n_estimators
    step = run.step(stage)
    assert fit_chart(dataset, run).at(stage).traces
    wording = Wording(lambda node: [question(node, dataset)], lambda node: [""], 1)
    assert tree_chart(step.tree, "", wording).traces
    assert leaf_table(step, "", dataset, leaf_columns(run)).html
    assert ("record" in start_panels(run, 0)[0].html) == (Unknown.START in run.unknown)
    leaf = leaf_panels(step, 0, dataset)[0].html
    assert ("does not record" in leaf) == (Unknown.LEAF_FORMULA in run.unknown)
    for index in (0, step.tree.leaves[0]):
        panels = {panel.id: panel for panel in split_panels(run, stage, step, index, dataset)}
        if Unknown.CANDIDATES in run.unknown:
            assert list(panels) == ["split"] and "best of" not in panels["split"].html
        elif not index and step.tree.nodes[0].splits:
            assert "gains" in panels


@pytest.mark.parametrize("columns", [["town"], ["town", "area"]])
def test_a_split_by_category_is_drawn_with_its_labels(columns):
    X, y = table(np.random.default_rng(0), 400, categories=True)
    model = estimator("histogram", 0, max_depth=3).fit(X[columns], 5 * (X["town"] == "Huế") + y)
    run = load_model(model, X[columns], y).encoded()
    tree = run.tree(1)
    in_hue = tree.leaf_of(run.data.features)[(X["town"] == "Huế").argmax()]
    rule = leaf_rule(tree, in_hue, dataset_of(run))
    assert ("town ∈ {Huế}" in rule) != ("town ∉ {" in rule and "Huế" not in rule)
    assert fit_chart(dataset_of(run), run).at(3).traces


def test_a_leaf_in_float32_is_still_called_the_best_value():
    X, y = table(np.random.default_rng(0), 300)
    run = load_model(estimator("xgboost", 0).fit(X, y), X, y)
    assert "No other value" in leaf_panels(run.step(6), 0, dataset_of(run))[0].html
