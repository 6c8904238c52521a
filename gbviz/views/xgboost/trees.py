"""An XGBoost tree as the page shows it: G, H and gain at every node, and each node's fate."""

import math
from collections.abc import Iterable

from gbviz.charts import marks
from gbviz.charts.panels import Chart
from gbviz.charts.picks import Picks
from gbviz.charts.tree_diagram import Wording, question, tree_chart
from gbviz.language import N_, _, ngettext
from gbviz.language.numbers import denoised, short
from gbviz.models.trees.grower import is_too_weak
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import Tree, TreeNode
from gbviz.views.xgboost.study import Study

LETTERS_PER_SPAN, LETTERS_BESIDE_NAME = 13, 20
MAX_DEPTH_WITH_SUMS = 4  # a deeper tree has room for its leaves' values only

# The rule's name in the library, and what it found.
_STOPS = {
    Stop.MAX_DEPTH: ("max_depth", N_("It is at depth {depth}, the limit.")),
    Stop.FEW_ROWS: (N_("no cut"), N_("One row cannot be split.")),
    Stop.CONSTANT: (N_("no cut"), N_("No feature tells its rows apart.")),
    Stop.SMALL_CHILD: ("min_child_weight", N_("No cut of H = {H} leaves {least} on each side.")),
    Stop.NO_GAIN: (N_("no gain"), N_("Its best gain is {gain}, and a split must gain something.")),
    Stop.GAMMA: ("gamma", N_("Its best gain, {gain}, is below gamma {gamma}.")),
}


def tidy(study: Study, value: float) -> float:
    """A sum of gradients, or what follows from one, without the rounding error of the sum."""
    return denoised(value, 100 * study.scales.value)


def written_sum(terms: Iterable[str]) -> str:
    return " + ".join(terms).replace("+ -", "- ")


def stop_rule(node: TreeNode) -> str:
    return _(_STOPS[Stop(node.stop)][0])


def is_weak(node: TreeNode, rules: Rules) -> bool:
    return is_too_weak.py_func(node, rules)  # type: ignore[attr-defined]


def fate(node: TreeNode, rules: Rules) -> str:
    """Why this node did or did not split."""
    if not node.splits:
        message = _(_STOPS[Stop(node.stop)][1])
    elif is_weak(node, rules):
        message = _("Its gain, {gain}, is below gamma {gamma}, but a split beneath it pays.")
    else:
        message = _("Its gain, {gain}, reaches gamma {gamma}, so it splits.")
    return message.format(
        depth=node.depth,
        H=short(node.sum_hessians),
        least=short(rules.min_child_weight),
        gain=short(denoised(node.gain, 1.0)),
        gamma=short(rules.gamma),
    )


def ringed_fate(node: TreeNode, rules: Rules) -> str:
    holds = ngettext("The ringed node holds {n} row.", "The ringed node holds {n} rows.", node.rows)
    return f"{holds.format(n=node.rows)} {fate(node, rules)}"


def gain_tree(study: Study, tree: Tree, title: str, span: int, picks: Picks | None = None) -> Chart:
    def sums(node: TreeNode) -> list[str]:
        return [f"G {short(tidy(study, node.sum_gradients))}", f"H {short(node.sum_hessians)}"]

    def fork(node: TreeNode) -> list[str]:
        # A long name would crowd out the whole label, so it gives way as the branches narrow.
        room = max(4, span * LETTERS_PER_SPAN // 2**node.depth - LETTERS_BESIDE_NAME)
        test = question(node._replace(feature=0), [marks.clipped(study.names[node.feature], room)])
        gain = _("gain {gain}").format(gain=short(node.gain))
        details = sums(node)
        if study.has_missing[node.feature] and node.threshold < math.inf:
            details.append(_("← missing") if node.missing_left else _("missing →"))
        return [f"{test}, {gain}", ", ".join(details)]

    def leaf(node: TreeNode) -> list[str]:
        return [f"w {short(tidy(study, node.value))}", *sums(node)]

    is_deep = tree.records["depth"].max() > MAX_DEPTH_WITH_SUMS
    return tree_chart(tree, title, Wording(fork, leaf, 1 if is_deep else 3), span, picks)
