"""A second file, read so that its columns mean what the first one's do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from gbviz.data.arrays import TEXT
from gbviz.data.file import File
from gbviz.data.limits import check_shape
from gbviz.data.preparing.choices import is_identifier
from gbviz.data.reading import Table
from gbviz.data.reading.columns import spelling_key
from gbviz.data.reading.notation import MARKS
from gbviz.data.remarks import DataError, Remark, listed
from gbviz.language.translation import N_, _

_READ_AS = {"O": "as_text", "f": "as_numbers", "M": "as_dates"}
_OTHER_ORDER = N_(
    "In {names}, “{word}” on line {line} does not fit the date order that the first file was "
    "read with. Write both files alike, or change the order under Reading."
)
_OTHER_MARK = N_(
    "In {names}, “{word}” on line {line} does not fit the decimal mark that the first file was "
    "read with. Write both files alike, or change the mark under Reading."
)


@dataclass(frozen=True, eq=False)
class NewRows:
    """Rows to predict, in their file's order."""

    frame: pd.DataFrame  # the features
    ids: pd.Series  # exactly as typed; or else the rows' lines
    remarks: tuple[Remark, ...]  # on how the rows and the features were read

    @property
    def nbytes(self) -> int:
        return int(self.frame.memory_usage(deep=True).sum() + self.ids.memory_usage(deep=True))


def in_notation_of(first: Table, file: File) -> File:
    """Its ambiguous dates and numbers are then read as those of the first file were."""
    ways = {name: notation.way for name, notation in first.notations.items() if notation.way}
    if ways == file.overrides.get("notations", {}):
        return file
    return replace(file, overrides={**file.overrides, "notations": ways})


def held_out_rows(
    first: pd.DataFrame, file: File, needed: Sequence[str]
) -> tuple[pd.DataFrame, tuple[Remark, ...]]:
    lack = _("The second file lacks {names}. It needs the target and every feature.")
    table = _table(file, needed, lack)
    check_shape(len(first) + len(table.frame), len(needed))
    rows = pd.DataFrame({name: _like(first[name], table.frame[name]) for name in needed})
    remarks = (*_contradictions(file, table, needed), *table.remarks)
    return rows, tuple(map(_about_second_file, remarks))


def new_rows(first: pd.DataFrame, file: File, needed: Sequence[str], target: str) -> NewRows:
    """A few rows may not show what kind of values a column holds, so the first file decides."""
    lack = _(
        "The file to predict lacks {names}. Add them to it, or leave them out under "
        "Task and features."
    )
    table = _table(file, needed, lack)
    unlike = [name for name in needed if table.frame[name].dtype.kind != first[name].dtype.kind]
    if unlike:
        kinds = {name: _READ_AS[first[name].dtype.kind] for name in unlike}
        told = {
            way: [*file.overrides.get(way, ()), *(name for name in unlike if kinds[name] == way)]
            for way in _READ_AS.values()
        }
        table = replace(file, overrides={**file.overrides, **told}).table
    rows = pd.DataFrame({name: _like(first[name], table.frame[name]) for name in needed})
    ids = pd.Series(table.lines, name="line")
    if name := _id_name(first, table.frame.drop(columns=target, errors="ignore"), needed):
        ids = replace(file, overrides={**file.overrides, "as_text": [name]}).table.frame[name]
    remarks = (r for r in table.remarks if not r.names or set(r.names).intersection(needed))
    return NewRows(rows, ids.fillna(""), (*_contradictions(file, table, needed), *remarks))


def _contradictions(file: File, table: Table, needed: Sequence[str]) -> list[Remark]:
    """Cells that the first file's notation cannot explain.

    They are plain themselves, but leave no safe reading of an ambiguous cell: then this raises.
    """
    ways = file.overrides.get("notations", {})
    own = {name: table.notations[name] for name in needed if name in table.notations}
    relied_on = {ways.get(name) for name, notation in own.items() if notation.ambiguous}
    found = []
    for name, notation in own.items():
        for way, (word, line) in notation.proofs.items():
            if way != ways.get(name, way):
                message = _OTHER_MARK if way in MARKS else _OTHER_ORDER
                found.append(Remark(message, {"word": word, "line": line}, (name,)))
                if ways[name] in relied_on:
                    raise DataError(_about_second_file(found[-1]).text())
    return found


def _id_name(first: pd.DataFrame, new: pd.DataFrame, features: Sequence[str]) -> str | None:
    """A column that is named like an identifier, or else an unused one without repeats."""
    columns = {name: first[name] if name in first else new[name] for name in new}
    named = [name for name, column in columns.items() if is_identifier(column)]
    unique = [name for name in columns if name not in features and columns[name].is_unique]
    return next(iter(named + unique), None)


def _table(file: File, needed: Sequence[str], lack: str) -> Table:
    try:
        table = file.table
    except DataError as error:
        raise DataError(_("Second file: {note}").format(note=error)) from None
    if absent := [name for name in needed if name not in table.frame]:
        raise DataError(lack.format(names=listed(absent)))
    return table


def _about_second_file(remark: Remark) -> Remark:
    ways = tuple(way._replace(second_file=True) for way in remark.alternatives)
    return Remark(N_("Second file: {note}"), {"note": remark}, (), ways, remark.sure)


def _like(model: pd.Series, column: pd.Series) -> pd.Series:
    if not column.count():
        return model.iloc[:0].reindex(column.index)
    if column.dtype.kind != model.dtype.kind:
        message = _(
            "{names} holds one kind of value in the first file and another in the second. "
            "Under Reading, read it as text or as numbers."
        )
        raise DataError(message.format(names=listed([model.name])))
    if model.dtype.kind != "O":
        return column
    labels = model.dropna().drop_duplicates()
    usual = dict(zip(spelling_key(labels), labels, strict=True))
    respelled = spelling_key(column).map(usual).astype(TEXT).fillna(column)
    return column.where(column.isin(labels), respelled)
