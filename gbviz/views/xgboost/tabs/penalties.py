"""Regularization paths. Those of one tree follow from its G, H and gains; the rest need refits."""

from dataclasses import dataclass

import numpy as np

from gbviz.board.board import IN_TAB
from gbviz.board.effort import effort
from gbviz.charts import markup, palette
from gbviz.charts.marks import Range
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.data.arrays import Floats
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.boosting.objective import leaf_values
from gbviz.models.boosting.pruning import leaf_counts
from gbviz.models.boosting.scores import staged_scores
from gbviz.models.boosting.step import Step
from gbviz.models.boosting.xgboost import fit_xgboost
from gbviz.models.trees.tree import TreeNode
from gbviz.views.shared import stages
from gbviz.views.xgboost.charts.tree_paths import (
    PenaltyAxis,
    leaf_count_chart,
    leaf_path_chart,
    refit_chart,
)
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.settings import REG_ALPHA, REG_LAMBDA
from gbviz.views.xgboost.study import Study, Tab, fit_arguments

LAMBDA_BOUNDS = (0.1, REG_LAMBDA.high)
REFITS = 16


def _leaves(step: Step | None) -> list[TreeNode]:
    return [step.tree.nodes[index] for index in step.tree.leaves] if step else []


def most_leaves(study: Study) -> int:
    return min(2**study.settings.max_depth, len(study.dataset.train.y))


def _value_bounds(study: Study) -> Range:
    return -1.15 * study.scales.value, 1.15 * study.scales.value


class TreePaths:
    """What the tree under the cursor would be at other penalties. At stage 0 they are empty."""

    def __init__(self, study: Study) -> None:
        self.study, self.rules = study, study.run.recipe.rules
        self.lambdas = PenaltyAxis(_("lambda"), LAMBDA_BOUNDS, self.rules.reg_lambda)

    def against_lambda(self, step: Step | None) -> Chart:
        axis, rules = self.lambdas, self.rules
        values = leaf_values(_leaves(step), axis.grid, rules.reg_alpha, rules.min_child_weight)
        title = _("Lambda shrinks these leaves")
        return leaf_path_chart("lambda-path", title, axis, values, _value_bounds(self.study))

    def against_alpha(self, step: Step) -> Chart:
        rules = self.rules
        axis = PenaltyAxis(_("alpha"), self.study.scales.alpha_bounds, rules.reg_alpha)
        values = leaf_values(_leaves(step), rules.reg_lambda, axis.grid, rules.min_child_weight)
        title = _("Alpha sets leaves to zero")
        return leaf_path_chart("alpha-path", title, axis, values, _value_bounds(self.study))

    def against_gamma(self, stage: int, step: Step | None) -> Chart:
        study, unpruned = self.study, self.study.unpruned
        prices = list(unpruned.prices(unpruned.tree(stage, step)).values()) if step else []
        return leaf_count_chart(study.gamma_axis, prices, len(_leaves(step)), most_leaves(study))


@dataclass(frozen=True)
class Refits:
    """The whole model at each of several gammas. Rows are gammas, and columns stages from 1."""

    gammas: Floats
    validation: Floats
    leaves: Floats

    @property
    def nbytes(self) -> int:
        return self.validation.nbytes + self.leaves.nbytes


def gamma_refits(study: Study) -> Refits:
    dataset, arguments = study.dataset, fit_arguments(study.settings, study.dataset)
    del arguments["gamma"]  # so moving gamma finds the refits in the cache

    def compute() -> Refits:
        spaced = np.geomspace(*study.scales.gamma_bounds, REFITS - 1)
        gammas, errors, leaves = [0.0, *(float(short(gamma, 2)) for gamma in spaced)], [], []
        features = study.run.data.reader.read(dataset.held_out.X)
        targets = study.run.recipe.loss.targets(dataset.held_out.y)
        seconds = REFITS * stages.estimated_seconds(dataset, arguments)
        with effort(seconds, _("Use fewer trees or less depth.")) as progress:
            for gamma in gammas:
                run = fit_xgboost(*dataset.train, **arguments, gamma=gamma)
                errors.append(staged_scores(run, features, targets)[1:])
                leaves.append(leaf_counts(run))
                if progress:
                    progress(len(errors) / REFITS)
        return Refits(np.array(gammas), np.array(errors), np.array(leaves))

    return dataset.remember(("gamma refits", *sorted(arguments.items())), compute)


def penalties_tab(study: Study) -> Tab:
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

    def panels(stage: int, step: Step) -> list[Panel]:
        leaves = _leaves(step)
        zeroed = _("Alpha is taken off |G|. It has set {zero} of this tree's {all} leaves to zero.")
        zero = sum(abs(leaf.sum_gradients) <= paths.rules.reg_alpha for leaf in leaves)
        told = zeroed.format(zero=zero if paths.rules.reg_alpha else 0, all=len(leaves))
        curves = (
            (
                "refit-leaves",
                _("Refitted: leaves per tree"),
                refits.leaves,
                _("mean leaves"),
                palette.MODEL,
            ),
            (
                "refit-error",
                _("Refitted: validation error"),
                refits.validation,
                study.measure,
                palette.VALIDATION,
            ),
        )
        return [
            paths.against_alpha(step),
            *(
                refit_chart(name, title, axis, refits.gammas, staged, stage, measure, colour)
                for name, title, staged, measure, colour in curves
            ),
            Note("zeroed", markup.paragraph(told), span=4),
            Note("best-gamma", markup.paragraph(advice + " " + use), span=8),
        ]

    return Tab(panels, [model_control(study, REG_ALPHA, IN_TAB)])
