"""The XGBoost page's board: one tree with its gains, the fit, the errors and two paths."""

from collections.abc import Callable
from dataclasses import replace

from markupsafe import Markup

from gbviz.board.board import MAIN, TABS, Action, Board, Control, Frame, View, controls
from gbviz.board.settings import Choice, Settings
from gbviz.charts import markup, palette
from gbviz.charts.curves import CurvesChart
from gbviz.charts.fit import fit_chart
from gbviz.charts.panels import Chart
from gbviz.charts.tree_diagram import constant_chart
from gbviz.data.built_in.xgboost_sets import TABLES
from gbviz.data.dataset import Dataset
from gbviz.explain.leaf import LEAF, NODE, lit_rows
from gbviz.language import N_, _
from gbviz.models.boosting.step import Step
from gbviz.views.shared import stages
from gbviz.views.shared.data import data_choice, data_controls, data_settings, load_data
from gbviz.views.shared.stages import MAX_DEPTH, MODEL_GROUP, TREE_CLASS
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.settings import (
    FOLDED,
    GAMMA,
    MODEL,
    REG_LAMBDA,
    STAGE,
    TIED_TO_DATA,
    example,
)
from gbviz.views.xgboost.study import Study, Tab, fitted_model
from gbviz.views.xgboost.tabs.additions import TOPIC, additions_tab
from gbviz.views.xgboost.tabs.grow import growth_tab
from gbviz.views.xgboost.tabs.leaves import leaves_tab
from gbviz.views.xgboost.tabs.objective import objective_tab
from gbviz.views.xgboost.tabs.penalties import TreePaths, penalties_tab
from gbviz.views.xgboost.tabs.pruning import pruning_tab
from gbviz.views.xgboost.tabs.questions import QUESTION, questions_tab
from gbviz.views.xgboost.trees import fate, gain_tree, ringed_fate

TAB_LIST: dict[str, tuple[str, Callable[[Study], Tab]]] = {
    "leaves": (N_("Leaves"), leaves_tab),
    "objective": (N_("Objective"), objective_tab),
    "grow": (N_("Grow a tree"), growth_tab),
    "penalties": (N_("Penalty paths"), penalties_tab),
    "pruning": (N_("Prune or stop"), pruning_tab),
    "additions": (N_("What XGBoost adds"), additions_tab),
    "why": (N_("Why…?"), questions_tab),
}
TAB = Choice(
    "tab", N_("Go deeper"), "leaves", {name: tab[0] for name, tab in TAB_LIST.items()},
    resets=(NODE.name,),
)  # fmt: skip


def load(settings: Settings) -> Dataset:
    """A table to check by hand is never resized."""
    return load_data(settings.but(rows=None) if settings.data in TABLES else settings)


def _data_controls(settings: Settings) -> tuple[Control, list[Control | Action]]:
    """The questions' tables stay out of the menu until one is in use."""
    choice = data_choice(settings)
    hidden = TABLES.keys() - {settings.data}
    listed = {name: title for name, title in (choice.options or {}).items() if name not in hidden}
    if settings.data not in TABLES:
        return replace(choice, options=listed), data_controls(settings)
    note = _("No rows are held out: validation repeats the training rows.")
    back = Action(_("Back to the defaults"), example(data=None))
    return replace(choice, options=listed, note=note), [back]


def _tree(study: Study, stage: int, step: Step | None) -> Chart:
    if step is None:
        return constant_chart(study.run.recipe.start[study.output], span=8)
    title = study.tree_name(stage)
    if step.tree.records["pruned"].any():
        title = _("{tree}. Dotted branches were grown, then pruned").format(tree=title)
    elif len(step.tree.nodes) == 1:
        reason = fate(step.tree.nodes[0], step.recipe.rules)
        title = _("{tree} made no split. {reason}").format(tree=title, reason=reason)
    return gain_tree(study, step.tree, title, 8, study.picks)


def _headline(study: Study, stage: int, step: Step | None) -> Markup:
    """The errors; or the fate of a node that was clicked, unless the open tab tells it."""
    index = study.picks.node
    if (
        step is None
        or index is None
        or index >= len(step.tree.nodes)
        or study.settings.tab == "grow"
    ):
        return stages.verdict(study.fitted.curves, stage)
    to_growth = markup.button(_("See it grow ↓"), "plain", tab="grow")
    told = ringed_fate(step.tree.nodes[index], step.recipe.rules)
    return told + " " + markup.strong(to_growth, palette.MODEL)


def draw(settings: Settings, dataset: Dataset) -> Board:
    study = Study(settings, dataset, fitted_model(settings, dataset))
    run, curves = study.run, study.fitted.curves
    prediction, errors = fit_chart(dataset, run, span=4), CurvesChart(curves, study.measure, span=4)
    paths, step_at = TreePaths(study), stages.stepper(run, study.output)
    tab = study.tab(TAB_LIST[settings.tab][1])

    def frame(stage: int) -> Frame:
        step = step_at(stage)
        charts = [
            _tree(study, stage, step),
            prediction.at(stage, extra=lit_rows(prediction, stage, step, study.picks)),
            paths.against_lambda(step),
            paths.against_gamma(stage, step),
            errors.at(stage),
        ]
        # Stage 0 has no tree, so there the tabs look ahead to the first.
        deeper = tab.panels(max(stage, 1), step or run.step(1, study.output))
        return Frame(_headline(study, stage, step), charts, deeper)

    choice, about_data = _data_controls(settings)
    in_tab = [control.setting for control in tab.controls if isinstance(control, Control)]
    return Board(
        lead=_("Boosting in which every leaf has to pay for itself."),
        controls=[
            choice,
            *stages.class_controls(settings, dataset, run),
            *(model_control(study, each, MAIN) for each in (REG_LAMBDA, GAMMA, MAX_DEPTH)),
            *(model_control(study, each, MODEL_GROUP) for each in FOLDED if each not in in_tab),
            *about_data,
            *controls(settings, TAB, place=TABS),
            *tab.controls,
        ],
        cursor=stages.stage_cursor(study.fitted, settings.stage, STAGE),
        frame=frame,
    )


DATA = data_settings(
    [*stages.REGRESSION_DATA, "switches", "gaps", "border", *stages.CLASSIFICATION_DATA, *TABLES],
    resets=TIED_TO_DATA,
)
SETTINGS = (*DATA, *MODEL, STAGE, TREE_CLASS, LEAF, NODE, TAB, TOPIC, QUESTION)
XGBOOST = View("xgboost", N_("XGBoost"), SETTINGS, load, draw)
