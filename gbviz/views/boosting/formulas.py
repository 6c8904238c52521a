"""Each loss's rule for F0 and for a leaf, with the real numbers in it."""

from collections.abc import Callable

import numpy as np
from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.data.arrays import Floats
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.boosting.leaf_rules import lower_quantile
from gbviz.models.boosting.losses import Exponential, Huber, LogLoss, Loss, Quantile, Softmax
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Leaf, Step

MAX_LISTED = 6  # residuals


def _number(value: float) -> str:
    return short(value, 4)


def _factor(loss: Loss) -> str:
    return f"{loss.n_classes - 1}/{loss.n_classes} × " if isinstance(loss, Softmax) else ""


def _residuals(step: Step, leaf: Leaf) -> Floats:
    return (step.data.targets - step.raw_before)[0, step.rows_in(leaf.node)]


def _quantile_name(level: float) -> str:
    return _("median") if level == 0.5 else _("{level} quantile").format(level=short(level))


def _rule(step: Step, leaf: Leaf, over: Callable[[str, str], str]) -> tuple[str, str]:
    """The leaf's value in words, and the same with its numbers. `over` writes a fraction."""
    loss, total = step.loss, _number(-leaf.G)
    if isinstance(loss, Quantile):
        residuals = np.sort(_residuals(step, leaf))
        rank = int(residuals.searchsorted(leaf.value)) + 1
        words = _("{quantile} of y − F").format(quantile=_quantile_name(loss.level))
        return words, _("number {rank} of {n}, from low to high").format(rank=rank, n=leaf.rows)
    if isinstance(loss, Huber):
        median = lower_quantile(_residuals(step, leaf), 0.5)
        correction = over(_number((leaf.value - median) * leaf.rows), str(leaf.rows))
        return "m + " + over("Σ clip(d − m)", _("rows")), f"{_number(median)} + " + correction
    if isinstance(loss, Exponential):
        return over("Σ r", "Σ |r|"), over(total, _number(leaf.H))
    if loss.classifies:
        factor = _factor(loss)
        return factor + over("Σ (y − p)", "Σ p (1 − p)"), factor + over(total, _number(leaf.H))
    return over(_("sum of residuals"), _("rows")), over(total, str(leaf.rows))


def _step(step: Step, leaf: Leaf) -> Markup:
    return markup.sentence(
        _("step = {rate} × {value} = {step}"),
        rate=short(step.recipe.learning_rate, 6),
        value=_number(leaf.value),
        step=markup.strong(_number(leaf.step), palette.VALIDATION),
    )


def _equation(*sides: str) -> Markup:
    *working, result = sides
    return Markup(" = ").join([*working, markup.strong(result, palette.MODEL)])


def leaf_formula(step: Step, leaf: Leaf) -> Markup:
    words, numbers = _rule(step, leaf, markup.fraction)
    html = markup.paragraph(_equation("γ", words, numbers, _number(leaf.value)), "formula")
    html += markup.paragraph(_step(step, leaf), "formula")
    if isinstance(step.loss, Huber):
        legend = _("Here d = y − F, m is their median, and clip keeps within ±{delta}.")
        html += markup.paragraph(legend.format(delta=_number(step.loss.delta)), "aside")
    elif isinstance(step.loss, Exponential):
        html += markup.paragraph(_("Here r is a row's pseudo-residual."), "aside")
    rows = step.rows_in(leaf.node)
    values = -step.derivatives[0][rows] if step.loss.classifies else _residuals(step, leaf)
    if len(values) <= MAX_LISTED:
        listed = "; ".join(map(_number, np.sort(values)))
        html += markup.paragraph(_("Its residuals: {values}.").format(values=listed), "aside")
    return html


def leaf_line(step: Step, leaf: Leaf) -> Markup:
    """The same arithmetic on one line."""
    numbers = _rule(step, leaf, "{} / {}".format)[1]
    return _equation("γ", numbers, _number(leaf.value)) + ", " + _step(step, leaf)


def leaf_columns(run: Run) -> dict[str, Callable[[Leaf], float]]:
    """The headings and contents of the table of leaves."""
    loss = run.recipe.loss
    working: dict[str, Callable[[Leaf], float]] = {}
    value = _("Leaf value γ")
    if isinstance(loss, Exponential):
        working = {"Σ r": lambda leaf: -leaf.G, "Σ |r|": lambda leaf: leaf.H}
    elif loss.classifies:
        working = {"Σ (y − p)": lambda leaf: -leaf.G, "Σ p (1 − p)": lambda leaf: leaf.H}
    elif not isinstance(loss, Quantile | Huber):
        working = {_("Sum of residuals"): lambda leaf: -leaf.G}
        value = _("Leaf value γ = sum / rows")
    step = _("Step = {rate} × γ").format(rate=short(run.recipe.learning_rate, 6))
    return working | {value: lambda leaf: leaf.value, step: lambda leaf: leaf.step}


def start_formula(run: Run, output: int) -> Markup:
    loss, y = run.recipe.loss, run.data.targets[output]
    total, rows = y.sum(), str(len(y))
    sides: list[str]
    if isinstance(loss, Quantile | Huber):
        level = loss.level if isinstance(loss, Quantile) else 0.5
        sides = [_("{quantile} of y").format(quantile=_quantile_name(level))]
    elif isinstance(loss, Softmax):
        mean = np.log(run.data.targets.mean(axis=1)).mean()
        share = markup.fraction(f"{total:.0f}", rows)
        sides = [_("ln(share), less its mean over the classes"), "ln " + share + f" + {-mean:.4f}"]
    elif isinstance(loss, LogLoss | Exponential):
        ln = "ln " if isinstance(loss, LogLoss) else "½ ln "
        odds = markup.fraction(f"{total:.0f}", f"{len(y) - total:.0f}")
        sides = [ln + markup.fraction("Σ y", "Σ (1 − y)"), ln + odds]
    else:
        sides = [_("mean of y"), markup.fraction(short(total, 5), rows)]
    return markup.paragraph(_equation("F₀", *sides, short(run.recipe.start[output], 5)), "formula")
