"""AdaBoost's first round on paper."""

import math

from numpy.random import Generator

from gbviz.charts.markup import fraction
from gbviz.course.exercises.boosting import COMMON_LOGARITHM
from gbviz.course.exercises.problem import Arithmetic, Problem, Slip, write
from gbviz.course.exercises.stumps import as_column, draw_labels
from gbviz.explain.arithmetic import rule, statement
from gbviz.language.translation import N_, _
from gbviz.models.ensembles.adaboost import AdaBoost, fit_adaboost, reweigh


def _first_round(rng: Generator) -> tuple[AdaBoost, int, int]:
    """The model, its rows, and how many of them its stump gets wrong."""
    y = draw_labels(rng, int(rng.integers(7, 16)))
    model = fit_adaboost(as_column(y), y, n_estimators=1)
    return model, len(y), round(model.errors[0] * len(y))


def vote(rng: Generator) -> Problem | None:
    model, rows, wrong = _first_round(rng)
    if not wrong:
        return None
    answer, odds = float(model.votes[0]), (rows - wrong) / wrong
    return Problem(
        _(
            "AdaBoost's first stump is wrong on {wrong} of {rows} rows. "
            "What vote does scikit-learn give it, at learning rate 1?"
        ),
        {"wrong": wrong, "rows": rows},
        answer,
        [
            rule(_("vote"), "ln " + fraction("1 − err", "err")),
            statement("err", f"{wrong}/{rows}", write(wrong / rows)),
            statement(_("vote"), "ln " + fraction(str(rows - wrong), str(wrong)), write(answer)),
        ],
        {
            "half": Slip(answer / 2, _("You used the textbooks' ½. scikit-learn leaves it out.")),
            "odds": Slip(odds, _("Those are the odds. Now take their logarithm.")),
            "base": Slip(math.log10(odds), _(COMMON_LOGARITHM)),
            "sign": Slip(-answer, _("The sign is reversed. A good stump gets a positive vote.")),
        },
    )


def row_weight(rng: Generator) -> Problem | None:
    model, rows, wrong = _first_round(rng)
    if not wrong:
        return None
    before, is_wrong = next(model.rounds())
    after, factor = reweigh(before, is_wrong, model.votes[0]), math.exp(model.votes[0])
    answer, grown = float(after[is_wrong][0]), write(factor)
    return Problem(
        _(
            "AdaBoost's first stump is wrong on {wrong} of {rows} rows. At learning rate 1, "
            "what does one wrong row weigh in round 2, when all weights add up to 1?"
        ),
        {"wrong": wrong, "rows": rows},
        answer,
        [
            rule("exp(" + _("vote") + ")", fraction("1 − err", "err")),
            statement("exp(" + _("vote") + ")", fraction(str(rows - wrong), str(wrong)), grown),
            statement("w", fraction(grown, f"{wrong} × {grown} + {rows - wrong}"), write(answer)),
        ],
        {
            "unscaled": Slip(factor / rows, _("Now scale all weights, so that they add up to 1.")),
            "right": Slip(after[~is_wrong][0], _("That is for a row that the stump got right.")),
            "unchanged": Slip(1 / rows, _("That is its weight in round 1.")),
        },
    )


EXERCISES = (
    Arithmetic("vote", N_("A stump's vote"), vote),
    Arithmetic("row-weight", N_("A row's new weight"), row_weight),
)
