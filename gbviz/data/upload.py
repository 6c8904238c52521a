"""A visitor's own table: their files, all that they chose, and what came of it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from gbviz.data.dataset import Dataset, Rows
from gbviz.data.file import File
from gbviz.data.origins import Origins
from gbviz.data.preparing import prepare
from gbviz.data.preparing.choices import Choices, completed
from gbviz.data.preparing.doubts import about_choices
from gbviz.data.remarks import Alternative, DataError, Remark
from gbviz.data.second_file import NewRows, held_out_rows, in_notation_of, new_rows
from gbviz.language.translation import N_, _

# Lists in `Reading` and `Choices`. A column or a line is in at most one list of each group.
_KINDS, _MARKS = ("as_text", "as_numbers", "as_dates"), ("decimal_point", "decimal_comma")
_GROUPS = _KINDS, _MARKS, ("skip_lines", "keep_lines"), ("put_back", "left_out")
_RIVALS = {name: group for group in _GROUPS for name in group}
_LAYOUT = ("encoding", "separator", "sheet", "header")  # these decide what the columns are
_SHARED = ("encoding", "decimal", "day_first", *_KINDS, *_MARKS)  # hold for a second file too


@dataclass(frozen=True, eq=False)
class Upload:
    file: File
    wishes: Choices = field(default_factory=Choices)  # None where the owner has not said
    test_file: File | None = None  # the rows to hold out
    new_file: File | None = None  # the rows to predict

    @property
    def files(self) -> list[File]:
        return [file for file in (self.file, self.test_file, self.new_file) if file]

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
        read_anew = Upload(replace(self.file, overrides=after), wishes)
        return read_anew.tested_on(self.test_file).predicting(self.new_file)

    def tested_on(self, second: File | None) -> "Upload":
        return replace(self, test_file=second and self._read_alike(second))

    def predicting(self, new: File | None) -> "Upload":
        return replace(self, new_file=new and self._read_alike(new))

    def _read_alike(self, second: File) -> File:
        own = {name: value for name, value in second.overrides.items() if name not in _SHARED}
        shared = {name: value for name, value in self.file.overrides.items() if name in _SHARED}
        return replace(second, overrides=own | shared)

    def in_one_notation(self) -> "Upload":
        """What was detected in the first file holds for the others. This reads the first."""
        others = self.test_file, self.new_file
        test, new = (file and in_notation_of(self.file.table, file) for file in others)
        return self if (test, new) == others else replace(self, test_file=test, new_file=new)

    def sorted_out(self) -> "Upload":
        """A second file without the target can judge no model, so it is one to predict."""
        if self.choices.split != "file" or self.test_file is None:
            return self
        try:
            target = self.test_file.table.frame.get(self.choices.target)
        except DataError:
            return self
        if target is not None and target.count():
            return self
        return replace(self.choosing(split=None), test_file=None, new_file=self.test_file)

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
    remarks: tuple[Remark, ...]  # guesses first
    origins: Origins

    @classmethod
    def of(cls, upload: Upload) -> "OwnTable":
        upload = upload.in_one_notation().sorted_out()
        table, choices = upload.file.table, upload.choices
        test, about_test = _test_rows(upload) if choices.split == "file" else (None, ())
        prepared = prepare(table.frame, choices, test)
        about_use = about_choices(table.frame, choices, upload.wishes)
        remarks = (*prepared.remarks, *about_use, *table.remarks, *about_test)
        if upload.new_file:
            upload.new_file.read()  # now, so that its size counts
            message = N_("{names} holds the rows to predict. See the Predictions tab, below.")
            remarks = (Remark(message, names=(upload.new_file.name,)), *remarks)
        doubts_first = tuple(sorted(remarks, key=lambda remark: not remark.doubtful))
        second = [upload.test_file.table] if upload.test_file and test is not None else []
        in_use = {str(choices.target), *(choices.features or ())}
        origins = Origins([table, *second], prepared.positions, in_use)
        return cls(upload, prepared.dataset, doubts_first, origins)

    @property
    def whole(self) -> Dataset:
        """All rows that have a target, for a last fit. Nothing is left to judge that fit."""
        upload, dataset = self.upload, self.dataset

        def compute() -> Dataset:
            test = _test_rows(upload)[0] if upload.choices.split == "file" else None
            prepared = prepare(upload.file.table.frame, replace(upload.choices, split="all"), test)
            return replace(prepared.dataset, folds=0, key=(dataset.key, "all"), memo=dataset.memo)

        return dataset.remember("all rows", compute)

    @property
    def in_file_order(self) -> "OwnTable":
        """With the training rows as the owner's own code has them: a library's ties depend on it.

        A random split has scikit-learn's order already.
        """
        if self.upload.choices.split in ("random", "all"):
            return self
        dataset, (X, y), positions = self.dataset, self.dataset.train, self.origins.positions
        order = np.argsort(positions[: len(y)])

        def compute() -> Dataset:
            train, key = Rows(X[order], y[order]), (dataset.key, "in order")
            return replace(dataset, train=train, key=key, orders=(order, None))  # same row numbers

        origins = replace(self.origins, positions=np.r_[positions[order], positions[len(y) :]])
        return replace(self, dataset=dataset.remember("in order", compute), origins=origins)

    @property
    def new_rows(self) -> NewRows | None:
        """Raises `DataError` if their file does not suit the features that are chosen just now."""
        upload, choices = self.upload, self.upload.choices
        if (file := upload.new_file) is None:
            return None
        first, needed = upload.file.table.frame, choices.features or ()
        return self.dataset.remember(
            "new rows", lambda: new_rows(first, file, needed, str(choices.target))
        )

    @property
    def name(self) -> str:
        return self.upload.file.name

    @property
    def notes(self) -> list[str]:
        """All that was done, with every column named."""
        return [remark.text(most=None) for remark in self.remarks]


def _test_rows(upload: Upload) -> tuple[pd.DataFrame, tuple[Remark, ...]]:
    if upload.test_file is None:
        raise DataError(_("Upload the second file, with the rows to hold out, under Split."))
    needed = [str(upload.choices.target), *(upload.choices.features or ())]
    return held_out_rows(upload.file.table.frame, upload.test_file, needed)
