"""Improvements that are best seen by fitting with and without them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from gbviz.board.engines import ENGINE
from gbviz.board.fit import Fit
from gbviz.board.methods import XGBOOST, Boosted
from gbviz.board.tab import Contents
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.arrays import Floats
from gbviz.explain.unknown import require
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress, boost
from gbviz.models.boosting.losses import Softmax
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.pruning import leaf_counts
from gbviz.models.boosting.recipe import Order
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.sampling import column_samples
from gbviz.models.boosting.scores import NOTICEABLE
from gbviz.models.boosting.step import Step
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.views.xgboost.charts.additions import draws_chart
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.study import XGBoostStudy

UNPENALIZED = {"reg_lambda": 0.0, "reg_alpha": 0.0, "gamma": 0.0, "min_child_weight": 0.0}
FINISH_LINE = 0.1  # of the race: a training log loss
TREES_IN_VIEW, DRAWS_IN_VIEW = 15, 12

RUNNERS: dict[Order, tuple[str, str, str, str]] = {  # name, splits, leaves, and its line
    "gradient": (N_("mean gradient"), "g", "−G / n", "solid"),
    "classic": (N_("Newton leaves"), "g", "−G / H", "solid"),
    "newton": (N_("full Newton"), "g, h", "−G / H", "dash"),
}


def _at_order(X: Floats, y: Floats, order: Order, progress: Progress | None, **given: Any) -> Run:
    """XGBoost, making more or less use of h."""
    stages = given.pop("n_estimators")
    model = fit_xgboost(X, y, **given, n_estimators=1)
    loss = model.recipe.loss
    if isinstance(loss, Softmax) and order != "newton":
        loss = Softmax(loss.n_classes)  # doubling h is XGBoost's own habit
    recipe = replace(model.recipe, order=order, loss=loss, n_estimators=stages)
    return boost(model.data, recipe, progress)


_RUNNER = Boosted("race", XGBOOST.title, XGBOOST.colour, XGBOOST.library, _at_order)


def runner(study: XGBoostStudy, order: Order) -> Fit[Run]:
    """The page's model without penalties."""
    arguments = {**study.fit.arguments, **UNPENALIZED}
    arguments.pop(ENGINE.name, None)  # no library has the first two orders
    return _RUNNER(study.dataset, **arguments, order=order)


def _rivals(study: XGBoostStudy, title: str, lines: list[Line]) -> Callable[[int], Panel]:
    chart = StageLines(lines, study.measure, (0.0, 1.15 * float(lines[0].values[0]) or 1.0))
    return lambda stage: chart.at(stage, "rivals", title)


def _with_and_without(
    study: XGBoostStudy, other: Fit[Run], names: Sequence[str]
) -> Callable[[int], Panel]:
    ours = Line(names[0], study.fit.curves.validation, palette.VALIDATION)
    theirs = Line(names[1], other.curves.validation, palette.MUTED, "dash")
    return _rivals(study, _("Validation error"), [ours, theirs])


def _judgement(
    study: XGBoostStudy, other: Fit[Run], stage: int, messages: tuple[str, str, str]
) -> str:
    """`messages` say that the page's model is better than the other, worse, or about level."""
    ours, theirs = (fit.curves.validation[stage] for fit in (study.fit, other))
    margin = NOTICEABLE * theirs + study.fit.curves.negligible
    message = messages[0 if ours < theirs - margin else 2 if ours <= theirs + margin else 1]
    errors = _("Validation error at stage {n}: {ours} for this model, and {theirs} for the other.")
    return f"{errors.format(n=stage, ours=short(ours), theirs=short(theirs))} {message}"


def regularization(study: XGBoostStudy) -> Contents:
    free, names = study.fit.but(**UNPENALIZED), (_("penalized"), _("no penalties"))
    chart, fits = _with_and_without(study, free, names), (study.fit, free)
    leaves = [leaf_counts(fit.run) for fit in fits]
    messages = (
        _("So far, the penalties help."),
        _("So far, the penalties hold the model back."),
        _("So far, the penalties make little difference."),
    )

    def panels(stage: int, step: Step) -> list[Panel]:
        rows = [
            (name, *map(short, (mean[stage - 1], *fit.at(stage).errors)))
            for name, fit, mean in zip(names, fits, leaves, strict=True)
        ]
        table = markup.table(
            [_("Model"), _("Leaves per tree"), _("Training"), _("Validation")], rows
        )
        told = markup.paragraph(_judgement(study, free, stage, messages))
        aside = _("No penalties: lambda, alpha, gamma and the least H are all 0.")
        html = table + told + markup.paragraph(aside, "aside")
        return [chart(stage), Note("finding", html, _("With and without penalties"), span=6)]

    return Contents(study.by_tree(panels), [model_control(study, "reg_alpha")])


def race(study: XGBoostStudy) -> Contents:
    errors = {order: runner(study, order).curves.training for order in RUNNERS}
    rivals = [
        Line(_(name), errors[order], palette.series_colour(i), dash)
        for i, (order, (name, _splits, _leaves, dash)) in enumerate(RUNNERS.items())
    ]
    chart = _rivals(study, _("Training error, without penalties"), rivals)
    headings = [_("Method"), _("Splits use"), _("Leaf"), _("Error")]
    finishes: list[tuple[object, ...]] = [()] * len(rivals)
    if study.dataset.classes:
        headings.append(_("Trees to {loss}").format(loss=FINISH_LINE))
        crossed = [np.flatnonzero(rival.values <= FINISH_LINE) for rival in rivals]
        finishes = [(at[0] if len(at) else f"> {study.run.n_estimators}",) for at in crossed]
        aside = _(
            "Dividing by H sets the length of the step. Classic boosting already does that in its "
            "leaves; XGBoost also lets h weigh the splits."
        )
    else:
        aside = _(
            "For squared error h = 1 in every row, so all three are one method. They part ways on "
            "classes."
        )

    def panels(stage: int, step: Step) -> list[Panel]:
        rows = [
            (markup.strong(line.name, line.colour), *uses[1:3], short(line.values[stage]), *finish)
            for line, uses, finish in zip(rivals, RUNNERS.values(), finishes, strict=True)
        ]
        html = markup.table(headings, rows) + markup.paragraph(aside)
        title = _("The race at stage {n}").format(n=stage)
        return [chart(stage), Note("finding", html, title, span=6)]

    return Contents(study.by_tree(panels), [model_control(study, "n_estimators")])


def sampling(study: XGBoostStudy) -> Contents:
    run, outputs = study.run, study.run.roots.shape[1]
    require(
        run.unknown, Unknown.ROWS, *[Unknown.CANDIDATES] * (study.settings.colsample_bytree < 1)
    )
    whole = study.fit.but(subsample=1.0, colsample_bytree=1.0)
    chart = _with_and_without(study, whole, (_("sampled"), _("whole table")))
    messages = (
        _("So far, sampling helps."),
        _("So far, sampling does worse."),
        _("So far, sampling makes little difference."),
    )
    draws = column_samples(len(study.names), run.recipe.colsample, run.recipe.seed)
    offers = list(islice(draws, study.output, run.roots.size, outputs))
    columns = study.names[:DRAWS_IN_VIEW]
    rows = [str(row + 1) for row in range(min(len(study.dataset.train.y), DRAWS_IN_VIEW))]

    def panels(stage: int, step: Step) -> list[Panel]:
        first = stage - (stage - 1) % TREES_IN_VIEW
        stages = range(first, min(first + TREES_IN_VIEW, run.n_estimators + 1))
        offered = np.array([np.isin(np.arange(len(columns)), offers[n - 1]) for n in stages])
        bags = np.array([run.bag(n)[: len(rows)] for n in stages])
        share = _(
            "{tree} learned from {rows} of {all_rows} rows, and {columns} of {all_columns} columns."
        ).format(
            tree=study.tree_name(stage),
            rows=np.count_nonzero(step.in_bag),
            all_rows=len(step.in_bag),
            columns=len(offers[0]),
            all_columns=len(study.names),
        )
        if study.settings.subsample == study.settings.colsample_bytree == 1:
            outcome = _("Lower either share to start sampling.")
        else:
            outcome = _judgement(study, whole, stage, messages)
        return [
            Note("finding", markup.paragraph(f"{share} {outcome}")),
            draws_chart("rows-drawn", _("The first rows"), bags, rows, first, stage),
            draws_chart("columns-drawn", _("The first columns"), offered, columns, first, stage),
            chart(stage),
        ]

    return Contents(
        study.by_tree(panels),
        [model_control(study, share) for share in ("subsample", "colsample_bytree")],
    )
