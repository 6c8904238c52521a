"""The XGBoost page's board: one tree with its gains, the fit, the errors and two paths."""

from dataclasses import replace

from markupsafe import Markup

from gbviz.board.board import MAIN, Action, Board, Control, Frame
from gbviz.board.tab import Tab, behind_more
from gbviz.board.view import View
from gbviz.charts import markup, palette
from gbviz.charts.curves import CurvesChart
from gbviz.charts.fit import fit_chart
from gbviz.charts.panels import Chart
from gbviz.charts.picks import ROW_SETTING
from gbviz.charts.tree_diagram import constant_chart
from gbviz.data.built_in.xgboost_sets import TABLES
from gbviz.explain.stop import fate
from gbviz.explain.unknown import notices
from gbviz.language.translation import N_, _
from gbviz.models.boosting.step import Step
from gbviz.views.shared.data import data_choice, data_controls
from gbviz.views.shared.importance.tab import IMPORTANCE
from gbviz.views.shared.leaves_tab import LEAVES
from gbviz.views.shared.one_row.tab import ONE_ROW
from gbviz.views.shared.predictions_tab import PREDICTIONS
from gbviz.views.shared.probability.tab import PROBABILITY
from gbviz.views.shared.sealed_tab import SEALED
from gbviz.views.shared.stages import MODEL_GROUP
from gbviz.views.shared.surface_tab import SURFACE
from gbviz.views.shared.tuning.compare import compare_tab
from gbviz.views.shared.tuning.grid import tune_tab
from gbviz.views.shared.tuning.pin import Pinned, pin_action, pin_notices
from gbviz.views.shared.verdict import verdict
from gbviz.views.xgboost.charts.penalty_paths import TreePaths
from gbviz.views.xgboost.controls import model_control
from gbviz.views.xgboost.settings import ARGUMENTS, FOLDED, XGBoostSettings, example
from gbviz.views.xgboost.study import XGBoostStudy, load
from gbviz.views.xgboost.tabs.additions import ADDITIONS
from gbviz.views.xgboost.tabs.grow import GROW
from gbviz.views.xgboost.tabs.objective import OBJECTIVE
from gbviz.views.xgboost.tabs.penalties import PENALTY_PATHS
from gbviz.views.xgboost.tabs.pruning import PRUNING
from gbviz.views.xgboost.tabs.questions import WHY
from gbviz.views.xgboost.trees import gain_tree, ringed_fate


def _data_controls(study: XGBoostStudy) -> tuple[Control, list[Control | Action]]:
    """The questions' tables stay out of the menu until one is in use."""
    settings, choice = study.settings, data_choice(study)
    hidden = TABLES.keys() - {settings.data}
    listed = {name: title for name, title in (choice.options or {}).items() if name not in hidden}
    if settings.data not in TABLES:
        return replace(choice, options=listed), data_controls(study)
    note = _("No rows are held out: validation repeats the training rows.")
    back = Action(_("Back to the defaults"), example(data=None))
    return replace(choice, options=listed, note=note), [back]


def _tree(study: XGBoostStudy, stage: int, step: Step | None) -> Chart:
    if step is None:
        return constant_chart(study.start, span=8)
    title = study.tree_name(stage)
    if step.tree.records["pruned"].any():
        title = _("{tree}. Dotted branches were grown, then pruned").format(tree=title)
    elif len(step.tree.nodes) == 1:
        reason = fate(step.tree.nodes[0], step.recipe.rules)
        title = _("{tree} made no split. {reason}").format(tree=title, reason=reason)
    return gain_tree(study, step.tree, title, 8, study.picks)


def _headline(study: XGBoostStudy, stage: int, step: Step | None) -> Markup:
    """The errors; or the fate of a node that was clicked, unless the open tab tells it."""
    index = study.picks.node
    if (
        step is None
        or index is None
        or index >= len(step.tree.nodes)
        or study.settings.tab == "grow"
    ):
        return verdict(study.fit, stage)
    to_growth = markup.button(_("See it grow ↓"), "plain", tab="grow")
    told = ringed_fate(step.tree.nodes[index], step.recipe.rules)
    return told + " " + markup.strong(to_growth, palette.MODEL)


def draw(study: XGBoostStudy) -> Board:
    pick = ROW_SETTING if study.settings.tab == ONE_ROW.name else None
    picture = fit_chart(study.dataset, study.run, 4, pick=pick, threshold=study.settings.threshold)
    paths = TreePaths(study)
    pinned = Pinned.beside(study)
    other = pinned.fit.curves if pinned else None
    errors = CurvesChart(study.fit.curves, study.measure, pinned=other, span=4)

    def frame(stage: int) -> Frame:
        step = study.step(stage)
        charts = [
            _tree(study, stage, step),
            study.prediction(picture, stage, pinned.outline(stage) if pinned else []),
            paths.against_lambda(step),
            paths.against_gamma(stage, step),
            errors.at(stage),
        ]
        return Frame(_headline(study, stage, step), charts)

    choice, about_data = _data_controls(study)
    return Board(
        lead=_("Boosting in which every leaf has to pay for itself."),
        controls=[
            choice,
            *study.class_controls,
            *(
                model_control(study, name, MODEL_GROUP if name in FOLDED else MAIN)
                for name in ARGUMENTS
            ),
            *study.weight_controls(MODEL_GROUP),
            *about_data,
            pin_action(study),
        ],
        cursor=study.cursor,
        frame=frame,
        notices=[*notices(study.run.unknown), *pin_notices(study)],
    )


OWN_LEAVES = replace(
    LEAVES, derivations=OBJECTIVE.derivations, source=OBJECTIVE.source, textbook=OBJECTIVE.textbook
)
TUNABLE = (
    "learning_rate", "max_depth", "reg_lambda", "gamma", "reg_alpha", "min_child_weight",
    "subsample", "colsample_bytree",
)  # fmt: skip
TUNING = compare_tab(XGBoostSettings, TUNABLE), tune_tab(XGBoostSettings, TUNABLE)
TABS: tuple[Tab[XGBoostStudy], ...] = (
    OWN_LEAVES, SURFACE, OBJECTIVE, GROW, ONE_ROW, PENALTY_PATHS, PRUNING, SEALED, PREDICTIONS,
    *behind_more(IMPORTANCE, PROBABILITY, ADDITIONS, *TUNING, WHY),
)  # fmt: skip
PAGE = View("xgboost", N_("XGBoost"), XGBoostSettings, load, XGBoostStudy, draw, TABS, ["fit"])
