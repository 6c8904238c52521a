"""Ridge and lasso on paper, with one column."""

import numpy as np
from numpy.random import Generator

from gbviz.charts.markup import fraction
from gbviz.course.exercises.problem import Arithmetic, Problem, Slip, pick, write
from gbviz.course.exercises.stumps import summed
from gbviz.data.arrays import Floats
from gbviz.explain.arithmetic import rule, statement
from gbviz.language.translation import N_, _
from gbviz.models.linear.descent import shrink
from gbviz.models.linear.path import fit_path

NO_PENALTY = N_("That is least squares. You forgot the penalty.")
NOT_LAMBDA = N_("You took alpha for the λ of RSS/2 + λ Σ|w|. That λ is n × alpha.")
X = np.arange(-2.0, 3.0)  # centred, so that the intercept plays no part in the slope
ROWS, SUM_XX = len(X), float(X @ X)


def _rising(rng: Generator) -> Floats:
    return 10 + pick(rng, 2, 3, 4) * X + rng.integers(-2, 3, ROWS)


def _slope(y: Floats, penalty: str, alpha: float) -> float:
    path = fit_path(X[:, None], y, penalty, alphas=[alpha], standardize=False, cv=None)
    return float(path.coefs[0, 0])


def soft_threshold(rng: Generator) -> Problem:
    z, price = pick(rng, -1, 1) * int(rng.integers(3, 40)) / 10, pick(rng, 0.5, 0.8, 1, 1.5)
    w, side = shrink(z, price, 0), np.sign(z)
    slips = {
        "none": Slip(z, _(NO_PENALTY)),
        "ridge": Slip(shrink(z, 0, price), _("That is ridge, which divides. The lasso subtracts.")),
        "away": Slip(z + side * price, _("The lasso moves z towards zero, whatever its sign.")),
    }
    if not w:
        slips["past"] = Slip(z - side * price, _("You went past zero. The lasso stops there."))
    return Problem(
        _(
            "Least squares gives a coefficient z = {z}. "
            "Which w minimizes ½(w − z)² + λ|w| at λ = {price}?"
        ),
        {"z": z, "price": price},
        w,
        [
            rule("w", "sign(z) × max(|z| − λ, 0)"),
            statement("w", f"{write(side)} × max({write(abs(z))} − {price}, 0)", write(w)),
        ],
        slips,
    )


def ridge_slope(rng: Generator) -> Problem:
    y, alpha = _rising(rng), pick(rng, 2, 4, 5, 6, 10)
    w = _slope(y, "ridge", alpha)
    return Problem(
        _(
            "scikit-learn's Ridge minimizes RSS + alpha × w². "
            "What slope w does it fit to this table at alpha {alpha}, without scaling x? "
            "The mean of x is 0, so you can ignore the intercept."
        ),
        {"alpha": alpha},
        w,
        [
            rule("w", fraction("Σxy", "Σx² + alpha")),
            statement("w", fraction(summed(X * y), f"{write(SUM_XX)} + {alpha}"), write(w)),
        ],
        {
            "none": Slip(_slope(y, "ridge", 0), _(NO_PENALTY)),
            "rows": Slip(
                _slope(y, "ridge", ROWS * alpha),
                _("You multiplied alpha by the rows. That holds for Lasso, but not for Ridge."),
            ),
            "half": Slip(
                _slope(y, "ridge", 2 * alpha),
                _("You doubled alpha. Both terms are squares, so their 2s cancel."),
            ),
        },
        {"x": X.tolist(), "y": y.tolist()},
    )


def lasso_slope(rng: Generator) -> Problem:
    y, alpha = _rising(rng), pick(rng, 1, 1.5, 2, 3)
    w, pull = _slope(y, "lasso", alpha), float(X @ y)
    return Problem(
        _(
            "scikit-learn's Lasso minimizes RSS/(2n) + alpha × |w|. "
            "What slope w does it fit to this table at alpha {alpha}, without scaling x? "
            "The mean of x is 0, so you can ignore the intercept."
        ),
        {"alpha": alpha},
        w,
        [
            rule("w", fraction("max(Σxy − n × alpha, 0)", "Σx²")),
            statement("Σxy", summed(X * y), write(pull)),
            statement(
                "w", fraction(f"max({write(pull)} − {ROWS} × {alpha}, 0)", write(SUM_XX)), write(w)
            ),
        ],
        {
            "none": Slip(pull / SUM_XX, _(NO_PENALTY)),
            "lambda": Slip(
                _slope(y, "lasso", alpha / ROWS),
                _(NOT_LAMBDA),
            ),
            "half": Slip(
                _slope(y, "lasso", alpha / 2),
                _("You lost the ½. It cancels the 2 of the derivative."),
            ),
        },
        {"x": X.tolist(), "y": y.tolist()},
    )


def lasso_alpha(rng: Generator) -> Problem:
    rows, price = pick(rng, 20, 25, 40, 50, 80), pick(rng, 6, 8, 10, 12, 16, 30)
    alpha = price / rows
    return Problem(
        _(
            "A textbook minimizes RSS/2 + λ Σ|w| with λ = {price}, on {rows} rows. "
            "Which alpha gives the same fit in scikit-learn's Lasso?"
        ),
        {"price": price, "rows": rows},
        alpha,
        [
            rule(fraction("RSS/2 + λ Σ|w|", "n"), fraction("RSS", "2n") + " + alpha × Σ|w|"),
            statement("alpha", fraction("λ", "n"), fraction(str(price), str(rows)), write(alpha)),
        ],
        {
            "lambda": Slip(price, _(NOT_LAMBDA)),
            "times": Slip(price * rows, _("You multiplied by the rows. Divide by them.")),
            "half": Slip(alpha / 2, _("One ½ too many: both forms already halve the RSS.")),
        },
    )


EXERCISES = (
    Arithmetic("soft-threshold", N_("A soft threshold"), soft_threshold),
    Arithmetic("ridge-slope", N_("A ridge slope"), ridge_slope),
    Arithmetic("lasso-slope", N_("A lasso slope"), lasso_slope),
    Arithmetic("lasso-alpha", N_("From lambda to alpha"), lasso_alpha),
)
