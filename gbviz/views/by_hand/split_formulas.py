"""The formulas that grow a tree: a node's score, and the gain of each question that it could ask.

Classic boosting uses XGBoost's formulas with every h = 1 and λ = 0, and so does this module.
"""

from typing import NamedTuple

import numpy as np
from markupsafe import Markup

from gbviz.charts import markup
from gbviz.charts.markup import fraction
from gbviz.explain.arithmetic import added, in_full, remark, rule, statement
from gbviz.explain.split import gain_fractions, score_fraction
from gbviz.language.translation import _
from gbviz.models.trees.nodes import Stop
from gbviz.models.trees.splitting import TIE_TOLERANCE, structure_score
from gbviz.views.by_hand.calculation import Calculation, Working
from gbviz.views.by_hand.pictures import tree_sketch


class Sums(NamedTuple):
    G: float
    H: float


class Cut(NamedTuple):
    question: str
    left: Sums
    right: Sums
    gain: float  # -inf if it is not allowed
    is_chosen: bool


def _sums(calc: Calculation, stage: int, index: int) -> Sums:
    node = calc.steps[stage].tree.nodes[index]
    return Sums(node.sum_gradients, node.sum_hessians)


def _cuts(calc: Calculation, stage: int, index: int) -> list[Cut]:
    step, whole = calc.steps[stage], _sums(calc, stage, index)
    node, cuts = step.tree.nodes[index], []
    for feature in range(len(calc.dataset.feature_names)):
        for threshold, gain, g, h, _rows in zip(*step.candidates(index, feature), strict=True):
            question = calc.question(stage, index, feature, threshold)
            is_chosen = (feature, threshold) == (node.feature, node.threshold)
            cuts.append(Cut(question, Sums(g, h), Sums(whole.G - g, whole.H - h), gain, is_chosen))
    return cuts


def _written(calc: Calculation, sums: Sums) -> list[str]:
    """G and H, or in classic terms the sum of the residuals and the number of rows."""
    return calc.write_all([sums.G if calc.is_xgboost else -sums.G, sums.H])


def _score(calc: Calculation, sums: Sums) -> str:
    return calc.write(structure_score(*sums, calc.run.recipe.rules.reg_lambda, 0.0))


def root_score(calc: Calculation, stage: int) -> Working:
    (g, h), whole = calc.steps[stage].derivatives, _sums(calc, stage, 0)
    above, below = _written(calc, whole)
    if calc.is_xgboost:
        letters = fraction("G²", "H + λ")
        totals = [
            statement("G", added(calc.write_all(g)), above),
            statement("H", added(calc.write_all(h)), below),
        ]
        legend = _("G and H are the sums of g and h over the rows of a node.")
    else:
        letters = fraction("S²", "n")
        totals = [statement("S", added(calc.write_all(-g)), above)]
        legend = _("S is the sum of the residuals in a node, and n is its number of rows.")
    numbers = score_fraction(calc.run.recipe, whole.G, whole.H, calc.write)
    score = statement(_("score"), numbers, _score(calc, whole))
    return Working(
        _("Score"),
        _("A group scores high when its rows all pull the same way."),
        rule(_("score"), letters) + Markup("").join([*totals, score]) + remark(legend),
        tree_sketch(calc, stage, [], current=0),
    )


def _cuts_table(calc: Calculation, cuts: list[Cut]) -> Markup:
    letters = "GH" if calc.is_xgboost else "Sn"
    sides = [
        side.format(sum=name) for side in (_("{sum} left"), _("{sum} right")) for name in letters
    ]
    rows = []
    for cut in cuts:
        gain = calc.write(cut.gain) if cut.gain != -np.inf else _("not allowed")
        cells = [cut.question, *_written(calc, cut.left), *_written(calc, cut.right), gain]
        rows.append([markup.strong(cell) for cell in cells] if cut.is_chosen else cells)
    return markup.table([_("Question"), *sides, _("Gain")], rows)


def _tie(calc: Calculation, cuts: list[Cut]) -> Markup:
    """The engine says that there is a tie; this names the questions that come closest."""
    others = [cut for cut in cuts if not cut.is_chosen]
    closest = max(cut.gain for cut in others)
    tied = [cut.question for cut in others if cut.gain >= closest - TIE_TOLERANCE * abs(closest)]
    if calc.is_xgboost:
        message = _("A tie with {others}. We take the first column, and its highest cut.")
    else:
        message = _("A tie with {others}. We take the first; scikit-learn may take another.")
    return remark(message, others="; ".join(tied))


def split(calc: Calculation, stage: int, index: int) -> Working:
    step, cuts = calc.steps[stage], _cuts(calc, stage, index)
    node, best = step.tree.nodes[index], next((cut for cut in cuts if cut.is_chosen), None)
    html = rule(_("gain"), _("left score + right score − score before the split"))
    if best is None:
        idea = _("No question is allowed: each side needs an H of at least {minimum}.")
        idea = idea.format(minimum=in_full(calc.run.recipe.rules.min_child_weight))
    else:
        groups = best.left, best.right, _sums(calc, stage, index)
        fractions = gain_fractions(step.recipe, best.left, groups[2], calc.write)
        scores = "{} + {} − {}".format(*(_score(calc, sums) for sums in groups))
        html += statement(fractions, scores, calc.write(best.gain))
        if node.stop == Stop.NO_GAIN:
            idea = _("No question gains anything, so these rows stay together.")
        else:
            idea = _("Try a cut between each two neighbouring values. “{question}” gains the most.")
            idea = idea.format(question=best.question)
    html += _cuts_table(calc, cuts)
    if best and node.tied and node.left:
        html += _tie(calc, cuts)
    if best and not index and not calc.is_xgboost:
        html += remark(_("The gain is the fall in the residuals' squared error."))
    asked = step.tree.in_order[: step.tree.in_order.index(index) + 1]
    return Working(
        _("Split {rows}").format(rows=calc.rows_at(stage, index)) if index else _("First split"),
        idea,
        html,
        tree_sketch(calc, stage, asked, current=index),
        (np.flatnonzero(~step.rows_in(index)) + 1).tolist(),
    )
