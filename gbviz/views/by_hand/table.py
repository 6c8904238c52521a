"""A table as it was typed: its numbers, and whatever keeps it from being fitted."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple
from unicodedata import normalize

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


def _labels(texts: Sequence[str]) -> list[str]:
    """1 and 1.0 are the same, and so are Yes and yes. The first spelling stands for all."""
    spellings: dict[str, str] = {}

    def label(text: str) -> str:
        if not math.isnan(number := read_number(text)):
            return f"{number:.15g}"
        return spellings.setdefault(" ".join(normalize("NFC", text).casefold().split()), text)

    return [label(text) for text in texts]


def _is_word(label: str) -> bool:
    return bool(label) and math.isnan(read_number(label))


def _holds_words(labels: Sequence[str]) -> bool:
    """One word among numbers is a slip, not a label."""
    return 2 * sum(map(_is_word, labels)) > sum(map(bool, labels))


def _in_order(labels: Sequence[str]) -> list[str]:
    """Sorted as in scikit-learn, but in any language "Yes" comes last, to count as 1."""
    found = sorted(set(labels) - {""})
    if not any(map(_is_word, found)):
        found.sort(key=read_number)
    return sorted(found, key=lambda label: label == _(YES))


class Feature(NamedTuple):
    """A column of numbers, or one word of a column of words: 1 where it stands, and else 0."""

    column: str
    values: list[float]
    word: str = ""

    @property
    def name(self) -> str:
        return f"{self.column} = {self.word}" if self.word else self.column


class TypedTable:
    """The last column is the target. `task` is "regression", "classification" or "auto"."""

    def __init__(self, cells: str, task: str, positive: str = "") -> None:
        self.cells, self._positive = cells, positive
        names, *self.rows = split_cells(cells)
        stand_ins = [*(f"x{n}" for n in range(1, len(names))), "y"]
        self.names = [name or other for name, other in zip(names, stand_ins, strict=True)]
        self._columns = [_labels([row[n] for row in self.rows]) for n in range(len(names))]
        self.labels = self._columns[-1]
        self.classifies = self._looks_like_classes() if task == "auto" else task == "classification"

    def _looks_like_classes(self) -> bool:
        numbers = {label for label in self.labels if label and not _is_word(label)}
        return _holds_words(self.labels) or numbers <= {"0", "1"}

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The positive one last."""
        return tuple(sorted(_in_order(self.labels), key=lambda label: label == self._positive))

    def _numbers(self, column: int) -> list[float]:
        numbers = (read_number(row[column]) for row in self.rows)
        return [number if abs(number) <= LARGEST else math.nan for number in numbers]

    @cached_property
    def features(self) -> list[Feature]:
        found = []
        for column, name in enumerate(self.names[:-1]):
            if not _holds_words(labels := self._columns[column]):
                found.append(Feature(name, self._numbers(column)))
                continue
            words = _in_order(labels)
            for word in words if len(words) > 2 else words[-1:]:  # of two, one tells all
                found.append(Feature(name, [float(label == word) for label in labels], word))
        return found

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
        is_target = column == len(self.names) - 1
        if self.classifies if is_target else _holds_words(self._columns[column]):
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
        X = np.array([feature.values for feature in self.features], float)
        X = np.ascontiguousarray(X.reshape(len(self.features), len(self.rows)).T)
        y, classes = np.array(self._numbers(-1), float), self.classes if self.classifies else None
        if classes:
            y = np.array(
                [classes.index(label) if label else np.nan for label in self.labels], float
            )
        names = tuple(feature.name for feature in self.features)
        key = ("typed", self.cells, classes, names)
        return Dataset(Rows(X, y), Rows(X[:0], y[:0]), names, self.names[-1], classes, key=key)
