"""Cross-validating a grid of settings. One fit for each fold scores every number of trees."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from gbviz.board.effort import CannotDraw, Declined, check_time, effort, shared_out
from gbviz.board.engines import fitted_run
from gbviz.board.fit import Arguments, Method
from gbviz.data.arrays import Floats
from gbviz.data.dataset import Dataset, Rows
from gbviz.language.translation import _
from gbviz.models.boosting.run import Run
from gbviz.models.boosting.scores import Curves, staged_scores
from gbviz.models.linear.path import standard_error

SLICE_SECONDS = 0.4  # of CPU time, after which the cells so far are shown


class Score(NamedTuple):
    trees: int  # the number at which the mean over the folds is lowest
    folds: Floats  # each fold's error with so many
    mean: float
    spread: float  # the standard error of that mean

    @property
    def nbytes(self) -> int:
        return self.folds.nbytes


def _splits(dataset: Dataset, folds: int) -> list[tuple[Dataset, Rows]]:
    """Those of `GridSearchCV(cv=folds)`: each fold's data to learn from, and its rows to judge."""
    from sklearn.model_selection import check_cv

    X, y = dataset.train
    splitter = check_cv(folds, y, classifier=bool(dataset.classes))
    return [
        (replace(dataset, train=Rows(X[rest], y[rest]), key=object()), Rows(X[own], y[own]))
        for rest, own in splitter.split(X, y)
    ]


def _check_rows(dataset: Dataset, folds: int) -> None:
    y = dataset.train.y
    if dataset.classes and (fewest := np.bincount(y.astype(int)).min()) < folds:
        message = _("{folds} folds need as many training rows of each class, but one has {n}.")
        raise CannotDraw(message.format(folds=folds, n=fewest))
    if len(y) < 2 * folds:
        message = _("{folds} folds need at least {least} training rows, but there are {n}.")
        raise CannotDraw(message.format(folds=folds, least=2 * folds, n=len(y)))


def _best(errors: Floats) -> Score:
    """`errors` is (folds, stages + 1). The libraries fit no model without a tree."""
    means = errors.mean(axis=0)[1:]
    trees = 1 + Curves(means, means).best_stage
    folds = errors[:, trees].copy()
    return Score(trees, folds, float(folds.mean()), float(standard_error(folds)))


def scores_so_far(
    method: Method[Run], dataset: Dataset, cells: Sequence[Arguments], folds: int
) -> list[Score | None]:
    """Those that are known, and a few more. Ask again for the rest, which is None meanwhile."""
    _check_rows(dataset, folds)
    costs = [(folds - 1) * method.seconds(dataset, arguments) for arguments in cells]
    advice = _("Use fewer values, folds or trees.")
    check_time(sum(costs), advice)
    splits, began = cache(partial(_splits, dataset, folds)), time.thread_time()
    computed: list[Arguments] = []

    def errors(arguments: Arguments, rest: Dataset, own: Rows) -> Floats:
        return staged_scores(fitted_run(method, rest, arguments, None), *own)

    def compute(arguments: Arguments, seconds: float) -> Score:
        limit = SLICE_SECONDS / (8 if cells[0] in computed else 1)  # the first answer comes at once
        if computed and time.thread_time() - began > limit:
            raise Declined
        computed.append(arguments)
        with effort(max(seconds, SLICE_SECONDS), advice) as progress:  # too much for a drag
            parts = shared_out(progress, splits())
            return _best(np.array([errors(arguments, *split) for split in parts]))

    def score(arguments: Arguments, seconds: float) -> Score | None:
        key = "folds", folds, method, *sorted(arguments.items())
        try:
            return dataset.remember(key, partial(compute, arguments, seconds))
        except Declined:
            return None

    return [score(*cell) for cell in zip(cells, costs, strict=True)]
