"""scikit-learn's single tree, random forest and AdaBoost, as the Ensembles page draws them."""

from dataclasses import replace
from typing import Any

import numpy as np

from gbviz.data.arrays import Floats
from gbviz.models.boosting.recipe import depth_limit
from gbviz.models.ensembles.adaboost import AdaBoost
from gbviz.models.ensembles.ensemble import Committee, read_training, sum_of
from gbviz.models.ensembles.forest import Forest
from gbviz.models.loading.gaps import undoubled_tree
from gbviz.models.loading.inputs import ModelReader
from gbviz.models.loading.layout import records
from gbviz.models.loading.scikit_learn import read_tree
from gbviz.models.trees.nodes import Nodes
from gbviz.models.trees.splitting import Rules


def load_committee(model: Any, X: Floats, y: Floats) -> Committee:
    """For a number or two classes. `model` may be the pipeline that `gaps` describes."""
    model = model[-1] if hasattr(model, "named_steps") else model
    members, classify = getattr(model, "estimators_", [model]), hasattr(model, "classes_")
    reader = ModelReader.of(X, X.shape[1], float32=True)
    data = replace(read_training(X, y, classify=classify), reader=reader, features=reader.read(X))
    rules = Rules(depth_limit(members[0].max_depth), min_samples_leaf=members[0].min_samples_leaf)
    trees = [_nodes(member.tree_, rules, X.shape[1], classify) for member in members]
    if hasattr(model, "estimator_weights_"):
        votes = model.estimator_weights_[: len(trees)]
        for tree, vote in zip(trees, votes, strict=True):
            tree["value"] = vote * (tree["value"] > 0.5)
        errors = model.estimator_errors_[: len(trees)]
        return AdaBoost(sum_of(trees, data, rules, "exact"), votes, errors)
    run, votes = sum_of(trees, data, rules, "exact"), np.ones(len(trees))
    if members[0] is model:
        return Committee(run, votes)
    return Forest(run, votes, np.array([member.random_state for member in members]))


def _nodes(tree: Any, rules: Rules, n_features: int, classify: bool) -> Nodes:
    saved = read_tree(tree, rules)
    if tree.n_features > n_features:
        saved = undoubled_tree(saved, n_features)
    nodes, order = records(saved, rules, [])
    nodes["rows"], nodes["sum_hessians"] = tree.n_node_samples[order], saved.cover[order]
    nodes["gain"] /= 2 if classify else 1  # the squared error of 0 and 1 is half the Gini impurity
    return nodes
