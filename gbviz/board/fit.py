"""A Fit is a method's result on some data, with the arguments that made it.

Pages, scenes, exercises and exports all read the same Fit, so none of them fits a model itself.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from gbviz.board.effort import MAX_SECONDS, CannotDraw, OutOfTime, effort, remembered
from gbviz.data.dataset import Dataset
from gbviz.data.memo import Measured
from gbviz.language.translation import N_, _
from gbviz.models.boosting.loop import Progress
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import Curves

Arguments = Mapping[str, Any]  # the keywords of a method's function


class Outcome(NamedTuple):
    model: Any
    curves: Curves

    @property
    def nbytes(self) -> int:
        return int(self.model.nbytes) + 4 * self.curves.training.nbytes


def judged_by(folds: Sequence[Curves], own: Curves) -> Curves:
    """`own`, with the folds' mean in place of each validation score."""
    if not folds:
        raise CannotDraw(_("Cross-validation needs a class with two rows or more."))
    validation, accuracy, ahead = np.mean([fold.validation for fold in folds], axis=0), None, None
    if own.accuracy:
        accuracy = own.accuracy[0], np.mean([f.accuracy[1] for f in folds if f.accuracy], axis=0)
    later = [fold.ahead for fold in folds if fold.ahead is not None]
    if len(later) == len(folds):
        known = min(map(len, later))
        ahead = np.mean([errors[:known] for errors in later], axis=0)
    return replace(own, validation=validation, accuracy=accuracy, ahead=ahead)


@dataclass(frozen=True, eq=False)
class Method[Model](ABC):
    name: str
    title: str
    colour: str
    library: str  # the estimator that fits the same model, less "Regressor" or "Classifier"
    function: Callable[..., Model]  # takes X, y, `progress` and the arguments

    advice: ClassVar[str] = N_("Use fewer trees, less depth, or fewer rows or columns.")

    @abstractmethod
    def seconds(self, dataset: Dataset, arguments: Arguments) -> float:
        """About how long `make` will take."""

    @abstractmethod
    def make(self, dataset: Dataset, arguments: Arguments, progress: Progress | None) -> Outcome:
        """Fit the model, and score it at each of its positions."""

    def cross_validated(
        self, dataset: Dataset, arguments: Arguments, progress: Progress | None
    ) -> Outcome:
        """The model of all rows, with the mean validation scores of a model for each fold."""

        def part(done: int) -> Progress | None:
            return progress and (lambda share: progress((done + share) / (dataset.folds + 1)))

        model, own = self.make(dataset, arguments, part(0))
        each = enumerate(dataset.each_fold(), 1)
        folds = [self.make(fold, arguments, part(done)).curves for done, fold in each]
        if any(len(fold.training) != len(own.training) for fold in folds):
            raise OutOfTime
        return Outcome(model, judged_by(folds, own))

    def __call__(self, dataset: Dataset, **arguments: Any) -> "Fit[Model]":
        """The one way to a Fit. It is made once for all who ask, supervised, and cached."""

        def compute() -> Outcome:
            if dataset.classes and len(np.unique(dataset.train.y)) < len(dataset.classes):
                raise CannotDraw(_("A class has no training rows. Use more rows, or another seed."))
            make = self.cross_validated if dataset.folds else self.make
            seconds = self.seconds(dataset, arguments) * max(dataset.folds, 1)
            with effort(seconds, _(self.advice)) as progress:
                return make(dataset, arguments, progress)

        model, curves = dataset.remember((self, *sorted(arguments.items())), compute)
        return Fit(self, dataset, arguments, model, curves, len(curves.training) - 1)


@dataclass(frozen=True, eq=False)
class Fit[Model]:
    method: Method[Model]
    dataset: Dataset
    arguments: Arguments
    model: Model
    curves: Curves  # the errors at each position
    position: int  # the stage in use, or the index of the alpha
    stages_asked: int | None = None  # if time ran out first; `arguments` then has those reached

    def but(self, **changes: Any) -> "Fit[Model]":
        return self.method(self.dataset, **{**self.arguments, **changes})

    def at(self, position: int) -> "Fit[Model]":
        return replace(self, position=min(position, len(self.curves.training) - 1))

    @property
    def trials(self) -> list["Fit[Model]"]:
        """The fits whose held-out rows judge this one: one for each fold, or else itself."""
        if not self.dataset.folds:
            return [self]
        folds = self.dataset.each_fold()
        return [self.method(fold, **self.arguments).at(self.position) for fold in folds]

    @property
    def title(self) -> str:
        return _(self.method.title)

    @property
    def notices(self) -> list[str]:
        if self.stages_asked is None:
            return []
        message = _(
            "Time ran out after {reached} of the {asked} trees, and only those are shown. "
            "A fit may take {limit} seconds."
        )
        counts = {"reached": self.run.n_estimators, "asked": self.stages_asked}
        return [message.format(**counts, limit=round(MAX_SECONDS))]

    @property
    def run(self) -> Run:
        """The trees, for a method that has any."""
        return cast(Run, getattr(self.model, "run", self.model))

    @property
    def errors(self) -> tuple[float, float]:
        """On the training rows and on the held-out rows."""
        return self.curves.training[self.position], self.curves.validation[self.position]

    @property
    def seconds(self) -> float:
        return self.method.seconds(self.dataset, self.arguments)

    def remember[Result: Measured](
        self, what: Hashable, seconds: float, compute: Callable[[Progress | None], Result]
    ) -> Result:
        """Cache something that follows from this fit, and takes about so many seconds."""
        key = what, self.method, *self.arguments.items()
        return remembered(self.dataset, key, seconds, _(self.method.advice), compute)
