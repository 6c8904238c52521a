"""The settings that choose the data, shared by the pages."""

from collections.abc import Sequence
from typing import Any, cast

from gbviz.board.board import MAIN, Action, Control
from gbviz.board.settings import Choice, Number, Setting, Settings, log_ticks
from gbviz.charts.marks import MAX_POINTS
from gbviz.data.built_in import catalogue
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.sources import Generated, Real
from gbviz.data.dataset import Dataset
from gbviz.data.remarks import clipped
from gbviz.language import N_, _
from gbviz.views.own_table import held_table, own_table

DATA_GROUP = N_("Data settings")
UPLOAD = "upload"  # the value of `data` that stands for the visitor's own table
DRAWN = "drawn"  # and for their drawing, on the pages that offer one
LARGE_ROWS = 10_000  # training rows, beyond which trees should search histograms

ROWS = Number(
    "rows", N_("Training rows"), None, 10, 5000, whole=True,
    help=N_("How many rows the model learns from. Other rows are held out to judge it."),
)  # fmt: skip
NOISE = Number(
    "noise", N_("Noise"), None, 0, 3, step=0.05,
    help=N_("The standard deviation of the random part, which no model can learn."),
)  # fmt: skip
SEED = Number("seed", N_("Seed"), None, 0, 2**32 - 1, step=1, whole=True)


def data_settings(names: Sequence[str], resets: Sequence[str] = ()) -> tuple[Setting, ...]:
    """For a page that offers these data sets, the first by default, and the visitor's own table.

    `resets` names the page's own settings that do not carry over to other data.
    """
    options = {name: SOURCES[name].title for name in names} | {UPLOAD: N_("Your table")}
    choice = Choice(
        "data", N_("Data"), names[0], options, resets=("rows", "noise", "seed", *resets)
    )
    return choice, ROWS, NOISE, SEED


def _arguments(settings: Settings) -> dict[str, Any]:
    """What the link says, completed with the data set's own defaults."""
    source = SOURCES[settings.data]
    seed = source.seed if settings.seed is None else settings.seed
    rows = settings.rows or source.rows
    if not isinstance(source, Generated):
        return {"rows": min(rows, source.rows), "noise": 0.0, "seed": seed}
    noise = source.noise if settings.noise is None else settings.noise
    extras = {name: settings[name] for name in source.extras}
    return {"rows": rows, "noise": noise, "seed": seed} | extras


def load_data(settings: Settings) -> Dataset:
    if settings.data == UPLOAD:
        return own_table().dataset
    return catalogue.load(settings.data, **_arguments(settings))


def is_large(dataset: Dataset) -> bool:
    return len(dataset.train.y) > LARGE_ROWS


def data_choice(settings: Settings) -> Control:
    """The visitor's table and drawing are listed only if they have one."""
    choice = cast(Choice, settings.table["data"])
    exists = {UPLOAD: held_table(), DRAWN: settings.data == DRAWN}
    listed = [name for name in choice.options if exists.get(name, True)]
    options = {name: _(choice.options[name]) for name in listed}
    if settings.data == UPLOAD:
        note = _("{name}. A link cannot carry it.").format(name=clipped(own_table().name))
        if len(own_table().dataset.train.y) > MAX_POINTS:
            note += " " + _("Charts show a sample of its rows.")
    else:
        source = SOURCES.get(settings.data)
        note = _(source.credit) if isinstance(source, Real) else ""
    return Control(choice, settings.data, MAIN, options=options, note=note)


def data_controls(settings: Settings) -> list[Control | Action]:
    if settings.data in (UPLOAD, DRAWN):
        return []  # their rows and their split are chosen elsewhere
    source, values = SOURCES[settings.data], _arguments(settings)
    another = {"seed": (values["seed"] + 1) % 2**32}
    if isinstance(source, Generated):
        shown = ("rows", "noise", *source.extras)
        sliders = [Control(settings.table[name], values[name], DATA_GROUP) for name in shown]
        return [Action(_("New sample"), another), *sliders]
    ticks = (*log_ticks(ROWS.low, source.rows - 1, whole=True), source.rows)
    note = _("At most {n}: the other rows are held out.").format(n=source.rows)
    rows = Control(ROWS, values["rows"], DATA_GROUP, ticks, note=note)
    return [Action(_("New split"), another), rows]
