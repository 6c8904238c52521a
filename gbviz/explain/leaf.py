"""One leaf, explained: its rows and its formula, beside its loss against its value."""

import numpy as np
from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.charts.leaf_loss import leaf_loss_chart
from gbviz.charts.panels import Note, Panel
from gbviz.charts.picture import class_name, followed_class
from gbviz.data.dataset import Dataset
from gbviz.explain.leaf_value import is_newton, leaf_formula, start_formula
from gbviz.explain.question import leaf_rule
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.boosting.leaf_loss import LeafLoss
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Leaf, Step


def leaf_in_words(step: Step, leaf: Leaf, dataset: Dataset) -> str:
    """What is wrong with its rows' predictions, and what the leaf does about it."""
    if not leaf.rows or not np.isfinite(leaf.step):
        return ""
    if not step.data.tidy(leaf.value) or not leaf.step:
        return _("It leaves its rows' predictions as they were.")
    raises = leaf.step > 0
    if Unknown.LEAF_FORMULA in step.unknown:  # its reason is not on record
        text = _("It raises F by {step}.") if raises else _("It lowers F by {step}.")
    elif dataset.classes and raises:
        text = _("Its rows had too low a probability of {name}, so it raises their F by {step}.")
    elif dataset.classes:
        text = _("Its rows had too high a probability of {name}, so it lowers their F by {step}.")
    elif raises:
        text = _("Its rows were predicted too low, so it raises them by {step}.")
    else:
        text = _("Its rows were predicted too high, so it lowers them by {step}.")
    name = class_name(dataset, followed_class(dataset, step.output)) if dataset.classes else ""
    return text.format(step=short(abs(leaf.step)), name=name)


def leaf_panels(step: Step, position: int, dataset: Dataset) -> list[Panel]:
    """The leaf's rule and formula, beside its loss against its value."""
    leaf, letter = step.leaves[position], palette.leaf_name(position)
    curve = LeafLoss.of_leaf(step, leaf.node)
    axis_title = _("leaf value w") if is_newton(step.recipe) else _("leaf value γ")
    taylor = step.loss.classifies or is_newton(step.recipe)
    title = _("The loss of leaf {letter}'s rows").format(letter=letter)
    # Given other rows than trained it, a loaded model may have a leaf that none of them reaches.
    charts = (
        [leaf_loss_chart(curve, title, axis_title, leaf.step, taylor=taylor)] if leaf.rows else []
    )
    message = ngettext("{leaf} holds {n} row: {rule}.", "{leaf} holds {n} rows: {rule}.", leaf.rows)
    holds = markup.sentence(
        message if leaf.node else _("{leaf} is the only leaf, so it holds every row."),
        leaf=markup.leaf_badge(position),
        n=leaf.rows,
        rule=leaf_rule(step.tree, leaf.node, dataset),
    )
    html = markup.paragraph(holds + " " + leaf_in_words(step, leaf, dataset)) + leaf_formula(
        step, leaf
    )
    if Unknown.LEAF_FORMULA not in step.unknown:
        html += _judgement(curve)
    return [
        Note("leaf", html, _("Why leaf {letter} has its value").format(letter=letter), 5),
        *charts,
    ]


def start_panels(run: Run, output: int) -> list[Panel]:
    """The same for the constant that the model starts from."""
    curve = LeafLoss.of_start(run, output)
    chart = leaf_loss_chart(curve, _("The loss of all rows"), _("constant"), None, taylor=False)
    lead = markup.paragraph(_("Before any tree, all rows share one constant."))
    html = lead + start_formula(run, output) + _judgement(curve, is_step=False)
    return [
        Note("leaf", html, _("Why F₀ has its value"), 5),
        chart,
    ]


def _judgement(curve: LeafLoss, *, is_step: bool = True) -> Markup:
    """How the chosen value compares with the best one."""
    with np.errstate(all="ignore"):
        exact, values = curve.minimum, np.array([0.0, curve.chosen])
        before, after = curve.true(values) + curve.penalty(values)
    if np.isnan(exact) or not np.isfinite(before):
        text = _("The run has diverged, so these numbers are too large to compare.")
    elif np.isinf(exact):
        text = _("These rows all agree, so their loss has no minimum: it falls for ever.")
    elif exact == curve.chosen and curve.is_penalized:
        text = _("No other value gives these rows a lower loss plus penalty.")
    elif exact == curve.chosen:
        text = _("No other value gives these rows a lower loss.")
    elif is_step and after > before and curve.is_penalized:
        text = _(
            "Loss plus penalty is lowest at {exact}. The full value overshoots, and raises that "
            "sum."
        )
    elif is_step and after > before:
        text = _(
            "The exact minimum is at {exact}. The full value overshoots it and raises the loss."
        )
    elif curve.is_penalized:
        text = _("The formula is a shortcut: loss plus penalty is lowest at {exact}.")
    else:
        text = _("The formula is a shortcut: the exact minimum is at {exact}.")
    return markup.paragraph(text.format(exact=short(exact, 4)), "aside")
