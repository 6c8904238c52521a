"""What a boosting run's two errors mean. Each sentence is said only on its evidence."""

import numpy as np
from markupsafe import Markup

from gbviz.board.fit import Fit
from gbviz.charts import palette
from gbviz.charts.markup import sentence, strong
from gbviz.language.numbers import short
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import LEVEL, NOTICEABLE, Curves

WORTH_MORE_TREES = 0.005  # the share by which the next few trees must lower the error
STEADY = 0.4  # of the mean fall per tree so far: a curve that keeps it up is not levelling off
BARELY_LEARNED = 0.75, 0.9  # the shares of F0's two errors that are still left


def verdict(fit: Fit[Run], stage: int) -> Markup:
    curves = fit.curves
    if curves.diverged_at is not None and stage >= curves.diverged_at:
        message = _("Diverged by stage {n}: each step overshoots by more than it corrects.")
        return sentence(message, n=curves.diverged_at)
    training, validation = fit.at(stage).errors
    errors = sentence(
        _("Log loss: training {training}, validation {validation}.")
        if curves.accuracy
        else _("Training error {training}, validation error {validation}."),
        training=strong(short(training), palette.TRAINING),
        validation=strong(short(validation), palette.VALIDATION),
    )
    told = errors + " " + _meaning(fit, stage)
    if not curves.accuracy:
        return told
    return (
        told
        + " "
        + sentence(
            _("Accuracy {share} (majority class: {majority})."),
            share=strong(f"{curves.accuracy[1][stage]:.0%}", palette.VALIDATION),
            majority=f"{fit.dataset.majority_accuracy:.0%}",
        )
    )


def _meaning(fit: Fit[Run], stage: int) -> str:
    curves = fit.curves
    training, validation, best = curves.training, curves.validation, curves.best_stage
    now, is_last = validation[stage], stage == len(validation) - 1
    if stage == 0:
        return _("No trees yet: every row gets the same prediction, F₀.")
    if now <= curves.negligible:
        return _("No error is left.")
    is_worse = now > (1 + NOTICEABLE) * validation[best]
    if is_worse and stage < best:
        return _("Validation error is lowest later, at stage {best}.").format(best=best)
    if is_last and (advice := _more_trees(curves)):
        return advice
    barely = training[stage] > BARELY_LEARNED[0] * training[0]
    stalls = training[stage] >= (1 - LEVEL) * training[stage - 1]
    if fit.model.recipe.learning_rate > 1 and stalls and (barely or is_worse):
        return _("The steps overshoot: this tree does not lower the training error.")
    if training[stage] > (1 + NOTICEABLE) * training[0]:
        return _("Even the training error is higher than with no trees.")
    never_learned = training[: stage + 1].min() > BARELY_LEARNED[0] * training[0]
    if never_learned and now > BARELY_LEARNED[1] * validation[0] and (is_last or stage >= best):
        return _("Underfitting: the trees do little or no better than the constant F₀.")
    if is_worse and training[stage] < training[best]:
        if best == 0:
            return _("The trees fit only noise: validation error is higher than with none.")
        return _("Overfitting since stage {best}.").format(best=best)
    if is_worse:
        return _("Validation error was lower at stage {best}.").format(best=best)
    if curves.settled_at is not None and stage > curves.settled_at:
        return _("No tree after {n} makes a split: learning has ended.").format(n=curves.settled_at)
    if stage == best:
        return _("This is the best stage.")
    return _("Close to the best stage, {best}.").format(best=best)


def _more_trees(curves: Curves) -> str:
    """What the few trees after the last one would do, if that is worth telling."""
    validation, stage = curves.validation, len(curves.validation) - 1
    now, best = validation[stage], validation[curves.best_stage]
    if curves.ahead is None or not (curves.ahead < best).any():
        return ""
    lowest, more = np.nanmin(curves.ahead), int(np.nanargmin(curves.ahead)) + 1
    is_steady = (now - lowest) / more > STEADY * (validation[0] - now) / stage > 0
    if short(lowest) == short(now) or not (is_steady or lowest < (1 - WORTH_MORE_TREES) * best):
        return ""
    message = _("Levelling off: {n} trees would bring it to {error}.")
    if is_steady or lowest < (1 - NOTICEABLE) * now:
        message = _("Underfitting so far: {n} trees would bring it to {error}.")
    return message.format(n=stage + more, error=short(lowest))
