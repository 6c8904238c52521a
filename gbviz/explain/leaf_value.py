"""Each method's rule for a leaf and for F0, in letters and with the real numbers in it."""

from collections.abc import Callable, Iterator

import numpy as np
from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.data.arrays import Floats
from gbviz.explain.arithmetic import added, in_full, worked
from gbviz.explain.class_weight import class_weight, weighted_sums, with_weights
from gbviz.explain.unknown import reason
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.leaf_rules import lower_quantile
from gbviz.models.boosting.losses import (
    Exponential,
    Huber,
    LogLoss,
    Loss,
    Quantile,
    Softmax,
    SquaredError,
)
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.recipe import Recipe, Training
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.step import Leaf, Step
from gbviz.models.trees.splitting import soft_threshold

MAX_LISTED, MAX_RANKED = 6, 30  # residuals
Write = Callable[[float], str]
Fraction = Callable[[str, str], str]


def _residuals(step: Step, leaf: Leaf) -> Floats:
    return (step.data.targets - step.raw_before)[0, step.rows_in(leaf.node)]


def _quantile_name(level: float) -> str:
    return _("median") if level == 0.5 else _("{level} quantile").format(level=short(level))


def is_newton(recipe: Recipe) -> bool:
    return recipe.order == "newton"


def leaf_rule_in_letters(recipe: Recipe, over: Fraction = markup.fraction) -> str:
    loss = recipe.loss
    if is_newton(recipe):
        return "−" + over("t(G)" if recipe.rules.reg_alpha else "G", "H + λ")
    if isinstance(loss, Quantile):
        return _("{quantile} of y − F").format(quantile=_quantile_name(loss.level))
    if isinstance(loss, Huber):
        return "m + " + over("Σ clip(d − m)", _("rows"))
    if isinstance(loss, SquaredError):
        return over(_("sum of residuals"), _("rows"))
    return _factor(loss) + over(*_newton_sums(loss))


def _newton_sums(loss: Loss) -> tuple[str, str]:
    """What −G and H come to."""
    if isinstance(loss, LogLoss | Softmax):
        return "Σ (y − p)", "Σ p (1 − p)"
    return "Σ r", "Σ |r|" if isinstance(loss, Exponential) else "Σ h"


def _factor(loss: Loss) -> str:
    return f"{loss.n_classes - 1}/{loss.n_classes} × " if isinstance(loss, Softmax) else ""


def leaf_rule_in_numbers(
    step: Step, leaf: Leaf, write: Write, over: Fraction = markup.fraction, *, terms: bool = False
) -> str:
    """With `terms`, each sum is spelled out row by row."""
    loss, rules, sign = step.loss, step.recipe.rules, 1 if is_newton(step.recipe) else -1
    if isinstance(loss, Quantile):
        rank = int(np.sort(_residuals(step, leaf)).searchsorted(leaf.value)) + 1
        return _("number {rank} of {n}, from low to high").format(rank=rank, n=leaf.rows)
    if isinstance(loss, Huber):
        median = lower_quantile(_residuals(step, leaf), 0.5)
        return f"{write(median)} + " + over(
            write((leaf.value - median) * leaf.rows), str(leaf.rows)
        )
    above, below = write(sign * soft_threshold(leaf.G, rules.reg_alpha)), write(leaf.H)
    if terms:
        g, h = (values[step.rows_in(leaf.node)] for values in step.derivatives)
        above, below = added(map(write, sign * g)), added(map(write, h))
    if not loss.classifies and leaf.rows == leaf.H:
        below = str(leaf.rows)
    if is_newton(step.recipe):
        return "−" + over(above, f"{below} + {in_full(rules.reg_lambda)}")
    return _factor(loss) + over(above, below)


def _lines(step: Step, leaf: Leaf, *letters: str, over: Fraction) -> tuple[Markup, Markup]:
    """The leaf's value, and the step that the learning rate makes of it."""

    def write(value: float) -> str:
        return short(step.data.tidy(value), 4)

    value, sides = write(leaf.value), []
    if Unknown.LEAF_FORMULA not in step.unknown:
        sides = [*letters, leaf_rule_in_numbers(step, leaf, write, over)]
    rate, taken = (
        short(step.recipe.learning_rate, 6),
        markup.strong(write(leaf.step), palette.VALIDATION),
    )
    return (
        worked("w" if is_newton(step.recipe) else "γ", *sides, value),
        markup.sentence(_("step = {rate} × {value} = {step}"), rate=rate, value=value, step=taken),
    )


def leaf_line(step: Step, leaf: Leaf) -> Markup:
    return Markup(", ").join(_lines(step, leaf, over="{} / {}".format))


def leaf_formula(step: Step, leaf: Leaf) -> Markup:
    why = reason(step.unknown, Unknown.LEAF_FORMULA)
    if step.recipe.rules.min_child_weight > leaf.H and not leaf.value and not why:
        return markup.paragraph(_("w = 0, because H is below the least H in a child."))
    letters = with_weights(leaf_rule_in_letters(step.recipe), step.data)
    lines = _lines(step, leaf, letters, over=markup.fraction)
    formulas = (markup.paragraph(line, "formula") for line in lines)
    asides = (markup.paragraph(text, "aside") for text in ([why] if why else _asides(step, leaf)))
    return Markup().join([*formulas, *asides])


def _asides(step: Step, leaf: Leaf) -> Iterator[str]:
    """What someone needs who checks the formula on paper."""
    loss, reg_alpha = step.loss, step.recipe.rules.reg_alpha
    if reg_alpha:
        told = _("t(G) is G = {G}, moved towards 0 by alpha = {alpha}.")
        yield told.format(G=short(step.data.tidy(leaf.G), 4), alpha=short(reg_alpha))
    elif is_newton(step.recipe):
        yield _(
            "w is the bottom of the Taylor parabola, whose slope at 0 is G and whose curvature "
            "is H + λ."
        )
    elif isinstance(loss, Huber):
        legend = _("Here d = y − F, m is their median, and clip keeps within ±{delta}.")
        yield legend.format(delta=short(loss.delta, 4))
    elif isinstance(loss, Exponential):
        yield _("Here r is a row's pseudo-residual.")
    yield from weighted_sums(step, leaf, *_sums(step.recipe, step.data))
    if isinstance(loss, Quantile | Huber):
        level = loss.level if isinstance(loss, Quantile) else 0.5
        yield from _ranking(np.sort(_residuals(step, leaf)), level)
    elif leaf.rows <= MAX_LISTED and not is_newton(step.recipe):
        residuals = np.sort(-step.unweighted_derivatives[0][step.rows_in(leaf.node)])
        yield _("Its residuals: {values}.").format(values="; ".join(short(r, 4) for r in residuals))


def _ranking(residuals: Floats, level: float) -> Iterator[str]:
    """The sorted residuals around the one that is taken, which is in bold."""
    taken, n = int(residuals.searchsorted(lower_quantile(residuals, level))), len(residuals)
    first = max(0, min(taken - MAX_RANKED // 2, n - MAX_RANKED))
    shown = range(first, min(first + MAX_RANKED, n))
    texts = [(markup.strong if i == taken else str)(short(residuals[i], 4)) for i in shown]
    told = _("Its residuals, numbers {first} to {last} of {n} from low to high: {values}.")
    values = Markup("; ").join(texts)
    yield markup.sentence(told, first=first + 1, last=shown.stop, n=n, values=values)
    if taken + 1 < n and np.isclose(level * n, taken + 1):
        yield _(
            "Any value from {low} to {high} gives the same loss, and so does their mean. "
            "Like scikit-learn, we take the lower one."
        ).format(low=short(residuals[taken], 4), high=short(residuals[taken + 1], 4))


def _sums(recipe: Recipe, data: Training) -> tuple[list[str], int]:
    """The names of the sums that make a leaf's value, and the sign of g in the first."""
    loss = recipe.loss
    if is_newton(recipe):
        return ["G", "H"], 1
    if isinstance(loss, Quantile | Huber):
        return [], -1
    if isinstance(loss, SquaredError):
        return [_("Sum of residuals")], -1
    return [with_weights(name, data) for name in _newton_sums(loss)], -1


def leaf_columns(run: Run) -> dict[str, Callable[[Leaf], float]]:
    """The headings and contents of the table of leaves."""
    loss, rate, tidy = run.recipe.loss, short(run.recipe.learning_rate, 6), run.data.tidy
    sums, sign = _sums(run.recipe, run.data)
    value, step = _("Leaf value γ"), _("Step = {rate} × γ")
    if is_newton(run.recipe):
        step = _("Step = {rate} × w")
        value = "w = " + leaf_rule_in_letters(run.recipe, "{} / ({})".format)
    elif isinstance(loss, SquaredError):
        value = _("Leaf value γ = sum / rows")
    if Unknown.LEAF_FORMULA in run.unknown:
        value = "w" if is_newton(run.recipe) else _("Leaf value γ")
    readers = (lambda leaf: tidy(sign * leaf.G), lambda leaf: leaf.H)
    return dict(zip(sums, readers, strict=False)) | {
        value: lambda leaf: tidy(leaf.value),
        step.format(rate=rate): lambda leaf: tidy(leaf.step),
    }


def start_formula(run: Run, output: int) -> Markup:
    loss, y = run.recipe.loss, run.data.targets[output]
    total, rows = y.sum(), str(len(y))
    sides: list[str] = []
    weight = class_weight(run.data)
    if run.data.weights is not None and not weight:
        sides = []  # each row has a weight of its own
    elif run.origin and not np.allclose(
        run.recipe.start, loss.start(run.data.targets, run.data.weights), rtol=1e-5, atol=1e-7
    ):
        sides = []  # the library was given a start, or worked it out in another way
    elif isinstance(loss, Quantile | Huber):
        level = loss.level if isinstance(loss, Quantile) else 0.5
        sides = [_("{quantile} of y").format(quantile=_quantile_name(level))]
    elif isinstance(loss, Softmax):
        mean = np.log(run.data.targets.mean(axis=1)).mean()
        share = markup.fraction(f"{total:.0f}", rows)
        sides = [_("ln(share), less its mean over the classes"), "ln " + share + f" + {-mean:.4f}"]
    elif isinstance(loss, LogLoss | Exponential):
        ln = "ln " if isinstance(loss, LogLoss) else "½ ln "
        times = f"{in_full(weight)} × " if weight else ""
        odds = markup.fraction(f"{times}{total:.0f}", f"{len(y) - total:.0f}")
        sides = [ln + markup.fraction("c Σ y" if weight else "Σ y", "Σ (1 − y)"), ln + odds]
    elif isinstance(loss, SquaredError):
        sides = [_("mean of y"), markup.fraction(short(total, 5), rows)]
    html = markup.paragraph(worked("F₀", *sides, short(run.recipe.start[output], 5)), "formula")
    why = reason(run.unknown, Unknown.START)
    return html + markup.paragraph(why, "aside") if why else html
