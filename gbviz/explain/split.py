"""One split, explained: all the candidates that it beat, and the arithmetic of its gain."""

import numpy as np
from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.charts.gain_scan import MAX_BANDS, gain_chart
from gbviz.charts.panels import Note, Panel
from gbviz.data.dataset import Dataset
from gbviz.explain.arithmetic import in_full, term, worked
from gbviz.explain.leaf_value import Write, is_newton
from gbviz.explain.question import leaf_rule, question
from gbviz.explain.stop import fate
from gbviz.explain.unknown import reason
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import Recipe
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scan import Scan, node_gain, scan_node
from gbviz.models.boosting.step import Step
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import soft_threshold
from gbviz.models.trees.tree import TreeNode

# So that a frame stays quick on a large table.
MAX_SCANNED_FEATURES, MAX_SCANNED_VALUES = 40, 100_000
Sums = tuple[float, float]  # G and H


def split_panels(
    run: Run, stage: int, step: Step | None, index: int | None, dataset: Dataset
) -> list[Panel]:
    """Node `index` of the stage's tree, or its root if there is no such node."""
    if step is None:
        return [Note("split", markup.paragraph(_("Stage 0 has no tree, so no splits.")))]
    index = index if index and index < len(step.tree.nodes) else 0
    node = step.tree.nodes[index]
    offered = run.features_of(stage, step.output).tolist()
    room = min(MAX_SCANNED_FEATURES, max(1, MAX_SCANNED_VALUES // max(node.rows, 1)))
    scanned = sorted(offered, key=lambda feature: feature != node.feature)[:room]
    can_scan = abs(node.sum_gradients) < 1e100 and Unknown.CANDIDATES not in run.unknown
    with np.errstate(all="ignore"):
        scans = scan_node(step, index, scanned) if can_scan else []
    rows = ngettext("{n} row: {rule}", "{n} rows: {rule}", node.rows)
    title = rows.format(n=node.rows, rule=leaf_rule(step.tree, index, dataset))
    if not index:
        title = ngettext("The root, with {n} row", "The root, with {n} rows", node.rows)
        title = title.format(n=node.rows)
    html = _outcome(step, index, scans, dataset) + _walk(node)
    if not scans:
        return [Note("split", html, title)]
    chart_title = _("The gain of every threshold in tree {n}").format(n=stage)
    if node.stop in (Stop.MAX_DEPTH, Stop.FEW_ROWS):
        chart_title = _("What one more split would have gained")
    return [
        gain_chart(scans, dataset, chart_title, step.recipe.rules.gamma),
        Note("split", html, title, 6),
        Note("rivals", _rivals(node, scans, dataset, len(scanned), len(offered)), span=6),
    ]


def _outcome(step: Step, index: int, scans: list[Scan], dataset: Dataset) -> Markup:
    node, html = step.tree.nodes[index], Markup()
    if scans and scans[0].winner is not None:
        count = sum(int(np.isfinite(scan.candidates.gains).sum()) for scan in scans)
        won = ngettext(
            "{test} is the only candidate.", "{test} is the best of {n} candidates.", count
        )
        html += markup.paragraph(
            markup.sentence(
                won, test=markup.strong(question(node, dataset), palette.MODEL), n=count
            )
        )
        html += _gain_formula(step, index, scans[0])
        if node.tied:
            tie = _("It is a tie: another split gains as much. A library may pick either one.")
            html += markup.paragraph(tie, "warning")
    elif node.splits and (why := reason(step.unknown, Unknown.CANDIDATES)):
        test = markup.strong(question(node, dataset), palette.MODEL)
        made = markup.sentence(_("{test} gains {gain}."), test=test, gain=short(node.gain, 4))
        html += markup.paragraph(made) + markup.paragraph(why, "aside")
    if not node.splits:
        html += markup.paragraph(_("This node stays a leaf.") + " " + fate(node, step.recipe.rules))
    return html


def score_fraction(recipe: Recipe, G: float, H: float, write: Write) -> Markup:
    """G² / (H + λ). In classic terms that is (sum of residuals)² / rows."""
    if not is_newton(recipe):
        return markup.fraction(f"{term(write(-G))}²", in_full(H))
    above = write(soft_threshold(G, recipe.rules.reg_alpha))
    return markup.fraction(f"{term(above)}²", f"{write(H)} + {in_full(recipe.rules.reg_lambda)}")


def gain_fractions(recipe: Recipe, left: Sums, whole: Sums, write: Write) -> Markup:
    """Left + right − parent."""
    right = whole[0] - left[0], whole[1] - left[1]
    scores = (score_fraction(recipe, *sums, write) for sums in (left, right, whole))
    return Markup("{} + {} − {}").format(*scores)


def _gain_formula(step: Step, index: int, scan: Scan) -> Markup:
    node = step.tree.nodes[index]
    found, rules, tidy = scan.candidates, step.recipe.rules, step.data.tidy
    G, H = found.left_g[scan.best], found.left_h[scan.best]
    if scan.missing_left:
        missing = step.rows_in(index) & np.isnan(step.data.features[scan.feature])
        G, H = G + step.derivatives[0][missing].sum(), H + step.split_weights[missing].sum()
    whole = node.sum_gradients, node.sum_hessians
    fractions = gain_fractions(step.recipe, (G, H), whole, lambda value: short(tidy(value), 4))
    formula = worked(_("gain"), fractions, short(node_gain(step, index), 4))
    if not is_newton(step.recipe):
        meaning = _("Left + right − parent, each as (sum of residuals)² / rows.")
    elif rules.reg_alpha:
        meaning = _("Left + right − parent, each as G² / (H + λ), with G moved towards 0 by α.")
    else:
        meaning = _("Left + right − parent, each as G² / (H + λ).")
    if step.data.weights is not None:
        meaning += " " + _("Each row counts as many times as its weight.")
    return markup.paragraph(formula, "formula") + markup.paragraph(meaning, "aside")


def _walk(node: TreeNode) -> Markup:
    """Buttons to the neighbouring nodes."""
    buttons = [markup.button(_("↑ Parent"), node=node.parent)] if node.depth else []
    if node.left:
        buttons.append(markup.button(_("↙ Left child"), node=node.left))
        buttons.append(markup.button(_("↘ Right child"), node=node.left + 1))
    return markup.paragraph(Markup(" ").join(buttons))


def _rivals(
    node: TreeNode, scans: list[Scan], dataset: Dataset, scanned: int, offered: int
) -> Markup:
    sides = {None: "{test}", True: _("{test} or missing"), False: _("{test}, not missing")}
    rows = []
    for scan in scans[:MAX_BANDS]:
        threshold = float(scan.candidates.thresholds[scan.best])
        strict = node.feature >= 0 and node.is_strict
        rival = node._replace(
            feature=scan.feature, threshold=threshold, left_below=threshold if strict else np.nan
        )
        test = sides[scan.missing_left].format(test=question(rival, dataset))
        status = _("best") if scan.winner is not None else _("tie") if len(scan.ties) else ""
        rows.append((test, status, short(scan.best_gain, 5)))
    html = markup.table([_("Each feature's best split"), "", _("Gain")], rows, left=2)
    if scanned < offered:
        text = _("The tree tried all {all} features; {n} of them are scanned again here.")
        html += markup.paragraph(text.format(all=offered, n=scanned), "aside")
    elif len(scans) > MAX_BANDS:
        text = _("The best {n} of {all} features.")
        html += markup.paragraph(text.format(all=offered, n=MAX_BANDS), "aside")
    return html
