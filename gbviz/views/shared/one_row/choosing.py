"""Which row is shown: by its number, or in a visitor's table by its line or its id."""

from typing import Any, NamedTuple

from gbviz.board.board import IN_TAB, Action, Control
from gbviz.board.setting_kinds import Number, Text
from gbviz.charts.marks import MAX_POINTS, clipped
from gbviz.data.arrays import Floats
from gbviz.data.upload import OwnTable
from gbviz.language.translation import N_, _
from gbviz.views.shared.data import UPLOAD
from gbviz.views.shared.stages import BoostedStudy

ROW = Number[int | None](
    N_("Row"), None, 1, 10**6, step=1, whole=True, name="row", resets=("validation_row",),
    help=N_("A training row. You can also click its point in a chart."),
)  # fmt: skip
# A click on a point sets `row` alone, so `row` counts where a link has both.
VALIDATION_ROW = Number[int | None](
    N_("Validation row"), None, 1, 10**6, step=1, whole=True, name="validation_row",
    resets=("row",), help=N_("A row that the model did not learn from."),
)  # fmt: skip
# These two are searches, not settings: the link gets the row's number, and nothing of the table.
FIND_LINE = Text(N_("Line in the file"), "", name="find_line")
FIND_ID = Text(N_("Id"), "", name="find_id")


class Chosen(NamedTuple):
    held_out: bool
    number: int  # among the rows of its side
    x: Floats
    y: float
    table: OwnTable | None  # that it came from
    line: int | None
    id: str | None


def chosen_row(study: BoostedStudy[Any]) -> Chosen:
    dataset, number = study.dataset, study.settings[VALIDATION_ROW]
    held_out = bool(number) and study.picks.row is None and len(dataset.held_out.y) > 0
    rows = dataset.held_out if held_out else dataset.train
    numbers = dataset.held_out_numbers if held_out else dataset.train_numbers
    index = numbers.index(number if held_out else study.settings[ROW] or 1)
    table = study.table if study.settings.get("data") == UPLOAD else None
    place = index + held_out * len(dataset.train.y)
    line, row_id = table.origins.of(place) if table else (None, None)
    return Chosen(
        held_out, numbers.of(index), rows.X[index], float(rows.y[index]), table, line, row_id
    )


def row_controls(study: BoostedStudy[Any], row: Chosen) -> list[Control | Action]:
    rows = study.dataset.held_out if row.held_out else study.dataset.train
    ticks = list(range(1, min(len(rows.y), MAX_POINTS) + 1))
    setting, other = (VALIDATION_ROW, ROW) if row.held_out else (ROW, VALIDATION_ROW)
    controls: list[Control | Action] = [Control(setting, row.number, IN_TAB, ticks)]
    if len(study.dataset.held_out.y):
        label = _("Show a training row") if row.held_out else _("Show a validation row")
        controls.append(Action(label, other.set_to(1), IN_TAB))
    if row.table:
        controls.append(Control(FIND_LINE, row.line, IN_TAB))
    if row.table and (name := row.table.origins.id_name):
        note = _("From the column {name}.").format(name=clipped(name, 30))
        controls.append(Control(FIND_ID, row.id or "", IN_TAB, note=note))
    return controls


def _showing(table: OwnTable, place: int) -> dict[str, Any]:
    n_train = len(table.dataset.train.y)
    if place < n_train:
        return ROW.set_to(table.dataset.train_numbers.of(place))
    return VALIDATION_ROW.set_to(place - n_train + 1)


def find_line(text: str, table: OwnTable) -> dict[str, Any]:
    if (place := table.origins.at_line(text)) is None:
        message = _("No row in use is on line “{text}” of the file.")
        raise ValueError(message.format(text=clipped(text, 40)))
    return _showing(table, place)


def find_id(text: str, table: OwnTable) -> dict[str, Any]:
    if (place := table.origins.with_id(text)) is None:
        raise ValueError(_("No row in use has the id “{text}”.").format(text=clipped(text, 40)))
    return _showing(table, place)
