"""What the tree under the cursor would be at other penalties, from its G, H and gains."""

from gbviz.charts import markup
from gbviz.charts.marks import Range
from gbviz.charts.panels import Chart, Note, Panel
from gbviz.explain.unknown import instead
from gbviz.language.translation import _
from gbviz.models.boosting.objective import leaf_values
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.step import Step
from gbviz.models.trees.tree import TreeNode
from gbviz.views.xgboost.charts.tree_paths import PenaltyAxis, leaf_count_chart, leaf_path_chart
from gbviz.views.xgboost.settings import XGBoostSettings
from gbviz.views.xgboost.study import XGBoostStudy

LAMBDA_BOUNDS = (0.1, XGBoostSettings.reg_lambda.high)


def leaves_of(step: Step | None) -> list[TreeNode]:
    return [step.tree.nodes[index] for index in step.tree.leaves] if step else []


def most_leaves(study: XGBoostStudy) -> int:
    return min(2**study.settings.max_depth, len(study.dataset.train.y))


def _value_bounds(study: XGBoostStudy) -> Range:
    return -1.15 * study.scales.value, 1.15 * study.scales.value


class TreePaths:
    """At stage 0 they are empty."""

    def __init__(self, study: XGBoostStudy) -> None:
        self.study, self.rules = study, study.run.recipe.rules
        self.lambdas = PenaltyAxis(_("lambda"), LAMBDA_BOUNDS, self.rules.reg_lambda)

    def _unless_unknown(self, chart: Chart) -> Panel:
        """A path of w needs the G and H that gave it."""
        why = instead(self.study.run.unknown, Unknown.LEAF_FORMULA)
        return (
            Note(f"no {chart.id}", markup.paragraph(why, "aside"), chart.title, chart.span)
            if why
            else chart
        )

    def against_lambda(self, step: Step | None) -> Panel:
        axis, rules = self.lambdas, self.rules
        values = leaf_values(leaves_of(step), axis.grid, rules.reg_alpha, rules.min_child_weight)
        title = _("Lambda shrinks these leaves")
        chart = leaf_path_chart("lambda-path", title, axis, values, _value_bounds(self.study))
        return self._unless_unknown(chart)

    def against_alpha(self, step: Step) -> Panel:
        rules = self.rules
        axis = PenaltyAxis(_("alpha"), self.study.scales.alpha_bounds, rules.reg_alpha)
        values = leaf_values(leaves_of(step), rules.reg_lambda, axis.grid, rules.min_child_weight)
        title = _("Alpha sets leaves to zero")
        chart = leaf_path_chart("alpha-path", title, axis, values, _value_bounds(self.study))
        return self._unless_unknown(chart)

    def against_gamma(self, stage: int, step: Step | None) -> Chart:
        study, unpruned = self.study, self.study.unpruned
        prices = list(unpruned.prices(unpruned.tree(stage, step)).values()) if step else []
        lowest = self.rules.gamma if Unknown.PRUNED in study.run.unknown else 0.0
        return leaf_count_chart(
            study.gamma_axis, prices, len(leaves_of(step)), most_leaves(study), lowest
        )
