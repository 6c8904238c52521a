"""A visitor's own table: their files, all that they chose, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd

from gbviz.data.dataset import Dataset
from gbviz.data.limits import check_shape
from gbviz.data.preparing import prepare
from gbviz.data.preparing.choices import Choices, completed
from gbviz.data.preparing.encoding import Feature
from gbviz.data.reading import Table, read_table
from gbviz.data.reading.columns import spelling_key
from gbviz.data.remarks import DataError, Remark, listed
from gbviz.language.translation import N_, _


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


@dataclass(frozen=True, eq=False)
class OwnTable:
    """An upload that is ready for the models."""

    upload: Upload
    dataset: Dataset
    features: tuple[Feature, ...]
    remarks: tuple[Remark, ...]  # guesses first

    @classmethod
    def of(cls, upload: Upload) -> "OwnTable":
        table, choices = upload.file.table, upload.choices
        test, about_test = _test_rows(upload) if choices.split == "file" else (None, ())
        prepared = prepare(table.frame, choices, test)
        remarks = (*prepared.remarks, *table.remarks, *about_test)
        doubts_first = tuple(sorted(remarks, key=lambda remark: not remark.doubtful))
        return cls(upload, prepared.dataset, prepared.features, doubts_first)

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
    return test, tuple(
        Remark(N_("Second file: {note}"), {"note": remark}, doubtful=remark.doubtful)
        for remark in table.remarks
    )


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
    respelled = spelling_key(column).map(usual).astype("str").fillna(column)
    return column.where(column.isin(labels), respelled)
