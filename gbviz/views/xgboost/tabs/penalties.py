"""Regularization paths: one tree against alpha, and the whole model, refitted, against gamma."""

from dataclasses import dataclass

import numpy as np

from gbviz.board.board import page_link
from gbviz.board.derivation import Derivation
from gbviz.board.effort import effort, shared_out
from gbviz.board.engines import fitted_run
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.explain.unknown import reason
from gbviz.language.numbers import short, significant
from gbviz.language.translation import N_, _
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.pruning import leaf_counts
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import staged_scores
from gbviz.models.boosting.step import Step
from gbviz.views.xgboost.charts.penalty_paths import TreePaths, leaves_of
from gbviz.views.xgboost.charts.tree_paths import refit_chart
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.study import XGBoostStudy

REFITS = 16


@dataclass(frozen=True)
class Refits:
    """The whole model at each of several gammas. Rows are gammas, and columns stages from 1."""

    gammas: Floats
    validation: Floats
    leaves: Floats

    @property
    def nbytes(self) -> int:
        return self.validation.nbytes + self.leaves.nbytes


def gamma_refits(study: XGBoostStudy) -> Refits:
    dataset, arguments = study.dataset, dict(study.fit.arguments)
    del arguments["gamma"]  # so moving gamma finds the refits in the cache

    def refit(data: Dataset, gamma: float) -> Run:
        return fitted_run(study.fit.method, data, {**arguments, "gamma": gamma}, None)

    def compute() -> Refits:
        spaced = np.geomspace(*study.scales.gamma_bounds, REFITS - 1)
        gammas, errors, leaves = [0.0, *(significant(gamma, 2) for gamma in spaced)], [], []
        seconds = REFITS * study.fit.seconds * (1 + dataset.folds)
        with effort(seconds, _("Use fewer trees or less depth.")) as progress:
            for gamma in shared_out(progress, gammas):
                run = refit(dataset, gamma)
                trials = [(refit(t, gamma) if dataset.folds else run, t) for t in dataset.trials()]
                errors.append(np.mean([staged_scores(r, *t.judged)[1:] for r, t in trials], axis=0))
                leaves.append(leaf_counts(run))
        return Refits(np.array(gammas), np.array(errors), np.array(leaves))

    return dataset.remember(("gamma refits", *sorted(arguments.items())), compute)


def _open(study: XGBoostStudy) -> Contents:
    paths, refits, axis = TreePaths(study), gamma_refits(study), study.gamma_axis
    last = study.run.n_estimators
    best = int(np.nan_to_num(refits.validation[:, -1], nan=np.inf).argmin())
    gamma = float(refits.gammas[best])
    finding = _(
        "At stage {n}, the best of these gammas is {gamma}: validation error {error}, against "
        "{free} at gamma 0."
    )
    advice = markup.sentence(
        finding,
        n=last,
        gamma=markup.strong(short(gamma)),
        error=markup.strong(short(refits.validation[best, -1]), palette.VALIDATION),
        free=short(refits.validation[0, -1]),
    )
    use = markup.button(_("Use gamma {gamma}").format(gamma=short(gamma)), gamma=gamma, stage=last)

    curves = {
        "leaves": (_("Refitted: leaves per tree"), refits.leaves, _("mean leaves"), palette.MODEL),
        "error": (
            _("Refitted: validation error"),
            refits.validation,
            study.measure,
            palette.VALIDATION,
        ),
    }
    elsewhere = _("See the same paths for coefficients, on the Ridge and lasso page →")

    def panels(stage: int, step: Step) -> list[Panel]:
        leaves = leaves_of(step)
        zeroed = _("Alpha is taken off |G|. It has set {zero} of this tree's {all} leaves to zero.")
        zero = sum(abs(leaf.sum_gradients) <= paths.rules.reg_alpha for leaf in leaves)
        told = zeroed.format(zero=zero if paths.rules.reg_alpha else 0, all=len(leaves))
        told = reason(step.unknown, Unknown.LEAF_FORMULA) or told
        return [
            paths.against_alpha(step),
            *(
                refit_chart(
                    f"refit-{name}", title, axis, refits.gammas, staged, stage, unit, colour
                )
                for name, (title, staged, unit, colour) in curves.items()
            ),
            Note("zeroed", markup.paragraph(told), span=4),
            Note("best-gamma", markup.paragraph(advice + " " + use), span=8),
            Note("coefficients", markup.paragraph(page_link(elsewhere, "ridge-lasso"))),
        ]

    return Contents(study.by_tree(panels), [model_control(study, "reg_alpha")])


DERIVATION = Derivation(
    N_("A leaf is ridge, or the lasso, on one constant"),
    (
        N_("For squared error, its w is fitted to the residuals r of its n rows. With lambda:"),
        r"\min_w \sum_i (r_i - w)^2 + \lambda w^2"
        r" \;\Rightarrow\; w = \frac{\sum_i r_i}{n + \lambda}",
    ),
    (
        N_("With alpha:"),
        r"\min_w \tfrac12 \sum_i (r_i - w)^2 + \alpha |w|"
        r" \;\Rightarrow\; |w| = \frac{\max(|\sum_i r_i| - \alpha,\ 0)}{n}",
    ),
)
PENALTY_PATHS = Tab("penalties", N_("Penalty paths"), _open, [DERIVATION])
