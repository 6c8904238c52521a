"""The Boosting page's board: its controls, its four charts and its headline."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from markupsafe import Markup

from gbviz.board.board import Board, Control, Frame
from gbviz.board.tab import behind_more
from gbviz.board.view import View
from gbviz.charts import markup
from gbviz.charts.curves import CurvesChart
from gbviz.charts.fit import fit_chart
from gbviz.charts.panels import Chart
from gbviz.charts.picks import ROW_SETTING
from gbviz.charts.tree_diagram import Wording, constant_chart, tree_chart
from gbviz.explain.leaf import leaf_in_words
from gbviz.explain.leaf_value import leaf_line
from gbviz.explain.question import question
from gbviz.explain.unknown import notices
from gbviz.language.numbers import short
from gbviz.language.translation import N_, _
from gbviz.models.boosting.step import Step
from gbviz.models.trees.nodes import Stop
from gbviz.views.boosting.charts.residuals import ResidualsChart
from gbviz.views.boosting.settings import BoostingSettings
from gbviz.views.boosting.study import LOSSES_WITH_LEVEL, BoostingStudy, loss_name, suitable_losses
from gbviz.views.boosting.tabs.algorithm import ALGORITHM
from gbviz.views.boosting.tabs.all_stages import ALL_STAGES, SUM
from gbviz.views.boosting.tabs.loss import LOSS
from gbviz.views.boosting.tabs.split import SPLIT
from gbviz.views.shared.data import data_choice, data_controls, load_data
from gbviz.views.shared.importance.tab import IMPORTANCE
from gbviz.views.shared.leaves_tab import LEAVES
from gbviz.views.shared.one_row.tab import ONE_ROW
from gbviz.views.shared.predictions_tab import PREDICTIONS
from gbviz.views.shared.probability.tab import PROBABILITY
from gbviz.views.shared.sealed_tab import SEALED
from gbviz.views.shared.stages import MODEL_GROUP, trees_control
from gbviz.views.shared.surface_tab import SURFACE
from gbviz.views.shared.tuning.compare import compare_tab
from gbviz.views.shared.tuning.grid import tune_tab
from gbviz.views.shared.tuning.pin import Pinned, pin_action, pin_notices
from gbviz.views.shared.verdict import verdict


def _loss_controls(study: BoostingStudy) -> list[Control]:
    asked, labels = study.settings.loss, BoostingSettings.loss.options
    name, note = loss_name(study.settings, study.dataset), ""
    if asked and asked != name:
        note = _("“{loss}” does not suit this data.").format(loss=_(labels[asked]))
    options = {key: _(labels[key]) for key in suitable_losses(study.dataset)}
    level = study.controls("alpha") if name in LOSSES_WITH_LEVEL else []
    return [study.control("loss", value=name, options=options, note=note), *level]


def _more_controls(study: BoostingStudy) -> list[Control]:
    few, stopping = _("{idle} of {all} trees have too few rows to split."), ""
    last = study.run.n_estimators
    if last < study.settings.n_estimators and not study.fit.stages_asked:
        stopping = _("Stopped after tree {last}; stage {best} was the best.")
        stopping = stopping.format(last=last, best=study.fit.position)
    elif study.settings.early_stopping_rounds:
        stopping = _("The trees ran out before it could stop them.")
    notes = {
        "subsample": "",
        "min_samples_split": study.idle_trees(Stop.FEW_ROWS, few),
        "min_samples_leaf": study.idle_trees(Stop.SMALL_CHILD, few),
        "early_stopping_rounds": stopping,
    }
    return [study.control(name, MODEL_GROUP, note=note) for name, note in notes.items()]


def _tree(study: BoostingStudy, stage: int, step: Step | None) -> Chart:
    if step is None:
        return constant_chart(study.start)
    tidy = step.data.tidy
    wording = Wording(
        fork=lambda node: [question(node, study.dataset)],
        leaf=lambda node: [short(tidy(node.value), 2 if abs(node.value) < 1 else 3)],
        leaf_lines=1,
    )
    title = _("Tree {n}, with each leaf value γ").format(n=stage)
    if len(study.dataset.classes or ()) > 2:
        title = study.tree_name(stage)
    if not step.tree.nodes[0].splits:
        title = _("Tree {n} made no split, so it is a single leaf").format(n=stage)
        return tree_chart(step.tree, title, wording, picks=study.picks)
    chart = tree_chart(step.tree, title, wording, picks=study.picks)
    return replace(chart, hint=_("Click a leaf or a fork"))


def _picked(study: BoostingStudy, step: Step | None) -> Markup:
    """A line about each thing that was clicked, since its tab may be closed or out of sight."""
    picks, tab, parts = study.picks, study.settings.tab or study.default_tab, []

    def part(text: Markup | str, home: str, setting: str) -> Markup:
        explain = markup.button(_("Explain below"), tab=home) if tab != home else ""
        return Markup(" ").join([text, explain, markup.button(_("Clear"), **{setting: None})])

    if picks.leaf:
        position = picks.leaf_position(step.tree) if step else None
        text: str = _("This stage has no leaf {letter}.").format(letter=picks.leaf)
        if step and position is not None:
            leaf = step.leaves[position]
            words = leaf_in_words(step, leaf, study.dataset)
            text = Markup(" ").join([markup.leaf_badge(position), words, leaf_line(step, leaf)])
        parts.append(part(text, "leaves", "leaf"))
    if picks.node is not None and tab != "split":
        parts.append(part(_("A fork is picked."), "split", "node"))
    if picks.row is not None and tab != "row":
        number = study.dataset.train_numbers.of(picks.row)
        parts.append(part(_("Row {n} is picked.").format(n=number), "row", "row"))
    return Markup("<br>") + Markup(" ").join(parts) if parts else Markup()


def frames(
    study: BoostingStudy,
    headline: Callable[[int], Markup],
    errors: Callable[[int], Chart],
    pinned: Pinned | None = None,
) -> Callable[[int], Frame]:
    dataset, run = study.dataset, study.run
    picture = fit_chart(dataset, run, pick=ROW_SETTING, threshold=study.settings.threshold)
    residuals = ResidualsChart(dataset, run, study.output, study.picks)

    def frame(stage: int) -> Frame:
        step = study.step(stage)
        fit = study.prediction(picture, stage, pinned.outline(stage) if pinned else [])
        charts = [fit, residuals.at(stage, step), errors(stage), _tree(study, stage, step)]
        return Frame(headline(stage) + _picked(study, step), charts)

    return frame


def draw(study: BoostingStudy) -> Board:
    pinned, planned = Pinned.beside(study), study.settings.n_estimators
    other = pinned.fit.curves if pinned else None
    curves = CurvesChart(study.fit.curves, study.measure, pinned=other, planned=planned)
    return Board(
        lead=_("Each small tree corrects what the trees before it still get wrong."),
        controls=[
            data_choice(study, bins=True),
            *study.controls("learning_rate", "max_depth"),
            trees_control(study),
            *_loss_controls(study),
            *study.class_controls,
            *_more_controls(study),
            *study.weight_controls(MODEL_GROUP),
            *data_controls(study),
            pin_action(study),
        ],
        cursor=study.cursor,
        frame=frames(study, partial(verdict, study.fit), curves.at, pinned),
        notices=notices(study.run.unknown) + pin_notices(study),
    )


TUNABLE = ("learning_rate", "max_depth", "min_samples_leaf", "subsample")
COMPARE = compare_tab(BoostingSettings, (*TUNABLE, "loss"))
TUNE = tune_tab(BoostingSettings, TUNABLE)
TABS = (
    SUM, SURFACE, LEAVES, SPLIT, ONE_ROW, PROBABILITY, COMPARE, SEALED, PREDICTIONS,
    *behind_more(IMPORTANCE, ALL_STAGES, LOSS, TUNE, ALGORITHM),
)  # fmt: skip
PAGE = View("", N_("Boosting"), BoostingSettings, load_data, BoostingStudy, draw, TABS, ["fit"])
