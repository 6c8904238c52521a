"""A table as it was typed: its numbers, and whatever keeps it from being fitted."""

import math
import re
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from gbviz.board.setting_kinds import split_cells
from gbviz.data.dataset import Dataset, Rows
from gbviz.language.numbers import reads_as_thousands
from gbviz.language.translation import _
from gbviz.views.by_hand.examples import YES

LARGEST = 10**12
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_LIKE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2},\d{3}")


class Fault(NamedTuple):
    message: str
    cells: tuple[tuple[int, int], ...] = ()  # (row, column), where the names are row 0


def read_number(text: str) -> float:
    """NaN unless the text is one number, with a decimal point or a decimal comma."""
    text = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    return float(text) + 0.0 if _NUMBER.fullmatch(text) else math.nan


def _label(text: str) -> str:
    """1 and 1.0 are the same class."""
    number = read_number(text)
    return text if math.isnan(number) else f"{number:.15g}"


class TypedTable:
    """The last column is the target. `task` is "regression", "classification" or "auto"."""

    def __init__(self, cells: str, task: str) -> None:
        self.cells = cells
        names, *self.rows = split_cells(cells)
        stand_ins = [*(f"x{n}" for n in range(1, len(names))), "y"]
        self.names = [name or other for name, other in zip(names, stand_ins, strict=True)]
        self.labels = [_label(row[-1]) for row in self.rows]
        self.classifies = self._looks_like_classes() if task == "auto" else task == "classification"

    def _looks_like_classes(self) -> bool:
        """One word among numbers is a slip, not a class."""
        filled = [label for label in self.labels if label]
        words = [label for label in filled if math.isnan(read_number(label))]
        return 2 * len(words) > len(filled) or set(filled) - set(words) <= {"0", "1"}

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """Sorted as in scikit-learn, but in any language "Yes" is the class that counts as 1."""
        found = sorted(set(self.labels) - {""})
        if not any(math.isnan(read_number(label)) for label in found):
            found.sort(key=read_number)
        return tuple(sorted(found, key=lambda label: label == _(YES)))

    @cached_property
    def faults(self) -> list[Fault]:
        if len(self.names) < 2:
            return [Fault(_("Add a column: the last one is predicted from the others."))]
        if len(self.rows) < 2:
            return [Fault(_("Add a row: a tree needs at least two."))]
        found = []
        for row, texts in enumerate(self.rows, 1):
            if not any(texts):
                message = _("Row {row} is empty. Fill it in, or remove it.").format(row=row)
                found.append(Fault(message, tuple((row, column) for column in range(len(texts)))))
                continue
            for column, text in enumerate(texts):
                if problem := self._problem(text, column):
                    place = {"row": row, "name": self.names[column]}
                    message = problem.format(**place, text=text[:40], limit=f"{LARGEST:.0e}")
                    found.append(Fault(message, ((row, column),)))
        return found or self._class_faults()

    def _problem(self, text: str, column: int) -> str:
        if not text:
            return _("Row {row} has no value for “{name}”.")
        if self.classifies and column == len(self.names) - 1:
            return ""
        number = read_number(text)
        if math.isnan(number):
            return _("Row {row}: “{name}” needs a number, such as 1250.5, not “{text}”.")
        if abs(number) > LARGEST:
            return _("Row {row}: “{name}” is beyond {limit}. Use a larger unit.")
        return ""

    def _class_faults(self) -> list[Fault]:
        if not self.classifies or len(self.classes) == 2:
            return []
        if len(self.classes) == 1:
            message = _("“{name}” holds only one class, {classes}. Give a row another class.")
        else:
            message = _("“{name}” holds {n} classes: {classes}. This page works with two.")
        listed = ", ".join(f"“{label[:40]}”" for label in self.classes)
        message = message.format(name=self.names[-1], n=len(self.classes), classes=listed)
        column = len(self.names) - 1
        return [Fault(message, tuple((row + 1, column) for row in range(len(self.rows))))]

    @property
    def ambiguous_number(self) -> str | None:
        """A cell such as 1,200, or in some languages 1.200, that may have been meant as 1200."""
        cells = chain(*self.rows)
        return next(
            (c for c in cells if _LIKE_THOUSANDS.fullmatch(c) or reads_as_thousands(c)), None
        )

    @property
    def dataset(self) -> Dataset:
        """Nothing is held out. A cell that cannot be read is NaN."""
        numbers = [read_number(text) for text in chain(*self.rows)]
        table = np.array(numbers).reshape(len(self.rows), len(self.names))
        table[np.abs(table) > LARGEST] = np.nan
        X, y = table[:, :-1], table[:, -1]
        classes = self.classes if self.classifies else None
        if classes:
            y = np.array(
                [classes.index(label) if label else np.nan for label in self.labels], float
            )
        *features, target = self.names
        key = ("typed", self.cells, classes)
        return Dataset(Rows(X, y), Rows(X[:0], y[:0]), tuple(features), target, classes, key=key)
