"""Inside AdaBoost: the rows' weights, each tree's vote, and where the weight ends up."""

import math
from dataclasses import dataclass
from itertools import starmap
from typing import cast

import numpy as np
from markupsafe import Markup

from gbviz.board.board import IN_TAB, Action
from gbviz.board.derivation import Derivation
from gbviz.board.fit import Fit
from gbviz.board.methods import ADABOOST
from gbviz.board.tab import Contents, Tab, still
from gbviz.charts import markup, palette
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.charts.stage_lines import Line, StageLines
from gbviz.data.arrays import Floats, Integers, Mask
from gbviz.explain.arithmetic import lines, worked
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.ensembles.adaboost import AdaBoost, adaboost_rounds, reweigh
from gbviz.models.ensembles.bias_variance import through_stage
from gbviz.models.ensembles.ensemble import Ensemble
from gbviz.views.ensembles.charts.scores import percent
from gbviz.views.ensembles.charts.votes import votes_chart
from gbviz.views.ensembles.study import EnsemblesStudy, from_first_tree, remark

HEAVIEST = 0.05  # the share of rows that is watched where no label is known to be wrong


@dataclass(frozen=True, eq=False)
class Trail:
    """What the tab needs of each round: one entry per tree."""

    weights: Floats  # of the rows that are plotted, where 1 is the average
    wrong: Mask  # of the same rows
    n_wrong: Integers
    watched_weight: Floats  # the share that the flipped rows hold, or else the heaviest

    @property
    def nbytes(self) -> int:
        return self.weights.nbytes + self.wrong.nbytes


def trail(fit: Fit[Ensemble]) -> Trail:
    model, dataset = cast(AdaBoost, fit.model), fit.dataset
    n_rows, flipped = len(dataset.train.y), dataset.spoiled_rows

    def summary(weights: Floats, wrong: Mask) -> tuple[Floats, Mask, int, float]:
        watched = weights[:flipped] if flipped else np.sort(weights)[-_heaviest(n_rows) :]
        shown = n_rows * weights[:MAX_POINTS], wrong[:MAX_POINTS].copy()
        return *shown, int(wrong.sum()), watched.sum()

    def compute(progress: object) -> Trail:
        return Trail(*map(np.array, zip(*starmap(summary, model.rounds()), strict=True)))

    return fit.remember("weights", 1e-9 * len(model.votes) * (30_000 + 50 * n_rows), compute)


def _heaviest(n_rows: int) -> int:
    return math.ceil(HEAVIEST * n_rows)


def _open(study: EnsemblesStudy) -> Contents:
    settings, dataset = study.settings, study.dataset
    if not dataset.classes:
        another = Action(_("Use the circle data"), settings.table["data"].set_to("circle"), IN_TAB)
        text = _("AdaBoost votes between classes, but this target is a number.")
        return still(remark(text), controls=[another])
    fit = study.fit(ADABOOST)
    model, rounds, plane = cast(AdaBoost, fit.model), trail(fit), study.plane
    n_rows, n_flipped = len(dataset.train.y), dataset.spoiled_rows
    n_watched = n_flipped or _heaviest(n_rows)
    if n_flipped:
        burden = _("Weight on the flipped labels")
        message = _("The flipped labels are {rows} of the rows, and hold {weight} of the weight.")
    else:
        burden = _("Weight on the heaviest rows")
        message = _("The heaviest {rows} of the rows hold {weight} of the weight.")
    held = through_stage(np.r_[n_watched / n_rows, rounds.watched_weight], settings.n_estimators)
    even = Line(_("rows"), np.full_like(held, held[0]), palette.MUTED)
    drawn, top = [Line(_("weight"), held, palette.MODEL), even], 1.0 if held.max() > 0.5 else 0.5
    shares = StageLines(drawn, _("share"), (0.0, top), shares=True)

    def panels(stage: int) -> list[Panel]:
        m = min(stage, len(model.votes))
        traces = [
            *plane.outline(model.run.tree(m)),
            *plane.weighted_rows(rounds.weights[m - 1], ringed=rounds.wrong[m - 1]),
        ]
        title = _("Tree {n}: area = weight, ring = wrong").format(n=m)
        finding = message.format(rows=percent(held[0]), weight=percent(held[m]))
        return [
            Chart("weights", title, traces, plane.layout, title, 4),
            votes_chart(model.votes, m, settings.n_estimators),
            shares.at(stage, "burden", burden, 4, finding),
            _arithmetic(model, rounds, m, settings.adaboost_rate, finding),
        ]

    return Contents(from_first_tree(panels))


def ending(model: AdaBoost) -> str:
    """Why there are no more trees, if it was the fit itself that ended."""
    if model.errors[-1] == 0:
        return _("AdaBoost stopped: tree {n} makes no mistake.").format(n=len(model.votes))
    if model.votes[-1] == 0:
        return _("AdaBoost stopped: tree {n} is no better than a coin.").format(n=len(model.votes))
    return ""


def _heaviest_rows(weights: Floats, wrong: Mask, factor: float, total: float) -> Markup:
    """The new weight of one row that the tree gets wrong, and of one that it gets right."""
    equations = []
    for is_wrong, label in ((True, _("Row {n}, wrong")), (False, _("Row {n}, right"))):
        if len(rows := np.flatnonzero(wrong == is_wrong)):
            row = rows[weights[rows].argmax()]
            above = short(weights[row], 4) + f" × {short(factor, 4)}" * is_wrong
            after = short(weights[row] * factor**is_wrong / total, 4)
            sides = worked(f"{above} / {short(total, 4)}", after)
            equations.append((label.format(n=row + 1), sides))
    return lines(equations)


def _arithmetic(model: AdaBoost, rounds: Trail, m: int, rate: float, finding: str) -> Note:
    error, vote = model.errors[m - 1], model.votes[m - 1]
    title = _("The vote of tree {n}").format(n=m)
    if m == len(model.votes) and (reason := ending(model)):
        return Note("vote", markup.paragraph(reason), title)
    err = short(error, 4)
    mistakes = _("Rows that it gets wrong: {n}. Their weights add up to err = {err}.")
    formula = markup.sentence(
        _("vote = rate × ln {odds} = {rate} × ln {numbers} = {vote}"),
        odds=markup.fraction("1 − err", "err"),
        rate=short(rate),
        numbers=markup.fraction(f"1 − {err}", err),
        vote=markup.strong(short(vote, 4), palette.MODEL),
    )
    factor = math.exp(vote)
    total = 1 - error + error * factor
    after = _(
        "For the next tree, their weights are multiplied by exp({vote}) = {factor}. All weights "
        "then add up to 1 − {err} + {err} × {factor} = {total}, so each is divided by that."
    ).format(vote=short(vote, 4), factor=short(factor, 4), err=err, total=short(total, 4))
    weights = rounds.weights[m - 1] / model.run.data.features.shape[1]
    html = (
        markup.paragraph(mistakes.format(n=rounds.n_wrong[m - 1], err=err))
        + markup.paragraph(formula, "formula")
        + markup.paragraph(after)
        + _heaviest_rows(weights, rounds.wrong[m - 1], factor, total)
        + markup.paragraph(finding)
    )
    return Note("vote", html, title)


DERIVATION = Derivation(
    N_("The mathematics"),
    (
        N_(
            "Each tree T answers 0 or 1 and has a vote α. The class with more than half of all "
            "votes wins. That share is not a calibrated probability."
        ),
        r"\alpha_m = \nu \ln\frac{1 - \mathrm{err}_m}{\mathrm{err}_m} \qquad "
        r"w_i \leftarrow w_i\, e^{\alpha_m [T_m(x_i) \ne y_i]} \qquad "
        r"\frac{\sum_m \alpha_m T_m(x)}{\sum_m \alpha_m} > \frac12",
    ),
    (
        N_(
            "Many books halve the vote, and shrink the right rows as they grow the wrong ones. The "
            "weights and the predictions are the same. Gradient boosting generalizes the idea: "
            "these weights are the size of the exponential loss's gradient."
        ),
        "",
    ),
)
INSIDE_ADABOOST = Tab(
    "adaboost", N_("Inside AdaBoost"), _open, [DERIVATION], [adaboost_rounds, reweigh]
)
