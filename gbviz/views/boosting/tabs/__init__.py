"""The tabs beneath the four charts. Each prepares itself once, then follows the cursor."""

from collections.abc import Callable

from gbviz.board.board import IN_TAB, TABS, Control, controls
from gbviz.charts import markup
from gbviz.charts.leaf_table import leaf_table
from gbviz.charts.marks import MAX_POINTS
from gbviz.charts.panels import Note, Panel
from gbviz.explain.leaf import ROW, leaf_panels, start_panels
from gbviz.explain.split import split_panels
from gbviz.language import N_, _
from gbviz.models.boosting.losses import (
    AbsoluteError,
    Exponential,
    Huber,
    LogLoss,
    Quantile,
    SquaredError,
)
from gbviz.models.boosting.step import Step
from gbviz.views.boosting import formulas
from gbviz.views.boosting.charts.history import LeafHistory, ResidualHistory
from gbviz.views.boosting.charts.loss_shapes import LossShapes
from gbviz.views.boosting.charts.sum_of_trees import SumOfTrees
from gbviz.views.boosting.pin import Pinned
from gbviz.views.boosting.settings import LOSS, SWEEP, TAB, THRESHOLD
from gbviz.views.boosting.study import Shown, loss_name
from gbviz.views.boosting.tabs.compare import sweep_panels
from gbviz.views.boosting.tabs.one_row import row_panels
from gbviz.views.boosting.tabs.probability import probability_panels

Tab = Callable[[int, Step | None], list[Panel]]

_CHARACTERS = {
    "squared_error": N_("A row pulls as hard as it is far off, so one outlier can drag a leaf."),
    "absolute_error": N_("Every row pulls equally hard: only the sign of its residual counts."),
    "huber": N_("Squared error nearby and absolute error far off, so an outlier's pull is capped."),
    "quantile": N_("Rows above the model pull with alpha, and rows below it with 1 − alpha."),
    "log_loss": N_("A row pulls with y − p, which never exceeds 1, however wrong the model is."),
    "exponential": N_("AdaBoost's loss: the pull of a wrong row grows without limit."),
}


def tab_options(shown: Shown) -> dict[str, str]:
    hidden = () if shown.dataset.classes else ("probability",)
    return {name: _(label) for name, label in TAB.options.items() if name not in hidden}


def open_tab(shown: Shown) -> str:
    if shown.settings.tab in tab_options(shown):
        return str(shown.settings.tab)
    if shown.picks.leaf:
        return "leaves"
    if shown.picks.node is not None:
        return "split"
    return "leaves" if shown.picks.row is None else "row"


def tab_controls(shown: Shown) -> list[Control]:
    tab, dataset = open_tab(shown), shown.dataset
    own = []
    if tab == "row":
        ticks = list(range(1, min(len(dataset.train.y), MAX_POINTS) + 1))
        own = [Control(ROW, (shown.picks.row or 0) + 1, IN_TAB, ticks)]
    elif tab == "probability" and len(dataset.classes or ()) == 2:
        own = controls(shown.settings, THRESHOLD, place=IN_TAB)
    elif tab == "compare":
        own = controls(shown.settings, SWEEP, place=IN_TAB)
    return [Control(TAB, tab, TABS, options=tab_options(shown)), *own]


def prepare_tab(shown: Shown, pinned: Pinned | None) -> Tab:
    names, node = shown.dataset.feature_names, shown.picks.node
    match open_tab(shown):
        case "leaves":
            return _leaves(shown)
        case "split":
            return lambda stage, step: split_panels(shown.run, stage, step, node, names)
        case "row":
            return _by_stage(row_panels(shown))
        case "stages":
            return _stages(shown)
        case "loss":
            return _loss(shown)
        case "probability":
            return _by_stage(probability_panels(shown))
        case "compare":
            return _compare(shown, pinned)
    return lambda stage, step: []  # the page's script typesets the algorithm


def _by_stage(panels: Callable[[int], list[Panel]]) -> Tab:
    return lambda stage, step: panels(stage)


def _leaves(shown: Shown) -> Tab:
    run, dataset, columns = shown.run, shown.dataset, formulas.leaf_columns(shown.run)

    def panels(stage: int, step: Step | None) -> list[Panel]:
        if step is None:
            return start_panels(run, shown.output, formulas.start_formula(run, shown.output))
        position = shown.picks.leaf_position(step.tree)
        title = _("The leaves of tree {n}. Click a letter to see why it has its value")
        table = leaf_table(
            step, title.format(n=stage), dataset.feature_names, columns, pickable=True
        )
        if position is None:
            return [table]
        explained = leaf_panels(step, position, dataset, formulas.leaf_formula, _("leaf value γ"))
        return [*explained, table]

    return panels


def _stages(shown: Shown) -> Tab:
    arguments = shown.dataset, shown.run, shown.output
    terms, residuals = SumOfTrees(*arguments), ResidualHistory(*arguments)
    leaves = LeafHistory(shown.run, shown.output, shown.fitted.curves.diverged_at)
    return lambda stage, step: [terms.at(stage), residuals.at(stage), leaves.at(stage)]


def _loss(shown: Shown) -> Tab:
    name, alpha = loss_name(shown.settings, shown.dataset), shown.settings.alpha
    family = {
        "squared_error": SquaredError(),
        "absolute_error": AbsoluteError(),
        "huber": Huber(alpha),
        "quantile": Quantile(alpha),
    }
    if shown.dataset.classes:
        family = {"log_loss": LogLoss(), "exponential": Exponential()}
    labelled = {_(LOSS.options[key]): loss for key, loss in family.items()}
    shapes = LossShapes(shown.run, labelled, _(LOSS.options[name]))
    note = Note("loss", markup.paragraph(_(_CHARACTERS[name])))
    return lambda stage, step: [note, *shapes.at(step)]


def _compare(shown: Shown, pinned: Pinned | None) -> Tab:
    sweep = sweep_panels(shown)
    hint = _("To compare any two runs, press “Pin this run” and then change a setting.")
    unpinned = [Note("pin", markup.paragraph(hint, "aside"))]
    return lambda stage, step: [*sweep(stage), *(pinned.panels(stage) if pinned else unpinned)]
