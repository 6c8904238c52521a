"""The data that a page works on."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gbviz.data.arrays import Floats, Integers
from gbviz.data.memo import SHARED, Measured, Memo

if TYPE_CHECKING:
    from gbviz.data.preparing.encoding import Feature

Plane = tuple[tuple[float, float], tuple[float, float]]  # the bounds across, and up


class Rows(NamedTuple):
    X: Floats  # (rows, features)
    y: Floats  # a number, or the position of the row's class in `Dataset.classes`


@dataclass(frozen=True, eq=False)
class RowNumbers:
    """What people call the rows, from 1. Shuffled rows may keep their owner's numbers."""

    count: int
    order: Integers | None  # each row's position in the owner's X

    def of(self, index: int) -> int:
        return 1 + (index if self.order is None else int(self.order[index]))

    def index(self, number: int) -> int:
        """A number that is too large means the last row."""
        position = min(number, self.count) - 1
        return position if self.order is None else int((self.order == position).argmax())


@dataclass(frozen=True, eq=False)
class Dataset:
    train: Rows  # in random order, so that the first rows are a fair sample to plot
    held_out: Rows  # "validation" where a choice is made on it, "test" where none is
    feature_names: tuple[str, ...]
    target_name: str
    classes: tuple[str, ...] | None = None
    folds: int = 0  # if not 0, no rows are held out, and cross-validation judges instead
    test: Rows | None = None  # a third part, which is sealed until a model is chosen
    truth: Callable[[Floats], Floats] | None = None  # y without its noise, where that is known
    true_coefs: Floats | None = None  # where the truth is linear; 0 for a junk column
    asked_at: float | None = None  # a value of the one feature, beyond all rows, to predict at
    spoiled_rows: int = 0  # so many of the first training rows were given a wrong target
    plane: Plane | None = None  # the axes of drawn data, which must not follow the rows
    key: Hashable = field(default_factory=object)  # equal keys promise equal data
    memo: Memo = SHARED
    orders: tuple[Integers | None, Integers | None] = (None, None)  # for `RowNumbers`
    features: tuple["Feature", ...] = ()  # the columns of the table that X encodes, if it does

    @property
    def train_numbers(self) -> RowNumbers:
        return RowNumbers(len(self.train.y), self.orders[0])

    @property
    def held_out_numbers(self) -> RowNumbers:
        return RowNumbers(len(self.held_out.y), self.orders[1])

    def remember[Result: Measured](self, what: Hashable, compute: Callable[[], Result]) -> Result:
        """Cache something derived from this data, where only this data's owner can reach it."""
        return self.memo.get((self.key, what), compute)

    @property
    def has_two_classes(self) -> bool:
        return len(self.classes or ()) == 2

    @property
    def judged(self) -> Rows:
        """The held-out rows, or the training rows if there are no others."""
        return self.held_out if len(self.held_out.y) else self.train

    def each_fold(self) -> Iterator["Dataset"]:
        """With one fold held out. Classes are dealt out evenly, but a class's only row stays."""
        X, y = self.train
        parts = np.array_split(np.arange(len(y)), self.folds)
        if self.classes:
            by_class = np.argsort(y, kind="stable")
            dealt = by_class[np.bincount(y.astype(int))[y[by_class].astype(int)] > 1]
            parts = [dealt[k :: self.folds] for k in range(min(self.folds, len(dealt)))]
        for k, out in enumerate(parts):
            train, key = Rows(np.delete(X, out, axis=0), np.delete(y, out)), (self.key, "fold", k)
            yield replace(self, train=train, held_out=Rows(X[out], y[out]), folds=0, key=key)

    def trials(self) -> Iterator["Dataset"]:
        """A validation score is the mean over these: the folds, or else this one split."""
        return self.each_fold() if self.folds else iter([self])

    @property
    def majority_accuracy(self) -> float:
        """The validation accuracy of always naming the commonest class of the training rows."""
        return float(np.mean(self.judged.y == np.bincount(self.train.y.astype(int)).argmax()))

    @property
    def nbytes(self) -> int:
        return sum(array.nbytes for array in (*self.train, *self.held_out, *(self.test or ())))
