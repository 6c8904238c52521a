"""XGBoost on paper: leaf values under both penalties, a gain, and the price of a tree."""

import numpy as np
from markupsafe import Markup
from numpy.random import Generator

from gbviz.charts.markup import fraction
from gbviz.course.exercises.boosting import LOG_ODDS_AS_P
from gbviz.course.exercises.problem import Arithmetic, Problem, Slip, pick, write
from gbviz.course.exercises.stumps import Stump, as_table, draw_labels, draw_numbers, summed
from gbviz.explain.arithmetic import rule, statement, term
from gbviz.explain.leaf_value import leaf_rule_in_numbers
from gbviz.explain.split import gain_fractions
from gbviz.language.translation import N_, _
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.models.linear.penalized import Penalty

WRONG_SIGN = N_("The sign is reversed. g is the prediction minus y, and w goes against G.")
NO_LAMBDA = N_("You forgot lambda. It is added to H.")
WEIGHT_RULE = rule("w", "−" + fraction("G", "H + λ"))


def _regression(rng: Generator, **penalties: float) -> Stump | None:
    """It starts away from the mean, so that the root's G is not 0."""
    return Stump.grow(
        fit_xgboost,
        draw_numbers(rng),
        base_score=pick(rng, 10, 15, 20),
        reg_lambda=pick(rng, 1, 2, 3, 5),
        **penalties,
    )


def _given(stump: Stump) -> dict[str, float]:
    numbers = {name: value for name, value in stump.arguments.items() if name != "objective"}
    return numbers | {"cut": stump.cut}


def _weight_working(stump: Stump) -> Markup:
    numbers = leaf_rule_in_numbers(stump.run.step(1), stump.left, write)
    return statement("w", numbers, write(stump.left.value))


def weight(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng, learning_rate=0.3)):
        return None
    left = stump.left
    return Problem(
        _(
            "Squared error, base score {base_score}, lambda {reg_lambda}, learning rate "
            "{learning_rate}. Tree 1 splits at x = {cut}. What is w in its left leaf?"
        ),
        _given(stump),
        left.value,
        [
            WEIGHT_RULE,
            statement("G", "Σ(F − y)", summed(stump.left_g), write(left.G)),
            _weight_working(stump),
        ],
        {
            "lambda": Slip(-left.G / left.H, _(NO_LAMBDA)),
            "sign": Slip(-left.value, _(WRONG_SIGN)),
            "rate": Slip(left.step, _("That is the step, as XGBoost prints it: w times the rate.")),
        },
        as_table(stump.y),
    )


def gain(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng, gamma=pick(rng, 2, 4, 5, 10))):
        return None
    root, left, right = stump.run.tree(1).nodes
    if right.rows == 1:
        return None
    reg_lambda, gamma = stump.arguments["reg_lambda"], stump.arguments["gamma"]
    sums = [(node.sum_gradients, node.sum_hessians) for node in (left, right, root)]
    scores = gain_fractions(stump.run.recipe, sums[0], sums[2], write)
    unpenalized = np.dot([G * G / H for G, H in sums], [1, 1, -1])
    root_score = root.sum_gradients**2 / (root.sum_hessians + reg_lambda)
    letters = [fraction(f"G{side}²", f"H{side} + λ") for side in ("₁", "₂", "")]
    layout, g = Markup("{} + {} − {}"), stump.run.step(1).derivatives[0]
    return Problem(
        _(
            "Squared error, base score {base_score}, lambda {reg_lambda}, gamma {gamma}. "
            "What gain does the XGBoost library report for a split at x = {cut}?"
        ),
        _given(stump),
        root.gain,
        [
            rule(_("gain"), layout.format(*letters)),
            statement("G₁", "Σ(F − y)", summed(g[: left.rows]), write(left.sum_gradients)),
            statement("G₂", "Σ(F − y)", summed(g[left.rows :]), write(right.sum_gradients)),
            statement(_("gain"), scores, write(root.gain)),
        ],
        {
            "half": Slip(root.gain / 2, _("You used the paper's ½. The library leaves it out.")),
            "gamma": Slip(root.gain - gamma, _("Gamma is compared with the gain, not taken off.")),
            "paper": Slip(
                root.gain / 2 - gamma,
                _("That is the paper's gain. The library has no ½, and does not subtract gamma."),
            ),
            "lambda": Slip(unpenalized, _(NO_LAMBDA)),
            "parent": Slip(root.gain + root_score, _("You forgot to subtract the parent's score.")),
        },
        as_table(stump.y),
    )


def l1_weight(rng: Generator) -> Problem | None:
    if not (stump := _regression(rng, reg_alpha=pick(rng, 4, 6, 8))) or not stump.left.value:
        return None
    left = stump.left
    reg_lambda, reg_alpha = stump.arguments["reg_lambda"], stump.arguments["reg_alpha"]
    side = np.sign(left.G)
    shrunk = left.G - side * reg_alpha
    return Problem(
        _(
            "A leaf has G = {G} and H = {H}. "
            "What is its value w with lambda {reg_lambda} and alpha {reg_alpha}?"
        ),
        {"G": left.G, "H": left.H, "reg_lambda": reg_lambda, "reg_alpha": reg_alpha},
        left.value,
        [
            rule("w", "−" + fraction("sign(G) × max(|G| − α, 0)", "H + λ")),
            _weight_working(stump),
        ],
        {
            "alpha": Slip(-left.G / (left.H + reg_lambda), _("You forgot alpha. It shrinks G.")),
            "lambda": Slip(-shrunk / left.H, _(NO_LAMBDA)),
            "swapped": Slip(
                -(left.G - side * reg_lambda) / (left.H + reg_alpha),
                _("You swapped lambda and alpha. Alpha shrinks G, and lambda is added to H."),
            ),
            "away": Slip(
                -(left.G + side * reg_alpha) / (left.H + reg_lambda),
                _("Alpha moves G towards zero, whatever its sign."),
            ),
            "sign": Slip(-left.value, _(WRONG_SIGN)),
        },
    )


def class_weight(rng: Generator) -> Problem | None:
    p, reg_lambda = pick(rng, 0.3, 0.4, 0.6, 0.7), pick(rng, 0.5, 1, 2)
    arguments = {"objective": "binary:logistic", "min_child_weight": 0, "reg_lambda": reg_lambda}
    if not (stump := Stump.grow(fit_xgboost, draw_labels(rng, 8), base_score=p, **arguments)):
        return None
    left, start = stump.left, stump.start
    confused = (stump.left_y - start).sum() / (left.rows * start * (1 - start) + reg_lambda)
    return Problem(
        _(
            "Log loss, lambda {reg_lambda}, and every row has log-odds F = {start}. "
            "The tree splits at x = {cut}. What is w in its left leaf?"
        ),
        _given(stump) | {"start": start},
        left.value,
        [
            WEIGHT_RULE,
            statement("G", "Σ(p − y)", summed(stump.left_g), write(left.G)),
            statement("H", "Σ p(1 − p)", f"{left.rows} × {p} × {write(1 - p)}", write(left.H)),
            _weight_working(stump),
        ],
        {
            "log-odds": Slip(confused, _(LOG_ODDS_AS_P)),
            "rows": Slip(
                -left.G / (left.rows + reg_lambda),
                _("H counts the rows only for squared error. Here each row adds p(1 − p)."),
            ),
            "lambda": Slip(-left.G / left.H, _(NO_LAMBDA)),
            "sign": Slip(-left.value, _(WRONG_SIGN)),
        },
        as_table(stump.y),
    )


def tree_price(rng: Generator) -> Problem:
    w = rng.choice(
        np.array([-3, -2, -1.5, -1, -0.5, 0.5, 1, 2, 2.5]), rng.integers(3, 6), replace=False
    )
    gamma, reg_lambda = pick(rng, 0.5, 1, 2, 3), pick(rng, 1, 2, 4)
    for_leaves, for_values = gamma * len(w), float(Penalty(0, reg_lambda).cost(w))
    price, squares = for_leaves + for_values, " + ".join(f"{term(write(v))}²" for v in w)
    return Problem(
        _(
            "What penalty Ω does the XGBoost paper charge for a tree with these leaves, "
            "at gamma {gamma} and lambda {reg_lambda}?"
        ),
        {"gamma": gamma, "reg_lambda": reg_lambda},
        price,
        [
            rule("Ω", "gamma × T + ½ λ Σw²"),
            statement("Ω", f"{gamma} × {len(w)} + ½ × {reg_lambda} × ({squares})", write(price)),
        ],
        {
            "half": Slip(price + for_values, _("You lost the ½ in front of lambda.")),
            "splits": Slip(price - gamma, _("T counts the leaves, not the splits.")),
            "absolute": Slip(
                for_leaves + reg_lambda / 2 * np.abs(w).sum(),
                _("Lambda charges for w². It is alpha that charges for |w|."),
            ),
        },
        {_("Leaf"): list(range(1, len(w) + 1)), "w": w.tolist()},
    )


EXERCISES = (
    Arithmetic("weight", N_("A leaf under lambda"), weight),
    Arithmetic("gain", N_("The gain of a split"), gain),
    Arithmetic("l1-weight", N_("A leaf under alpha"), l1_weight),
    Arithmetic("class-weight", N_("A leaf under log loss"), class_weight),
    Arithmetic("tree-price", N_("The price of a tree"), tree_price),
)
