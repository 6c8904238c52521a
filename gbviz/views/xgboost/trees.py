"""An XGBoost tree as the page shows it: G, H and gain at every node, and each node's fate."""

import math

from gbviz.charts.panels import Chart
from gbviz.charts.picks import Picks
from gbviz.charts.tree_diagram import Wording, tree_chart
from gbviz.explain.question import question
from gbviz.explain.stop import fate
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import Tree, TreeNode
from gbviz.views.xgboost.study import XGBoostStudy

LETTERS_PER_SPAN, LETTERS_BESIDE_NAME = 13, 20
MAX_DEPTH_WITH_SUMS = 4  # a deeper tree has room for its leaves' values only


def ringed_fate(node: TreeNode, rules: Rules) -> str:
    holds = ngettext("The ringed node holds {n} row.", "The ringed node holds {n} rows.", node.rows)
    return f"{holds.format(n=node.rows)} {fate(node, rules)}"


def gain_tree(
    study: XGBoostStudy, tree: Tree, title: str, span: int, picks: Picks | None = None
) -> Chart:
    tidy = study.run.data.tidy

    def sums(node: TreeNode) -> list[str]:
        return [f"G {short(tidy(node.sum_gradients))}", f"H {short(node.sum_hessians)}"]

    def fork(node: TreeNode) -> list[str]:
        # A long name would crowd out the whole label, so it gives way as the branches narrow.
        room = max(4, span * LETTERS_PER_SPAN // 2**node.depth - LETTERS_BESIDE_NAME)
        test = question(node, study.dataset, letters=room)
        gain = _("gain {gain}").format(gain=short(node.gain))
        if node.pruned:  # one long line would run into the numbers of the leaf above it
            return [gain, test]
        details = sums(node)
        if study.has_missing[node.feature] and node.threshold < math.inf:
            details.append(_("← missing") if node.missing_left else _("missing →"))
        return [f"{test}, {gain}", ", ".join(details)]

    def leaf(node: TreeNode) -> list[str]:
        return [f"w {short(tidy(node.value))}", *sums(node)]

    is_deep = tree.records["depth"].max() > MAX_DEPTH_WITH_SUMS
    return tree_chart(tree, title, Wording(fork, leaf, 1 if is_deep else 3), span, picks)
