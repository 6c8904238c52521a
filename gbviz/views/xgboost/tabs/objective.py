"""The objective tab: what this tree costs, term by term."""

from markupsafe import Markup

from gbviz.board.board import IN_TAB
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.language import _
from gbviz.language.numbers import short
from gbviz.models.boosting.objective import Objective, node_score, objectives, row_losses
from gbviz.models.boosting.step import Step
from gbviz.views.xgboost.charts.objective_bars import TERM_COLOURS, objective_chart
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.settings import REG_ALPHA
from gbviz.views.xgboost.study import Study, Tab
from gbviz.views.xgboost.tabs.penalties import most_leaves


def _terms(step: Step, own: Objective, before: float) -> Markup:
    rules, leaves = step.recipe.rules, [step.tree.nodes[index] for index in step.tree.leaves]
    squares, sizes = sum(n.value * n.value for n in leaves), sum(abs(n.value) for n in leaves)
    rows = [
        (_("training loss"), "Σ L(y, F + w)", ""),
        (_("gamma term"), "½ gamma × T", f"½ × {short(rules.gamma)} × {len(leaves)}"),
        (_("lambda term"), "½ λ × Σw²", f"½ × {short(rules.reg_lambda)} × {short(squares, 4)}"),
        (_("alpha term"), "α × Σ|w|", f"{short(rules.reg_alpha)} × {short(sizes, 4)}"),
    ]
    cells = [
        (markup.strong(name, colour), formula, numbers, short(value, 4))
        for (name, formula, numbers), value, colour in zip(rows, own, TERM_COLOURS, strict=True)
    ]
    total = (markup.strong(_("objective")), "", "", markup.strong(short(sum(own), 4)))
    table = markup.table([_("Term"), _("Formula"), _("Here"), _("Value")], [*cells, total], left=2)

    scores = sum(node_score(leaf, rules) for leaf in leaves)
    structure = own.leaf_price - scores / 2
    score = _(
        "Structure score = −½ Σ {G}² / (H + λ) + ½ gamma × T = −½ × {scores} + {price} = "
        "{structure}."
    )
    foreseen = _(
        "So from a loss of {before} before this tree, XGBoost expects an objective of {after}."
    )
    numbers = {
        "G": "t(G)" if rules.reg_alpha else "G",
        "scores": short(scores, 4),
        "price": short(own.leaf_price, 4),
        "structure": markup.strong(short(structure, 4)),
        "before": short(before, 4),
        "after": markup.strong(short(before + structure, 4)),
    }
    if step.loss.classifies:
        aside = _(
            "It sees only the Taylor parabola, so its figure may differ from the true one above."
        )
    else:
        aside = _("L = ½ (y − F)² is its own Taylor parabola, so the two figures agree.")
    told = markup.sentence(f"{score} {foreseen}", **numbers)
    return table + markup.paragraph(told) + markup.paragraph(aside, "aside")


def objective_tab(study: Study) -> Tab:
    most = most_leaves(study)
    start = float(row_losses(study.run.step(1, study.output), 0.0).sum())
    top = 1.2 * (start + study.run.recipe.rules.gamma / 2) or 1.0

    def panels(stage: int, step: Step) -> list[Panel]:
        whole = study.unpruned.tree(stage, step)
        sizes = objectives(step, whole, study.unpruned.prices(whole))
        leaves = len(step.tree.leaves)
        terms = _terms(step, sizes[leaves - 1], float(row_losses(step, 0.0).sum()))
        title = _("{tree}: T leaves with values w").format(tree=study.tree_name(stage))
        return [objective_chart(sizes, leaves, most, top), Note("terms", terms, title, span=6)]

    return Tab(panels, [model_control(study, REG_ALPHA, IN_TAB)])
