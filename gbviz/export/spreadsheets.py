"""Stages, leaves and coefficients as CSV. Headings are Python names, in every language."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import coefficients
from gbviz.charts import palette
from gbviz.data.spreadsheet import Table
from gbviz.models.boosting.run import Replay
from gbviz.models.ensembles.ensemble import Committee
from gbviz.models.linear.path import Path

MAX_NODES = 200_000  # of one model in the table of leaves; whole trees are left out beyond it


def stages(models: Sequence[Fit[Any]], measure: str) -> Table:
    """Each model's error at each stage, from 0."""
    sets = ("training", "validation") if len(models[0].dataset.held_out.y) else ("training",)
    accuracies = [f"{rows}_accuracy" for rows in sets] if models[0].curves.accuracy else []
    yield ["model", "stage", *(f"{rows}_{measure}" for rows in sets), *accuracies]
    for model in models:
        curves = model.curves
        errors = (curves.training, curves.validation)[: len(sets)]
        columns = np.column_stack([*errors, *(curves.accuracy or ())[: len(sets)]])
        for stage, values in enumerate(columns.tolist()):
            yield [model.method.name, stage, *values]


def listed_stages(model: Fit[Any]) -> int:
    """How many stages the table of leaves has room for."""
    return int(np.count_nonzero(model.run.roots[:, 0] < MAX_NODES))


def leaves(models: Sequence[Fit[Any]]) -> Table:
    headings = ["model", "stage", "class", "leaf", "rule", "rows", "G", "H", "value", "step"]
    return chain([headings], *map(_leaves, models))


def _leaves(model: Fit[Any]) -> Iterator[Sequence[object]]:
    """G, H and the step belong to gradient boosting; the other methods leave them empty."""
    run, fitted = model.run, model.model
    replay, outputs = Replay(run, run.data.features), run.roots.shape[1]
    gaps = np.isnan(run.data.features.max(axis=1))
    for done, output in np.ndindex(listed_stages(model), outputs):
        tree = run.tree(done + 1, output)
        if isinstance(fitted, Committee):
            vote, nodes = float(fitted.votes[done]) or 1.0, (tree.nodes[i] for i in tree.leaves)
            numbers = [[node.rows, "", "", node.value / vote, ""] for node in nodes]
        else:
            step = run.step(done + 1, output, replay.at(done))
            numbers = [[leaf.rows, leaf.G, leaf.H, leaf.value, leaf.step] for leaf in step.leaves]
        rules = {0: ""}
        for index in tree.in_order:
            node = tree.nodes[index]
            signs = ("<", ">=") if node.left_below == node.threshold else ("<=", ">")
            for side, sign in enumerate(signs if node.left else ()):
                test = f"{model.dataset.feature_names[node.feature]} {sign} {node.threshold:.12g}"
                if gaps[node.feature] and node.missing_left != side:
                    test = f"({test} or missing)"
                rules[node.left + side] = f"{rules[index]} and {test}" if index else test
        label = (model.dataset.classes or ())[output] if outputs > 1 else ""
        for position, (index, own) in enumerate(zip(tree.leaves, numbers, strict=True)):
            yield [
                model.method.name,
                done + 1,
                label,
                palette.leaf_name(position),
                rules[index],
                *own,
            ]


def coefficient_path(path: Path, names: Sequence[str]) -> Table:
    """A row for each alpha. Coefficients are on the scale that was penalized, as on the screen."""
    assert path.cv_error is not None
    yield ["alpha", "training_mse", "validation_mse", "intercept", *names]
    columns = [path.alphas, path.train_error, path.cv_error, path.intercepts, path.coefs]
    yield from np.column_stack(columns).tolist()


def coefficient_table(models: Sequence[Fit[Any]]) -> Table:
    yield ["model", "class", "feature", "coefficient"]
    for model in models:
        outputs = coefficients(model).tolist()
        labels = (model.dataset.classes or ("",))[-len(outputs) :]
        for label, coefs in zip(labels, outputs, strict=True):
            for name, coef in zip(model.dataset.feature_names, coefs, strict=True):
                yield [model.method.name, label, name, coef]
