"""The formulas that go down the table: the start, the derivatives, the update and the error."""

import numpy as np
from markupsafe import Markup

from gbviz.charts.markup import fraction, leaf_badge
from gbviz.explain.arithmetic import (
    added,
    in_full,
    indexed,
    lines,
    name_rows,
    remark,
    row_lines,
    rule,
    statement,
    term,
    worked,
)
from gbviz.language.translation import _
from gbviz.views.by_hand.calculation import Calculation, Working


def _given_start(calc: Calculation, base_score: float) -> Working:
    given, name = in_full(base_score), _("base score")
    letters, numbers = rule("F₀", name), statement("F₀", given)
    idea = _("Every row starts from the same guess: the base score that you chose.")
    if calc.classifies:
        letters = rule("F₀", "ln " + fraction(name, f"1 − {name}"))
        odds = fraction(given, f"1 − {given}")
        numbers = statement("F₀", "ln " + odds, calc.write(calc.raw[0, 0]))
        idea = _("Every row starts with the probability {p} of “{label}”, written as a log-odds.")
        idea = idea.format(p=given, label=calc.positive_class)
    return Working(_("First guess"), idea, letters + numbers)


def start(calc: Calculation, stage: int) -> Working:
    if calc.base_score is not None:
        return _given_start(calc, calc.base_score)
    y, result = calc.dataset.train.y, calc.write(calc.raw[0, 0])
    if classes := calc.dataset.classes:
        idea = _("Every row starts from the same guess: the log-odds of “{label}”.")
        ones, zeros = (_("rows with “{label}”").format(label=label) for label in classes[::-1])
        letters = "ln " + fraction(ones, zeros)
        counts = fraction(str(np.count_nonzero(y)), str(np.count_nonzero(y == 0)))
        numbers, idea = statement("F₀", "ln " + counts, result), idea.format(label=classes[1])
    else:
        idea = _("Every row starts from the same guess: the mean of “{name}”.")
        letters = fraction(_("sum of y"), _("number of rows"))
        sums = (fraction(text, str(len(y))) for text in (added(calc.targets), in_full(y.sum())))
        numbers, idea = statement("F₀", *sums, result), idea.format(name=calc.dataset.target_name)
    why = remark(_("No other constant has a lower loss. The trees will correct it row by row."))
    return Working(_("First guess"), idea, rule("F₀", letters) + numbers + why)


def probability(calc: Calculation, stage: int) -> Working:
    def sigmoid(exponent: str) -> Markup:
        return fraction("1", Markup("1 + e<sup>{}</sup>").format(exponent))

    # Rows with the same F share a line.
    rows: dict[str, list[int]] = {}
    for row, text in enumerate(calc.write_all(-calc.raw[stage])):
        rows.setdefault(text, []).append(row)
    numbers = lines(
        (name_rows(same), worked(sigmoid(text), calc.write(calc.predictions[stage, same[0]])))
        for text, same in rows.items()
    )
    idea = _("F is a log-odds. The sigmoid turns it into the probability of “{label}”.")
    return Working(
        _("Probability"),
        idea.format(label=calc.positive_class),
        rule(indexed("p", stage), sigmoid("−" + indexed("F", stage))) + numbers,
    )


def _differences(firsts: list[str], seconds: list[str], results: list[str]) -> Markup:
    rows = zip(firsts, seconds, results, strict=True)
    return row_lines(worked(f"{first} − {term(second)}", result) for first, second, result in rows)


def residuals(calc: Calculation, stage: int) -> Working:
    before, g = calc.write_all(calc.predictions[stage - 1]), calc.steps[stage].derivatives[0]
    letters = rule(indexed("r", stage), f"y − {calc.prediction_name(stage - 1)}")
    numbers = _differences(calc.targets, before, calc.write_all(-g))
    idea = _("What each row still lacks. The next tree learns this, not y.")
    return Working(_("Residuals"), idea, letters + numbers)


def gradients(calc: Calculation, stage: int) -> Working:
    before, g = calc.write_all(calc.predictions[stage - 1]), calc.steps[stage].derivatives[0]
    letters = rule(indexed("g", stage), f"{calc.prediction_name(stage - 1)} − y")
    numbers = _differences(before, calc.targets, calc.write_all(g))
    idea = _("The slope of each row's loss: the residual, with its sign reversed.")
    return Working(_("Gradients"), idea, letters + numbers)


def hessians(calc: Calculation, stage: int) -> Working:
    title, name = _("Hessians"), indexed("h", stage)
    if not calc.classifies:
        why = remark(_("The loss ½ (y − F)² has the slope F − y, and that has the slope 1."))
        idea = _("Squared error bends equally everywhere, so a sum of h just counts rows.")
        return Working(title, idea, rule(name, "1") + why)
    before = calc.write_all(calc.predictions[stage - 1])
    results = calc.write_all(calc.steps[stage].derivatives[1])
    numbers = row_lines(
        worked(f"{p} × (1 − {p})", result) for p, result in zip(before, results, strict=True)
    )
    p = calc.prediction_name(stage - 1)
    idea = _("How sharply each row's loss bends. A leaf divides by the sum of these.")
    return Working(title, idea, rule(name, f"{p} × (1 − {p})") + numbers)


def update(calc: Calculation, stage: int) -> Working:
    rate, leaves = in_full(calc.run.recipe.learning_rate), calc.steps[stage].leaves

    def line(row: int, position: int) -> Markup:
        leaf, before = leaves[position], calc.write(calc.raw[stage - 1, row])
        return leaf_badge(position) + " " + worked(
            f"{before} + {rate} × {term(calc.write(leaf.value))}",
            added([before, calc.write(leaf.step)]),
            calc.write(calc.raw[stage, row]),
        )  # fmt: skip

    rate_name = _("learning rate")
    letters = f"{indexed('F', stage - 1)} + {rate_name} × {indexed(calc.leaf_letter, stage)}"
    numbers = row_lines(line(*pair) for pair in enumerate(calc.leaf_positions(stage)))
    idea = _("Each row moves by its leaf's value, times the learning rate.")
    return Working(_("Update"), idea, rule(indexed("F", stage), letters) + numbers)


def _mean_loss(calc: Calculation, stage: int) -> Markup:
    y, guesses, error = calc.dataset.train.y, calc.predictions[stage], calc.errors[stage]
    if calc.classifies:
        chances = calc.write_all(np.where(y == 1, guesses, 1 - guesses))
        terms = " ".join(f"− ln\N{NO-BREAK SPACE}{chance}" for chance in chances)
    else:
        terms = " + ".join(f"{term(miss)}²" for miss in calc.write_all(y - guesses))
    count = str(len(y))
    total = calc.write(error * len(y))
    return worked(fraction(terms, count), fraction(total, count), calc.write(error))


def error(calc: Calculation, stage: int) -> Working:
    if calc.classifies:
        title, each = _("Log loss"), _("sum of −ln(probability of the row's own class)")
    else:
        title, each = _("Mean squared error"), _("sum of (y − F)²")
    before, after = calc.write_all(calc.errors[stage - 1 : stage + 1])
    if before == after:
        idea = _("With this tree it stays at {after}.")
    elif calc.errors[stage] < calc.errors[stage - 1]:
        idea = _("With this tree it falls from {before} to {after}.")
    else:
        idea = _("With this tree it rises from {before} to {after}: the step overshoots.")
    numbers = lines((calc.prediction_name(m), _mean_loss(calc, m)) for m in (stage - 1, stage))
    fall = len(calc.targets) * (calc.errors[stage - 1] - calc.errors[stage])
    gains = [node.gain for node in calc.steps[stage].tree.nodes if node.splits]
    if gains and fall > 0 and not calc.classifies:
        numbers += remark(
            _(
                "The sum of squares falls by {fall}. This tree's gains add up to {gain}, "
                "whatever its learning rate."
            ),
            fall=calc.write(fall),
            gain=calc.write(sum(gains)),
        )
    letters = rule(title, fraction(each, _("number of rows")))
    return Working(title, idea.format(before=before, after=after), letters + numbers)


def whole_model(calc: Calculation, stage: int) -> Working:
    moves = [
        [step.leaves[position].step for position in calc.leaf_positions(m)]
        for m, step in calc.steps.items()
    ]
    terms = np.transpose([calc.raw[0], *moves])
    numbers = row_lines(
        worked(added(calc.write_all(own)), calc.write(total))
        for own, total in zip(terms, calc.raw[stage], strict=True)
    )
    rate = in_full(calc.run.recipe.learning_rate)
    values = [indexed(calc.leaf_letter, m) for m in calc.steps]
    letters = rule(indexed("F", stage), added(["F₀", *(f"{rate} × {v}" for v in values)]))
    idea = _("A prediction is the first guess plus one step from each tree.")
    return Working(_("The whole model"), idea, letters + numbers)
