"""The leaves tab: every leaf's numbers, and the Taylor parabola over one leaf's true loss."""

from collections.abc import Callable

from markupsafe import Markup

from gbviz.charts import markup, palette
from gbviz.charts.leaf_table import leaf_table
from gbviz.charts.panels import Panel
from gbviz.explain.leaf import leaf_panels
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.boosting.step import Leaf, Step
from gbviz.views.xgboost.study import Study, Tab
from gbviz.views.xgboost.trees import tidy


def leaves_tab(study: Study) -> Tab:
    rules, rate = study.run.recipe.rules, study.settings.learning_rate
    above = "t(G)" if rules.reg_alpha else "G"
    columns: dict[str, Callable[[Leaf], float]] = {
        "G": lambda leaf: tidy(study, leaf.G),
        "H": lambda leaf: leaf.H,
        f"w = −{above} / (H + λ)": lambda leaf: tidy(study, leaf.value),
        _("Step = {rate} × w").format(rate=short(rate, 6)): lambda leaf: tidy(study, leaf.step),
    }

    def formula(step: Step, leaf: Leaf) -> Markup:
        if rules.min_child_weight > leaf.H and not leaf.value:
            return markup.paragraph(_("w = 0, because H is below the least H in a child."))
        shrunk = tidy(study, -leaf.value * (leaf.H + rules.reg_lambda))
        written = markup.sentence(
            "w = −{symbols} = −{numbers} = {w}",
            symbols=markup.fraction(above, "H + λ"),
            numbers=markup.fraction(
                short(shrunk, 4), f"{short(leaf.H, 4)} + {short(rules.reg_lambda)}"
            ),
            w=markup.strong(short(tidy(study, leaf.value), 4), palette.MODEL),
        )
        told = _(
            "That is the bottom of the Taylor parabola, whose slope at 0 is G and whose curvature "
            "is H + λ."
        )
        if rules.reg_alpha:
            told = _("t(G) is G = {G}, moved towards 0 by alpha = {alpha}.")
            told = told.format(G=short(tidy(study, leaf.G), 4), alpha=short(rules.reg_alpha))
        return markup.paragraph(written, "formula") + markup.paragraph(told)

    def panels(stage: int, step: Step) -> list[Panel]:
        title = _("{tree}: pick a leaf by its letter").format(tree=study.tree_name(stage))
        position = study.picks.leaf_position(step.tree) or 0
        return [
            *leaf_panels(step, position, study.dataset, formula, _("leaf value w")),
            leaf_table(step, title, study.names, columns, pickable=True),
        ]

    return Tab(panels)
