"""The objective tab: what this tree costs, term by term."""

from functools import partial

from markupsafe import Markup

from gbviz.board.derivation import Derivation
from gbviz.board.tab import Contents, Tab
from gbviz.charts import markup
from gbviz.charts.panels import Note, Panel
from gbviz.explain.unknown import reason, require
from gbviz.language.numbers import denoised, short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.objective import Objective, node_score, objectives, row_losses
from gbviz.models.boosting.origin import Unknown
from gbviz.models.boosting.step import Step
from gbviz.models.trees.splitting import leaf_weight, structure_score
from gbviz.views.xgboost.charts.objective_bars import TERM_COLOURS, objective_chart
from gbviz.views.xgboost.charts.penalty_paths import most_leaves
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.study import XGBoostStudy


def _terms(step: Step, own: Objective, start: float) -> Markup:
    """`start` is the loss before the first tree."""
    rules, leaves = step.recipe.rules, [step.tree.nodes[index] for index in step.tree.leaves]
    values = [step.data.tidy(leaf.value) for leaf in leaves]
    squares, sizes = sum(w * w for w in values), sum(map(abs, values))
    tidy = partial(denoised, scale=start)
    before = tidy(float(row_losses(step, 0.0).sum()))
    rows = [
        (_("training loss"), "Σ L(y, F + w)", ""),
        (_("gamma term"), "½ gamma × T", f"½ × {short(rules.gamma)} × {len(leaves)}"),
        (_("lambda term"), "½ λ × Σw²", f"½ × {short(rules.reg_lambda)} × {short(squares, 4)}"),
        (_("alpha term"), "α × Σ|w|", f"{short(rules.reg_alpha)} × {short(sizes, 4)}"),
    ]
    cells = [
        (markup.strong(name, colour), formula, numbers, short(tidy(value), 4))
        for (name, formula, numbers), value, colour in zip(rows, own, TERM_COLOURS, strict=True)
    ]
    total = (markup.strong(_("objective")), "", "", markup.strong(short(tidy(sum(own)), 4)))
    table = markup.table([_("Term"), _("Formula"), _("Here"), _("Value")], [*cells, total], left=2)

    scores = tidy(sum(node_score(leaf, rules) for leaf in leaves))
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
        "after": markup.strong(short(tidy(before + structure), 4)),
    }
    if step.loss.classifies:
        aside = _(
            "It sees only the Taylor parabola, so its figure may differ from the true one above."
        )
    else:
        aside = _("L = ½ (y − F)² is its own Taylor parabola, so the two figures agree.")
    told = markup.sentence(f"{score} {foreseen}", **numbers)
    return table + markup.paragraph(told) + markup.paragraph(aside, "aside")


def _open(study: XGBoostStudy) -> Contents:
    require(study.run.unknown, Unknown.LEAF_FORMULA)
    most = most_leaves(study)
    why = reason(study.run.unknown, Unknown.PRUNED)
    start = float(row_losses(study.run.step(1, study.output), 0.0).sum())
    top = 1.2 * (start + study.run.recipe.rules.gamma / 2) or 1.0

    def panels(stage: int, step: Step) -> list[Panel]:
        whole = study.unpruned.tree(stage, step)
        sizes = objectives(step, whole, study.unpruned.prices(whole))
        leaves = len(step.tree.leaves)
        terms = _terms(step, sizes[leaves - 1], start)
        title = _("{tree}: T leaves with values w").format(tree=study.tree_name(stage))
        html = terms + markup.paragraph(why, "aside") if why else terms
        return [objective_chart(sizes, leaves, most, top), Note("terms", html, title, span=6)]

    return Contents(study.by_tree(panels), [model_control(study, "reg_alpha")])


DERIVATION = Derivation(
    N_("Where w and the structure score come from"),
    (
        N_(
            "A new tree has T leaves with values w. XGBoost looks for the tree with the "
            "lowest objective:"
        ),
        r"\sum_i L(y_i,\ F_i + w_{\text{leaf}(i)}) + \frac{\text{gamma}}{2}\,T"
        r" + \frac{\lambda}{2}\sum_j w_j^2 + \alpha\sum_j |w_j|",
    ),
    (
        N_("Replace each row's loss by its Taylor parabola, with slope g and curvature h:"),
        r"L(y_i,\ F_i + w) \approx L(y_i, F_i) + g_i\,w + \tfrac12 h_i\,w^2",
    ),
    (
        N_(
            "The rows of a leaf share one w, so only their sums G and H matter. Without "
            "alpha, each leaf adds:"
        ),
        r"G_j\,w_j + \tfrac12 (H_j + \lambda)\,w_j^2 + \frac{\text{gamma}}{2}",
    ),
    (
        N_("This parabola is lowest where its slope is zero:"),
        r"G_j + (H_j + \lambda)\,w_j = 0 \quad\Rightarrow\quad w_j = -\frac{G_j}{H_j + \lambda}",
    ),
    (
        N_(
            "Put that w back in. What remains is the structure score, which rates a tree's "
            "shape; lower is better:"
        ),
        r"-\frac12 \sum_j \frac{G_j^2}{H_j + \lambda} + \frac{\text{gamma}}{2}\,T",
    ),
    (
        N_("A split turns one leaf into two, so it lowers the score when:"),
        r"\frac{G_L^2}{H_L + \lambda} + \frac{G_R^2}{H_R + \lambda}"
        r" - \frac{(G_L + G_R)^2}{H_L + H_R + \lambda} > \text{gamma}",
    ),
    (
        N_(
            "With alpha, G gives way to t(G) throughout. Gamma here is the library's, which "
            "is twice the paper's."
        ),
        r"t(G) = \operatorname{sign}(G)\,\max(|G| - \alpha,\ 0)",
    ),
)
OBJECTIVE = Tab(
    "objective",
    N_("Objective"),
    _open,
    [DERIVATION],
    [leaf_weight, structure_score],
    textbook=["xgboost_leaf", "xgboost_gain"],
)
