"""Inside the tree: one row's path from the root to its leaf."""

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.derivation import Derivation
from gbviz.board.methods import TREE
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.explain.question import question
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.ensembles.ensemble import picks_second
from gbviz.models.ensembles.forest import weighted_tree
from gbviz.models.trees.rules import feature_at
from gbviz.models.trees.tree import Tree, TreeNode
from gbviz.views.ensembles.charts.path import path_chart
from gbviz.views.ensembles.charts.scores import percent
from gbviz.views.ensembles.study import EnsemblesStudy
from gbviz.views.shared.one_row.columns import Column


def _open(study: EnsemblesStudy) -> Contents:
    settings, dataset = study.settings, study.dataset
    run = study.fit(TREE).run
    tree, plane = run.tree(1), study.plane
    number = min(settings.row, len(dataset.train.y))
    leaf = int(tree.leaf_of(run.data.features[:, [number - 1]].copy())[0])
    path = tree.path_to(leaf)

    title = _("Row {n}: from the root to its leaf").format(n=number)
    prediction = _value(tree.nodes[leaf], dataset)
    if dataset.classes:
        winner = dataset.classes[int(picks_second(tree.records["value"][leaf]))]
        prediction = _("class {name}").format(name=marks.clipped(winner))
    followed = np.arange(len(plane.x)) == number - 1
    traces = [
        plane.leaf_box(tree, path),
        *plane.outline(tree),
        *plane.clickable_rows(),
        plane.marked("followed", followed, "circle-open", palette.INK, 16),
    ]
    description = _("The training rows, with a box around the leaf of the row that is followed.")
    panels: list[Panel] = [
        Chart(
            "rows",
            _("Rows"),
            traces,
            plane.layout,
            description,
            5,
            hint=_("Click a row to follow it"),
        ),
        path_chart(tree, path, dataset, title, f"→ {prediction}"),
        _steps(tree, path, number - 1, dataset),
    ]
    ticks = list(range(1, len(plane.x) + 1))
    return still(*panels, controls=[study.control("row", IN_TAB, value=number, ticks=ticks)])


def _value(node: TreeNode, dataset: Dataset) -> str:
    value = denoised(node.value, np.abs(dataset.train.y).max())
    return percent(value) if dataset.classes else short(value)


def _cell(dataset: Dataset, x: Floats, column: int) -> str:
    feature = feature_at(dataset.features, column)
    if feature and feature.kind != "number":
        return (own := Column.of(feature)).text(own.value(x))
    return _("missing") if np.isnan(x[column]) else short(x[column], 4)


def _steps(tree: Tree, path: list[int], row: int, dataset: Dataset) -> Note:
    """Each question narrows the rows down, until the leaf answers with their mean."""
    nodes, (X, y) = [tree.nodes[index] for index in path], dataset.train
    turns = tree.turns_to(path[-1])
    found = [_("all rows"), *(question(fork, dataset, left=left) for fork, left in turns)]
    own = ["", *(_cell(dataset, X[row], fork.feature) for fork, _left in turns)]
    gains = ["", *(short(denoised(node.gain, nodes[0].gain)) for node in nodes[:-1])]
    rows = [
        [found[i], own[i], node.rows, _value(node, dataset), gains[i]]
        for i, node in enumerate(nodes)
    ]
    leaf = nodes[-1]
    if dataset.classes:
        mean = _("Share in class {name}").format(name=dataset.classes[1])
        actual = dataset.classes[int(y[row])]
    else:
        mean, actual = _("Their mean"), short(y[row])
    headings = [
        _("Answer"),
        _("This row's value"),
        _("Rows"),
        mean,
        _("Fall in squared error"),
    ]
    if leaf.rows == 1:
        ending = _("This row ({target} = {actual}) is alone in its leaf: it was learned by heart.")
    else:
        ending = _("This row ({target} = {actual}) ends in a leaf of {n} rows with one prediction.")
    ending = ending.format(target=dataset.target_name, actual=actual, n=leaf.rows)
    return Note("steps", markup.paragraph(ending) + markup.table(headings, rows))


DERIVATION = Derivation(
    N_("The mathematics"),
    (
        N_(
            "A tree asks the question that lowers the squared error most, then does the same on "
            "each side. A leaf predicts the mean of its rows."
        ),
        r"S = \sum_i w_i\,(y_i - \bar y)^2 \qquad \Delta S = S - S_L - S_R",
    ),
    (
        N_(
            "With classes 0 and 1, that mean is the share p of class 1, and the squared error per "
            "row is p(1 − p): half the Gini impurity. So the same splits win."
        ),
        "",
    ),
)
INSIDE_TREE = Tab(
    "tree",
    N_("Inside the tree"),
    _open,
    [DERIVATION],
    [weighted_tree],
    textbook=["squared_error_gain", "regression_tree"],
)
