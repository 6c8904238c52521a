"""A visitor's own table: their files, all that they chose, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import pandas as pd

from gbviz.data.arrays import TEXT
from gbviz.data.dataset import Dataset
from gbviz.data.limits import check_shape
from gbviz.data.origins import Origins
from gbviz.data.preparing import prepare
from gbviz.data.preparing.choices import Choices, completed
from gbviz.data.preparing.doubts import about_choices
from gbviz.data.preparing.encoding import Feature
from gbviz.data.reading import Table, read_table
from gbviz.data.reading.columns import spelling_key
from gbviz.data.remarks import Alternative, DataError, Remark, listed
from gbviz.language.translation import N_, _

# Lists in `Reading` and `Choices`. A column or a line is in at most one list of each group.
_KINDS, _MARKS = ("as_text", "as_numbers", "as_dates"), ("decimal_point", "decimal_comma")
_GROUPS = _KINDS, _MARKS, ("skip_lines", "keep_lines"), ("put_back", "left_out")
_RIVALS = {name: group for group in _GROUPS for name in group}
_LAYOUT = ("encoding", "separator", "sheet", "header")  # these decide what the columns are
_SHARED = ("encoding", "decimal", "day_first", *_KINDS, *_MARKS)  # hold for a second file too


@dataclass(frozen=True, eq=False)
class File:
    name: str
    content: bytes = field(repr=False)
    overrides: Mapping[str, Any] = field(default_factory=dict)  # for `read_table`

    @cached_property
    def _outcome(self) -> Table | str:
        try:
            return read_table(self.content, **self.overrides)
        except DataError as error:
            return str(error)

    @property
    def table(self) -> Table:
        """Read once, whether or not that succeeds."""
        if isinstance(self._outcome, str):
            raise DataError(self._outcome)
        return self._outcome

    @property
    def nbytes(self) -> int:
        """Its content, and its table if that has been read."""
        table = self.__dict__.get("_outcome")
        return len(self.content) + (table.nbytes if isinstance(table, Table) else 0)


@dataclass(frozen=True, eq=False)
class Upload:
    file: File
    wishes: Choices = field(default_factory=Choices)  # None where the owner has not said
    test_file: File | None = None

    @cached_property
    def choices(self) -> Choices:
        return completed(self.wishes, self.file.table.frame)

    @property
    def remarks_on_reading(self) -> tuple[Remark, ...]:
        """They may explain why the table cannot be used. There are none if it cannot be read."""
        try:
            return self.file.table.remarks
        except DataError:
            return ()

    def choosing(self, **wishes: Any) -> "Upload":
        """What was said about one target does not hold for the next."""
        if "target" in wishes:
            afresh = ("task", "log_target", "features", "put_back", "left_out")
            wishes = {name: getattr(Choices, name) for name in afresh} | wishes
        elif wishes.keys() & {"task", "log_target"}:
            wishes["target"] = self.choices.target
        if wishes.keys() & {"target", "percent", "seed"}:
            wishes["library_split"] = True
        wishes = _without_rivals(vars(self.wishes), wishes)
        return replace(self, wishes=replace(self.wishes, **wishes))

    def reading(self, **changes: Any) -> "Upload":
        """What was said about columns and lines goes when they do."""
        before, wishes = dict(self.file.overrides), self.wishes
        stale: tuple[str, ...] = _MARKS if "decimal" in changes else ()
        if changes.keys() & set(_LAYOUT):
            stale, wishes = (*_KINDS, *_MARKS), Choices()
        if "sheet" in changes:
            stale = tuple(before)
        kept = {name: value for name, value in before.items() if name not in stale}
        after = kept | _without_rivals(kept, changes)
        target = wishes.target
        if any((target in before.get(k, ())) != (target in after.get(k, ())) for k in _KINDS):
            wishes = replace(wishes, task=None, log_target=False)
        return Upload(replace(self.file, overrides=after), wishes).tested_on(self.test_file)

    def tested_on(self, second: File | None) -> "Upload":
        if second is None:
            return self
        own = {name: value for name, value in second.overrides.items() if name not in _SHARED}
        shared = {name: value for name, value in self.file.overrides.items() if name in _SHARED}
        return replace(self, test_file=replace(second, overrides=own | shared))

    def decided(self, way: Alternative) -> "Upload":
        """With one of a remark's alternatives taken."""
        if way.second_file and self.test_file and way.setting not in _SHARED:
            second = Upload(self.test_file).decided(way._replace(second_file=False))
            return self.tested_on(second.file)
        is_choice = way.setting in (field.name for field in fields(Choices))
        value, said = way.value, vars(self.wishes) if is_choice else self.file.overrides
        if way.setting in _RIVALS:
            value = tuple(dict.fromkeys([*said.get(way.setting, ()), *value]))
        return (self.choosing if is_choice else self.reading)(**{way.setting: value})


def _without_rivals(said: Mapping[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """The changes, and the lists that must give up what the changed ones now hold."""
    given_up = {
        rival: tuple(item for item in said.get(rival, ()) if item not in taken)
        for name in changes.keys() & _RIVALS
        for taken in [set(changes[name])]
        for rival in _RIVALS[name]
    }
    return given_up | changes


@dataclass(frozen=True, eq=False)
class OwnTable:
    """An upload that is ready for the models."""

    upload: Upload
    dataset: Dataset
    features: tuple[Feature, ...]
    remarks: tuple[Remark, ...]  # guesses first
    origins: Origins

    @classmethod
    def of(cls, upload: Upload) -> "OwnTable":
        table, choices = upload.file.table, upload.choices
        test, about_test = _test_rows(upload) if choices.split == "file" else (None, ())
        prepared = prepare(table.frame, choices, test)
        about_use = about_choices(table.frame, choices, upload.wishes)
        remarks = (*prepared.remarks, *about_use, *table.remarks, *about_test)
        doubts_first = tuple(sorted(remarks, key=lambda remark: not remark.doubtful))
        second = [upload.test_file.table] if upload.test_file and test is not None else []
        in_use = {str(choices.target), *(choices.features or ())}
        origins = Origins([table, *second], prepared.positions, in_use)
        return cls(upload, prepared.dataset, prepared.features, doubts_first, origins)

    @property
    def name(self) -> str:
        return self.upload.file.name

    @property
    def notes(self) -> list[str]:
        """All that was done, with every column named."""
        return [remark.text(most=None) for remark in self.remarks]


def _test_rows(upload: Upload) -> tuple[pd.DataFrame, tuple[Remark, ...]]:
    """The second file's rows, with the first one's columns and spellings."""
    if upload.test_file is None:
        raise DataError(_("Upload the second file, with the rows to hold out, under Split."))
    first, choices = upload.file.table.frame, upload.choices
    needed = [str(choices.target), *(choices.features or ())]
    try:
        table = upload.test_file.table
    except DataError as error:
        raise DataError(_("Second file: {note}").format(note=error)) from None
    if absent := [name for name in needed if name not in table.frame]:
        message = _("The second file lacks {names}. It needs the target and every feature.")
        raise DataError(message.format(names=listed(absent)))
    check_shape(len(first) + len(table.frame), len(needed))
    test = pd.DataFrame({name: _like(first[name], table.frame[name]) for name in needed})
    return test, tuple(map(_about_second_file, table.remarks))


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
