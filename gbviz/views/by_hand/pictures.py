"""What stands beside a formula: the tree so far, or each row's distance from its target."""

from collections.abc import Collection

import numpy as np
from markupsafe import Markup

from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Chart
from gbviz.language.translation import _
from gbviz.views.by_hand.calculation import Calculation


def tree_sketch(
    calc: Calculation,
    stage: int,
    asked: Collection[int],
    current: int | None = None,
    *,
    pruned: bool = False,
    valued: bool = False,
) -> Markup:
    """The tree with the questions of the nodes in `asked`. Plain HTML, so that it prints too."""
    tree = calc.steps[stage].tree

    def branch(index: int) -> Markup:
        node = tree.nodes[index]
        is_open = node.left and index in asked and (node.splits or not valued)
        is_cut = pruned and (node.pruned or (is_open and not node.splits))
        kind = "current" if index == current else "pruned" if is_cut else ""
        label: str = ""
        below = Markup("")
        if is_open:
            label = calc.best_question(stage, index)
            below = Markup("<ul>{}{}</ul>").format(branch(node.left), branch(node.left + 1))
        else:
            label = Markup("<small>{}</small>").format(calc.rows_at(stage, index))
            if valued:
                label = (
                    markup.leaf_badge(tree.leaves.index(index))
                    + f" {calc.write(node.value)}"
                    + label
                )
        return Markup('<li><div class="node {}">{}</div>{}</li>').format(kind, label, below)

    return Markup('<div class="sketch"><ul>{}</ul></div>').format(branch(0))


def distance_chart(calc: Calculation, stage: int, span: int) -> Chart:
    y, guesses = calc.dataset.train.y, calc.predictions[stage]
    rows, name = np.arange(1, len(y) + 1), calc.prediction_name(stage)
    gaps = np.full(len(y), np.nan)
    bounds = marks.padded(y, calc.predictions, share=0.1)
    names = [
        marks.Label(y[-1], "y", palette.TRAINING),
        marks.Label(guesses[-1], name, palette.MODEL),
    ]
    dashes = np.c_[rows - 0.3, rows + 0.3, gaps].ravel(), np.c_[guesses, guesses, gaps].ravel()
    traces = [
        marks.stems("distances", rows, y, guesses, palette.MUTED, 1),
        marks.line("predictions", *dashes, palette.MODEL, 3),
        marks.points("targets", rows, y, palette.TRAINING, 9, opacity=1),
        marks.side_labels(len(y) + 0.35, names, bounds),
    ]
    across = marks.axis(_("row"), (0.5, len(y) + 0.5), dtick=1 + len(y) // 13, showgrid=False)
    upward = _("probability") if calc.classifies else calc.dataset.target_name
    layout = marks.layout(across, marks.axis(upward, bounds), r=30)
    title = _("How far {prediction} is from y").format(prediction=name)
    description = _("Each row's target and prediction. The largest distance is {distance}.")
    description = description.format(distance=calc.write(np.abs(y - guesses).max()))
    return Chart("distances", title, traces, layout, description, span, height=0.95)
