"""The Your data page: a constant, linear models and boosting, compared on a visitor's table."""

from dataclasses import replace

import numpy as np

from gbviz.board.board import MAIN, TABS, Board, Control, Frame, View, controls
from gbviz.board.settings import Choice, Number, Settings
from gbviz.charts.curves import CurvesChart
from gbviz.charts.panels import Panel
from gbviz.data.dataset import Dataset
from gbviz.data.limits import MAX_CLASSES, MAX_COLUMNS
from gbviz.data.remarks import clipped
from gbviz.data.sample_table import sample_table
from gbviz.data.upload import OwnTable
from gbviz.language import N_, _
from gbviz.models.explanation import gain_shares
from gbviz.views.own_table import own_table
from gbviz.views.shared import stages
from gbviz.views.shared.data import UPLOAD, is_large
from gbviz.views.shared.stages import LEARNING_RATE, MAX_DEPTH, N_ESTIMATORS, menu
from gbviz.views.your_data import features, notes, study
from gbviz.views.your_data.charts.comparison import errors_chart

LISTED_FEATURES = 200

DATA = Choice(
    "data", N_("Data"), "sample", {"sample": N_("Sample table"), UPLOAD: N_("Your table")}
)
MODEL = (LEARNING_RATE, MAX_DEPTH, replace(N_ESTIMATORS, default=100))
# Features and classes go by their position, so that no link holds a word of anyone's table.
FEATURE = Number(
    "feature", N_("Effect of"), None, 0, MAX_COLUMNS - 1, step=1, whole=True,
    help=N_("Partial dependence: the mean prediction if all rows had one value of this feature."),
)  # fmt: skip
SHOWN_CLASS = Number("shown_class", N_("On class"), None, 0, MAX_CLASSES - 1, step=1, whole=True)
TAB = Choice(
    "tab", N_("Go deeper"), "table",
    {"table": N_("Table"), "scores": N_("Scores"), "features": N_("Features")},
)  # fmt: skip


def shown_table(settings: Settings) -> OwnTable:
    return own_table() if settings.data == UPLOAD else sample_table()


def load(settings: Settings) -> Dataset:
    return shown_table(settings).dataset


@np.errstate(all="ignore")  # boosting at a rate above 2 may overflow, and the page says so
def draw(settings: Settings, dataset: Dataset) -> Board:
    table, chosen = shown_table(settings), settings.pick(MODEL)
    fitted = study.boosting_fit(chosen, dataset)
    boosting = study.boosting_entry(chosen, dataset, fitted)
    linear = study.linear_entries(dataset)
    entries = [study.baseline(dataset), *linear, boosting]
    explained = [boosting, linear[-1]]
    measure = _("log loss") if dataset.classes else _("RMSE")

    found = features.importance(table, fitted.run, *explained)
    position = _within(settings.feature, len(table.features), found.positions[0])
    classes = dataset.classes or ()
    shown_class = _within(settings.shown_class, len(classes), len(classes) - 1)
    bars = [(_(entry.name), entry.errors) for entry in entries]
    panels: list[Panel] = [
        errors_chart(bars, measure, len(dataset.train.y), len(dataset.held_out.y)),
        notes.steps_note(table, is_large(dataset)),
        features.importance_panel(table, found, explained, position, measure),
        features.dependence_panel(table, fitted.run, explained, position, shown_class),
    ]
    tab_panels: list[Panel]
    if settings.tab == "table":
        tab_panels = [notes.rows_note(table)]
    elif settings.tab == "scores":
        curves = CurvesChart(fitted.curves, stages.measure_name(fitted.run), span=12)
        tab_panels = [notes.scores_note(table, entries, measure), curves.at(settings.n_estimators)]
    else:
        tab_panels = [notes.features_note(table, gain_shares(fitted.run), linear, shown_class)]
    frame = Frame(notes.verdict(table, entries, measure), panels, tab_panels)

    diverged = fitted.curves.diverged_at is not None
    return Board(
        lead=_("Does boosting beat a straight line on your table, and which columns matter?"),
        controls=[
            *controls(settings, *MODEL),
            _feature_menu(table, position, found.positions),
            *_class_menu(classes, shown_class),
            *controls(settings, TAB, place=TABS),
        ],
        frame=lambda position: frame,
        notices=[_("Boosting diverged. Lower the learning rate.")] if diverged else [],
    )


def _within(position: int | None, count: int, default: int) -> int:
    """A link may have been made for a table with more features or classes."""
    return position if position is not None and position < count else default


def _feature_menu(table: OwnTable, position: int, leaders: list[int]) -> Control:
    listed = {*range(min(len(table.features), LISTED_FEATURES)), *leaders, position}
    options = {str(i): clipped(table.features[i].name) for i in sorted(listed)}
    return menu(FEATURE, position, options, MAIN)


def _class_menu(classes: tuple[str, ...], shown: int) -> list[Control]:
    options = {str(k): clipped(name) for k, name in enumerate(classes)}
    return [menu(SHOWN_CLASS, shown, options, MAIN)] if classes else []


YOUR_DATA = View(
    "your-data", N_("Your data"), (DATA, *MODEL, FEATURE, SHOWN_CLASS, TAB), load, draw
)
