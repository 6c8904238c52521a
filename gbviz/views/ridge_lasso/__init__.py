"""The Ridge and lasso page. Each tab has a module, and all of them follow the one alpha cursor."""

from collections.abc import Callable
from dataclasses import replace

from gbviz.board.board import MAIN, TABS, Action, Board, Control, Frame, View, controls
from gbviz.board.effort import CannotDraw
from gbviz.board.settings import Settings
from gbviz.charts import markup
from gbviz.charts.panels import Note
from gbviz.data.dataset import Dataset
from gbviz.language import N_, _
from gbviz.views.ridge_lasso.overview import Overview
from gbviz.views.ridge_lasso.settings import (
    ALPHA,
    AXIS,
    CV,
    DEGREE,
    JUNK,
    L1_RATIO,
    PENALTY,
    SCORING,
    SETTINGS,
    STANDARDIZE,
    TAB,
)
from gbviz.views.ridge_lasso.study import Study, Tab
from gbviz.views.ridge_lasso.tabs import (
    bias,
    boosting,
    choose,
    compare,
    descent,
    eigenvalues,
    geometry,
    shrinkage,
    twins,
    units,
)
from gbviz.views.shared.data import data_choice, data_controls, load_data

MAX_JUNK_CELLS = 1_000_000
MODEL_GROUP = N_("More model settings")

OPEN_TAB: dict[str, Callable[[Study], Tab]] = {
    "choose": choose.tab,
    "compare": compare.tab,
    "bias": bias.tab,
    "geometry": geometry.tab,
    "shrinkage": shrinkage.tab,
    "descent": descent.tab,
    "eigenvalues": eigenvalues.tab,
    "units": units.tab,
    "twins": twins.tab,
    "boosting": boosting.tab,
}


def load(settings: Settings) -> Dataset:
    if settings.data == "houses" and (settings.rows or 0) * settings.junk > MAX_JUNK_CELLS:
        message = _("Rows × junk columns may be at most {n}. Use fewer of either.")
        raise CannotDraw(message.format(n=MAX_JUNK_CELLS))
    return load_data(settings)


def draw(settings: Settings, dataset: Dataset) -> Board:
    study = Study(settings, dataset)
    overview, tab = Overview(study), _open_tab(study)
    return Board(
        lead=_("A price on large coefficients keeps a linear model from learning noise."),
        controls=[*_controls(study), *controls(settings, TAB, place=TABS), *tab.controls],
        cursor=Control(ALPHA, study.alpha, ticks=study.alphas.tolist()),
        frame=lambda alpha: Frame(
            overview.headline(alpha), overview.panels(alpha), tab.panels(alpha)
        ),
    )


def _open_tab(study: Study) -> Tab:
    """A tab that would take too long says so, and leaves the rest of the page standing."""
    try:
        return OPEN_TAB[study.settings.tab](study)
    except CannotDraw as reason:
        note = Note("reason", markup.paragraph(str(reason), "warning"))
        return Tab(lambda alpha: [note])


def _controls(study: Study) -> list[Control | Action]:
    settings, folds = study.settings, study.arguments["cv"]
    mix = [L1_RATIO] if settings.penalty == "elastic_net" else []
    too_few = _("These rows allow only {n} folds.").format(n=folds) if folds < settings.cv else ""
    return [
        data_choice(settings),
        *controls(settings, PENALTY, *mix, AXIS),
        *map(_for_this_page, data_controls(settings)),
        *controls(settings, STANDARDIZE, place=MODEL_GROUP),
        Control(CV, settings.cv, MODEL_GROUP, note=too_few),
        *controls(settings, SCORING, place=MODEL_GROUP),
    ]


def _for_this_page(control: Control | Action) -> Control | Action:
    """New rows seal the test score again, and the number of columns is a main control here."""
    if isinstance(control, Action):
        return replace(control, changes={**control.changes, "committed": None})
    return (
        replace(control, place=MAIN)
        if control.setting.name in (JUNK.name, DEGREE.name)
        else control
    )


RIDGE_LASSO = View("ridge-lasso", N_("Ridge and lasso"), SETTINGS, load, draw)
