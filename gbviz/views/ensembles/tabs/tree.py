"""Inside the tree: one row's path from the root to its leaf."""

import numpy as np

from gbviz.board.board import IN_TAB, Control
from gbviz.board.settings import Settings
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.data.dataset import Dataset
from gbviz.language import _
from gbviz.language.numbers import denoised, short
from gbviz.models.ensembles.ensemble import picks_second
from gbviz.models.trees.tree import Tree, TreeNode
from gbviz.views.ensembles.charts.path import answers, path_chart
from gbviz.views.ensembles.charts.plane import RowPlane
from gbviz.views.ensembles.charts.scores import percent
from gbviz.views.ensembles.settings import ROW
from gbviz.views.ensembles.study import fit, telling_features
from gbviz.views.ensembles.tab import Tab


def tree_tab(settings: Settings, dataset: Dataset) -> Tab:
    run = fit("tree", settings, dataset).model.run
    tree, plane = run.tree(1), RowPlane(dataset, telling_features(dataset))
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
        *plane.clickable_rows(ROW.name),
        plane.marked("followed", followed, "circle-open", palette.INK, 16),
    ]
    description = _("The training rows, with a box around the leaf of the row that is followed.")
    panels: list[Panel] = [
        Chart("rows", _("Click a row to follow it"), traces, plane.layout, description, 5),
        path_chart(tree, path, dataset.feature_names, title, f"→ {prediction}"),
        _steps(tree, path, number - 1, dataset),
    ]
    ticks = list(range(1, len(plane.x) + 1))
    return Tab([Control(ROW, number, IN_TAB, ticks)], lambda stage: panels)


def _value(node: TreeNode, dataset: Dataset) -> str:
    value = denoised(node.value, np.abs(dataset.train.y).max())
    return percent(value) if dataset.classes else short(value)


def _steps(tree: Tree, path: list[int], row: int, dataset: Dataset) -> Note:
    """Each question narrows the rows down, until the leaf answers with their mean."""
    nodes, (X, y) = [tree.nodes[index] for index in path], dataset.train
    found = [_("all rows"), *answers(tree, path, dataset.feature_names)]
    asked = [X[row, node.feature] for node in nodes[:-1]]
    own = ["", *(_("missing") if np.isnan(x) else short(x, 4) for x in asked)]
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
