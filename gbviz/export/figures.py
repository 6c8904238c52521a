"""Each number that a script prints: as the screen has it, and as the library gives it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from gbviz.board.fit import Fit
from gbviz.board.methods import held_out_r2, shown_scores, tuning
from gbviz.data.arrays import Floats
from gbviz.export.check import Checks, Trial, fit_trial, folds_trial, search_trial
from gbviz.export.library import has_trees
from gbviz.language.translation import _
from gbviz.models.boosting.scores import Curves
from gbviz.models.linear.path import Path, r_squared

FORMAT = ".6g"  # in the tab, in the script's comments and in its output


class Figure(NamedTuple):
    label: str
    shown: float
    printed: float | None  # None while the library has not run


Figures = Sequence[Figure]


def _figure(
    label: str, shown: float, checks: Checks, trial: Trial, read: Callable[[Floats], Any]
) -> Figure:
    numbers = checks.numbers(trial)
    return Figure(label, float(shown), None if numbers is None else float(read(numbers)))


def _errors(fit: Fit[Any], checks: Checks, labels: Sequence[str]) -> list[Figure]:
    """On the training rows and, given a second label, on the held-out rows."""
    numbers, column = checks.numbers(fit_trial(fit)), fit.position if has_trees(fit) else 0
    return [
        Figure(label, fit.errors[rows], None if numbers is None else float(numbers[rows, column]))
        for rows, label in enumerate(labels)
    ]


def splitting_stages(fit: Fit[Any]) -> slice:
    """Those among which the best stage is sought."""
    return slice(None if fit.curves.settled_at is None else fit.curves.settled_at + 1)


def boosting_figures(fit: Fit[Any], checks: Checks) -> Figures:
    if not len(fit.dataset.held_out.y):
        return _errors(fit, checks, [_("Training error")])

    def best_stage(numbers: Floats) -> int:
        return Curves(*numbers[:, splitting_stages(fit)]).best_stage

    return [
        *_errors(fit, checks, [_("Training error"), _("Validation error")]),
        _figure(_("Best stage"), fit.curves.best_stage, checks, fit_trial(fit), best_stage),
    ]


def comparison_figures(fits: Sequence[Fit[Any]], checks: Checks) -> Figures:
    """Two for each model; or one, if no rows are held out."""
    labels = [_("{model}, training"), _("{model}, validation")]
    labels = labels if len(fits[0].dataset.held_out.y) else labels[:1]
    return [
        figure
        for fit in fits
        for figure in _errors(fit, checks, [label.format(model=fit.title) for label in labels])
    ]


def linear_figures(
    checks: Checks, model: Fit[Path], best: Fit[Path], *committed: Fit[Path]
) -> dict[str, Figure]:
    place, (training, folds) = model.position, shown_scores(model)
    by_r2 = model.arguments["scoring"] == "r2"
    labels = (
        (_("Training R²"), _("Validation R²"))
        if by_r2
        else (_("Training error"), _("Validation error"))
    )

    def score(numbers: Floats) -> Floats:
        return r_squared(numbers[0, 0], model.dataset.train.y) if by_r2 else numbers[0, 0]

    found = {
        "training": _figure(labels[0], training[place], checks, fit_trial(model), score),
        "folds": _figure(
            labels[1], folds[:, place].mean(), checks, folds_trial(model),
            lambda scores: scores[0] if by_r2 else -scores[0],
        ),
    }  # fmt: skip
    if tuning(model)["alpha"] and best.model.best_alpha:
        found["search"] = _figure(
            _("Best alpha"), tuning(best)["alpha"], checks, search_trial(best),
            lambda scores: best.model.alphas[1:][scores.argmax()],
        )  # fmt: skip
    for fit in committed:
        found["test"] = _figure(
            _("Test R²"), held_out_r2(fit)[fit.position], checks, fit_trial(fit),
            lambda numbers: r_squared(np.asarray(numbers[1, 0]), model.dataset.held_out.y),
        )  # fmt: skip
    return found
