"""The settings that choose the data, shared by the pages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gbviz.board.board import Action, Control
from gbviz.board.effort import CannotDraw
from gbviz.board.engines import as_fitted, by_library
from gbviz.board.methods import binning
from gbviz.board.setting_kinds import Choice, Number, Preset, log_ticks
from gbviz.board.settings import Settings
from gbviz.board.study import Study
from gbviz.charts.marks import MAX_POINTS
from gbviz.data.built_in import catalogue
from gbviz.data.built_in.catalogue import SOURCES
from gbviz.data.built_in.sources import Generated, Real
from gbviz.data.course_folder import course_folder
from gbviz.data.dataset import Dataset, Rows
from gbviz.data.remarks import clipped
from gbviz.data.upload import OwnTable
from gbviz.data.wrong_targets import with_flipped_labels, with_outliers
from gbviz.language.translation import N_, _

DATA_GROUP = N_("Data settings")
UPLOAD = "upload"  # the value of `data` that stands for the visitor's own table
DRAWN = "drawn"  # and for their drawing, on the pages that offer one


def data_setting(names: Sequence[str], resets: Sequence[str] = ()) -> Choice[str]:
    """For a page that offers these data sets, the first by default, and the visitor's own table.

    `resets` names the page's own settings that do not carry over to other data.
    """
    options = {name: SOURCES[name].title for name in names} | {UPLOAD: N_("Your table")}
    return Choice(N_("Data"), names[0], options, resets=("rows", "noise", "seed", *resets))


class DataSettings(Settings):
    data = data_setting(["sine"])  # each page lists its own
    rows = Number[int | None](
        N_("Training rows"), None, 10, 5000, whole=True,
        help=N_("How many rows the model learns from. Other rows are held out to judge it."),
    )  # fmt: skip
    noise = Number[float | None](
        N_("Noise"), None, 0, 3, step=0.05,
        help=N_("The standard deviation of the random part, which no model can learn."),
    )  # fmt: skip
    seed = Number[int | None](N_("Seed"), None, 0, 2**32 - 1, step=1, whole=True)

    @property
    def sample(self) -> dict[str, Any]:
        """What the link says of a built-in data set, completed with the set's own defaults."""
        source = SOURCES[self.data]
        seed, rows = source.seed if self.seed is None else self.seed, self.rows or source.rows
        if not isinstance(source, Generated):
            return {"rows": min(rows, source.rows), "noise": 0.0, "seed": seed}
        noise = source.noise if self.noise is None else self.noise
        return {"rows": rows, "noise": noise, "seed": seed} | self.pick(*source.extras)


class WrongTargetSettings(DataSettings):
    """For pages that can put mistakes into the training rows."""

    outliers = Number(
        N_("Outliers"), 0, 0, 30, step=1, whole=True,
        help=N_("How many training rows get a target that is far too high."),
    )  # fmt: skip
    flipped = Number(
        N_("Flipped labels"), 0.0, 0, 0.5, step=0.01,
        help=N_("The share of the training rows that get a wrong label."),
    )  # fmt: skip


def is_brought(data: object) -> bool:
    """Whether this value of `data` names a visitor's table or a teacher's."""
    return data == UPLOAD or data in course_folder().tables


def required(table: OwnTable | None) -> OwnTable:
    if table is None:
        raise CannotDraw(
            _(
                "This link was made with a table that was uploaded or changed by hand, "
                "and a link cannot carry one. "
                "Upload the table on the Your data page, or choose other data."
            )
        )
    return table


def held_out_rows(dataset: Dataset) -> Rows:
    """For what cross-validation cannot judge."""
    if dataset.folds:
        raise CannotDraw(_("This needs held-out rows. Choose another split on the Your data page."))
    return dataset.held_out


def load_data(settings: DataSettings, table: OwnTable | None = None) -> Dataset:
    if settings.data == UPLOAD:
        dataset = required(table).dataset
    elif taught := course_folder().tables.get(settings.data):
        dataset = as_fitted(taught, settings).dataset
    else:
        dataset = catalogue.load(settings.data, **settings.sample)
    if not isinstance(settings, WrongTargetSettings):
        return dataset
    if dataset.classes:
        return with_flipped_labels(dataset, settings.flipped)
    return with_outliers(dataset, settings.outliers)


def data_choice(study: Study[Any], *, bins: bool = False) -> Control:
    """The visitor's table and drawing are listed only if they have one."""
    data, exists = study.settings.data, {UPLOAD: study.table, DRAWN: study.settings.data == DRAWN}
    titles = study.settings.table["data"].options
    options = {name: _(title) for name, title in titles.items() if exists.get(name, True)}
    source, notes = SOURCES.get(data), []
    if isinstance(source, Real):
        notes.append(_(source.credit))
    if data == UPLOAD:
        name = clipped(required(study.table).name)
        notes.append(_("{name}. A link cannot carry it.").format(name=name))
        if len(study.dataset.train.y) > MAX_POINTS:
            notes.append(_("Charts show {n} of its rows.").format(n=MAX_POINTS))
    if bins and binning(study.dataset) and not by_library(study.settings):
        notes.append(_("It is large, so trees try 256 bins for each feature (hist)."))
    return study.control("data", options=options, note=" ".join(notes), pictured=True)


def data_controls(study: Study[Any]) -> list[Control | Action]:
    settings, wrong = study.settings, "flipped" if study.dataset.classes else "outliers"
    last = study.controls(wrong, place=DATA_GROUP) if wrong in settings else []
    if settings.data not in SOURCES:
        return [*last]  # their rows and their split are chosen elsewhere
    source, values = SOURCES[settings.data], settings.sample
    another = settings.table["seed"].set_to((values["seed"] + 1) % 2**32)
    if isinstance(source, Generated):
        shown = ("rows", "noise", *source.extras)
        sliders = [study.control(name, DATA_GROUP, value=values[name]) for name in shown]
        return [Action(_("New sample"), another), *sliders, *last]
    ticks = (*log_ticks(DataSettings.rows.low, source.rows - 1, whole=True), source.rows)
    note = _("At most {n}: the other rows are held out.").format(n=source.rows)
    rows = study.control("rows", DATA_GROUP, value=values["rows"], ticks=ticks, note=note)
    return [Action(_("New split"), another), rows, *last]


def with_course_tables(data: Choice[str]) -> Choice[str]:
    """A page that takes an upload takes a teacher's tables too."""
    tables = course_folder().tables if UPLOAD in data.options else {}
    options = {**{name: table.name for name, table in tables.items()}, **data.options}
    if isinstance(data, Preset) and UPLOAD in data.supplies:
        alike = dict.fromkeys(tables, data.supplies[UPLOAD])
        return replace(data, options=options, supplies={**data.supplies, **alike})
    return replace(data, options=options)
