"""The Boosting page's board: its controls, its four charts and its headline."""

import numpy as np
from markupsafe import Markup

from gbviz.board.board import Action, Board, Control, Frame, View, controls
from gbviz.board.settings import Number, Settings
from gbviz.charts import marks, markup
from gbviz.charts.curves import CurvesChart
from gbviz.charts.fit import fit_chart
from gbviz.charts.panels import Chart
from gbviz.charts.picks import ROW_SETTING
from gbviz.charts.tree_diagram import Wording, constant_chart, question, tree_chart
from gbviz.data.dataset import Dataset
from gbviz.explain.leaf import lit_rows, read_picks
from gbviz.language import N_, _
from gbviz.language.numbers import short
from gbviz.models.boosting.step import Step
from gbviz.models.trees.nodes import Stop
from gbviz.views.boosting import formulas, study, tabs
from gbviz.views.boosting.charts.residuals import ResidualsChart
from gbviz.views.boosting.pin import Pinned, pin_action, read_pin
from gbviz.views.boosting.settings import (
    ALPHA,
    EARLY_STOPPING,
    LOSS,
    MIN_SAMPLES_LEAF,
    MIN_SAMPLES_SPLIT,
    SETTINGS,
    SUBSAMPLE,
)
from gbviz.views.boosting.study import Shown
from gbviz.views.shared import stages
from gbviz.views.shared.data import data_controls
from gbviz.views.shared.stages import LEARNING_RATE, MAX_DEPTH, MODEL_GROUP, N_ESTIMATORS
from gbviz.views.spoiling import load_spoiled, spoiling_controls


def _has_stopped(shown: Shown) -> bool:
    return bool(shown.run.n_estimators < shown.settings.n_estimators)


def _loss_controls(shown: Shown) -> list[Control]:
    settings, dataset = shown.settings, shown.dataset
    name, note = study.loss_name(settings, dataset), ""
    if settings.loss not in (None, name):
        note = _("“{loss}” does not suit this data.").format(loss=_(LOSS.options[settings.loss]))
    options = {key: _(LOSS.options[key]) for key in study.suitable_losses(dataset)}
    level = controls(settings, ALPHA) if name in study.LOSSES_WITH_LEVEL else []
    return [Control(LOSS, name, options=options, note=note), *level]


def _more_controls(shown: Shown) -> list[Control]:
    settings, run = shown.settings, shown.run

    def limit(setting: Number, stop: Stop) -> Control:
        idle = np.count_nonzero(run.nodes["stop"][run.roots] == stop)
        note = _("{idle} of {all} trees have too few rows to split.")
        note = note.format(idle=idle, all=run.roots.size) if idle else ""
        return Control(setting, settings[setting.name], MODEL_GROUP, note=note)

    stopping = ""
    if _has_stopped(shown):
        stopping = _("Stopped after tree {last}; stage {best} was the best.").format(
            last=run.n_estimators, best=shown.fitted.curves.best_stage
        )
    elif settings.early_stopping_rounds:
        stopping = _("The trees ran out before it could stop them.")
    return [
        *controls(settings, SUBSAMPLE, place=MODEL_GROUP),
        limit(MIN_SAMPLES_SPLIT, Stop.FEW_ROWS),
        limit(MIN_SAMPLES_LEAF, Stop.SMALL_CHILD),
        Control(EARLY_STOPPING, settings.early_stopping_rounds, MODEL_GROUP, note=stopping),
    ]


def _controls(shown: Shown) -> list[Control | Action]:
    settings, dataset = shown.settings, shown.dataset
    return [
        stages.tree_data_choice(settings, dataset),
        *controls(settings, LEARNING_RATE, MAX_DEPTH, N_ESTIMATORS),
        *_loss_controls(shown),
        *stages.class_controls(settings, dataset, shown.run),
        *_more_controls(shown),
        *data_controls(settings),
        *spoiling_controls(settings, dataset),
        pin_action(settings),
        *tabs.tab_controls(shown),
    ]


def _tree(shown: Shown, stage: int, step: Step | None) -> Chart:
    if step is None:
        return constant_chart(shown.run.recipe.start[shown.output])
    wording = Wording(
        fork=lambda node: [question(node, shown.dataset.feature_names)],
        leaf=lambda node: [short(node.value, 2 if abs(node.value) < 1 else 3)],
        leaf_lines=1,
    )
    title = _("Tree {n}, with each leaf value γ. Click a leaf or a fork").format(n=stage)
    if len(classes := shown.dataset.classes or ()) > 2:
        title = _("Tree {n} of class {name}. Click a leaf or a fork")
        title = title.format(n=stage, name=marks.clipped(classes[shown.output]))
    if not step.tree.nodes[0].splits:
        title = _("Tree {n} made no split, so it is a single leaf").format(n=stage)
    return tree_chart(step.tree, title, wording, picks=shown.picks)


def _picked(shown: Shown, step: Step | None) -> Markup:
    """A line about each thing that was clicked, since its tab may be closed or out of sight."""
    picks, tab, parts = shown.picks, tabs.open_tab(shown), []

    def part(text: Markup | str, home: str, setting: str) -> Markup:
        explain = markup.button(_("Explain below"), tab=home) if tab != home else ""
        return Markup(" ").join([text, explain, markup.button(_("Clear"), **{setting: None})])

    if picks.leaf:
        position = picks.leaf_position(step.tree) if step else None
        text: str = _("This stage has no leaf {letter}.").format(letter=picks.leaf)
        if step and position is not None:
            line = formulas.leaf_line(step, step.leaves[position])
            text = markup.leaf_badge(position) + " " + line
        parts.append(part(text, "leaves", "leaf"))
    if picks.node is not None and tab != "split":
        parts.append(part(_("A fork is picked."), "split", "node"))
    if picks.row is not None and tab != "row":
        parts.append(part(_("Row {n} is picked.").format(n=picks.row + 1), "row", "row"))
    return Markup("<br>") + Markup(" ").join(parts) if parts else Markup()


def draw(settings: Settings, dataset: Dataset) -> Board:
    fitted = study.fit(settings, dataset)
    run, picks = fitted.run, read_picks(settings, dataset)
    shown = Shown(settings, dataset, fitted, stages.output_of(settings, run), picks)
    pinned_settings, notices = read_pin(settings)
    pinned = Pinned.beside(shown, pinned_settings) if pinned_settings else None

    prediction = fit_chart(dataset, run, pick=ROW_SETTING, threshold=settings.threshold)
    residuals = ResidualsChart(dataset, run, output=shown.output, picks=picks)
    curves = CurvesChart(
        fitted.curves,
        stages.measure_name(run),
        pinned=pinned.fitted.curves if pinned else None,
        planned=settings.n_estimators,
    )
    step_at, tab = stages.stepper(run, shown.output), tabs.prepare_tab(shown, pinned)

    def frame(stage: int) -> Frame:
        step = step_at(stage)
        extra = lit_rows(prediction, stage, step, picks) + (pinned.outline(stage) if pinned else [])
        charts = [
            prediction.at(stage, extra=extra),
            residuals.at(stage, step),
            curves.at(stage),
            _tree(shown, stage, step),
        ]
        headline = stages.verdict(fitted.curves, stage) + _picked(shown, step)
        return Frame(headline, charts, tab(stage, step))

    # Early stopping keeps the best stage, so that is where the cursor then rests.
    resting = fitted.curves.best_stage if _has_stopped(shown) else None
    return Board(
        lead=_("Each small tree corrects what the trees before it still get wrong."),
        controls=_controls(shown),
        cursor=stages.stage_cursor(fitted, resting if settings.stage is None else settings.stage),
        frame=frame,
        notices=notices,
    )


BOOSTING = View("", N_("Boosting"), SETTINGS, load_spoiled, draw)
