"""The way that one row takes through the tree under the cursor."""

import math
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.charts.panels import Chart
from gbviz.charts.tree_diagram import Wording, constant_chart, tree_chart
from gbviz.data.arrays import Floats
from gbviz.explain.question import column_name, question
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run
from gbviz.models.trees.tree import TreeNode
from gbviz.views.shared.one_row.by_feature import signed
from gbviz.views.shared.stages import BoostedStudy


def _step(run: Run, leaf: TreeNode) -> float:
    return run.recipe.learning_rate * run.data.tidy(leaf.value)


def tree_with_path(study: BoostedStudy[Any], stage: int, features: Floats) -> Chart:
    if not stage:
        return replace(constant_chart(study.start), id="row's tree")
    tree = study.run.tree(stage, study.output)
    wording = Wording(
        fork=lambda node: [question(node, study.dataset, letters=18)],
        leaf=lambda node: [short(_step(study.run, node), 2)],
        leaf_lines=1,
    )
    title = _("{tree}: this row's path, and each leaf's step").format(tree=study.tree_name(stage))
    chart = tree_chart(tree, title, wording, lit=int(tree.leaf_of(features)[0]))
    return replace(chart, id="row's tree")


def told(study: BoostedStudy[Any], stage: int, features: Floats) -> Markup:
    if not stage:
        return markup.paragraph(_("Before any tree, all rows share one constant."))
    tree = study.run.tree(stage, study.output)
    leaf = int(tree.leaf_of(features)[0])
    answers = [
        _("{name} missing").format(name=column_name(study.dataset, fork.feature))
        if math.isnan(features[fork.feature, 0])
        else question(fork, study.dataset, left=left)
        for fork, left in tree.turns_to(leaf)
    ]
    step = markup.strong(signed(_step(study.run, tree.nodes[leaf])), palette.MODEL)
    ending = markup.sentence(
        _("{leaf} adds {step} to F."), leaf=markup.leaf_badge(tree.leaves.index(leaf)), step=step
    )
    return markup.paragraph(Markup(" → ").join([*answers, ending]))
