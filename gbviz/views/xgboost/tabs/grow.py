"""The Grow tab: one tree, split by split, and the rule that stopped each of its leaves."""

from dataclasses import replace

from markupsafe import Markup

from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.charts.picks import LEAF_SETTING, NODE_SETTING, Picks
from gbviz.explain.leaf_table import MAX_ROWS
from gbviz.explain.question import leaf_rule
from gbviz.explain.split import split_panels
from gbviz.explain.stop import fate, is_weak, stop_rule
from gbviz.explain.unknown import reason
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.pruning import level_order, with_splits
from gbviz.models.boosting.scan import node_gain
from gbviz.models.boosting.step import Step
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import score_candidates
from gbviz.models.trees.tree import Tree
from gbviz.views.xgboost.study import XGBoostStudy
from gbviz.views.xgboost.trees import gain_tree, ringed_fate


def _conventions(step: Step, index: int) -> Note:
    node, rules = step.tree.nodes[index], step.recipe.rules
    gain, gamma = node_gain(step, index), rules.gamma
    library = f"{short(gain, 4)} {'<' if is_weak(node, rules) else '≥'} {short(gamma, 4)}"
    paper = f"½ × {short(gain, 4)} − {short(gamma / 2, 4)} = {short((gain - gamma) / 2, 4)}"
    rows = [
        (_("library"), _("gain ≥ gamma"), library),
        (_("paper"), _("½ gain − its gamma ≥ 0"), paper),
    ]
    table = markup.table([_("Source"), _("A split pays if"), _("Here")], rows, left=2)
    aside = _(
        "The paper calls its whole left side the gain. Both decide alike, because its gamma is "
        "half the library's."
    )
    html = table + markup.paragraph(aside, "aside")
    return Note("conventions", html, _("The library's gain and the paper's"), span=6)


def _stops(study: XGBoostStudy, step: Step) -> Note:
    tree, rules = step.tree, step.recipe.rules
    rows = [
        (
            markup.button(markup.leaf_badge(position), "plain", node=index),
            f"{leaf_rule(tree, index, study.dataset)}. {fate(tree.nodes[index], rules)}",
            markup.strong(stop_rule(tree.nodes[index])),
        )
        for position, index in enumerate(tree.leaves[:MAX_ROWS])
    ]
    table = markup.table([_("Leaf"), _("Why it did not split"), _("Rule")], rows, left=2)
    return Note("stops", table, _("What stopped each leaf of the finished tree"))


def _walk(before: list[int], after: list[int], told: str) -> Note:
    """Buttons that move through the nodes. The step past the last one finishes the tree."""
    buttons = []
    if after:
        label = _("Next") if len(after) > 1 else _("Finish")
        buttons.append(markup.button(label, "primary", node=after[0]))
    if before:
        buttons.append(markup.button(_("Back"), node=before[-1]))
        buttons.append(markup.button(_("Start again"), node=None))
    return Note("walk", markup.paragraph(Markup(" ").join(buttons)) + markup.paragraph(told))


def _growing(study: XGBoostStudy, tree: Tree, title: str, span: int, node: int | None) -> Chart:
    """Here a click on a leaf goes to that node's search."""
    nodes = {palette.leaf_name(position): index for position, index in enumerate(tree.leaves)}
    ring = next((letter for letter, index in nodes.items() if index == node), "")
    chart = gain_tree(study, tree, title, span, Picks(ring))
    traces = [
        marks.clickable(trace, NODE_SETTING, [nodes[letter] for letter in trace["customdata"]])
        if trace.get("meta") == {"sets": LEAF_SETTING}
        else trace
        for trace in chart.traces
    ]
    return replace(chart, id="growing", traces=traces)


def _finished(study: XGBoostStudy, step: Step, searched: list[int]) -> list[Panel]:
    if why := reason(step.unknown, Unknown.PRUNED):
        told = _("The tree is grown.") + " " + why
    elif step.recipe.tree_method == "exact":
        pruned = sum(node.left > 0 and not node.splits for node in step.tree.nodes)
        told = _("The tree is grown. Splits pruned from the bottom up: {n}.").format(n=pruned)
    else:
        told = _("The tree is grown. Weak splits were refused at once, so none is pruned.")
    return [_walk(searched, [], told), _growing(study, step.tree, _("The finished tree"), 12, None)]


def _searching(
    study: XGBoostStudy, stage: int, step: Step, searched: list[int], index: int
) -> list[Panel]:
    """The tree as it stood when the grower reached this node, and the search for its split."""
    nodes, rules = step.tree.nodes, step.recipe.rules
    node, before = nodes[index], searched[: searched.index(index) if index in searched else None]
    made = [i for i in before if nodes[i].left]
    told = ringed_fate(node, rules)
    if node.left and not node.splits:
        told += " " + _("The exact method splits it for now, and prunes it at the end.")
    title = _("{tree}, with {n} of {all} splits made").format(
        tree=study.tree_name(stage), n=len(made), all=sum(each.left > 0 for each in nodes)
    )
    shown: list[Panel] = [
        _walk(before, [*searched[len(before) + 1 :], len(nodes)], told),
        _growing(study, with_splits(step.tree, made), title, 6, index),
    ]
    scan = {panel.id: panel for panel in split_panels(study.run, stage, step, index, study.dataset)}
    if "gains" not in scan:
        return [*shown, replace(scan["split"], span=6)]
    if len(study.names) == 1:
        shown += [replace(scan["gains"], span=6), scan["split"]]
    else:
        shown += [scan["split"], scan["gains"], scan["rivals"]]
    return [*shown, _conventions(step, index)] if node.feature >= 0 else shown


def _open(study: XGBoostStudy) -> Contents:
    index = study.picks.node or 0

    def panels(stage: int, step: Step) -> list[Panel]:
        nodes = step.tree.nodes
        searched = [i for i in level_order(step.tree) if nodes[i].stop != Stop.MAX_DEPTH]
        if index >= len(nodes):
            return [*_finished(study, step, searched), _stops(study, step)]
        return [*_searching(study, stage, step, searched, index), _stops(study, step)]

    return Contents(study.by_tree(panels))


GROW = Tab(
    "grow",
    N_("Grow a tree"),
    _open,
    source=[score_candidates],
    textbook=["xgboost_gain", "xgboost_tree"],
)
