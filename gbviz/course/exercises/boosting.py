"""Classic boosting on paper: the start, a residual, a leaf and an update, for both tasks."""

import math

import numpy as np
from markupsafe import Markup
from numpy.random import Generator
from scipy.special import expit

from gbviz.charts.markup import fraction
from gbviz.course.exercises.problem import Arithmetic, Problem, Slip, pick, write
from gbviz.course.exercises.stumps import Stump, as_table, draw_labels, draw_numbers, summed
from gbviz.explain.arithmetic import rule, statement, term
from gbviz.explain.leaf_value import leaf_rule_in_numbers
from gbviz.language.translation import N_, _
from gbviz.models.boosting.gradient_boosting import fit_gradient_boosting

WRONG_SIGN = N_("The sign is reversed. A residual is y minus the prediction.")
NO_RATE = N_("You forgot the learning rate. Only that share of the leaf value is added.")
LOG_ODDS_AS_P = N_("You used the log-odds as p. First turn it into a probability.")
COMMON_LOGARITHM = N_("You used the logarithm to base 10. Use the natural one, ln.")


def _regression(rng: Generator) -> Stump | None:
    rate = pick(rng, 0.1, 0.2, 0.3, 0.4)
    return Stump.grow(fit_gradient_boosting, draw_numbers(rng), learning_rate=rate)


def _classification(rng: Generator) -> Stump | None:
    rate = pick(rng, 0.2, 0.3, 0.4, 0.5)
    return Stump.grow(fit_gradient_boosting, draw_labels(rng), loss="log_loss", learning_rate=rate)


def _start_working(stump: Stump) -> Markup:
    return statement("F₀", fraction(summed(stump.y), str(len(stump.y))), write(stump.start))


def _leaf_working(stump: Stump) -> Markup:
    numbers = leaf_rule_in_numbers(stump.run.step(1), stump.left, write, terms=True)
    return statement("γ", numbers, write(stump.left.value))


def start(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng)):
        return None
    y = stump.y
    return Problem(
        _("Boosting with squared error starts from one constant, F₀. What is it here?"),
        {},
        stump.start,
        [
            rule("F₀", fraction("Σy", "n")),
            _start_working(stump),
        ],
        {
            "median": Slip(float(np.median(y)), _("That is the median. It suits absolute error.")),
            "sum": Slip(y.sum(), _("That is the sum. Divide it by the number of rows.")),
        },
        as_table(y),
        stump.link,
    )


def residual(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng)):
        return None
    row = int(rng.integers(len(stump.y)))
    r = -float(stump.run.step(1).derivatives[0][row])
    return Problem(
        _("The loss is ½(y − F)², and F₀ is the mean. What is the residual r at x = {x}?"),
        {"x": row + 1},
        r,
        [
            rule("r", "y − F₀"),
            _start_working(stump),
            statement("r", f"{write(stump.y[row])} − {write(stump.start)}", write(r)),
        ],
        {
            "sign": Slip(-r, _(WRONG_SIGN)),
            "half": Slip(2 * r, _("You lost the ½. It cancels the 2 of the derivative.")),
            "loss": Slip(r * r / 2, _("That is the loss. The residual is minus its slope.")),
        },
        as_table(stump.y),
        stump.link,
    )


def leaf(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng)):
        return None
    left = stump.left
    return Problem(
        _(
            "Squared error, F₀ = {start}, learning rate {rate}. Tree 1 splits at x = {cut}. "
            "What is the leaf value γ of its left leaf?"
        ),
        {"start": stump.start, "rate": stump.run.recipe.learning_rate, "cut": stump.cut},
        left.value,
        [
            rule("γ", fraction("Σ(y − F₀)", "n")),
            _leaf_working(stump),
        ],
        {
            "sign": Slip(-left.value, _(WRONG_SIGN)),
            "sum": Slip(-left.G, _("That is the sum. Divide it by the number of rows.")),
            "targets": Slip(stump.left_y.mean(), _("You averaged y. A tree fits the residuals.")),
            "rate": Slip(left.step, _("That is the step: γ times the learning rate.")),
        },
        as_table(stump.y),
        stump.link,
    )


def _update_working(stump: Stump) -> str:
    rate, value = write(stump.run.recipe.learning_rate), term(write(stump.left.value))
    return f"{write(stump.start)} + {rate} × {value}"


def update(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng)):
        return None
    left, rate = stump.left, stump.run.recipe.learning_rate
    return Problem(
        _(
            "Squared error, learning rate {rate}. Tree 1 splits at x = {cut}. "
            "What does the model predict at x = 1 after this tree?"
        ),
        {"rate": rate, "cut": stump.cut},
        stump.left_prediction,
        [
            rule("F₁", "F₀ + ν × γ"),
            _start_working(stump),
            _leaf_working(stump),
            statement("F₁", _update_working(stump), write(stump.left_prediction)),
        ],
        {
            "rate": Slip(stump.start + left.value, _(NO_RATE)),
            "sign": Slip(stump.start - left.step, _(WRONG_SIGN)),
            "step": Slip(left.step, _("That is only the step. Add it to F₀.")),
            "scaled": Slip(rate * (stump.start + left.value), _("The rate does not scale F₀.")),
        },
        as_table(stump.y),
        stump.link,
    )


def log_odds(rng: Generator) -> Problem | None:
    if not (stump := _classification(rng)):
        return None
    ones, zeros = stump.y.sum(), (1 - stump.y).sum()
    return Problem(
        _("Boosting with log loss starts from one constant, F₀. What is it for these labels?"),
        {},
        stump.start,
        [
            rule("F₀", "ln " + fraction("p", "1 − p")),
            statement("F₀", "ln " + fraction(write(ones), write(zeros)), write(stump.start)),
        ],
        {
            "probability": Slip(stump.y.mean(), _("That is p. F₀ is its log-odds.")),
            "odds": Slip(ones / zeros, _("Those are the odds. Now take their logarithm.")),
            "base": Slip(math.log10(ones / zeros), _(COMMON_LOGARITHM)),
            "sign": Slip(-stump.start, _("The sign is reversed. The odds are ones over zeros.")),
        },
        as_table(stump.y),
        stump.link,
    )


def class_leaf(rng: Generator) -> Problem | None:
    if not (stump := _classification(rng)):
        return None
    left, start, p = stump.left, stump.start, stump.y.mean()
    curvature = f"{left.rows} × {write(p)} × {write(1 - p)}"
    confused = (stump.left_y - start).mean() / (start * (1 - start))
    return Problem(
        _(
            "Log loss, F₀ = {start}. Tree 1 splits at x = {cut}. "
            "What is the leaf value γ of its left leaf?"
        ),
        {"start": start, "cut": stump.cut},
        left.value,
        [
            rule("γ", fraction("Σ(y − p)", "Σ p(1 − p)")),
            statement("p", fraction("1", f"1 + exp({write(-start)})"), write(p)),
            statement("γ", fraction(summed(-stump.left_g), curvature), write(left.value)),
        ],
        {
            "log-odds": Slip(confused, _(LOG_ODDS_AS_P)),
            "sign": Slip(-left.value, _(WRONG_SIGN)),
            "one h": Slip(left.value * left.rows, _("Add up p(1 − p) for every row of the leaf.")),
            "mean": Slip(-left.G / left.rows, _("That is the mean residual. Divide by Σp(1 − p).")),
        },
        as_table(stump.y),
        stump.link,
    )


def probability(rng: Generator) -> Problem | None:
    if not (stump := _classification(rng)):
        return None
    left, raw = stump.left, stump.left_prediction
    p = float(stump.run.predict_proba([[1.0]])[0, 1])
    return Problem(
        _(
            "Log loss, F₀ = {start}, learning rate {rate}. A row lands in a leaf of tree 1 with "
            "value γ = {value}. What is its probability of class 1 now?"
        ),
        {"start": stump.start, "rate": stump.run.recipe.learning_rate, "value": left.value},
        p,
        [
            rule("p", fraction("1", "1 + exp(−F₁)")),
            statement("F₁", _update_working(stump), write(raw)),
            statement("p", fraction("1", f"1 + exp({write(-raw)})"), write(p)),
        ],
        {
            "log-odds": Slip(raw, _(LOG_ODDS_AS_P)),
            "rate": Slip(expit(stump.start + left.value), _(NO_RATE)),
            "added": Slip(stump.y.mean() + left.step, _("Leaves add to the log-odds, not to p.")),
            "sign": Slip(1 - p, _("That is class 0. Mind the minus sign in exp(−F).")),
        },
        by_hand=stump.link,
    )


EXERCISES = (
    Arithmetic("start", N_("The first guess"), start),
    Arithmetic("residual", N_("A residual"), residual),
    Arithmetic("leaf", N_("A leaf value"), leaf),
    Arithmetic("update", N_("One update"), update),
    Arithmetic("log-odds", N_("The first guess, for classes"), log_odds),
    Arithmetic("class-leaf", N_("A leaf value, for classes"), class_leaf),
    Arithmetic("probability", N_("Back to a probability"), probability),
)
