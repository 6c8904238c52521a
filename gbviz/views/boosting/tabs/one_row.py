"""How one row's prediction comes about, tree by tree."""

import numpy as np
from markupsafe import Markup

from gbviz.board.board import IN_TAB
from gbviz.board.tab import Contents, Tab
from gbviz.charts import marks, markup, palette
from gbviz.charts.panels import Note, Panel
from gbviz.charts.picture import followed_class, probability_title
from gbviz.data.arrays import Floats
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.losses import Exponential, LogLoss
from gbviz.views.boosting.charts.one_row import Journey, Waterfall
from gbviz.views.boosting.study import BoostingStudy

MAX_TERMS = 4
MAX_FEATURES = 4


def _signed(value: float) -> str:
    return f" {'−' if value < 0 else '+'} {short(abs(value), 4)}"


def _sum(raw: Floats) -> Markup:
    """F0 and the steps that lead to the last of `raw`."""
    stage, text = len(raw) - 1, "F = "
    if stage:
        listed = stage if stage <= MAX_TERMS else MAX_TERMS - 1
        text += short(raw[0], 4) + "".join(map(_signed, np.diff(raw[: listed + 1])))
        if listed < stage:
            rest = _("(trees {first} to {last})").format(first=listed + 1, last=stage)
            text += f"{_signed(raw[-1] - raw[listed])} {rest}"
        text += " = "
    return text + markup.strong(short(raw[-1], 4), palette.MODEL)


def _introduction(study: BoostingStudy, row: int) -> str:
    dataset = study.dataset
    x, y = dataset.train.X[row], dataset.train.y[row]
    pairs = zip(dataset.feature_names[:MAX_FEATURES], x, strict=False)
    facts = [f"{marks.clipped(name, 30)} = {short(value, 4)}" for name, value in pairs]
    return _("Row {n} has {features}. Its true {target} is {value}.").format(
        n=row + 1,
        features=", ".join(facts + ["…"] * (len(x) > MAX_FEATURES)),
        target=dataset.target_name,
        value=dataset.classes[int(y)] if dataset.classes else short(y, 4),
    )


def _open(study: BoostingStudy) -> Contents:
    run, dataset, output, row = study.run, study.dataset, study.output, study.picks.row or 0
    loss, target = run.recipe.loss, float(run.data.targets[output, row])
    staged = np.concatenate(list(run.staged_blocks(run.data.features[:, [row]].copy())))
    raw = prediction = staged[:, output, 0]
    axis_title, bounds = dataset.target_name, None
    if dataset.classes:
        followed = followed_class(dataset, output)
        with np.errstate(all="ignore"):
            prediction = loss.probabilities(staged)[:, followed, 0]
        axis_title, bounds = probability_title(dataset, followed), (-0.05, 1.05)
    tame = slice(study.fit.curves.diverged_at)  # what a diverged run does later has no scale
    journey = Journey(prediction, target, axis_title, bounds or marks.padded(raw[tame], [target]))
    waterfall = Waterfall(raw, marks.padded(raw[tame], share=0.15))
    introduction = markup.paragraph(_introduction(study, row))
    link = {LogLoss: "1 / (1 + exp(−F))", Exponential: "1 / (1 + exp(−2F))"}.get(type(loss))

    def panels(stage: int) -> list[Panel]:
        with np.errstate(all="ignore"):
            html = introduction + markup.paragraph(_sum(raw[: stage + 1]), "formula")
        if dataset.classes:
            p = markup.strong(short(prediction[stage], 4), palette.MODEL)
            html += markup.paragraph(f"p = {link or 'softmax(F)'} = " + p, "formula")
        return [Note("row", html), journey.at(stage), waterfall.at(stage)]

    ticks = list(range(1, min(len(dataset.train.y), marks.MAX_POINTS) + 1))
    return Contents(panels, [study.control("row", IN_TAB, value=row + 1, ticks=ticks)])


ONE_ROW = Tab("row", N_("One row"), _open)
