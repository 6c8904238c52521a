"""The formulas that finish a tree: pruning, and the value of each leaf."""

from markupsafe import Markup

from gbviz.charts import markup
from gbviz.explain.arithmetic import in_full, indexed, lines, remark, rule, worked
from gbviz.explain.leaf_value import leaf_rule_in_letters, leaf_rule_in_numbers
from gbviz.explain.stop import fate, is_weak
from gbviz.language.translation import _, ngettext
from gbviz.models.boosting.step import Leaf
from gbviz.views.by_hand.calculation import Calculation, Working
from gbviz.views.by_hand.pictures import tree_sketch


def pruning(calc: Calculation, stage: int) -> Working:
    tree, gamma = calc.steps[stage].tree, calc.run.recipe.rules.gamma
    grown = sorted(
        (i for i in tree.in_order if tree.nodes[i].left), key=lambda i: -tree.nodes[i].depth
    )
    rows = []
    for index in grown:
        node = tree.nodes[index]
        weak = is_weak(node, calc.run.recipe.rules)
        if not node.splits:
            result: str = markup.strong(_("pruned"))
        else:
            result = _("stays, for a split below it") if weak else _("stays")
        test = f"{calc.write(node.gain)} {'<' if weak else '≥'} {in_full(gamma)}"
        rows.append((calc.best_question(stage, index), calc.rows_at(stage, index), test, result))
    table = markup.table([_("Question"), _("Holds"), _("Gain against gamma"), _("Result")], rows, 2)
    paper = remark(
        _(
            "This is the library's rule. The XGBoost paper halves the gain and subtracts gamma, "
            "which for the first split gives {half} − {gamma}. To prune alike, the paper's gamma "
            "must be half the library's."
        ),
        half=calc.write(tree.nodes[0].gain / 2),
        gamma=in_full(gamma),
    )
    cut = sum(not tree.nodes[index].splits for index in grown)
    idea = ngettext(
        "From the bottom up, each split must pay its price. {n} is removed.",
        "From the bottom up, each split must pay its price. {n} are removed.",
        cut,
    )
    return Working(
        _("Pruning"),
        idea.format(n=cut)
        if cut
        else _("Each split must pay its price, or lead to one that does."),
        rule(_("A split stays if gain ≥ gamma, or if a split below it stays.")) + table + paper,
        tree_sketch(calc, stage, tree.in_order, pruned=True),
    )


def _leaf_line(calc: Calculation, stage: int, leaf: Leaf) -> Markup:
    step = calc.steps[stage]
    quotient = leaf_rule_in_numbers(step, leaf, calc.write, terms=True)
    value, why = calc.write(leaf.value), fate(step.tree.nodes[leaf.node], step.recipe.rules)
    if leaf.value == 0 and calc.write(leaf.G) != "0":  # the libraries refuse to divide
        return worked(value) + _aside(_("The sum of h is too small, so this leaf adds nothing."))
    return worked(quotient, value) + _aside(f"{calc.rows_at(stage, leaf.node)}. {why}")


def _aside(text: str) -> Markup:
    return Markup(' <span class="aside">{}</span>').format(text)


def leaf_values(calc: Calculation, stage: int) -> Working:
    if calc.is_xgboost:
        idea = _("Each leaf steps against its gradients, and λ shortens the step.")
    elif calc.classifies:
        idea = _("Dividing by h turns residuals, which are probabilities, into a step in log-odds.")
    else:
        idea = _("The best single correction for a leaf is the mean of its residuals.")
    step = calc.steps[stage]
    numbers = lines(
        (markup.leaf_badge(position), _leaf_line(calc, stage, leaf))
        for position, leaf in enumerate(step.leaves)
    )
    return Working(
        _("Leaf values"),
        idea,
        rule(indexed(calc.leaf_letter, stage), leaf_rule_in_letters(step.recipe)) + numbers,
        tree_sketch(calc, stage, step.tree.in_order, pruned=True, valued=True),
    )
