"""Why a node did or did not split."""

from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.trees.grower import is_too_weak
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.search import MIN_XGBOOST_GAIN
from gbviz.models.trees.splitting import Rules
from gbviz.models.trees.tree import TreeNode

# The rule's name, and what it found.
_STOPS = {
    Stop.MAX_DEPTH: ("max_depth", N_("It is at depth {depth}, the limit.")),
    Stop.FEW_ROWS: (N_("no cut"), N_("It has too few rows to split.")),
    Stop.PURE: (N_("no gain"), N_("All its rows ask for the same value.")),
    Stop.CONSTANT: (N_("no cut"), N_("No feature tells its rows apart.")),
    Stop.SMALL_CHILD: ("min_child_weight", N_("No cut of H = {H} leaves {least} on each side.")),
    Stop.NO_GAIN: (N_("no gain"), N_("Its best gain is {gain}, and a split must gain something.")),
    Stop.GAMMA: ("gamma", N_("Its best gain, {gain}, is below gamma {gamma}.")),
    Stop.UNKNOWN: (N_("unknown"), N_("The library's model does not record why.")),
}


def stop_rule(node: TreeNode) -> str:
    return _(_STOPS[Stop(node.stop)][0])


def is_weak(node: TreeNode, rules: Rules) -> bool:
    return getattr(is_too_weak, "py_func", is_too_weak)(node, rules)


def fate(node: TreeNode, rules: Rules) -> str:
    if node.stop == Stop.SMALL_CHILD and not rules.like_xgboost:
        message = _("No cut leaves {rows} rows on each side.")
    elif node.stop == Stop.NO_GAIN and rules.like_xgboost:
        message = _("Its best gain is {gain}, and XGBoost needs more than {needed}.")
    elif not node.splits:
        message = _(_STOPS[Stop(node.stop)][1])
    elif is_weak(node, rules):
        message = _("Its gain, {gain}, is below gamma {gamma}, but a split beneath it pays.")
    else:
        message = _("Its gain, {gain}, reaches gamma {gamma}, so it splits.")
    return message.format(
        depth=node.depth,
        rows=rules.min_samples_leaf,
        H=short(node.sum_hessians),
        least=short(rules.min_child_weight),
        gain=short(denoised(node.gain, 1.0)),
        gamma=short(rules.gamma),
        needed=short(MIN_XGBOOST_GAIN),
    )
