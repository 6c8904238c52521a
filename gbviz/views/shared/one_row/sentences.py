"""One row in words and numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from markupsafe import Markup

from gbviz.charts import marks, markup, palette
from gbviz.charts.picture import followed_class
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset
from gbviz.language.numbers import short
from gbviz.language.translation import _, ngettext
from gbviz.models.boosting.losses import Exponential, LogLoss
from gbviz.views.shared.one_row.choosing import Chosen
from gbviz.views.shared.one_row.columns import Column
from gbviz.views.shared.one_row.what_if import WhatIf
from gbviz.views.shared.stages import BoostedStudy

MAX_TERMS = 4
MAX_FEATURES = 4
_LINKS = {LogLoss: "1 / (1 + exp(−F))", Exponential: "1 / (1 + exp(−2F))"}


def fact(column: Column, x: Floats, name_letters: int = 30, value_letters: int = 30) -> str:
    value = marks.clipped(column.text(column.value(x)), value_letters)
    return f"{marks.clipped(column.name, name_letters)} = {value}"


def introduction(dataset: Dataset, row: Chosen, columns: Sequence[Column]) -> str:
    facts = [fact(column, row.x) for column in columns[:MAX_FEATURES]]
    if rest := len(columns) - len(facts):
        facts.append(ngettext("{n} other feature", "{n} other features", rest).format(n=rest))
    message = _("Row {n} has {features}. Its true {target} is {value}.")
    if row.held_out:
        message = _("Validation row {n} has {features}. Its true {target} is {value}.")
    told = message.format(
        n=row.number,
        features=", ".join(facts),
        target=dataset.target_name,
        value=dataset.classes[int(row.y)] if dataset.classes else short(row.y, 4),
    )
    if row.table and row.held_out and row.table.origins.has_second_file:
        told += " " + _("It is on line {n} of the second file.").format(n=row.line)
    return told


def _p(dataset: Dataset, k: int) -> str:
    name = (dataset.classes or ())[k]
    return f"p({marks.clipped(dataset.target_name, 30)} = {marks.clipped(name, 30)})"


def outcome(study: BoostedStudy[Any], asked: WhatIf, before: float, after: float) -> Markup:
    dataset, what = study.dataset, _("the prediction")
    if dataset.classes:
        what = _p(dataset, followed_class(dataset, study.output))
    message = _("With {changes}, {what} would be {after} instead of {before}.")
    if after == before:
        message = _("With {changes}, {what} would stay {after}.")
    digits = next((n for n in range(4, 10) if short(after, n) != short(before, n)), 4)
    told = markup.sentence(
        message,
        changes=", ".join(fact(asked.columns[j], asked.row) for j in sorted(asked.changes)),
        what=what,
        after=markup.strong(short(after, digits), palette.MODEL),
        before=short(before, digits),
    )
    return markup.paragraph(told + " " + _("All below is for the changed row."))


def about_base(study: BoostedStudy[Any]) -> str:
    told = _("The base value is F when no feature is known. The bars are SHAP values.")
    if not (dataset := study.dataset).classes:
        return told
    raised = _p(dataset, followed_class(dataset, study.output))
    return told + " " + _("A higher F raises {p}.").format(p=raised)


def _term(value: float) -> str:
    return f" {'−' if value < 0 else '+'} {short(abs(value), 4)}"


def sum_of_steps(study: BoostedStudy[Any], raw: Floats) -> Markup:
    """F0 and the steps that lead to the last of `raw`."""
    stage, text, tidy = len(raw) - 1, "F = ", study.run.data.tidy
    if stage:
        listed = stage if stage <= MAX_TERMS else MAX_TERMS - 1
        text += short(raw[0], 4) + "".join(map(_term, tidy(np.diff(raw[: listed + 1]))))
        if listed < stage:
            rest = _("(trees {first} to {last})").format(first=listed + 1, last=stage)
            text += f"{_term(tidy(raw[-1] - raw[listed]))} {rest}"
        text += " = "
    return markup.paragraph(text + markup.strong(short(raw[-1], 4), palette.MODEL), "formula")


def probability(study: BoostedStudy[Any], raw: Floats, actual: int) -> Markup:
    """That of the class whose trees are shown, and that of the row's own class."""
    dataset, loss = study.dataset, study.run.recipe.loss
    p, followed = loss.probabilities(raw)[:, 0], followed_class(dataset, study.output)
    formula = f"{_p(dataset, followed)} = {_LINKS.get(type(loss), 'softmax(F)')} = "
    html = markup.paragraph(
        formula + markup.strong(short(p[followed], 4), palette.MODEL), "formula"
    )
    if actual == followed:
        return html
    own = markup.sentence(
        _("Its true class has {p} = {value}."), p=_p(dataset, actual), value=short(p[actual], 4)
    )
    if len(raw) > 1:
        own += " " + markup.button(_("Follow that class"), tree_class=actual)
    return html + markup.paragraph(own)
